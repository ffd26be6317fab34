// Compiles the project's own sources, as they are needed, and finds the one
// that defines a symbol. The build directory's objects are never used, as they
// may be stale; ours are cached under their preprocessed text.

#ifndef DOCPROOF_BUILD_SOURCES_H
#define DOCPROOF_BUILD_SOURCES_H

#include "lib/build/ObjectFile.h"
#include "lib/parse/Workshop.h"
#include "lib/support/Memo.h"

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
  explicit SourceLibrary(const Workshop &Shop) : Shop(Shop) {}

  const SourceObject &compile(const LibrarySource &Source, bool IsTimed);

  /// The first that defines \p Symbol, in an order that depends only on the
  /// symbol and on \p Asker, the file whose example needs it. If none does, the
  /// likeliest that does not compile, or null.
  const SourceObject *findDefinition(StringRef Symbol, StringRef Asker,
                                     const LibrarySources &Candidates, bool IsTimed);

private:
  SourceObject build(const LibrarySource &Source, bool IsTimed) const;
  const std::string &textOf(const std::string &Path);
  bool seesWord(const LibrarySource &Source, StringRef Word);

  const Workshop &Shop;
  Memo<SourceObject> Objects;
  Memo<std::string> Texts;
  Memo<std::vector<uint64_t>> Words;
  Memo<const SourceObject *> Definitions;
};

} // namespace docproof

#endif
