add_executable(batchfetch-cli
    command_line.cpp
    fetch_command.cpp
    help.cpp
    input.cpp
    job.cpp
    main.cpp
    output.cpp
    run_flags.cpp
    status_line.cpp
    stop_signals.cpp
    streams.cpp
)
batchfetch_configure_target(batchfetch-cli)
target_link_libraries(batchfetch-cli PRIVATE batchfetch_run)

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch-cli COMPONENT cli)
endif()
