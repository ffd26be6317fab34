# What is installed beside the programs, and the packages.

add_library(docproof_gtest INTERFACE)
add_library(docproof::gtest ALIAS docproof_gtest)
set_target_properties(docproof_gtest PROPERTIES EXPORT_NAME gtest)
target_include_directories(docproof_gtest INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_definitions(docproof_gtest INTERFACE
  "$<BUILD_INTERFACE:DOCPROOF_PROGRAM=\"$<TARGET_FILE:docproof>\">"
  "$<BUILD_INTERFACE:DOCPROOF_PROJECT_DIR=\"${CMAKE_SOURCE_DIR}\">"
  "$<BUILD_INTERFACE:DOCPROOF_BUILD_DIR=\"${CMAKE_BINARY_DIR}\">")
add_dependencies(docproof_gtest docproof)

# For a project that takes docproof in with FetchContent or add_subdirectory.
set_property(GLOBAL PROPERTY DOCPROOF_PROGRAM "${PROJECT_BINARY_DIR}/bin/docproof")
set_property(GLOBAL PROPERTY DOCPROOF_CTEST_PROGRAM "${PROJECT_BINARY_DIR}/bin/docproof-ctest")
include(cmake/DocproofAddTests.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_custom_command(OUTPUT docproof.1
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:docproof>" -DVERSION=${PROJECT_VERSION}
    "-DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/docproof.1.in" -DOUTPUT=docproof.1
    -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/ManPage.cmake"
  DEPENDS docproof docproof.1.in cmake/ManPage.cmake VERBATIM)
add_custom_target(docproof_man ALL DEPENDS docproof.1)

add_custom_target(docproof_installed)
add_dependencies(docproof_installed docproof docproof-ctest docproof_man)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(docproofConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(package_dir lib/cmake/docproof)
install(TARGETS docproof docproof_gtest EXPORT docproof)
install(TARGETS docproof-ctest EXPORT docproof DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/docproof")
if(TARGET docproof-tidy)
  install(TARGETS docproof-tidy DESTINATION lib)
  add_dependencies(docproof_installed docproof-tidy)
endif()
install(EXPORT docproof NAMESPACE docproof:: FILE docproofTargets.cmake DESTINATION ${package_dir})
install(FILES cmake/docproofConfig.cmake cmake/DocproofAddTests.cmake cmake/DocproofDiscover.cmake.in
  "${CMAKE_CURRENT_BINARY_DIR}/docproofConfigVersion.cmake" DESTINATION ${package_dir})
install(DIRECTORY include/ TYPE INCLUDE)
install(PROGRAMS runners/sh runners/py DESTINATION "${CMAKE_INSTALL_DATADIR}/docproof/runners")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/docproof.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion/docproof.bash RENAME docproof
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completion/_docproof DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The docproof maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds examples, builds them with the project's own compiler, runs them and compares the output.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${DOCPROOF_LLVM_MAJOR} | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${DOCPROOF_LLVM_MAJOR}, cmake")
include(CPack)
