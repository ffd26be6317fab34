# Finds what docproof is built on. LLVM is found through llvm-config, because its
# CMake packages fail unless every LLVM tool is installed.

# The clang-tidy module must be built against the LLVM of the user's clang-tidy, which may be older.
set(oldest_llvm 19)
set(newest_llvm 22)

# Sets DOCPROOF_LLVM_* if `program` belongs to a supported LLVM that has libclang.
function(docproof_try_llvm program)
  execute_process(
    COMMAND "${program}" --version --includedir --libdir --bindir
    OUTPUT_VARIABLE answers RESULT_VARIABLE failed ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(failed)
    return()
  endif()
  string(REPLACE "\n" ";" answers "${answers}")
  list(POP_FRONT answers version include_dir lib_dir bin_dir)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  if(major LESS oldest_llvm OR major GREATER newest_llvm OR major LESS_EQUAL DOCPROOF_LLVM_MAJOR
     OR NOT EXISTS "${include_dir}/clang-c/Index.h" OR NOT EXISTS "${include_dir}/llvm/Support/JSON.h")
    return()
  endif()
  set(DOCPROOF_LLVM_MAJOR ${major} PARENT_SCOPE)
  set(DOCPROOF_LLVM_INCLUDE "${include_dir}" PARENT_SCOPE)
  set(DOCPROOF_LLVM_LIB "${lib_dir}" PARENT_SCOPE)
  set(DOCPROOF_LLVM_BIN "${bin_dir}" PARENT_SCOPE)
endfunction()

set(LLVM_CONFIG "" CACHE FILEPATH "The llvm-config of the LLVM to use; empty for the newest supported")
set(candidates ${LLVM_CONFIG})
if(NOT candidates AND LLVM_DIR)
  set(candidates "${LLVM_DIR}/../../../bin/llvm-config")
elseif(NOT candidates)
  foreach(prefix IN LISTS LLVM_ROOT CMAKE_PREFIX_PATH)
    list(APPEND candidates "${prefix}/bin/llvm-config")
  endforeach()
  foreach(major RANGE ${oldest_llvm} ${newest_llvm})
    list(APPEND candidates llvm-config-${major} /usr/lib/llvm-${major}/bin/llvm-config)
  endforeach()
  list(APPEND candidates llvm-config)
endif()
set(DOCPROOF_LLVM_MAJOR 0)
foreach(candidate IN LISTS candidates)
  docproof_try_llvm("${candidate}")
endforeach()
if(NOT DOCPROOF_LLVM_MAJOR)
  message(FATAL_ERROR
    "docproof needs LLVM ${oldest_llvm} to ${newest_llvm} with libclang. On Debian or Ubuntu:\n"
    "  apt-get install clang-22 libclang-22-dev llvm-22-dev\n"
    "For one installed elsewhere, pass -DLLVM_CONFIG=PREFIX/bin/llvm-config.")
endif()
message(STATUS "docproof: LLVM ${DOCPROOF_LLVM_MAJOR} in ${DOCPROOF_LLVM_LIB}")

# LLVM's include folder may hold other libraries' headers too, such as a cxxabi.h that clashes with
# the system's, so only these parts of it are put on the include path.
set(DOCPROOF_LLVM_HEADERS "${PROJECT_BINARY_DIR}/llvm-${DOCPROOF_LLVM_MAJOR}-include")
file(MAKE_DIRECTORY "${DOCPROOF_LLVM_HEADERS}")
foreach(part llvm llvm-c clang clang-c clang-tidy)
  file(CREATE_LINK "${DOCPROOF_LLVM_INCLUDE}/${part}" "${DOCPROOF_LLVM_HEADERS}/${part}" SYMBOLIC)
endforeach()

# Sets `result` to the first of the named libraries that this LLVM has.
function(docproof_find_llvm_library result)
  find_library(found NAMES ${ARGN} PATHS "${DOCPROOF_LLVM_LIB}" NO_DEFAULT_PATH NO_CACHE REQUIRED)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

docproof_find_llvm_library(llvm LLVM-${DOCPROOF_LLVM_MAJOR} LLVM)
docproof_find_llvm_library(libclang clang)
docproof_find_llvm_library(support libLLVMSupport.a LLVM)
docproof_find_llvm_library(demangle libLLVMDemangle.a LLVM)
# Clang's preprocessor, its fix-its, and its tables of options and of the standard library. Static
# where possible, as the shared library takes longer to load than a small file takes to check.
set(clang_parts)
set(options_part Driver)
if(DOCPROOF_LLVM_MAJOR GREATER_EQUAL 22)
  set(options_part Options)
endif()
foreach(part ${options_part} ToolingInclusionsStdlib ToolingCore Rewrite AST Lex Basic)
  docproof_find_llvm_library(library libclang${part}.a clang-cpp)
  list(APPEND clang_parts "${library}")
endforeach()

add_library(docproof_llvm INTERFACE)
target_link_libraries(docproof_llvm INTERFACE ${clang_parts} "${libclang}" "${llvm}")
target_link_options(docproof_llvm INTERFACE LINKER:--gc-sections)
add_library(docproof_llvm_support INTERFACE)
target_link_libraries(docproof_llvm_support INTERFACE "${support}" "${demangle}" ${CMAKE_DL_LIBS})
target_link_options(docproof_llvm_support INTERFACE LINKER:--gc-sections,--as-needed)

find_package(Threads REQUIRED)
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(DOCPROOF_RE2 IMPORTED_TARGET GLOBAL re2)
  pkg_check_modules(DOCPROOF_CMARK IMPORTED_TARGET GLOBAL libcmark)
endif()
if(NOT DOCPROOF_RE2_FOUND OR NOT DOCPROOF_CMARK_FOUND)
  message(FATAL_ERROR "docproof needs RE2 and cmark. On Debian or Ubuntu:\n"
    "  apt-get install pkg-config libre2-dev libcmark-dev")
endif()
