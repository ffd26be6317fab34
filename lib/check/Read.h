// Reads files and finds their examples, on all cores.

#ifndef DOCPROOF_CHECK_READ_H
#define DOCPROOF_CHECK_READ_H

#include "lib/check/Case.h"
#include "lib/project/Project.h"
#include "lib/support/Workers.h"

namespace docproof {

struct Reading {
  /// Those that have anything to report, in the order given.
  CaseFiles Files;
  /// Files that could not be read cost no other its verdicts.
  std::map<std::string, std::string> Unreadable;
};

/// With \p AllCode, every C and C++ file is kept, for its declarations.
Expected<Reading> readFiles(const Project &Tree, ArrayRef<std::string> Paths, Workers &Pool,
                            bool AllCode);

} // namespace docproof

#endif
