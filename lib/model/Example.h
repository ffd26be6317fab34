// What the documentation claims. An Example is a list of Steps, each some code
// and the expectation that follows it. A plain block is an example too, with a
// step for each output that it states.

#ifndef DOCPROOF_MODEL_EXAMPLE_H
#define DOCPROOF_MODEL_EXAMPLE_H

#include "lib/support/Text.h"
#include "matchers/Matcher.h"

#include <memory>

namespace docproof {

enum class Language : uint8_t { C, Cxx };

/// A place in a user's file. Lines and columns count from 1, columns in bytes.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 1;
};

/// A line of documentation without its margin, and where that text starts.
struct Line {
  std::string Text;
  unsigned Number = 0;
  unsigned Column = 1;

  /// The same line from \p Offset bytes further on.
  Line from(size_t Offset) const {
    Offset = std::min(Offset, Text.size());
    return {Text.substr(Offset), Number, Column + static_cast<unsigned>(Offset)};
  }
  size_t indent() const { return std::min(Text.find_first_not_of(" \t"), Text.size()); }
  Line unindented() const { return from(indent()); }
  StringRef trimmed() const { return StringRef(Text).trim(); }
  bool isBlank() const { return trimmed().empty(); }
};
using Lines = std::vector<Line>;

/// Each line followed by a newline.
inline std::string textOf(ArrayRef<Line> All) {
  std::string Text;
  for (const Line &Row : All)
    Text.append(Row.Text).push_back('\n');
  return Text;
}

/// \p All without the indentation that they share, or \p Most columns of it.
Lines dedented(ArrayRef<Line> All, size_t Most = SIZE_MAX);

/// Code, with the file that it was written in.
struct Snippet {
  std::string File;
  Lines Code;
  /// It is an earlier block's step that ends in an exception. What it does until then still counts.
  bool Throws = false;
};

/// Stands for a `...` that is in place of a value. It is as long, and nothing declares it.
inline constexpr StringRef HoleName = "___";

/// What a marker's own wording says about the result that follows it.
struct MarkerWording {
  /// It is a word, such as `returns`, so quotes round the result are optional.
  bool MayBeQuoted = false;
  /// It is a word such as `prints`, which no value can satisfy.
  bool IsOnlyOutput = false;
};

/// A statement within another that markers speak of. Its output is judged apart from its step's.
struct MarkedStatement {
  /// Unique in the example.
  int Id = 0;
  Location FirstToken;
  Location LastToken;
  /// The lines of its first and last marker, which are among the step's Output.
  unsigned StatedFrom = 0;
  unsigned StatedTo = 0;
  bool ShowsValue = false;
  bool IsDeclaration = false;
  /// It stands for an `// Output:` after the statement, and covers all since the last of those.
  bool IsCheckpoint = false;
  /// It is the last checkpoint and has a line to itself, so it may also speak of the code below.
  bool MayLookAhead = false;
  MarkerWording Wording;
};

enum class EndingKind : uint8_t { Normal, Throws, Exits, Aborts, DoesNotCompile };

struct Ending {
  EndingKind Kind = EndingKind::Normal;
  /// The exception's type, or the wildcard.
  std::string Type;
  /// What the exception or the compiler must say.
  std::optional<std::string> Text;
  /// Text may be the name of the exception's type instead.
  bool TextMayNameType = false;
  int Status = 0;
  /// The lines that state it.
  Lines Written;
  /// Set if they are a marker inside braces. Then no other statement may end the step in that way.
  std::optional<MarkedStatement> Statement;
};

/// How an expectation is written, which --update and the hints need to know.
enum class Notation : uint8_t {
  /// No output is stated, so any will do.
  Unstated,
  /// After a prompt, up to a blank line.
  Bare,
  /// After a prompt in a block, or as a block of its own.
  InBlock,
  /// In `//` comments of a plain block.
  Comment,
};

