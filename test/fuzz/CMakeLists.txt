# With DOCPROOF_FUZZ the targets are programs; docs/architecture.md has the command. Without it they
# are only compiled, which keeps them from going stale.
option(DOCPROOF_FUZZ "Link the fuzz targets with libFuzzer" OFF)
foreach(name Baseline Channel Comments Directives Expectations Pages Steps)
  if(DOCPROOF_FUZZ)
    add_executable(fuzz-${name} ${name}.cpp)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE docproof_check docproof_llvm)
endforeach()
