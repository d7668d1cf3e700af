add_executable(batchfetch-cli
    command_line.cpp
    fetch_command.cpp
    input.cpp
    main.cpp
    output.cpp
    status_line.cpp
    terminal_table.cpp
)
batchfetch_configure_target(batchfetch-cli)
target_link_libraries(batchfetch-cli PRIVATE BatchFetch::Core)

if(BATCHFETCH_INSTALL)
    install(TARGETS batchfetch-cli COMPONENT cli)
endif()
