cmake_minimum_required(VERSION 4.4)
project(docproof
  VERSION 0.1.0
  DESCRIPTION "Checks the examples in C and C++ comments and in Markdown"
  LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build docproof's own tests" ON)
  option(DOCPROOF_PORTABLE "Build for machines that lack this LLVM, as utils/package does" OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Building docproof needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and use an empty build folder.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
# docproof has no modules, and the search for them would preprocess every source twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The clang-tidy module is a shared library made of the same parts.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(GNUInstallDirs)
include(utils/cmake/Dependencies.cmake)
if(DOCPROOF_PORTABLE)
  # The default compiler is then the system's, not this LLVM's.
  set(DOCPROOF_LLVM_BIN "")
endif()

# What every part of docproof is compiled with.
add_library(docproof_base INTERFACE)
target_include_directories(docproof_base INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(docproof_base SYSTEM INTERFACE "${DOCPROOF_LLVM_HEADERS}")
target_compile_definitions(docproof_base INTERFACE DOCPROOF_VERSION="${PROJECT_VERSION}")
# With optimisation, GCC takes the members of std::string and std::vector for uninitialised.
target_compile_options(docproof_base INTERFACE -Wall -Wextra -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_libraries(docproof_base INTERFACE Threads::Threads)

add_subdirectory(matchers)
add_subdirectory(lib)
add_subdirectory(tool)
add_subdirectory(utils)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
