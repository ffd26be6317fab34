# docproof_add_tests(TARGET <library> [PATHS <path>...] [PREFIX <text>] [ARGS <option>...])
#
# Makes each example a CTest test. The examples get the flags and libraries of an empty program that
# uses the library, as CMake writes down nothing about the users of a static or interface library.

# Lists every target's commands in compile_commands.json, whatever the project has set.
function(_docproof_export_commands directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_property(subdirectories DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    _docproof_export_commands("${subdirectory}")
  endforeach()
endfunction()

function(docproof_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;PREFIX" "PATHS;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET "${arg_TARGET}")
    message(FATAL_ERROR "usage: docproof_add_tests(TARGET <existing library> [PATHS <path>...] "
      "[PREFIX <text>] [ARGS <option>...])")
  endif()
  if(NOT arg_PATHS)
    set(arg_PATHS .)
  endif()

  # C for a library that has only C sources, or a project that has no C++.
  get_target_property(sources ${arg_TARGET} SOURCES)
  set(language CXX)
  set(extension cpp)
  if(NOT CMAKE_CXX_COMPILER_LOADED
     OR (sources MATCHES "\\.c(;|$)" AND NOT sources MATCHES "\\.(cc|cpp|cxx|hpp)(;|$)"))
    set(language C)
    set(extension c)
  endif()

  string(MAKE_C_IDENTIFIER "${arg_TARGET}" stem)
  set(user docproof_${stem})
  while(TARGET ${user})
    string(APPEND user _)
  endwhile()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${user}.docproof")
  get_property(docproof GLOBAL PROPERTY DOCPROOF_PROGRAM)
  get_property(helper GLOBAL PROPERTY DOCPROOF_CTEST_PROGRAM)

  file(CONFIGURE OUTPUT "${folder}/docproof-user.${extension}" CONTENT "int main(void) { return 0; }\n")
  add_executable(${user} "${folder}/docproof-user.${extension}")
  target_link_libraries(${user} PRIVATE ${arg_TARGET})
  add_dependencies(${user} docproof::docproof docproof::docproof-ctest)
  set_target_properties(${user} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${folder}" UNITY_BUILD OFF)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL _docproof_export_commands "${CMAKE_SOURCE_DIR}")
  # The examples may need generated files, so they wait for the first build.
  add_custom_command(TARGET ${user} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/built" VERBATIM)

  set(arguments "")
  foreach(argument IN LISTS arg_PATHS arg_ARGS)
    string(APPEND arguments " [==[${argument}]==]")
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/DocproofDiscover.cmake.in"
    "${folder}/discover.cmake" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${folder}/discover.cmake")
endfunction()
