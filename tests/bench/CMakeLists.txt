# Built on request: cmake --build . --target benchmarks
add_custom_target(benchmarks)

function(batchfetch_add_benchmark name)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
    batchfetch_configure_target(${name} ASCII_LITERALS)
    target_link_libraries(${name} PRIVATE batchfetch_test_support)
    add_dependencies(benchmarks ${name})
endfunction()

batchfetch_add_benchmark(bare_loop)
batchfetch_add_benchmark(bench_fetch contenders.cpp nginx.cpp)
target_compile_definitions(bench_fetch PRIVATE
    BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>"
    BATCHFETCH_BARE_LOOP="$<TARGET_FILE:bare_loop>")
add_dependencies(bench_fetch batchfetch-cli bare_loop)

batchfetch_add_benchmark(bench_window)
target_link_libraries(bench_window PRIVATE batchfetch_ui)
