// What the project's own compiler makes of a file, read from one run of its
// preprocessor. That settles which regions are active, which namespace a line
// is in even when a macro opens it, and what a build depends on.

#ifndef DOCPROOF_PARSE_PREPROCESSED_H
#define DOCPROOF_PARSE_PREPROCESSED_H

#include "lib/model/Toolchain.h"
#include "lib/parse/ScopeTracker.h"
#include "lib/syntax/Expansion.h"

namespace docproof {

/// What became of one file.
struct FileView {
  /// The lines that left tokens, sorted.
  std::vector<unsigned> CodeLines;
  /// Those that left a #define, an #undef or a comment.
  std::vector<unsigned> OtherLines;
  /// The scope that holds after each of these lines.
  std::vector<std::pair<unsigned, Scope>> Scopes;
  /// For a member: its own tokens.
  std::vector<Token> Body;
  /// Covers every token that the file's examples see, but no comment.
  Digest Content;
  /// Covers the files and lines of those tokens too.
  Digest Layout;
  bool IsSystem = false;

  Scope scopeAt(unsigned Line) const;
  /// Whether a line after \p Begin and before \p End left anything.
  bool hasOutputBetween(unsigned Begin, unsigned End) const;
};

struct Preprocessed {
  enum Level : uint8_t { Global = 1, InNamespace = 2, ByUser = 4 };

  /// The views below point into this.
  std::shared_ptr<const std::string> Text;
  /// By the paths that were asked for; a file that was not read has no entry.
  std::map<std::string, FileView> Files;
  /// Like FileView's, for an example that has no file of its own.
  Digest Content;
  Digest Layout;
  /// Every file that was read, with links followed.
  Strings Dependencies;
  MacroTable Macros;
  llvm::DenseSet<StringRef> UserMacros;
  /// The words outside any class, function or parameter list, and where.
  llvm::DenseMap<StringRef, uint8_t> OuterWords;
  /// With several members: all words outside them.
  llvm::DenseSet<StringRef> CommonWords;
  llvm::DenseSet<StringRef> GlobalNamespaces;
  /// The project's other namespaces, by their last name.
  llvm::DenseSet<StringRef> InnerNamespaces;
  bool UsesNamespaceStd = false;
  /// Code can learn its own line without __LINE__, as source_location does.
  bool SeesLines = false;
  /// The project's code can learn a type's name.
  bool SeesTypeNames = false;
  /// The members do not simply follow what they include, one after another.
  bool IsInterleaved = false;
};

inline bool revealsTypeNames(StringRef Word) {
  return isOneOf(Word, {"typeid", "__PRETTY_FUNCTION__", "function_name"});
}

/// Reads the output of `-E -dD`. \p Watched get a FileView. \p Members, which
/// the main file includes, are kept out of each other's digests.
Preprocessed readPreprocessed(std::string Output, ArrayRef<std::string> Watched,
                              ArrayRef<std::string> Members);

} // namespace docproof

#endif
