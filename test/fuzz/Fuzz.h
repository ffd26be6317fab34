#ifndef DOCPROOF_TEST_FUZZ_FUZZ_H
#define DOCPROOF_TEST_FUZZ_FUZZ_H

#include "lib/support/Basics.h"

#include <cstdlib>

/// Each target defines this.
void fuzz(llvm::StringRef Input);

inline void require(bool Holds) {
  if (!Holds)
    std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  fuzz({Data, Size});
  return 0;
}

#endif
