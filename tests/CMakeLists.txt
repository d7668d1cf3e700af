find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Tests may include the headers of every module.
function(batchfetch_configure_test_code target)
    batchfetch_configure_target(${target} ASCII_LITERALS)
    target_include_directories(${target} PRIVATE "${BatchFetch_SOURCE_DIR}/core" "${BatchFetch_SOURCE_DIR}/ui")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
endfunction()

add_library(batchfetch_test_support STATIC
    support/certificates.cpp
    support/scripted_browser.cpp
    support/stub_server.cpp
    support/stub_tunnel.cpp
    support/test_case.cpp
)
batchfetch_glob(system_support support/this_system.cpp)
target_sources(batchfetch_test_support PRIVATE ${system_support})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_sources(batchfetch_test_support PRIVATE support/private_network.cpp)
elseif(WIN32)
    set_source_files_properties(${system_support} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_executable(browser_relay support/windows/browser_relay.cpp)
    batchfetch_configure_target(browser_relay)
    target_link_libraries(browser_relay PRIVATE ws2_32)
    set_target_properties(browser_relay PROPERTIES AUTOMOC OFF)
    target_compile_definitions(batchfetch_test_support PRIVATE BATCHFETCH_BROWSER_RELAY="$<TARGET_FILE:browser_relay>")
    add_dependencies(batchfetch_test_support browser_relay)
endif()
set(skipped 77)
target_compile_definitions(batchfetch_test_support PRIVATE BATCHFETCH_SKIPPED=${skipped})
batchfetch_configure_test_code(batchfetch_test_support)
target_include_directories(batchfetch_test_support PUBLIC support)
target_link_libraries(batchfetch_test_support PUBLIC BatchFetch::Core Qt6::Test)

function(batchfetch_add_test_program program)
    add_executable(${program} ${ARGN})
    batchfetch_configure_test_code(${program})
    batchfetch_describe_program(${program} "BatchFetch tests")
    target_link_libraries(${program} PRIVATE batchfetch_test_support)
    target_compile_options(${program} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    # Optimising the tests themselves would take longer than running them.
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# batchfetch_add_tests(tst_core base) builds each tst_NAME.cpp under base/ into that program, as the test NAME.
function(batchfetch_add_tests program)
    foreach(folder IN LISTS ARGN)
        batchfetch_glob(sources ${folder}/tst_*.cpp)
        target_sources(${program} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            string(REGEX REPLACE ".*/tst_(.*)\\.cpp" "\\1" name "${source}")
            # The macros of windows.h would reach the rest of the group.
            if(source MATCHES /windows/)
                set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
            endif()
            add_test(NAME ${name} COMMAND ${program} ${name})
            set_tests_properties(${name} PROPERTIES
                LABELS ${folder} TIMEOUT 300 SKIP_RETURN_CODE ${skipped}
                ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;QT_NO_GLIB=")
        endforeach()
    endforeach()
endfunction()

batchfetch_add_test_program(tst_core headless_main.cpp)
target_link_libraries(tst_core PRIVATE ZLIB::ZLIB $<$<BOOL:${WIN32}>:crypt32>)
batchfetch_add_tests(tst_core base fetch)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND Qt6_VERSION VERSION_LESS 6.5)
    add_library(batchfetch_thread_sanitizer OBJECT EXCLUDE_FROM_ALL support/thread_sanitizer.cpp)
    batchfetch_configure_test_code(batchfetch_thread_sanitizer)
    target_compile_options(batchfetch_thread_sanitizer PRIVATE -fno-sanitize=thread)
    target_link_libraries(batchfetch_thread_sanitizer PRIVATE Qt6::Core)
    set(wrapped
        INVOKE_METHOD="_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"
        START_JOB="_ZN11QThreadPool5startESt8functionIFvvEEi"
        START_THREAD="_ZN7QThread5startENS_8PriorityE"
        WAIT_FOR_THREAD="_ZN7QThread4waitE14QDeadlineTimer")
    target_compile_definitions(batchfetch_thread_sanitizer PRIVATE ${wrapped})
    list(TRANSFORM wrapped REPLACE ".*\"(.*)\"" "LINKER:--wrap=\\1")
    target_link_options(batchfetch_thread_sanitizer INTERFACE ${wrapped})
endif()

# Run by consumer/check, not by CTest.
batchfetch_add_test_program(tst_consumer consumer/tst_consumer.cpp)

if(BATCHFETCH_BUILD_RUNS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Sql)
    batchfetch_add_test_program(tst_run headless_main.cpp)
    target_link_libraries(tst_run PRIVATE BatchFetch::Runs Qt6::Sql ZLIB::ZLIB batchfetch_zip)
    target_compile_definitions(tst_run PRIVATE BATCHFETCH_SOURCE_DIR="${BatchFetch_SOURCE_DIR}")
    batchfetch_add_tests(tst_run checks runs)
endif()

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    if(NOT TARGET batchfetch_thread_sanitizer)
        message(FATAL_ERROR "The tests run under ThreadSanitizer only on Linux with Qt 6.4.")
    endif()
    target_link_libraries(tst_core PRIVATE batchfetch_thread_sanitizer)
    target_link_libraries(tst_run PRIVATE batchfetch_thread_sanitizer)
    # These start other programs, and the sanitizer cannot follow the way in which QProcess forks.
    set_tests_properties(browser_protocol proxy tls PROPERTIES DISABLED ON)
    # The tests so far cover the threads of the pool, the pages, the preparation and the store.
    return()
endif()

if(BATCHFETCH_BUILD_RUNS)
    batchfetch_add_tests(tst_run lists export)
endif()

if(BATCHFETCH_BUILD_CLI)
    target_compile_definitions(tst_run PRIVATE
        BATCHFETCH_BINARY_DIR="${BatchFetch_BINARY_DIR}" BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>")
    add_dependencies(tst_run batchfetch-cli)
    batchfetch_add_tests(tst_run app)
endif()

if(BATCHFETCH_BUILD_DESKTOP)
    batchfetch_add_test_program(tst_ui ui/main.cpp)
    target_link_libraries(tst_ui PRIVATE batchfetch_window batchfetch_zip Qt6::Sql)
    batchfetch_add_tests(tst_ui ui)
endif()

if(BATCHFETCH_BUILD_CLI AND BATCHFETCH_BUILD_DESKTOP)
    add_subdirectory(bench)

    # A real browser runs only in a network namespace, which this program enters at its start.
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        batchfetch_add_test_program(tst_browser browser/main.cpp)
        target_link_libraries(tst_browser PRIVATE batchfetch_window Qt6::Sql)
        target_compile_definitions(tst_browser PRIVATE BATCHFETCH_CLI="$<TARGET_FILE:batchfetch-cli>")
        add_dependencies(tst_browser batchfetch-cli)
        batchfetch_add_tests(tst_browser browser)
    endif()

    # These are linked elsewhere. Here they get the same warnings and lint as the rest.
    add_library(batchfetch_lone_sources OBJECT EXCLUDE_FROM_ALL
        consumer/consumer.cpp consumer/shared_pool.cpp consumer/run_list.cpp
        lists/fuzz_list_reader.cpp checks/fuzz_page_reader.cpp lists/office/fuzz_workbook_reader.cpp)
    batchfetch_configure_test_code(batchfetch_lone_sources)
    set_target_properties(batchfetch_lone_sources PROPERTIES UNITY_BUILD_BATCH_SIZE 1)
    target_link_libraries(batchfetch_lone_sources PRIVATE BatchFetch::Runs batchfetch_zip)
    target_include_directories(batchfetch_lone_sources PRIVATE support)
    add_dependencies(tools batchfetch_lone_sources)
endif()
