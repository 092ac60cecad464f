# Each file is a program: bench/NAME.cpp builds bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  grundy_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE grundy::grundy fmt::fmt hwy::hwy)
endforeach()
