; Adds $INSTDIR to the user's PATH, or removes it. A string of NSIS would cut a PATH off after 1,024 characters, so the
; value stays in a buffer: $1 holds ";PATH;", in which every entry stands between two semicolons.
!macro SetUserPath ACTION
    System::Alloc 70000
    Pop $1
    System::Call "*$1(&t2 ';')"
    IntPtrOp $2 $1 + 2
    ; The flags accept both kinds of string, and leave variables unexpanded. The result 2 means that there is no PATH.
    System::Call "advapi32::RegGetValueW(p 0x80000001, w 'Environment', w 'Path', i 0x10000006, p 0, p r2, *i 65536) i .r0"
    ${If} $0 = 0
    ${OrIf} $0 = 2
        System::Call "kernel32::lstrlenW(p r2) i .r4"
        ${If} $4 > 0
            System::Call "kernel32::lstrcatW(p r1, w ';')"
        ${EndIf}
        StrCpy $5 ";$INSTDIR;"
        System::Call "shlwapi::StrStrIW(p r1, w r5) p .r3"
        !if ${ACTION} == add
            ${If} $3 P= 0
                StrCpy $5 "$INSTDIR;"
                System::Call "kernel32::lstrcatW(p r1, w r5)"
                !insertmacro WriteUserPath
            ${EndIf}
        !else
            ${If} $3 P<> 0
                ; The rest moves up, from the semicolon that ends the entry.
                StrLen $4 ";$INSTDIR"
                IntOp $4 $4 * 2
                IntPtrOp $5 $3 + $4
                System::Call "kernel32::lstrlenW(p r5) i .r4"
                IntOp $4 $4 * 2
                IntOp $4 $4 + 2
                System::Call "kernel32::RtlMoveMemory(p r3, p r5, p r4)"
                !insertmacro WriteUserPath
            ${EndIf}
        !endif
    ${EndIf}
    System::Free $1
!macroend

; Writes the value at $2 without its last semicolon, and tells running programs.
!macro WriteUserPath
    System::Call "kernel32::lstrlenW(p r2) i .r4"
    ${If} $4 = 0
        DeleteRegValue HKCU Environment Path
    ${Else}
        IntOp $4 $4 * 2
        IntPtrOp $5 $1 + $4
        System::Call "*$5(&i2 0)"
        System::Call "advapi32::RegSetKeyValueW(p 0x80000001, w 'Environment', w 'Path', i 2, p r2, i r4)"
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend
