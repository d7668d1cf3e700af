include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core Network)
find_dependency(ZLIB)
include("${CMAKE_CURRENT_LIST_DIR}/BatchFetchTargets.cmake")
set(BatchFetch_Core_FOUND TRUE)

# The dependencies of Runs are looked for only on request, so that a user of Core needs none of them.
if(Runs IN_LIST BatchFetch_FIND_COMPONENTS)
    find_package(Qt6 6.4 QUIET COMPONENTS Sql)
    find_package(LibXml2 QUIET)
    include("${CMAKE_CURRENT_LIST_DIR}/BatchFetchFormatLibraries.cmake")
    if(TARGET Qt6::Sql AND LibXml2_FOUND AND NOT BatchFetch_MISSING_LIBRARIES)
        include("${CMAKE_CURRENT_LIST_DIR}/BatchFetchRunsTargets.cmake" OPTIONAL RESULT_VARIABLE BatchFetch_Runs_FOUND)
    endif()
endif()

foreach(_component IN LISTS BatchFetch_FIND_COMPONENTS)
    if(BatchFetch_FIND_REQUIRED_${_component} AND NOT BatchFetch_${_component}_FOUND)
        set(BatchFetch_FOUND FALSE)
        string(CONCAT BatchFetch_NOT_FOUND_MESSAGE "The component ${_component} was not found. BatchFetch has Core and "
            "Runs. Runs must have been installed, and needs Qt Sql, libxml2, libzip, libxlsxwriter, libqpdf and md4c.")
    endif()
endforeach()
