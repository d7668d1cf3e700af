# A project of its own, which embeds the libraries as anyone else would. `check` builds it both ways.
cmake_minimum_required(VERSION 3.21)
project(Consumer LANGUAGES CXX)

set(BATCHFETCH_GIT_URL "" CACHE STRING "Fetch BatchFetch from here instead of finding an install")
set(BATCHFETCH_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
option(BATCHFETCH_BUILD_RUNS "Use BatchFetch::Runs too" OFF)

if(BATCHFETCH_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(BatchFetch GIT_REPOSITORY "${BATCHFETCH_GIT_URL}" GIT_TAG "${BATCHFETCH_GIT_TAG}")
    FetchContent_MakeAvailable(BatchFetch)
elseif(BATCHFETCH_BUILD_RUNS)
    find_package(BatchFetch 1.2 REQUIRED COMPONENTS Runs)
else()
    find_package(BatchFetch 1.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE BatchFetch::Core)

add_executable(shared_pool shared_pool.cpp)
target_link_libraries(shared_pool PRIVATE BatchFetch::Core)
if(BATCHFETCH_BUILD_RUNS)
    add_executable(run_list run_list.cpp)
    target_link_libraries(run_list PRIVATE BatchFetch::Runs)
endif()
