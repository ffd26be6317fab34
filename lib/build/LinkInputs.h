// Finds the files that a linker's arguments stand for, as `-lz` does for libz.so. The cache must
// notice when one of them changes, and the project's own archives are linked otherwise than
// installed ones.

#ifndef DOCPROOF_BUILD_LINKINPUTS_H
#define DOCPROOF_BUILD_LINKINPUTS_H

#include "lib/parse/BuildServices.h"

namespace docproof {

struct LinkInput {
  std::string Argument;
  /// Empty for an option, and for a library that is not there.
  Strings Files;
  /// It lies in one of the compiler's own folders, so it is no part of the project.
  bool IsInstalled = false;
};

std::vector<LinkInput> locateInputs(const BuildServices &Services, const Compiler &With,
                                    ArrayRef<std::string> Arguments);

} // namespace docproof

#endif
