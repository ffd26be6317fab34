// Keeps the system headers of a family of programs precompiled, for the next edit.
//
// Making one costs more than a compile, so a cold run makes none. parse/Sharing.h says which headers
// can come first without changing anything.

#ifndef DOCPROOF_BUILD_PRECOMPILED_H
#define DOCPROOF_BUILD_PRECOMPILED_H

#include "lib/generate/Program.h"
#include "lib/parse/Workshop.h"

namespace docproof {

class PrecompiledHeaders {
public:
  explicit PrecompiledHeaders(const Workshop &Shop) : Shop(Shop) {}

  /// The file to compile \p Subject's batch on. Empty if there is none.
  std::string find(const Unit &Subject);

  /// Makes it for later runs, unless it is there or could not be used.
  void make(const Unit &Subject);

  /// Later runs neither use nor make the one for \p Subject.
  void giveUp(const Unit &Subject);

private:
  /// Empty if \p Subject is to have none.
  Digest keyFor(const Unit &Subject) const;

  const Workshop &Shop;
  Memo<std::string> Found;
  Memo<bool> Made;
};

/// Makes \p Command, which objectCommand began, start from \p Precompiled.
void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command);

} // namespace docproof

#endif