struct Step {
  Lines Code;
  /// Code as it was written, if its holes or line numbers have been replaced since.
  Lines Unfilled;
  /// The output expected, without the ending.
  Lines Output;
  /// Set when that is not in the same file as the code.
  std::string OutputFile;
  Notation Stated = Notation::Unstated;
  /// Where a new line of expectation would go: after this line, at this column.
  Line Anchor;
  Ending End;
  std::vector<MarkedStatement> MarkedStatements;
  matchers::Options Comparison;
  /// Whether a last expression without `;` prints its value.
  bool ShowsValue = false;
  /// It is a prompt that ends in an expression and a `;`.
  bool HidesValue = false;
  MarkerWording Wording;
  /// Its output is stated by an `Output:` or an output block, and so takes in that of the steps
  /// which markers have split off before it.
  bool CoversEarlierSteps = false;
  /// Each `Output:` or output block that follows a claim on the same code. These have no code to run.
  std::vector<Step> Summaries;
  /// The lines on which a comment has become an assertion.
  std::vector<unsigned> AssertedLines;
  /// Output or an assertion shows what it computes: its own, or those of a later step that has a
  /// variable which it sets. Otherwise it proves nothing by testing a false property.
  bool ShowsOutcome = false;
  /// It starts a block, and so may declare an earlier step's names again.
  bool OpensScope = false;
  /// The prose after a blank line, which may have been meant as expectation.
  std::string CutOff;
};

inline bool statesResult(ArrayRef<Step> Steps) {
  return llvm::any_of(Steps, [](const Step &Part) {
    return Part.Stated != Notation::Unstated || !Part.AssertedLines.empty();
  });
}

/// What \p Whole states, in the parts that are judged apart: one for each mark, then the rest,
/// then the summaries.
std::vector<Step> claimsOf(const Step &Whole);

/// A mistake in how something is written.
struct Remark {
  Location Where;
  std::string Message;
};

/// What directives ask of a whole example.
struct Demands {
  std::optional<std::string> Skip;
  bool CompileOnly = false;
  std::optional<Duration> Timeout;
  Strings Flags;
  std::optional<unsigned> MaxLines;
  std::optional<Duration> MaxTime;
  std::optional<unsigned> Repeat;
  std::optional<double> Frequency;
  std::optional<std::string> Input;
  /// An expression for `#if`. Unless it holds, the example is skipped.
  std::string Condition;
  /// It is built with line tables, and reports its stack if it crashes.
  bool Trace = false;
};

/// Where a comment stands in its file's code.
struct Attachment {
  /// The stretch between conditional directives that holds the comment.
  unsigned RegionBegin = 0;
  unsigned RegionEnd = 0;
  unsigned CommentLine = 0;
  /// The line of the innermost brace that is open there; 0 for none.
  unsigned BraceLine = 0;
  /// The lines on which the documented declaration may start; 0 for none.
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// The macro that the comment documents.
  std::string Macro;
  unsigned MacroLine = 0;
};

struct Example {
  /// The first line of code.
  Location Where;
  /// Set when the code is kept in another file than Where's.
  std::string CodeFile;
  /// Unique in its file.
  std::string Name;
  /// The declarations or headings that hold it, outermost first. A heading
  /// level that the document leaves out is empty.
  Strings Outline;
  /// The text of a `name=` directive.
  std::string Title;
  /// Unset for the language of the file.
  std::optional<Language> Lang;
  /// The executable that takes the block, when it is not built here.
  std::string Runner;
  /// Whether it has its own `main`.
  bool IsProgram = false;
  /// It has no prompts, so it may leave things to the reader.
  bool IsPlain = false;
  /// The prose just before it says that it does not compile.
  bool IsSaidToFail = false;
  std::vector<std::shared_ptr<const Snippet>> Setup;
  /// The blocks of its page or comment, and how many of them come before it.
  std::shared_ptr<const std::vector<Snippet>> Neighbours;
  size_t NeighboursBefore = 0;
  /// For a page's program that has markers or throws: the same without what that adds, to be compiled only.
  std::shared_ptr<const Example> AsWritten;
  std::vector<Step> Steps;
  Demands Asks;
  /// Set for examples in comments.
  std::optional<Attachment> Comment;
  /// Set when it cannot be read, which fails it.
  std::optional<Remark> Malformed;

  const std::string &codeFile() const { return CodeFile.empty() ? Where.File : CodeFile; }
  /// A program in a page gets nothing that a reader would not paste.
  bool standsAlone() const { return IsProgram && !Comment; }
};

/// The text of its set-up and its steps.
std::string codeOf(const Example &Subject);

/// The example's code and expectations, regardless of where they stand.
std::string fingerprint(const Example &Subject);

void fieldsOf(MarkerWording &W, auto &Visit) { Visit(W.MayBeQuoted, W.IsOnlyOutput); }
void fieldsOf(Location &L, auto &Visit) { Visit(L.File, L.Line, L.Column); }
void fieldsOf(Remark &R, auto &Visit) { Visit(R.Where, R.Message); }

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Location &Where);
/// As a transcript.
llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Example &Subject);

} // namespace docproof

#endif
