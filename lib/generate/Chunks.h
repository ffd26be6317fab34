// The code of one unit, as tokens that remember where they were written. Generated code keeps those
// places, so that a compiler's error points into the comment.

#ifndef DOCPROOF_GENERATE_CHUNKS_H
#define DOCPROOF_GENERATE_CHUNKS_H

#include "lib/model/Example.h"
#include "lib/syntax/Items.h"

#include <deque>

namespace docproof {

/// A step or a piece of set-up. Its views point into itself, so it stays put.
struct Chunk {
  Chunk(StringRef File, const Lines &Code, const Step *Source, int StepIndex)
      : File(File), Code(Code), Text(textOf(Code)), Table(Text), All(lex(Text)), Source(Source),
        StepIndex(StepIndex) {}
  Chunk(const Chunk &) = delete;

  Location locate(const char *Place) const {
    const Line &Holder = Code[std::min<size_t>(Table.lineOf(Place), Code.size()) - 1];
    return {File.str(), Holder.Number, Holder.Column + Table.columnOf(Place) - 1};
  }

  StringRef File;
  const Lines &Code;
  std::string Text;
  LineTable Table;
  std::vector<Token> All;
  /// Null, and -1, for set-up.
  const Step *Source;
  int StepIndex;
  bool Throws = Source && Source->End.Kind == EndingKind::Throws;
};
using Chunks = std::deque<Chunk>;

/// The set-up and the steps that compile. With \p Rejected, those before that
/// step and the step itself.
Chunks chunksOf(const Example &Subject, std::optional<size_t> Rejected = std::nullopt);

/// An unclosed bracket or literal, which would swallow the code after it.
std::optional<Remark> findImbalance(const Example &Subject);

/// \p Directive, or for an #include of a header beside \p File, one that finds it from anywhere.
std::string directiveFrom(StringRef File, StringRef Directive);

/// The directives up to the example's last #include that is not of a standard
/// header; for a program that stands alone, up to its last of all.
std::string preambleOf(const Example &Subject);

/// The macros that \p Code defines or undefines.
Strings macrosChangedBy(const Chunks &Code);

/// `#pragma push_macro` or `pop_macro` for each of \p Macros.
std::string macroPragmas(StringRef Action, ArrayRef<std::string> Macros);

} // namespace docproof

#endif
