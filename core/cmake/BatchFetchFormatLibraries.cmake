# Makes a target such as batchfetch_zip for each library that is found, and lists the others in
# BatchFetch_MISSING_LIBRARIES. Debian's CMake package of libzip asks for programs that its -dev package does not
# install, and libxlsxwriter has no CMake package.
set(BatchFetch_MISSING_LIBRARIES "")
foreach(_header zip.h xlsxwriter.h md4c.h qpdf/qpdf-c.h)
    string(REGEX MATCH "^[a-z0-9]+" _name ${_header})
    find_path(${_name}_INCLUDE_DIR ${_header})
    find_library(${_name}_LIBRARY ${_name})
    if(${_name}_INCLUDE_DIR AND ${_name}_LIBRARY AND NOT TARGET batchfetch_${_name})
        add_library(batchfetch_${_name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(batchfetch_${_name} PROPERTIES
            IMPORTED_LOCATION "${${_name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${_name}_INCLUDE_DIR}")
    elseif(NOT TARGET batchfetch_${_name})
        list(APPEND BatchFetch_MISSING_LIBRARIES lib${_name})
    endif()
endforeach()
