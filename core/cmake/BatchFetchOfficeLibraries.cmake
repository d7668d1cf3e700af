# Makes the targets batchfetch_zip and batchfetch_xlsxwriter, for each library that is found. Debian's CMake package
# of libzip asks for programs that its -dev package does not install, and libxlsxwriter has no CMake package.
foreach(_name zip xlsxwriter)
    find_path(${_name}_INCLUDE_DIR ${_name}.h)
    find_library(${_name}_LIBRARY ${_name})
    if(${_name}_INCLUDE_DIR AND ${_name}_LIBRARY AND NOT TARGET batchfetch_${_name})
        add_library(batchfetch_${_name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(batchfetch_${_name} PROPERTIES
            IMPORTED_LOCATION "${${_name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${_name}_INCLUDE_DIR}")
    endif()
endforeach()
