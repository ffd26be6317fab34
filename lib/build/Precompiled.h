// Keeps the start of programs precompiled. There are three kinds of start:
//
//  - All that `Include` names, which serves until its code changes.
//  - Without `Include`, the examples' own file, if it brings in much of the project's code.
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
  /// The same for any that this compiler makes of these directives.
  Digest Origin;
};

class PrecompiledHeaders {
public:
  explicit PrecompiledHeaders(const BuildServices &Services) : Services(Services) {}

  /// Notes that a batch which starts with \p Subject is to be compiled.
  void expect(const Unit &Subject);

  /// What to compile \p Batch on. It is made now if many are expected.
  PrecompiledHeader find(const Units &Batch);

  /// Makes one for later runs. \p IsCodeEdited says that the edit was not just in examples.
  void makeForLater(const Units &Batch, bool IsCodeEdited);

  /// Later runs neither use nor make one like \p Used.
  void giveUp(const PrecompiledHeader &Used);

private:
  enum class Kind : uint8_t { Includes, OwnFile, SystemHeaders };
  struct Start {
    Kind What;
    std::string Text;
    Digest Origin;
    Digest Key;
    /// Of the lines in the project's code that it has.
    Digest Layout;
  };
  /// Those that \p Batch could be compiled on, the longest first.
  std::vector<Start> startsOf(const Units &Batch) const;
  const PrecompiledHeader &load(const Context &Base, const Start &Wanted);
  const PrecompiledHeader &make(const Context &Base, const Start &Wanted);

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
