add_library(batchfetch_ui STATIC
    common/look.cpp
    common/message_bar.cpp
    details/body_view.cpp
    details/details_pane.cpp
    input/list_panel.cpp
    input/list_pickers.cpp
    input/opened_list.cpp
    input/paste_box.cpp
    options/option_group.cpp
    options/options_form.cpp
    options/setting_field.cpp
    results/arranged_model.cpp
    results/arrangement.cpp
    results/column_header.cpp
    results/exporter.cpp
    results/filter_bar.cpp
    results/progress_strip.cpp
    results/result_delegate.cpp
    results/result_table.cpp
    results/results_model.cpp
    results/results_panel.cpp
    results/results_view.cpp
    window/batch_page.cpp
    window/batch_tabs.cpp
    window/main_window.cpp
    window/menus.cpp
    window/run_dialogs.cpp
    window/run_folder.cpp
    window/run_hints.cpp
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
