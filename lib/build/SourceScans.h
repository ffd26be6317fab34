// What the preprocessor makes of the project's sources, remembered between runs.
//
// A record holds while the compiler reports the same search path and built-in macros, each file
// that was read has the same content, and each header that those files name is still in just the
// same folders. A source whose result could change in any other way is preprocessed each time.

#ifndef DOCPROOF_BUILD_SOURCESCANS_H
#define DOCPROOF_BUILD_SOURCESCANS_H

#include "lib/parse/Workshop.h"
#include "lib/support/Memo.h"

namespace docproof {

struct SourceScan {
  /// Of the preprocessed text. Empty if that failed.
  Digest Content;
  /// What the compiler said then.
  std::string Messages;
  /// The source and all that it includes.
  Strings Inputs;
  /// The sorted hashes of the words in that text, and of those that stand as in `word(...) {`.
  std::vector<uint64_t> Words;
  std::vector<uint64_t> Bodies;

  bool hasWord(StringRef Word) const { return llvm::binary_search(Words, shortHash(Word)); }
  bool hasBody(StringRef Word) const { return llvm::binary_search(Bodies, shortHash(Word)); }
};

void fieldsOf(SourceScan &S, auto &Visit) {
  Visit(S.Content, S.Messages, S.Inputs, S.Words, S.Bodies);
}

class SourceScanner {
public:
  explicit SourceScanner(const Workshop &Shop) : Shop(Shop) {}

  SourceScan scan(const LibrarySource &Source);

private:
  struct Setting {
    /// Those that do not exist too, as they may come to.
    Strings SearchPath;
    /// The headers that macros in the flags may name.
    Strings Named;
    /// Empty if it is not known.
    Digest Identity;
  };
  struct File {
    /// Empty if the file could give another result with the same content.
    Digest Content;
    /// All that its directives have between quotes or angles.
    Strings Named;
  };
  /// The files that some names could stand for.
  struct Headers {
    Strings Paths;
    Digest State;
  };

  const Setting &settingOf(const Compiler &With);
  const File &fileAt(const std::string &Path);
  const Headers &headersNamedIn(const std::string &Path, const Setting &Under);
  std::optional<Digest> stateOf(ArrayRef<std::string> Inputs, const Setting &Under);

  const Workshop &Shop;
  Memo<Setting> Settings;
  Memo<File> Files;
  Memo<Headers> Named;
  Memo<Digest> Contents;
};

} // namespace docproof

#endif
