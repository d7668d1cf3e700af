add_executable(batchfetch WIN32 main.cpp)
batchfetch_configure_target(batchfetch)
target_link_libraries(batchfetch PRIVATE batchfetch_ui)

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch COMPONENT desktop)
endif()
