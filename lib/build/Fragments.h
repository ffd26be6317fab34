// Tells a plain block that leaves names to its reader from one that is wrong.
//
//     net::connect(my_port);        a fragment: nothing declares my_port
//     net::conect(my_port);         wrong: the library has no such name

#ifndef DOCPROOF_BUILD_FRAGMENTS_H
#define DOCPROOF_BUILD_FRAGMENTS_H

#include "lib/build/Diagnostics.h"
#include "lib/generate/Unit.h"

namespace docproof {

struct SortedErrors {
  /// The unqualified names that nothing declares, sorted. Holes are left out.
  Strings MissingNames;
  /// The first error about one of them.
  std::optional<CompileError> FirstMissing;
  /// The first error that no missing name or hole excuses. One that is foretold counts only if there
  /// is no other, and no missing name.
  std::optional<CompileError> Fault;
  /// Why the name in Fault is no excuse, if it is one.
  std::string Hint;
};

/// \p Errors are those of \p Code, which is the plain block \p Subject.
SortedErrors sortErrors(const Example &Subject, const Unit &Code, const CompileErrors &Errors);

} // namespace docproof

#endif
