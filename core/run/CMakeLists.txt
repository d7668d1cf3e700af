add_library(batchfetch_run STATIC
    include/run/run.h
    export/column_choice.cpp
    export/export.cpp
    export/formats.cpp
    export/table_writer.cpp
    judge/expectation.cpp
    judge/tally.cpp
    list/cell_store.cpp
    list/line_form.cpp
    list/list_reader.cpp
    list/list_reading.cpp
    list/list_shape.cpp
    list/list_sources.cpp
    list/own_export.cpp
    list/records.cpp
    list/sitemap_form.cpp
    list/table_form.cpp
    list/table_layout.cpp
    list/typed_line.cpp
    list/url_list.cpp
    list/urls_in_text.cpp
    process.cpp
    progress_text.cpp
    run.cpp
    run_rows.cpp
    settings/setting_values.cpp
    settings/settings.cpp
    store/record_packer.cpp
    store/run_store.cpp
)
batchfetch_configure_target(batchfetch_run)
target_include_directories(batchfetch_run PUBLIC include PRIVATE . ../src)
target_link_libraries(batchfetch_run PUBLIC BatchFetch::Core)
add_dependencies(batchfetch_run batchfetch_layers)
