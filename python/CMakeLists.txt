# The package, importable from the folder python/ of the build tree: the extension beside links to grundy/.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/grundy)
Python3_add_library(grundy_python MODULE WITH_SOABI binding/function_game.cpp binding/module.cpp)
grundy_configure(grundy_python)
target_link_libraries(grundy_python PRIVATE grundy::grundy fmt::fmt pybind11::headers)
target_link_options(grundy_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(grundy_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(binding/module.cpp PROPERTIES
  COMPILE_DEFINITIONS GRUNDY_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)

# What setup.py puts in a wheel: the extension, and each library that it loads but for the system's own.
set(in_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS grundy_python RUNTIME_DEPENDENCY_SET carried LIBRARY DESTINATION . ${in_wheel})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  install(RUNTIME_DEPENDENCY_SET carried DESTINATION libs ${in_wheel}
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+])[.]so")
endif()

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/grundy grundy/*.py)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/grundy/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()
