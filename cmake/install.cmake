# What `cmake --install` and CPack put in place. A project that embeds Grundy installs none of it.
option(GRUNDY_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT GRUNDY_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grundy)
install(TARGETS grundy_library EXPORT grundy-targets)
install(DIRECTORY include/grundy TYPE INCLUDE)
install(EXPORT grundy-targets NAMESPACE grundy:: DESTINATION ${package_folder})
write_basic_package_version_file(grundy-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/grundy-config.cmake ${PROJECT_BINARY_DIR}/grundy-config-version.cmake
  DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

if(TARGET grundy_cli)
  install(TARGETS grundy_cli)

  # Installs what the program prints for the remaining arguments, as `path` under the prefix.
  function(grundy_install_output path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    install(CODE "
      file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/generated\")
      execute_process(COMMAND \"$<TARGET_FILE:grundy_cli>\" ${ARGN} OUTPUT_FILE \"${file}\"
        COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder})
  endfunction()

  if(NOT CMAKE_CROSSCOMPILING)
    grundy_install_output(${CMAKE_INSTALL_MANDIR}/man1/grundy.1 manual)
    grundy_install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/grundy "completion bash")
    grundy_install_output(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions/_grundy "completion zsh")
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Grundy project")
  set(CPACK_PACKAGE_DESCRIPTION
    "Says who wins an impartial game, with which moves, and why.\nHolds the command line and the C++ library.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcsv-dev, libfmt-dev, libhwy-dev")  # to link the static library
  include(CPack)
endif()
