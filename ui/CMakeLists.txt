# batchfetch_add_ui_module(NAME [module...]) adds a module that may use the whole core and the named UI modules.
function(batchfetch_add_ui_module name)
    batchfetch_add_module(${name} USES ${BATCHFETCH_CORE_MODULES} ${ARGN})
    target_link_libraries(batchfetch_${name} PUBLIC Qt6::Concurrent Qt6::Widgets)
endfunction()

batchfetch_add_ui_module(common)
batchfetch_add_ui_module(input common)
batchfetch_add_ui_module(results common)
batchfetch_add_ui_module(tab common input results)
batchfetch_add_ui_module(window common input results tab)

qt_add_resources(batchfetch_window icons PREFIX / BASE ../resources FILES ../resources/icons/256/batchfetch.png)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${BatchFetch_SOURCE_DIR}/docs/*.md" "${BatchFetch_SOURCE_DIR}/docs/*.png")
qt_add_resources(batchfetch_window manual PREFIX /manual BASE "${BatchFetch_SOURCE_DIR}/docs" FILES ${manual})
