# batchfetch_add_ui_module(NAME [module...]) may use all of the core, and the modules of the window that it names.
function(batchfetch_add_ui_module name)
    batchfetch_add_module(${name} USES ${BATCHFETCH_CORE_MODULES} ${ARGN})
    target_link_libraries(batchfetch_${name} PUBLIC Qt6::Concurrent Qt6::Widgets)
endfunction()

batchfetch_add_ui_module(common)
batchfetch_add_ui_module(input common)
batchfetch_add_ui_module(results common)
batchfetch_add_ui_module(tab common input results)
batchfetch_add_ui_module(window common input results tab)

target_sources(batchfetch_window PRIVATE ../resources/resources.qrc)
set_target_properties(batchfetch_window PROPERTIES AUTORCC ON)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${BatchFetch_SOURCE_DIR}/docs/*.md" "${BatchFetch_SOURCE_DIR}/docs/*.png")
qt_add_resources(batchfetch_window manual PREFIX /manual BASE "${BatchFetch_SOURCE_DIR}/docs" FILES ${manual})
