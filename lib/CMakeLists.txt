# A library for each stage. It may include only the stages that it names and those that they may, or
# the build fails. None links LLVM itself: each executable chooses the shared or the static one.
function(docproof_add_stage name)
  set(allowed ${name})
  foreach(used IN LISTS ARGN)
    list(APPEND allowed ${allowed_in_${used}})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set(allowed_in_${name} ${allowed} PARENT_SCOPE)

  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  set(check "${PROJECT_SOURCE_DIR}/utils/cmake/CheckIncludes.cmake")
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${sources} "${check}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}" "-DALLOWED=${allowed}"
      -P "${check}"
    COMMAND "${CMAKE_COMMAND}" -E touch ${name}.checked
    COMMENT "Checking the includes of lib/${name}" VERBATIM)

  add_library(docproof_${name} STATIC ${sources} ${name}.checked)
  list(TRANSFORM ARGN PREPEND docproof_)
  target_link_libraries(docproof_${name} PUBLIC ${ARGN})
  target_compile_options(docproof_${name} PRIVATE -ffunction-sections)
endfunction()

docproof_add_stage(support base)
docproof_add_stage(model support matchers)
docproof_add_stage(syntax support)
docproof_add_stage(platform model)
docproof_add_stage(project model syntax)
docproof_add_stage(extract model syntax)
docproof_add_stage(parse model syntax)
docproof_add_stage(generate parse)
docproof_add_stage(build generate platform)
docproof_add_stage(run platform)
docproof_add_stage(report extract parse run)
docproof_add_stage(check project build report)
docproof_add_stage(adopt project extract build)

target_link_libraries(docproof_support PUBLIC PkgConfig::DOCPROOF_RE2 PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(docproof_extract PRIVATE PkgConfig::DOCPROOF_CMARK)
set_source_files_properties(project/Compilers.cpp PROPERTIES
  COMPILE_DEFINITIONS DOCPROOF_LLVM_BIN="${DOCPROOF_LLVM_BIN}")

# The runtime is compiled with the examples, so its text goes into the binary.
file(GLOB runtime CONFIGURE_DEPENDS runtime/*.h runtime/*.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime})
set(entries "")
foreach(file IN LISTS runtime)
  file(READ "${file}" text)
  cmake_path(GET file FILENAME name)
  string(APPEND entries "{\"${name}\", R\"docproof(${text})docproof\"},\n")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/RuntimeFiles.new" "${entries}")
file(COPY_FILE "${CMAKE_CURRENT_BINARY_DIR}/RuntimeFiles.new"
  "${CMAKE_CURRENT_BINARY_DIR}/RuntimeFiles.inc" ONLY_IF_DIFFERENT)
target_include_directories(docproof_generate PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
