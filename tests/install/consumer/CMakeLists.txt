# A user's project. It takes Grundy from the git URL in GRUNDY_URL, or else finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GRUNDY_URL)
  include(FetchContent)
  # All after GIT_TAG only matters to ccache: the compiler then sees the same paths as in build/dev.
  FetchContent_Declare(grundy GIT_REPOSITORY ${GRUNDY_URL} GIT_TAG main
    SOURCE_DIR ${CMAKE_BINARY_DIR}/grundy BINARY_DIR ${CMAKE_BINARY_DIR}/grundy/build
    PATCH_COMMAND ${CMAKE_COMMAND} -E make_directory build)
  FetchContent_MakeAvailable(grundy)
else()
  find_package(grundy 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE grundy::grundy)
