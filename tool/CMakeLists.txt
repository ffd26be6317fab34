# The build tree is laid out like an installation, so the parts find each other
# in the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH "${DOCPROOF_LLVM_LIB}")

add_library(docproof_terminal STATIC Terminal.cpp)
target_link_libraries(docproof_terminal PUBLIC docproof_support)

add_executable(docproof Commands.cpp Main.cpp Options.cpp Watch.cpp)
target_link_libraries(docproof PRIVATE docproof_check docproof_terminal docproof_llvm)
add_executable(docproof::docproof ALIAS docproof)

add_executable(docproof-ctest ctest/Main.cpp)
target_link_libraries(docproof-ctest PRIVATE
  docproof_project docproof_report docproof_terminal docproof_llvm_support)
add_executable(docproof::docproof-ctest ALIAS docproof-ctest)

install(TARGETS docproof EXPORT docproof)
install(TARGETS docproof-ctest EXPORT docproof DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/docproof")
