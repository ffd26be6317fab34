// Which file includes which, read from one run of the preprocessor over several openings:
//
//     #include <common.h>       the start, which all share
//     #pragma docproof opening
//     #include "a.h"            the first opening
//     #pragma docproof opening
//     #include "b.h"            the second
//
// The preprocessor reads a guarded header once, but `-dI` shows every directive that names it. So
// the graph tells what each opening would read alone, and in which order.

#ifndef DOCPROOF_PARSE_INCLUDEGRAPH_H
#define DOCPROOF_PARSE_INCLUDEGRAPH_H

#include "lib/parse/Footprint.h"
#include "lib/parse/ScopeTracker.h"
#include "lib/support/Digest.h"

namespace docproof {

inline constexpr StringRef OpeningPragma = "#pragma docproof opening";

/// A file, the start or an opening.
struct IncludeNode {
  /// With links followed. Empty for the start and the openings.
  std::string Path;
  bool IsSystem = false;
  /// It belongs to the C, C++ or POSIX library, whose headers may be included in any order.
  bool IsStandard = false;
  /// Each time that it is included, it may add something.
  bool Repeats = false;
  /// The graph cannot tell what it would be like under another opening.
  bool IsUntraceable = false;
  bool HasCode = false;
  /// The operands in angle brackets that name it.
  std::vector<StringRef> Operands;
  /// In order. The first LeadingIncludes come before its own code.
  std::vector<unsigned> Includes;
  unsigned LeadingIncludes = 0;
  Footprint Own;
  /// What could change later headers stands after all its includes, as a closing using-directive does.
  bool SparesItsIncludes = false;
  /// Of its tokens, and of their lines.
  Digest Content;
  Digest Layout;
  /// For a file of the project: of its tokens apart from numbers, which name nothing.
  Digest Wording;
};

struct IncludeGraph {
  /// The start comes first.
  std::vector<IncludeNode> Nodes;
  std::vector<unsigned> Openings;

  /// The nodes that \p From leads to: as they are entered, and as their own code begins.
  struct Order {
    std::vector<unsigned> Entered;
    std::vector<unsigned> Begun;
  };
  Order orderFrom(ArrayRef<unsigned> From) const;
};

void fieldsOf(IncludeNode &N, auto &Visit) {
  Visit(N.Path, N.IsSystem, N.IsStandard, N.Repeats, N.IsUntraceable, N.HasCode, N.Operands,
        N.Includes, N.LeadingIncludes, N.Own, N.SparesItsIncludes, N.Content, N.Layout, N.Wording);
}
void fieldsOf(IncludeGraph &G, auto &Visit) { Visit(G.Nodes, G.Openings); }

/// Builds the graph from the preprocessor's output, piece by piece.
class IncludeGraphReader {
public:
  explicit IncludeGraphReader(ArrayRef<std::string> SearchPath) : SearchPath(SearchPath) {}

  /// An empty \p Path is the compiler's own text.
  void enter(const std::string &Path, bool IsSystem);
  void leave();
  /// \p Line is 0 unless the token is the first on its line. \p Scopes has not seen it yet.
  void seeCode(const Token &Next, unsigned Line, const ScopeTracker &Scopes);
  void seeDirective(StringRef Text, unsigned Line);

  IncludeGraph finish();

private:
  /// What is gathered about a node until its end.
  struct Draft {
    std::string Content;
    std::string Layout;
    std::string Wording;
    std::vector<Token> Code;
    size_t CodeBeforeLastInclude = 0;
    /// The opening under which it last had text, and whether that was in this entry.
    std::optional<size_t> LastOpening;
    bool HasTextInEntry = false;
    int OpenPragmas = 0;
  };
  unsigned addNode(const std::string &Path, bool IsSystem);
  void addEdge(unsigned To);
  void resolveSkippedInclude();
  void noteText(StringRef Text, unsigned Line);
  void seeSystemCode(const Token &Next, const ScopeTracker &Scopes);
  void markStandardHeaders();
  void addFootprints();

  ArrayRef<std::string> SearchPath;
  IncludeGraph Graph{{IncludeNode()}};
  std::vector<Draft> Drafts{1};
  llvm::StringMap<unsigned> ByPath;
  /// By the path that a directive tries: the same with links followed.
  llvm::StringMap<std::string> RealPaths;
  std::vector<unsigned> Stack{0};
  /// The last directive, if it is an #include whose file has not been entered.
  std::optional<DirectiveParts> Pending;
  /// The system's last two tokens, and whether they are in an enumeration's braces.
  Token Last;
  Token BeforeLast;
  bool IsInEnum = false;
  /// The functions that system headers call without a qualifier.
  llvm::DenseSet<StringRef> SystemCalls;
};

} // namespace docproof

#endif
