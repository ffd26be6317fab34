// Compiles the project's own sources, as they are needed, and finds the one
// that defines a symbol. The build directory's objects are never used, as they
// may be stale; ours are cached under their preprocessed text.

#ifndef DOCPROOF_BUILD_SOURCES_H
#define DOCPROOF_BUILD_SOURCES_H

#include "lib/build/ObjectFile.h"
#include "lib/build/SourceScans.h"

#include <condition_variable>

namespace docproof {

struct SourceObject {
  LibrarySource Source;
  /// Unset if it does not compile.
  std::optional<ObjectFile> Object;
  std::string Problem;
  Strings Inputs;
};

/// The word that a definition of \p Symbol must spell, and the class before it.
std::pair<std::string, std::string> wordsOf(StringRef Symbol);

class SourceLibrary {
public:
  explicit SourceLibrary(const Workshop &Shop) : Shop(Shop), Scanner(Shop), Cores(Shop.Jobs) {}

  const SourceObject &compile(const LibrarySource &Source, bool IsTimed);

  /// The first that defines \p Symbol, in an order that depends only on the
  /// symbol and on \p Asker, the file whose example needs it. If none does, the
  /// likeliest that does not compile, or null. With \p HasStandIn, null would let a library be
  /// tested in a source's place, so an unlikely one counts too.
  const SourceObject *findDefinition(StringRef Symbol, StringRef Asker,
                                     const LibrarySources &Candidates, bool IsTimed,
                                     bool HasStandIn);

private:
  /// What a source's name and text say of whether it defines a symbol.
  struct Candidate {
    const LibrarySource *Source = nullptr;
    bool Mentions = false;
    bool IsNamedAlike = false;
    bool IsLikely = false;
    bool IsTest = false;
  };

  /// The likeliest first.
  std::vector<Candidate> rank(StringRef Symbol, StringRef Asker, const LibrarySources &All);
  SourceObject build(const LibrarySource &Source, const SourceScan &Seen, bool IsTimed) const;
  const std::string &textOf(const std::string &Path);
  const SourceScan &scanOf(const LibrarySource &Source);

  template <typename Function> auto onFreeCore(Function Work) {
    std::unique_lock Lock(Mutex);
    Freed.wait(Lock, [&] { return Cores > 0; });
    --Cores;
    Lock.unlock();
    auto Result = Work();
    Lock.lock();
    ++Cores;
    Freed.notify_one();
    return Result;
  }

  const Workshop &Shop;
  SourceScanner Scanner;
  /// Any number of threads may ask, but only so many compilers run.
  unsigned Cores;
  std::mutex Mutex;
  std::condition_variable Freed;
  Memo<SourceObject> Objects;
  Memo<std::string> Texts;
  Memo<bool> Programs;
  Memo<SourceScan> Scans;
  Memo<const SourceObject *> Definitions;
};

} // namespace docproof

#endif
