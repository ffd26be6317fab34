// Keeps the start of programs precompiled. There are two kinds of start:
//
//  - All that `Include` names, which serves until its code changes.
//  - Otherwise the system headers that parse/Sharing.h says can come first.
//
// Making one costs more than a compile. So that is done after an edit, for the next one, or once a
// run turns out to need many compiles.

#ifndef DOCPROOF_BUILD_PRECOMPILED_H
#define DOCPROOF_BUILD_PRECOMPILED_H

#include "lib/generate/Program.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

struct PrecompiledHeader {
  /// Empty for none.
  std::string Path;
  /// It is what the compiler would read first anyway, line for line.
  bool IsExact = false;
};

class PrecompiledHeaders {
public:
  explicit PrecompiledHeaders(const BuildServices &Services) : Services(Services) {}

  /// Notes that a batch which starts with \p Subject is to be compiled.
  void expect(const Unit &Subject);

  /// What to compile that batch on. It is made now if many are expected.
  PrecompiledHeader find(const Unit &Subject);

  /// Makes one for later runs. \p IsCodeEdited says that the edit was not just in examples.
  void makeForLater(const Unit &Subject, bool IsCodeEdited);

  /// Later runs neither use nor make those of \p Subject.
  void giveUp(const Unit &Subject, const PrecompiledHeader &Used);

private:
  enum class Kind : uint8_t { Includes, SystemHeaders };
  /// Empty if \p Subject is to have none.
  Digest keyFor(const Unit &Subject, Kind Wanted) const;
  const PrecompiledHeader &load(const Unit &Subject, Kind Wanted);
  const PrecompiledHeader &make(const Unit &Subject, Kind Wanted);

  const BuildServices &Services;
  std::mutex Mutex;
  /// How many compiles each family has been expected to need.
  llvm::StringMap<unsigned> Demand;
  Memo<PrecompiledHeader> Loaded;
  Memo<PrecompiledHeader> Made;
};

/// Makes \p Command, which objectCommand began, start from the file \p Precompiled.
void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command);

} // namespace docproof

#endif
