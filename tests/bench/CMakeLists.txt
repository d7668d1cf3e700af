# The benchmarks and the screenshots, built on request: cmake --build . --target tools
add_custom_target(tools)

function(batchfetch_add_tool name)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
    batchfetch_configure_test_code(${name})
    target_link_libraries(${name} PRIVATE batchfetch_test_support)
    add_dependencies(tools ${name})
endfunction()

batchfetch_add_tool(bare_loop)
batchfetch_add_tool(bench_fetch contenders.cpp measurement.cpp nginx.cpp private_network.cpp resolver.cpp workloads.cpp)
target_compile_definitions(bench_fetch PRIVATE
    BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>"
    BATCHFETCH_BARE_LOOP="$<TARGET_FILE:bare_loop>")
add_dependencies(bench_fetch batchfetch-cli bare_loop)

batchfetch_add_tool(bench_window measurement.cpp)
target_link_libraries(bench_window PRIVATE batchfetch_ui)
batchfetch_add_tool(take_pictures)
target_link_libraries(take_pictures PRIVATE batchfetch_ui Qt6::Sql)
