# As for the reports: the JSON templates take several times longer to compile when optimised.
if(NOT CMAKE_UNITY_BUILD)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/ledger.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
