// Reads a block that only lists declarations, as a reference page does. Such text seldom compiles:
//
//     template <typename Key> reference at(Key &&key) const;

#ifndef DOCPROOF_SYNTAX_SYNOPSIS_H
#define DOCPROOF_SYNTAX_SYNOPSIS_H

#include "lib/syntax/Tokens.h"

namespace docproof {

struct ListedName {
  /// A view into the code. An operator's name has all its tokens.
  StringRef Name;
  /// Unset for a type, an alias or a variable.
  std::optional<unsigned> Parameters;
  /// Its list ends in `...`, which may stand for more of them.
  bool HasMore = false;
  /// `T f(x);` may be a variable too.
  bool IsDoubtful = false;
  /// A function's qualifier, or else the class that it is listed in.
  StringRef Owner;
  /// The innermost that it is listed in.
  StringRef Namespace;
  /// The block itself supplies it: it has a body, or is a member of a specialisation.
  bool IsSupplied = false;
};

/// Nothing if \p Code has a statement, or unless \p WithBodies defines a function outside a class.
std::optional<std::vector<ListedName>> readSynopsis(Tokens Code, bool WithBodies);

} // namespace docproof

#endif
