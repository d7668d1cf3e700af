add_executable(batchfetch WIN32 main.cpp)
batchfetch_configure_target(batchfetch)
batchfetch_use_modules(batchfetch ${BATCHFETCH_CORE_MODULES} common input results tab window)

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch COMPONENT desktop)
endif()
