find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(batchfetch_test_support STATIC
    support/certificates.cpp
    support/stub_server.cpp
    support/stub_tunnel.cpp
)
batchfetch_configure_target(batchfetch_test_support ASCII_LITERALS)
target_include_directories(batchfetch_test_support PUBLIC support)
target_link_libraries(batchfetch_test_support PUBLIC BatchFetch::Core Qt6::Test)

function(batchfetch_add_test_program name source)
    add_executable(tst_${name} ${source})
    batchfetch_configure_target(tst_${name} ASCII_LITERALS)
    target_link_libraries(tst_${name} PRIVATE batchfetch_test_support ${ARGN})
    set_target_properties(tst_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# batchfetch_add_test(fetch/url LIBRARY...) builds fetch/tst_url.cpp as the test "url".
function(batchfetch_add_test path)
    cmake_path(GET path FILENAME name)
    cmake_path(GET path PARENT_PATH layer)
    batchfetch_add_test_program(${name} ${layer}/tst_${name}.cpp ${ARGN})
    add_test(NAME ${name} COMMAND tst_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
endfunction()

foreach(path
        fetch/batch_fetcher fetch/pool fetch/proxy fetch/redirects fetch/requests fetch/retries fetch/scheduler
        fetch/tls fetch/url job/job list/lines list/list_reader list/table report/report)
    batchfetch_add_test(${path})
endforeach()
batchfetch_add_test(fetch/responses ZLIB::ZLIB)
target_compile_definitions(tst_responses PRIVATE ZLIB_CONST)

# Run by consumer/check, not by CTest.
batchfetch_add_test_program(consumer consumer/tst_consumer.cpp)

if(BATCHFETCH_BUILD_CLI)
    foreach(name cli docs)
        batchfetch_add_test(cli/${name})
        target_compile_definitions(tst_${name} PRIVATE
            BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>"
            BATCHFETCH_SOURCE_DIR="${BatchFetch_SOURCE_DIR}")
        add_dependencies(tst_${name} batchfetch-cli)
    endforeach()
endif()

if(BATCHFETCH_BUILD_DESKTOP)
    foreach(path ui/input_widgets ui/models ui/results_widgets ui/state ui/window)
        batchfetch_add_test(${path} batchfetch_ui)
    endforeach()
endif()

if(BATCHFETCH_BUILD_CLI AND BATCHFETCH_BUILD_DESKTOP)
    add_subdirectory(bench)
endif()
