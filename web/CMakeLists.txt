# The page, in build/web/site: the files of site/, and the engine beside its scripts.
set(site ${PROJECT_BINARY_DIR}/site)

add_executable(grundy_web engine/calls.cpp engine/explore.cpp engine/play.cpp)
grundy_configure(grundy_web)
target_include_directories(grundy_web SYSTEM PRIVATE ${GRUNDY_HEADER_FOLDERS})
target_link_libraries(grundy_web PRIVATE grundy::grundy)
set_target_properties(grundy_web PROPERTIES
  OUTPUT_NAME grundy RUNTIME_OUTPUT_DIRECTORY ${site}/js UNITY_BUILD_BATCH_SIZE 0)
target_link_options(grundy_web PRIVATE --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sEXPORTED_FUNCTIONS=_grundy_call,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToUTF8,lengthBytesUTF8)

add_custom_target(grundy_site ALL COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/site ${site})
add_dependencies(grundy_site grundy_web)
