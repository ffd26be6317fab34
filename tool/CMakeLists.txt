# The build tree is laid out like an installation, so the parts find each other in the same way in
# both. The generator expressions keep a folder for the configuration from being added.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")

add_library(docproof_terminal STATIC Terminal.cpp)
target_link_libraries(docproof_terminal PUBLIC docproof_support)

add_executable(docproof Commands.cpp Main.cpp Options.cpp Watch.cpp
  lsp/Protocol.cpp lsp/Runner.cpp lsp/Server.cpp)
target_link_libraries(docproof PRIVATE docproof_check docproof_adopt docproof_terminal docproof_llvm)
set_target_properties(docproof PROPERTIES INSTALL_RPATH "${DOCPROOF_LLVM_LIB}")
add_executable(docproof::docproof ALIAS docproof)

add_executable(docproof-ctest ctest/Main.cpp)
target_link_libraries(docproof-ctest PRIVATE
  docproof_report docproof_terminal docproof_llvm_support)
add_executable(docproof::docproof-ctest ALIAS docproof-ctest)

# The module loads only into the clang-tidy that it was built against.
if(NOT PROJECT_IS_TOP_LEVEL OR DOCPROOF_PORTABLE)
  return()
endif()
if(EXISTS "${DOCPROOF_LLVM_INCLUDE}/clang-tidy/ClangTidyCheck.h")
  # clang-tidy itself supplies the symbols of Clang and LLVM.
  add_library(docproof-tidy MODULE tidy/Invocation.cpp tidy/Module.cpp)
  target_link_libraries(docproof-tidy PRIVATE docproof_model)
  target_compile_options(docproof-tidy PRIVATE -fno-rtti)
  add_dependencies(docproof-tidy docproof)
else()
  message(STATUS "docproof: this LLVM has no clang-tidy headers, so the module is left out")
endif()
