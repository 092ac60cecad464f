# Compiler settings that every target of this project shares.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  find_program(GRUNDY_CCACHE ccache)
  if(GRUNDY_CCACHE AND NOT EMSCRIPTEN)
    # With paths relative to the checkout, another copy of it reuses the same objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${GRUNDY_CCACHE})
  endif()
endif()

# Gives `target` the warnings, and the private headers under src/.
function(grundy_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-semantic-interposition
    $<$<BOOL:${GRUNDY_WERROR}>:-Werror>)
endfunction()
