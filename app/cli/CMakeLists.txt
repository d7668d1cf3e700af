add_executable(batchfetch-cli
    command_line.cpp
    fetch_command.cpp
    file_roles.cpp
    help.cpp
    job.cpp
    main.cpp
    output.cpp
    run_flags.cpp
    status_line.cpp
)
batchfetch_configure_target(batchfetch-cli)
batchfetch_use_modules(batchfetch-cli ${BATCHFETCH_CORE_MODULES})

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch-cli COMPONENT cli)
endif()
