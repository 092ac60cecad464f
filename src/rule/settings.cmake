# g++ vectorises loops of unknown length only at -O3.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/sweep/lanes_simd.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
