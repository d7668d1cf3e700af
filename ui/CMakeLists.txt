add_library(batchfetch_ui STATIC
    model/arranged_model.cpp
    model/arrangement.cpp
    model/batch_session.cpp
    model/list_reading.cpp
    model/result_table.cpp
    model/results_model.cpp
    model/table_output.cpp
    state/saved_state.cpp
    state/state_keeper.cpp
    widgets/body_view.cpp
    widgets/column_header.cpp
    widgets/details_pane.cpp
    widgets/exporter.cpp
    widgets/filter_bar.cpp
    widgets/list_panel.cpp
    widgets/list_pickers.cpp
    widgets/look.cpp
    widgets/message_bar.cpp
    widgets/options_form.cpp
    widgets/paste_box.cpp
    widgets/progress_strip.cpp
    widgets/result_delegate.cpp
    widgets/results_panel.cpp
    widgets/results_view.cpp
    widgets/setting_field.cpp
    window/batch_page.cpp
    window/batch_tabs.cpp
    window/main_window.cpp
    window/menus.cpp
    ../resources/resources.qrc
)
batchfetch_configure_target(batchfetch_ui)
set_target_properties(batchfetch_ui PROPERTIES AUTORCC ON)
target_include_directories(batchfetch_ui PUBLIC .)
target_link_libraries(batchfetch_ui PUBLIC BatchFetch::Core Qt6::Widgets)
