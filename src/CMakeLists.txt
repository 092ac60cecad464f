# One library. Each folder is a layer, and uses only those before it.
add_library(grundy_library STATIC)
add_library(grundy::grundy ALIAS grundy_library)
set_target_properties(grundy_library PROPERTIES OUTPUT_NAME grundy EXPORT_NAME grundy)
grundy_configure(grundy_library)
target_include_directories(grundy_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_include_directories(grundy_library SYSTEM PRIVATE ${GRUNDY_HEADER_FOLDERS})
target_link_libraries(grundy_library PRIVATE ${GRUNDY_LINKED_LIBRARIES})

foreach(layer core heap search misere rule games engine discover judge plot report)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(grundy_library PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
  # Highway includes a *_simd.cpp file once for each instruction set, so it has to stand alone.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  include(${layer}/settings.cmake OPTIONAL)
endforeach()
set_target_properties(grundy_library PROPERTIES UNITY_BUILD_MODE GROUP)
