# The sweep's loops are of unknown length, and g++ vectorises and unrolls those only when asked.
foreach(name lanes_simd pipeline stretch table)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/sweep/${name}.cpp PROPERTIES
    COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3;-funroll-loops>" SKIP_UNITY_BUILD_INCLUSION ON)
endforeach()
