add_library(batchfetch_ui STATIC
    common/card_list.cpp
    common/look.cpp
    common/message_bar.cpp
    details/body_view.cpp
    details/details_pane.cpp
    export/column_dialog.cpp
    export/exporter.cpp
    export/list_export.cpp
    help/keys_dialog.cpp
    help/manual_window.cpp
    history/history_chart.cpp
    history/history_model.cpp
    history/history_pane.cpp
    input/list_panel.cpp
    input/list_pickers.cpp
    input/opened_list.cpp
    input/paste_box.cpp
    input/recent_files.cpp
    input/start_panel.cpp
    options/option_group.cpp
    options/options_form.cpp
    options/setting_field.cpp
    results/arranged_model.cpp
    results/arrangement.cpp
    results/column_header.cpp
    results/filter_bar.cpp
    results/frozen_columns.cpp
    results/progress_strip.cpp
    results/result_delegate.cpp
    results/result_table.cpp
    results/results_model.cpp
    results/results_panel.cpp
    results/results_view.cpp
    results/row_table.cpp
    summary/summary_model.cpp
    summary/summary_pane.cpp
    window/batch_page.cpp
    window/batch_starter.cpp
    window/batch_tabs.cpp
    window/command_bars.cpp
    window/command_copy.cpp
    window/list_of_run.cpp
    window/main_window.cpp
    window/menus.cpp
    window/page_messages.cpp
    window/run_dialogs.cpp
    window/run_folder.cpp
    window/run_jobs.cpp
    window/saved_state.cpp
    window/sitemap_reader.cpp
    window/state_keeper.cpp
    window/tab_runs.cpp
    ../resources/resources.qrc
)
batchfetch_configure_target(batchfetch_ui)
set_target_properties(batchfetch_ui PROPERTIES AUTORCC ON)
target_include_directories(batchfetch_ui PUBLIC .)
target_link_libraries(batchfetch_ui PUBLIC batchfetch_run Qt6::Concurrent Qt6::Widgets)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${BatchFetch_SOURCE_DIR}/docs/*.md" "${BatchFetch_SOURCE_DIR}/docs/*.png")
qt_add_resources(batchfetch_ui manual PREFIX /manual BASE "${BatchFetch_SOURCE_DIR}/docs" FILES ${manual})
