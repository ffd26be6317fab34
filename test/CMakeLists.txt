find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising the tests themselves takes far longer than it saves.
add_compile_options(-O0)

# Tests of the stages, which start no compiler.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(docproof-unit-tests ${unit_sources})
target_link_libraries(docproof-unit-tests PRIVATE
  docproof_check docproof_llvm GTest::gmock GTest::gtest_main)
gtest_discover_tests(docproof-unit-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit)

# Tests of the program, with real compilers and real files.
file(GLOB program_sources CONFIGURE_DEPENDS program/*.cpp)
add_executable(docproof-program-tests ${program_sources})
target_link_libraries(docproof-program-tests PRIVATE
  docproof_support docproof_matchers docproof_llvm GTest::gmock GTest::gtest_main)
target_compile_definitions(docproof-program-tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}" LLVM_BIN="${DOCPROOF_LLVM_BIN}"
  LIBCXX_DIR="${PROJECT_BINARY_DIR}/libc++/usr/lib/llvm-19")
add_dependencies(docproof-program-tests docproof docproof-ctest)
gtest_discover_tests(docproof-program-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES LABELS program)

add_test(NAME OwnDocumentation
  COMMAND docproof -p "${PROJECT_BINARY_DIR}" "--cache-dir=${CMAKE_CURRENT_BINARY_DIR}/cache"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

find_package(Python3 REQUIRED)
foreach(compiler g++ "${DOCPROOF_LLVM_BIN}/clang++")
  cmake_path(GET compiler FILENAME name)
  add_test(NAME StepsOracle/${name} COMMAND Python3::Interpreter
    "${CMAKE_CURRENT_SOURCE_DIR}/oracle/steps.py" $<TARGET_FILE:docproof> "--compiler=${compiler}")
  add_test(NAME CompanyOracle/${name} COMMAND Python3::Interpreter
    "${CMAKE_CURRENT_SOURCE_DIR}/oracle/company.py" $<TARGET_FILE:docproof> "--compiler=${compiler}")
  add_test(NAME Modules/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/modules/check"
    $<TARGET_FILE:docproof> "${CMAKE_COMMAND}" "${compiler}")
endforeach()

add_subdirectory(fuzz)
