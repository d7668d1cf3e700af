# The modules, from the lowest layer up. Each can include only itself and those that it USES.
batchfetch_add_module(base)
batchfetch_add_module(system)
if(WIN32)
    target_link_libraries(batchfetch_system PRIVATE advapi32 dnsapi iphlpapi ole32 ws2_32)
    # The order of Windows' own headers matters.
    set_target_properties(batchfetch_system PROPERTIES UNITY_BUILD OFF)
elseif(APPLE)
    target_link_libraries(batchfetch_system PRIVATE resolv)
endif()
batchfetch_add_module(fetch USES base system)
target_link_libraries(batchfetch_fetch PRIVATE ZLIB::ZLIB)
# moc must see the public headers that declare a QObject.
target_sources(batchfetch_fetch PRIVATE include/batchfetch/batch_fetcher.h)
set_target_properties(batchfetch_fetch PROPERTIES EXPORT_NAME Core OUTPUT_NAME batchfetch)
add_library(BatchFetch::Core ALIAS batchfetch_fetch)

if(BATCHFETCH_BUILD_RUNS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Sql)
    if(NOT QT_FEATURE_icu AND NOT QT_FEATURE_winsdkicu)
        message(FATAL_ERROR "BatchFetch::Runs and the programs need a Qt that was built with ICU. Without it, Qt cannot "
            "decode pages and lists in Windows-1252, Shift_JIS and other legacy encodings.")
    endif()
    find_package(LibXml2 2.9.11 REQUIRED)
    include(cmake/BatchFetchFormatLibraries.cmake)
    if(BatchFetch_MISSING_LIBRARIES)
        message(FATAL_ERROR "BatchFetch::Runs and the programs need these, with their headers: ${BatchFetch_MISSING_LIBRARIES}")
    endif()

    batchfetch_add_module(checks USES base system fetch)
    target_link_libraries(batchfetch_checks PRIVATE LibXml2::LibXml2)
    target_sources(batchfetch_checks PRIVATE checks/browser/browser_scripts.qrc checks/html/entities.qrc checks/suspicion/phrases.qrc)
    set_target_properties(batchfetch_checks PROPERTIES AUTORCC ON)

    batchfetch_add_module(lists USES base system fetch checks)
    target_link_libraries(batchfetch_lists PRIVATE ZLIB::ZLIB batchfetch_zip batchfetch_md4c batchfetch_qpdf)

    batchfetch_add_module(runs USES base system fetch checks lists)
    target_sources(batchfetch_runs PRIVATE include/batchfetch/run.h)
    target_link_libraries(batchfetch_runs PRIVATE Qt6::Sql batchfetch_zip)

    batchfetch_add_module(export USES base system fetch checks lists runs)
    target_link_libraries(batchfetch_export PRIVATE batchfetch_zip batchfetch_xlsxwriter)
    set_target_properties(batchfetch_export PROPERTIES EXPORT_NAME Runs)
    add_library(BatchFetch::Runs ALIAS batchfetch_export)
endif()

if(BATCHFETCH_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/BatchFetch")
    function(batchfetch_install_modules export_set)
        list(TRANSFORM ARGN PREPEND batchfetch_)
        install(TARGETS ${ARGN} EXPORT ${export_set}
            ARCHIVE COMPONENT library
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
        install(EXPORT ${export_set} NAMESPACE BatchFetch:: DESTINATION "${package_dir}" COMPONENT library)
    endfunction()
    batchfetch_install_modules(BatchFetchTargets base system fetch)
    if(BATCHFETCH_BUILD_RUNS)
        batchfetch_install_modules(BatchFetchRunsTargets checks lists runs export)
    endif()
    install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
    write_basic_package_version_file(BatchFetchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES cmake/BatchFetchConfig.cmake cmake/BatchFetchFormatLibraries.cmake
        "${CMAKE_CURRENT_BINARY_DIR}/BatchFetchConfigVersion.cmake"
        DESTINATION "${package_dir}" COMPONENT library)
endif()
