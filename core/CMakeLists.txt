add_library(batchfetch_core STATIC
    include/batchfetch/batch_fetcher.h
    include/batchfetch/fetch_all.h
    include/batchfetch/fetch_options.h
    include/batchfetch/fetch_pool.h
    include/batchfetch/fetch_result.h
    include/batchfetch/report.h
    include/batchfetch/verdict.h
    src/fetch/batch.cpp
    src/fetch/batch_fetcher.cpp
    src/fetch/batch_run.cpp
    src/fetch/body_file.cpp
    src/fetch/body_reader.cpp
    src/fetch/dispatcher.cpp
    src/fetch/failure.cpp
    src/fetch/fetch_all.cpp
    src/fetch/fetch_result.cpp
    src/fetch/inflater.cpp
    src/fetch/lane.cpp
    src/fetch/mailbox.cpp
    src/fetch/pool_thread.cpp
    src/fetch/proxy_rules.cpp
    src/fetch/redirect_trail.cpp
    src/fetch/request_plan.cpp
    src/fetch/retry_policy.cpp
    src/fetch/scheduler.cpp
    src/fetch/transfer.cpp
    src/fetch/validation.cpp
    src/job/list_shape.cpp
    src/job/process.cpp
    src/job/progress_text.cpp
    src/job/rows.cpp
    src/job/setting_values.cpp
    src/job/settings.cpp
    src/job/tally.cpp
    src/list/cell_store.cpp
    src/list/line_form.cpp
    src/list/list_reader.cpp
    src/list/records.cpp
    src/list/sitemap_form.cpp
    src/list/table_form.cpp
    src/list/table_layout.cpp
    src/list/url_list.cpp
    src/list/urls_in_text.cpp
    src/report/columns.cpp
    src/report/csv.cpp
    src/report/expectation.cpp
    src/report/json.cpp
    src/report/row_format.cpp
    src/report/verdict.cpp
    src/support/platform.cpp
    src/support/text.cpp
    src/url/host.cpp
    src/url/host_index.cpp
    src/url/password.cpp
    src/url/path.cpp
    src/url/web_url.cpp
)
add_library(BatchFetch::Core ALIAS batchfetch_core)
batchfetch_configure_target(batchfetch_core)
set_target_properties(batchfetch_core PROPERTIES
    EXPORT_NAME Core
    OUTPUT_NAME batchfetch
    POSITION_INDEPENDENT_CODE ON)
target_compile_features(batchfetch_core PUBLIC cxx_std_20)
target_compile_definitions(batchfetch_core PRIVATE ZLIB_CONST)
target_include_directories(batchfetch_core PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(batchfetch_core PUBLIC Qt6::Core Qt6::Network PRIVATE ZLIB::ZLIB)

if(BATCHFETCH_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/BatchFetch")
    write_basic_package_version_file(BatchFetchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS batchfetch_core EXPORT BatchFetchTargets
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
    install(EXPORT BatchFetchTargets NAMESPACE BatchFetch:: DESTINATION "${package_dir}" COMPONENT library)
    install(FILES cmake/BatchFetchConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/BatchFetchConfigVersion.cmake"
        DESTINATION "${package_dir}" COMPONENT library)
endif()
