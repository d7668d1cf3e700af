add_executable(batchfetch WIN32 MACOSX_BUNDLE main.cpp)
batchfetch_configure_target(batchfetch)
batchfetch_describe_program(batchfetch BatchFetch)
batchfetch_use_modules(batchfetch ${BATCHFETCH_CORE_MODULES} common input results tab window)

if(APPLE)
    set(icon "${PROJECT_SOURCE_DIR}/resources/icons/batchfetch.icns")
    target_sources(batchfetch PRIVATE "${icon}")
    set_source_files_properties("${icon}" PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(batchfetch PROPERTIES
        OUTPUT_NAME BatchFetch
        MACOSX_BUNDLE_INFO_PLIST "${PROJECT_SOURCE_DIR}/resources/Info.plist.in"
        MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
endif()

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch RUNTIME COMPONENT desktop BUNDLE DESTINATION . COMPONENT desktop)
endif()
