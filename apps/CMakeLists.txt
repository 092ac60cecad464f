find_package(CLI11 2.1 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(grundy_cli ${sources})
set_target_properties(grundy_cli PROPERTIES OUTPUT_NAME grundy)
grundy_configure(grundy_cli)
target_include_directories(grundy_cli PRIVATE .)
target_link_libraries(grundy_cli PRIVATE grundy::grundy fmt::fmt CLI11::CLI11)
set_source_files_properties(cli/parser.cpp PROPERTIES
  COMPILE_DEFINITIONS GRUNDY_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)

if(GRUNDY_MPI)
  grundy_add_folder(mpi)
endif()
