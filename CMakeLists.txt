cmake_minimum_required(VERSION 3.21)
project(BatchFetch
    VERSION 1.2.0
    DESCRIPTION "Bulk URL fetcher: one true row for each URL, in order and in time"
    LANGUAGES CXX)

option(BATCHFETCH_BUILD_CLI "Build batchfetch-cli" ${PROJECT_IS_TOP_LEVEL})
option(BATCHFETCH_BUILD_DESKTOP "Build the window, which needs Qt Widgets" ${PROJECT_IS_TOP_LEVEL})
option(BATCHFETCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BATCHFETCH_BUILD_FUZZER "Build the readers' libFuzzer targets, which need Clang" OFF)
option(BATCHFETCH_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()
if(BATCHFETCH_INSTALL)
    include(GNUInstallDirs)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network)
find_package(ZLIB REQUIRED)

# Everything here is PRIVATE, so that none of it reaches a project that embeds the core.
function(batchfetch_configure_target target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON CXX_EXTENSIONS OFF)
    target_compile_features(${target} PRIVATE cxx_std_20)
    target_compile_definitions(${target} PRIVATE
        BATCHFETCH_VERSION="${BatchFetch_VERSION}"
        QT_NO_KEYWORDS QT_NO_URL_CAST_FROM_STRING QT_NO_NARROWING_CONVERSIONS_IN_CONNECT)
    if(NOT "ASCII_LITERALS" IN_LIST ARGN)
        target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII)
    endif()
endfunction()

add_subdirectory(core)
if(BATCHFETCH_BUILD_CLI OR BATCHFETCH_BUILD_DESKTOP OR BATCHFETCH_BUILD_FUZZER)
    file(GLOB_RECURSE layered_files CONFIGURE_DEPENDS app/*.h app/*.cpp core/*.h core/*.cpp ui/*.h ui/*.cpp)
    add_custom_command(OUTPUT layers.checked
        COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake"
        COMMAND "${CMAKE_COMMAND}" -E touch layers.checked
        DEPENDS cmake/check_layers.cmake ${layered_files}
        COMMENT "Checking which way the includes run"
        VERBATIM)
    add_custom_target(batchfetch_layers DEPENDS layers.checked)
    add_subdirectory(core/run)
endif()
if(BATCHFETCH_BUILD_CLI)
    add_subdirectory(app/cli)
endif()
if(BATCHFETCH_BUILD_DESKTOP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Widgets)
    add_subdirectory(ui)
    add_subdirectory(app/desktop)
endif()
if(BATCHFETCH_INSTALL)
    add_subdirectory(resources)
endif()
if(BATCHFETCH_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(BATCHFETCH_BUILD_FUZZER)
    foreach(reader list page workbook)
        set(fuzzer fuzz_${reader}_reader)
        add_executable(${fuzzer} tests/${reader}/${fuzzer}.cpp)
        batchfetch_configure_target(${fuzzer} ASCII_LITERALS)
        target_include_directories(${fuzzer} PRIVATE core/src core/run tests/support)
        target_link_libraries(${fuzzer} PRIVATE batchfetch_run batchfetch_zip)
        target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
