// The names that a library declares, which tell a slip in one of them from a name that an example
// leaves to its reader.

#ifndef DOCPROOF_PARSE_LIBRARYNAMES_H
#define DOCPROOF_PARSE_LIBRARYNAMES_H

#include "lib/parse/IncludeGraph.h"

namespace docproof {

class LibraryNames {
public:
  /// Takes those outside any class from what \p Opening reads, but not from the standard library.
  LibraryNames(const IncludeGraph &Graph, unsigned Opening);

  bool contains(StringRef Name) const { return Names.contains(Name); }

  /// The name that \p Missing is a near miss of, or an empty string.
  StringRef findNearMiss(StringRef Missing) const;

  /// Whether \p Name starts as many of the library's do, like `curl_` or `CURL_`.
  bool hasPrefixOf(StringRef Name) const;

private:
  llvm::StringSet<> Names;
  llvm::StringSet<> Prefixes;
};

/// Whether one is likely a slip for the other. `task` and `task2` are not, nor are `task` and `Task`.
bool isNearMiss(StringRef Missing, StringRef Declared);

} // namespace docproof

#endif
