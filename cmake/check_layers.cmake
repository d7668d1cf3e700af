# Fails if an include runs the wrong way. The include paths already keep the programs out of the core's private
# headers, and the library out of core/run; this closes the ways round them, and orders the folders of a target.
# Usage: cmake -P check_layers.cmake

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# forbid(FOLDER PATTERN): no file under FOLDER includes a path that starts with PATTERN.
function(forbid folder pattern)
    file(GLOB_RECURSE files RELATIVE "${root}" "${root}/${folder}/*.h" "${root}/${folder}/*.cpp")
    list(REMOVE_ITEM files core/run/include/run/core_values.h)
    foreach(file IN LISTS files)
        file(STRINGS "${root}/${file}" found REGEX "^ *# *include *[<\"](${pattern})")
        if(found)
            message(SEND_ERROR "${file} may not have ${found}. See docs/architecture.md.")
        endif()
    endforeach()
endfunction()

foreach(folder app core ui)
    forbid(${folder} "/|.*\\.\\./")
endforeach()
forbid(core/src/system "support/|url/|http/|pool/|report/")
forbid(core/src/support "system/|url/|http/|pool/|report/")
forbid(core/src/url "http/|pool/|report/")
forbid(core/src/http "pool/|report/")
forbid(core/src/pool "report/")
forbid(core/src/report "http/|pool/")
foreach(folder list workbook)
    forbid(core/run/${folder} "report/|compare/|export/|findings/|judge/|settings/|sitemaps/|store/|suspicion/|update/")
endforeach()
forbid(core/run/page "http/|pool/|compare/|export/|judge/|list/|settings/|store/|suspicion/")
forbid(core/run/suspicion "http/|pool/|compare/|export/|judge/|list/|settings/|store/")
forbid(core/run/store "compare/|export/|list/")
forbid(ui/common "input/|options/|results/|details/|window/")
foreach(folder input options results details)
    forbid(ui/${folder} "window/")
endforeach()
