; Installs BatchFetch for one user. The script "package" defines VERSION, TREE, FILE_LIST and OUTPUT.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include user_path.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\BatchFetch"
!define FILE_TYPE "BatchFetch.Runs"

Name BatchFetch
OutFile "${OUTPUT}"
BrandingText "BatchFetch ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\BatchFetch"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName BatchFetch
VIAddVersionKey FileDescription "BatchFetch installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The BatchFetch authors, under the MIT licence"

!define MUI_ICON "../icons/batchfetch.ico"
!define MUI_UNICON "../icons/batchfetch.ico"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\batchfetch.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes BatchFetch. Your lists and runs stay on this computer."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Both programs load this DLL, and Windows lets nobody write to it while they run.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\Qt6Core.dll"
        ClearErrors
        FileOpen $0 "$INSTDIR\Qt6Core.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "BatchFetch is running. Close it, and then retry." /SD IDCANCEL IDRETRY`
            Abort "BatchFetch is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section BatchFetch
    SectionIn RO
    !insertmacro WaitUntilClosed
    SetOutPath "$INSTDIR"
    File /r "${TREE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The shortcut starts in this folder, and so do the file dialogs.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\BatchFetch.lnk" "$INSTDIR\batchfetch.exe"

    WriteRegStr HKCU "Software\Classes\.batchfetch" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "BatchFetch run file"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\batchfetch.exe,0"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\batchfetch.exe" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${ENTRY}" DisplayName BatchFetch
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\batchfetch.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "The BatchFetch authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section /o "Add batchfetch-cli to the PATH" PATH_SECTION
    !insertmacro SetUserPath add
SectionEnd

Function .onInit
    ClearErrors
    ${GetOptions} $CMDLINE /ADDTOPATH $0
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${PATH_SECTION}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !include "${FILE_LIST}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\BatchFetch.lnk"
    !insertmacro SetUserPath remove

    ReadRegStr $0 HKCU "Software\Classes\.batchfetch" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "Software\Classes\.batchfetch"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
