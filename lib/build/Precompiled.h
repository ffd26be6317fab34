// Keeps the system headers that a program starts with precompiled, for the next edit.
// //
// // Making one costs more than a compile, so that is done only when a few examples are built again.
// // The preprocessor must confirm that putting the headers first changes no token and no macro.

#ifndef DOCPROOF_BUILD_PRECOMPILED_H
#define DOCPROOF_BUILD_PRECOMPILED_H

#include "lib/generate/Program.h"
#include "lib/parse/Workshop.h"

namespace docproof {

class PrecompiledHeaders {
public:
  explicit PrecompiledHeaders(const Workshop &Shop) : Shop(Shop) {}

  /// The file to compile \p Batch on. Empty if there is none.
  std::string find(const Units &Batch);

  /// Makes it for later runs, unless it is there or could not be used.
  void make(const Units &Batch);

  /// Later runs neither use nor make the one for \p Batch.
  void giveUp(const Units &Batch);

private:
  const Strings &headersFor(const Units &Batch);
  bool areHarmlessFirst(const Units &Batch, const Strings &Headers) const;

  const Workshop &Shop;
  Memo<Strings> Leading;
  Memo<std::string> Found;
};

/// Makes \p Command, which objectCommand began, start from \p Precompiled.
void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command);

} // namespace docproof

#endif
