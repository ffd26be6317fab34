// A page often declares a thing in one block and uses it in the next. A block that lacks such a name
// is given the declaration, and those that it needs in turn, as set-up.

#ifndef DOCPROOF_GENERATE_BORROW_H
#define DOCPROOF_GENERATE_BORROW_H

#include "lib/model/Example.h"

namespace docproof {

struct MissingParts {
  /// Each gets its latest declaration.
  Strings Names;
  /// It lacks something that a header could declare, so it gets all earlier #include lines.
  bool Headers = false;
  /// Those of Names that get an older declaration with another type instead. If none of them has
  /// one, nothing is lent.
  Strings InDoubt;
  /// Which of those other types, counted from the latest.
  size_t MeaningsBack = 1;
};

/// \p Subject with what its earlier blocks have of \p Wanted, to be compiled only. Nothing if they have
/// nothing to give.
std::optional<Example> borrowDeclarations(const Example &Subject, const MissingParts &Wanted);

} // namespace docproof

#endif
