// Every reader (Markdown, Rst, AsciiDoc, CommentBlocks) turns its text into Blocks, so that nothing
// after it needs to know the format. To add a format, write a reader that calls BlockList's addHeading,
// addProse and open as it goes, and call it from Extract.cpp.

#ifndef DOCPROOF_EXTRACT_BLOCK_H
#define DOCPROOF_EXTRACT_BLOCK_H

#include "lib/model/Document.h"
#include "lib/support/LineTable.h"

#include <set>

namespace docproof {

/// A reference to a file whose text is shown in place of the reference.
struct Inclusion {
  /// Each tool looks for the file in its own way.
  enum class Tool : uint8_t { Doxygen, Sphinx, Asciidoctor, MkDocs, MdBook };
  Tool By = Tool::Doxygen;
  std::string Target;
  /// Regular expressions for the markers that choose a part, each with the words for it.
  std::vector<std::pair<std::string, std::string>> Markers;
  bool IsPartial = false;
  /// The greatest number of a line at which a part starts.
  unsigned LastStart = 0;

  /// Asks for \p End after \p Start, which are regular expressions.
  void addPair(const std::string &Start, const std::string &End, const std::string &Name) {
    Markers.emplace_back(Start + "(?s:.*)" + End, "that ends '" + Name + "'");
  }
  /// Takes ranges of lines as any of the tools writes them: `1,4-6`, `4..6;9` or `4:6`.
  void addLines(StringRef Ranges);
};

enum class BlockKind : uint8_t {
  /// Prompts in the prose of a comment.
  Bare,
  Fenced,
  /// Doxygen's `@code`, which is code even without a tag.
  Command,
  Indented,
  /// Text in no language, unless it is a transcript.
  Verbatim,
  /// Opened by one of Config::OutputCommands.
  Output,
  /// The code inside `<!-- docproof: setup`.
  Hidden,
  /// Another page, which is read on its own.
  Page,
};

struct Block {
  BlockKind Kind = BlockKind::Fenced;
  /// The language, as written but without `{.` and `}`.
  std::string Tag;
  /// It is only the default of its page or project.
  bool IsTagImplied = false;
  /// The line that opens it, from the fence on.
  Line Opener;
  Lines Body;
  bool IsClosed = true;
  /// The line of prose that comes just before it.
  std::string Label;
  bool IsLabelHeading = false;
  /// For a Bare block, the line of prose after the blank line that ends it.
  std::string Sequel;
  /// What follows `docproof:` in the HTML comments before it.
  Lines Directives;
  Strings Headings;
  /// Blocks with the same number are under the same heading.
  unsigned Section = 0;
  std::optional<Inclusion> Included;
  /// Once that is resolved: the file that Body is from, or why there is none.
  std::string File;
  std::string Problem;
  /// Why it is left unchecked, if its reader knows. A Problem fails the block, and this only lists it.
  std::string Obstacle;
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

/// Whether \p Prose says just "Output" or one of \p Others, in any markup.
bool isOutputLabel(StringRef Prose, ArrayRef<std::string> Others);

/// Whether one of the headings above \p Subject starts with one of \p Words.
bool isUnderHeading(const Block &Subject, ArrayRef<std::string> Words);

/// \p Body without the blank lines that start it.
ArrayRef<Line> fromFirstText(ArrayRef<Line> Body);

/// Whether a line of code seems to state output or to carry a directive.
bool asksToBeChecked(const Line &Code);

/// Whether text that has no tag seems to be C or C++.
bool looksLikeCode(ArrayRef<Line> Text);

/// Whether it is surely something else, such as output or a shell's command.
bool looksLikeData(ArrayRef<Line> Text);

/// The columns of white space that start \p Text.
size_t indentWidth(const Line &Text, size_t TabWidth);

/// The lines of a file, without a byte-order mark.
Lines linesOf(StringRef Source);
Line lineOf(const LineTable &Source, unsigned Number);

/// Gives blocks their headings, labels and directives, as a reader goes through a text.
class BlockList {
public:
  BlockList(const Config &Settings, Leftovers &Odd) : Settings(Settings), Odd(Odd) {}

  /// \p Level counts from 1.
  void addHeading(size_t Level, StringRef Title);
  void addProse(StringRef Text);
  Block &open(BlockKind Kind, StringRef Tag, Line Opener);

  /// Takes what follows `docproof:` in a comment of the markup: directives, or code after `setup` or `given`.
  void addDirective(const Line &Opener, ArrayRef<Line> Inside, bool IsClosed = true);

  /// Takes `<!-- docproof: ... -->` from the start of \p Text. Returns how many lines that is.
  size_t addHtmlDirective(ArrayRef<Line> Text);

  /// Notes lines that the reader is not shown as prose or code, such as the markup's comments.
  void passOver(ArrayRef<Line> Text);

  /// The last block so far that shows a file, or null.
  Block *latestInclusion();

  void dropDirectives() { llvm::append_range(Odd.Directives, std::exchange(Directives, {})); }
  std::vector<Block> finish();

  const Config &Settings;
  Leftovers &Odd;
  std::string Label;
  Strings Headings;
  std::set<unsigned> PassedOver;

private:
  bool IsLabelHeading = false;
  std::vector<Block> Blocks;
  unsigned Section = 0;
  Lines Directives;
};

/// What follows `docproof:`, if \p Comment starts with that.
std::optional<Line> afterDirectiveWord(const Line &Comment);

} // namespace docproof

#endif
