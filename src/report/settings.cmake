# Reports are short, and the JSON templates take several times longer to compile when optimised.
file(GLOB sources ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
list(FILTER sources EXCLUDE REGEX "value_writer")
if(NOT CMAKE_UNITY_BUILD)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()
