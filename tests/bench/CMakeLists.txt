# The benchmarks and the screenshots, built on request: cmake --build . --target tools
add_custom_target(tools)

function(batchfetch_add_tool name)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
    batchfetch_configure_test_code(${name})
    target_link_libraries(${name} PRIVATE batchfetch_test_support)
    add_dependencies(tools ${name})
endfunction()

batchfetch_add_tool(take_pictures)
target_link_libraries(take_pictures PRIVATE batchfetch_window Qt6::Sql)

# They need its namespaces and its /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

add_library(batchfetch_bench STATIC EXCLUDE_FROM_ALL measurement.cpp nginx.cpp resolver.cpp)
batchfetch_configure_test_code(batchfetch_bench)
target_link_libraries(batchfetch_bench PRIVATE batchfetch_test_support)
target_compile_definitions(batchfetch_bench INTERFACE
    BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>"
    BATCHFETCH_BARE_LOOP="$<TARGET_FILE:bare_loop>")

batchfetch_add_tool(bare_loop)
batchfetch_add_tool(bench_browser)
batchfetch_add_tool(bench_fetch contenders.cpp workloads.cpp)
batchfetch_add_tool(bench_scale)
batchfetch_add_tool(bench_window)
batchfetch_add_tool(soak)
foreach(name bench_browser bench_fetch bench_scale bench_window soak)
    target_link_libraries(${name} PRIVATE batchfetch_bench)
    add_dependencies(${name} batchfetch-cli bare_loop)
endforeach()
target_link_libraries(bench_window PRIVATE batchfetch_window Qt6::Sql)
