find_package(Qt6 6.4 REQUIRED COMPONENTS Sql)
find_package(LibXml2 REQUIRED)

# Debian's CMake package of libzip asks for programs that its -dev package does not bring, and libxlsxwriter has none.
foreach(name zip xlsxwriter)
    find_path(${name}_INCLUDE_DIR ${name}.h REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(batchfetch_${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(batchfetch_${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endforeach()

add_library(batchfetch_run STATIC
    include/run/run.h
    compare/comparing.cpp
    compare/earlier_runs.cpp
    compare/exported_results.cpp
    compare/row_matcher.cpp
    export/column_choice.cpp
    export/export.cpp
    export/formats.cpp
    export/junit_writer.cpp
    export/output_file.cpp
    export/report_outline.cpp
    export/table_writer.cpp
    export/xlsx_file.cpp
    export/xlsx_summary.cpp
    export/xlsx_writer.cpp
    findings/findings.cpp
    findings/topics.cpp
    host_forecast.cpp
    judge/batch_judge.cpp
    judge/expectation.cpp
    judge/judging.cpp
    judge/page_inspector.cpp
    judge/row_choice.cpp
    judge/skips.cpp
    judge/status_spec.cpp
    judge/tally.cpp
    list/base_url.cpp
    list/cell_store.cpp
    list/document_links.cpp
    list/editable_list.cpp
    list/feed_form.cpp
    list/gzip.cpp
    list/har_form.cpp
    list/htaccess_form.cpp
    list/html_form.cpp
    list/json_export_form.cpp
    list/line_form.cpp
    list/list_bytes.cpp
    list/list_reader.cpp
    list/list_reading.cpp
    list/list_rows.cpp
    list/list_shape.cpp
    list/list_sources.cpp
    list/map_columns.cpp
    list/other_urls.cpp
    list/own_export.cpp
    list/records.cpp
    list/redirect_rules.cpp
    list/redirects_form.cpp
    list/sitemap_form.cpp
    list/table_form.cpp
    list/table_layout.cpp
    list/typed_line.cpp
    list/url_cell.cpp
    list/url_list.cpp
    list/urls_in_text.cpp
    list/xml_guard.cpp
    list/xml_reader.cpp
    page/directives.cpp
    page/fact_text.cpp
    page/html_page.cpp
    page/html_parser.cpp
    page/page_decoder.cpp
    page/page_reader.cpp
    page/pattern.cpp
    page/shown_text.cpp
    preparation.cpp
    process.cpp
    progress_text.cpp
    run.cpp
    run_rows.cpp
    settings/setting_table.cpp
    settings/setting_values.cpp
    settings/settings.cpp
    settings/shell_command.cpp
    settings/stored_settings.cpp
    sitemaps/fetched_sitemap.cpp
    sitemaps/sitemaps.cpp
    store/database.cpp
    store/digests_table.cpp
    store/file_claim.cpp
    store/list_table.cpp
    store/records_table.cpp
    store/run_file.cpp
    store/run_store.cpp
    store/runs_table.cpp
    store/saver.cpp
    store/schema.cpp
    store/writer_thread.cpp
    suspicion/headings.cpp
    suspicion/likeness.cpp
    suspicion/phrases.cpp
    suspicion/probe.cpp
    suspicion/suspicion.cpp
    update/text_update.cpp
    update/updated_list.cpp
    update/workbook_update.cpp
    workbook/cell_text.cpp
    workbook/package.cpp
    workbook/sheet_cells.cpp
    workbook/sheet_reader.cpp
    workbook/workbook.cpp
)
batchfetch_configure_target(batchfetch_run)
target_include_directories(batchfetch_run PUBLIC include PRIVATE . ../src)
target_link_libraries(batchfetch_run PUBLIC BatchFetch::Core
    PRIVATE Qt6::Sql LibXml2::LibXml2 ZLIB::ZLIB batchfetch_zip batchfetch_xlsxwriter)
target_compile_definitions(batchfetch_run PRIVATE ZLIB_CONST)
qt_add_resources(batchfetch_run phrases PREFIX /batchfetch FILES suspicion/phrases.txt)
add_dependencies(batchfetch_run batchfetch_layers)
