include("${CMAKE_CURRENT_LIST_DIR}/docproofTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DocproofAddTests.cmake")

get_target_property(docproof_location docproof::docproof LOCATION)
set_property(GLOBAL PROPERTY DOCPROOF_PROGRAM "${docproof_location}")
set_property(TARGET docproof::gtest PROPERTY
  INTERFACE_COMPILE_DEFINITIONS "DOCPROOF_PROGRAM=\"${docproof_location}\""
  "DOCPROOF_PROJECT_DIR=\"${PROJECT_SOURCE_DIR}\"" "DOCPROOF_BUILD_DIR=\"${CMAKE_BINARY_DIR}\"")
get_target_property(docproof_location docproof::docproof-ctest LOCATION)
set_property(GLOBAL PROPERTY DOCPROOF_CTEST_PROGRAM "${docproof_location}")
unset(docproof_location)
