// What the project's own compiler makes of a file, read from one run of its
// preprocessor. That settles which regions are active, which namespace a line
// is in even when a macro opens it, and what a build depends on.

#ifndef DOCPROOF_PARSE_PREPROCESSED_H
#define DOCPROOF_PARSE_PREPROCESSED_H

#include "lib/model/Toolchain.h"
#include "lib/parse/IncludeGraph.h"
#include "lib/parse/VisibleNames.h"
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
  bool IsSystem = false;

  Scope scopeAt(unsigned Line) const;
  /// Whether a line after \p Begin and before \p End left anything.
  bool hasOutputBetween(unsigned Begin, unsigned End) const;
};

void fieldsOf(FileView &V, auto &Visit) { Visit(V.CodeLines, V.OtherLines, V.Scopes, V.IsSystem); }

struct Preprocessed {
  /// The views below point into this.
  std::shared_ptr<const std::string> Storage;
  /// The preprocessor's output. After a hit in the cache, that takes running it.
  std::function<Expected<std::shared_ptr<const std::string>>()> LoadText;
  /// By the paths that were asked for; a file that was not read has no entry.
  std::map<std::string, FileView> Files;
  IncludeGraph Graph;
  /// Every file that was read, with links followed.
  Strings Dependencies;
  /// The same as the compiler spelt them.
  Strings Read;
  VisibleNames Names;
};

void fieldsOf(Preprocessed &P, auto &Visit) { Visit(P.Files, P.Graph, P.Dependencies, P.Names); }

/// Reads the output of `-E -dD -dI`, from a compiler with that \p SearchPath. \p Watched get a
/// FileView.
Preprocessed readPreprocessed(std::string Output, ArrayRef<std::string> Watched,
                              ArrayRef<std::string> SearchPath);

} // namespace docproof

#endif
