include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core Network)
find_dependency(ZLIB)
include("${CMAKE_CURRENT_LIST_DIR}/BatchFetchTargets.cmake")
