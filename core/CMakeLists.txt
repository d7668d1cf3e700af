add_library(batchfetch_core STATIC
    include/batchfetch/batch_fetcher.h
    include/batchfetch/fetch_all.h
    include/batchfetch/fetch_options.h
    include/batchfetch/fetch_pool.h
    include/batchfetch/fetch_result.h
    include/batchfetch/report.h
    include/batchfetch/verdict.h
    src/http/address_trial.cpp
    src/http/attempt_clock.cpp
    src/http/body_feed.cpp
    src/http/body_file.cpp
    src/http/body_inspection.cpp
    src/http/body_reader.cpp
    src/http/body_saver.cpp
    src/http/budget.cpp
    src/http/cookie_jar.cpp
    src/http/failure.cpp
    src/http/inflater.cpp
    src/http/lane.cpp
    src/http/lookup_threads.cpp
    src/http/mappings.cpp
    src/http/names.cpp
    src/http/proxy_rules.cpp
    src/http/redirect_trail.cpp
    src/http/reply_facts.cpp
    src/http/request_plan.cpp
    src/http/response_rules.cpp
    src/http/secret_scope.cpp
    src/http/tls_failure.cpp
    src/http/transfer.cpp
    src/http/transfer_timeout.cpp
    src/http/work_queue.cpp
    src/pool/batch_fetcher.cpp
    src/pool/batch_handle.cpp
    src/pool/dispatcher.cpp
    src/pool/fetch_all.cpp
    src/pool/host_pace.cpp
    src/pool/look_ahead.cpp
    src/pool/mailbox.cpp
    src/pool/memory_watch.cpp
    src/pool/network_watch.cpp
    src/pool/pacer.cpp
    src/pool/pool_thread.cpp
    src/pool/retrier.cpp
    src/pool/retry_policy.cpp
    src/pool/scheduled_batch.cpp
    src/pool/scheduler.cpp
    src/pool/sleep_watch.cpp
    src/pool/trouble_desk.cpp
    src/pool/validation.cpp
    src/report/change.cpp
    src/report/column_registry.cpp
    src/report/columns.cpp
    src/report/csv_writer.cpp
    src/report/fetch_result.cpp
    src/report/json_lines_writer.cpp
    src/report/masking.cpp
    src/report/moved.cpp
    src/report/verdict.cpp
    src/report/write_report.cpp
    src/report/writer.cpp
    src/support/cause.cpp
    src/support/codings.cpp
    src/support/formula_guard.cpp
    src/support/logging.cpp
    src/support/secret_headers.cpp
    src/support/text.cpp
    src/support/writing.cpp
    src/system/files.cpp
    src/system/limits.cpp
    src/system/machine.cpp
    src/system/network.cpp
    src/system/threads.cpp
    src/url/address.cpp
    src/url/host.cpp
    src/url/host_index.cpp
    src/url/password.cpp
    src/url/path.cpp
    src/url/scheme.cpp
    src/url/site.cpp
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
target_include_directories(batchfetch_core PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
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
