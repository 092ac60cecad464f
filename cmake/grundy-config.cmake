# Read by find_package(grundy). Defines the target grundy::grundy.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt 9)
find_dependency(hwy 1.0)
include(${CMAKE_CURRENT_LIST_DIR}/grundy-targets.cmake)
