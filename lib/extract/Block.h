// What comments and Markdown have in common: a run of blocks under headings.

#ifndef DOCPROOF_EXTRACT_BLOCK_H
#define DOCPROOF_EXTRACT_BLOCK_H

#include "lib/model/Document.h"

namespace docproof {

struct Block {
  enum class Form : uint8_t {
    /// Prompts in the prose of a comment.
    Bare,
    Fenced,
    Indented,
    /// Text in no language, unless it is a transcript.
    Verbatim,
    /// Opened by one of Config::OutputCommands.
    Output,
    /// The code inside `<!-- docproof: setup`.
    Hidden,
  };
  Form Kind = Form::Fenced;
  /// The language, as written but without `{.` and `}`.
  std::string Tag;
  /// The line that opens it, from the fence on.
  Line Opener;
  Lines Body;
  bool IsClosed = true;
  /// The line of prose that comes just before it.
  std::string Label;
  /// For a Bare block, the line of prose after the blank line that ends it.
  std::string Sequel;
  /// What follows `docproof:` in the HTML comments before it.
  Lines Directives;
  Strings Headings;
  /// Blocks with the same number are under the same heading.
  unsigned Section = 0;
};

/// What is in no block, but seems meant to be checked.
struct Leftovers {
  /// Prose that nearly is a prompt.
  Lines NearMisses;
  /// Directives that no block follows.
  Lines Directives;
};

/// The language tag in what follows a fence or `@code`.
std::string tagOf(StringRef Info);

std::optional<Language> languageOfTag(StringRef Tag);

/// Whether \p Prose announces an example: "Example:", "For example:", "Usage:".
bool isExampleLabel(StringRef Prose);

/// Whether \p Prose says just "Output", in any markup.
bool isOutputLabel(StringRef Prose);

/// Whether a line of code seems to state output or to carry a directive.
bool asksToBeChecked(const Line &Code);

/// Reads `<!-- docproof: ... -->` from the start of \p Text into \p Pending, or
/// as a Hidden block into \p Blocks. Returns how many lines it takes.
size_t readHtmlDirective(ArrayRef<Line> Text, Lines &Pending, std::vector<Block> &Blocks);

} // namespace docproof

#endif
