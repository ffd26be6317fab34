#include "lib/extract/CommentBlocks.h"

#include "lib/extract/Doxygen.h"
#include "lib/extract/Transcript.h"

#include <re2/re2.h>

namespace docproof {
namespace {

size_t indentWidth(const Line &Text) { return docproof::indentWidth(Text, 4); }

/// Whether indented text after a label is a list or sentences.
bool isProse(ArrayRef<Line> Body) {
  static const RE2 Bullet(R"(^\s*([-*+]|\d+[.)])\s+\S)", RE2::Latin1);
  static const RE2 Code(
      R"([;{}]|^\s*#\s*(include|define)|^\s*[\w:.<>-]+( *= *[\w:.<>-]+)?\(.*\)\s*(//.*)?$)",
      RE2::Latin1);
  return RE2::PartialMatch(Body.front().Text, Bullet) ||
         llvm::none_of(Body, [](const Line &Row) { return RE2::PartialMatch(Row.Text, Code); });
}

bool startsWithCommand(StringRef Text) {
  return Text.size() > 1 && (Text[0] == '@' || Text[0] == '\\') &&
         (llvm::isAlpha(Text[1]) || Text[1] == '{' || Text[1] == '}');
}

/// The run of three or more backticks or tildes that opens a fence.
StringRef fenceOf(StringRef Text) {
  if (!Text.starts_with("```") && !Text.starts_with("~~~"))
    return {};
  StringRef Fence = Text.take_while([&](char C) { return C == Text[0]; });
  return Text.drop_front(Fence.size()).contains(Text[0]) ? "" : Fence;
}

class BlockScanner {
public:
  BlockScanner(const Comment &Subject, BlockList &Into)
      : Storage(Subject.Text), Text(Storage), IsDocumentation(Subject.IsDocumentation), Into(Into),
        Settings(Into.Settings), Label(Into.Label) {
    // The first line follows the opener, so its indentation says little.
    for (const Line &Row : Text.drop_front())
      if (!Row.isBlank())
        ProseIndent = std::min(ProseIndent, indentWidth(Row));
    if (Text.size() > 1 && Text[0].Column == Text[1].Column && !Text[0].isBlank())
      ProseIndent = std::min(ProseIndent, indentWidth(Text[0]));
  }

  void scan() {
    while (I < Text.size()) {
      if (Text[I].isBlank())
        ++I;
      else if (size_t Taken = Into.addHtmlDirective(Text.drop_front(I)))
        I += Taken;
      else if (!readFence() && !readBare() && !readCommand() && !readIndented())
        readProse();
    }
  }

private:
  Block &open(BlockKind Kind, Line Opener) { return Into.open(Kind, "", std::move(Opener)); }

  /// Bare tildes also underline titles and frame banners.
  bool isRule() const {
    StringRef Tildes = Text[I].trimmed();
    if (!Tildes.ltrim('~').empty())
      return false;
    ArrayRef<Line> Rest = Text.drop_front(I + 1);
    if (!Rest.empty() && isPrompt(Rest.front(), Settings.Prompt))
      return false;
    bool Underlines = I > 0 && Text[I - 1].trimmed() == Label && !Label.empty() &&
                      !Label.ends_with(':') && !Label.ends_with('.') &&
                      !startsWithOneOf(Label, {"#", "@", "\\"});
    return Underlines ||
           llvm::none_of(Rest, [&](const Line &Row) { return Row.trimmed().starts_with(Tildes); });
  }

  bool readFence() {
    StringRef Fence = fenceOf(Text[I].trimmed());
    if (Fence.empty() || isRule())
      return false;
    Block &New = open(BlockKind::Fenced, Text[I].unindented());
    New.Tag = tagOf(Text[I].trimmed().drop_front(Fence.size()));
    auto Closes = [&](StringRef Word) {
      return Word.starts_with(Fence) && Word.ltrim(Fence[0]).empty();
    };
    for (++I; I < Text.size() && !Closes(Text[I].trimmed()); ++I)
      New.Body.push_back(Text[I]);
    New.IsClosed = I++ < Text.size();
    return true;
  }

  bool readCommand() {
    std::optional<size_t> Used =
        docproof::readCommand(llvm::MutableArrayRef(Storage).drop_front(I), Into,
                              [&](StringRef Prose) { noteProse(Prose); });
    I += Used.value_or(0);
    return Used.has_value();
  }

  /// Under "Example:", any later line that ends in a colon announces more of it.
  bool isLabelled() const {
    return isExampleLabel(Label) || isOutputLabel(Label, Settings.OutputLabels) ||
           (Label.ends_with(':') && !Into.Headings.empty() &&
            isExampleLabel(Into.Headings.back() + ":"));
  }

  /// The indentation that makes the line here the start of an indented block.
  size_t blockIndent() const {
    if (I == 0 || ProseIndent == SIZE_MAX)
      return SIZE_MAX;
    if (isLabelled())
      return std::max(ProseIndent, LabelIndent) + 2;
    return Text[I - 1].isBlank() ? ProseIndent + 4 : SIZE_MAX;
  }

  /// Whether \p Body is indented prose with a prompt further on.
  bool leadsToPrompt(ArrayRef<Line> Body) const {
    return !findFirstPrompt(Body, Settings.Prompt) &&
           llvm::any_of(llvm::zip(Body, Body.drop_front(!Body.empty())), [&](const auto &Pair) {
             const auto &[Before, Next] = Pair;
             return isPrompt(Next, Settings.Prompt) &&
                    (Before.isBlank() || Next.indent() <= Before.indent() ||
                     StringRef(".:").contains(Before.trimmed().back()));
           });
  }

  bool readIndented() {
    size_t Least = blockIndent();
    if (indentWidth(Text[I]) < Least || startsWithCommand(Text[I].trimmed()))
      return false;
    ArrayRef<Line> Body = Text.drop_front(I).take_while([&](const Line &Row) {
      return Row.isBlank() || (indentWidth(Row) >= Least && !startsWithCommand(Row.trimmed()) &&
                               fenceOf(Row.trimmed()).empty());
    });
    ArrayRef<Line> Paragraph = Body.take_until([](const Line &Row) { return Row.isBlank(); });
    // Otherwise it may be the hanging text of a list, with prompts further on.
    if (Body.empty())
      return false;
    bool IsAskedFor =
        isPrompt(Text[I], Settings.Prompt) || llvm::any_of(Paragraph, asksToBeChecked);
    bool IsCode = IsAskedFor || isOutputLabel(Label, Settings.OutputLabels) ||
                  (isLabelled() && !isProse(Body));
    bool MayBeCode = IsDocumentation && !isLabelled() && looksLikeCode(Paragraph);
    if ((!IsCode && !MayBeCode) || (!isPrompt(Text[I], Settings.Prompt) && leadsToPrompt(Body)))
      return false;
    Block &New = open(BlockKind::Indented, Text[I].unindented());
    New.Body = Body.vec();
    if (!IsCode)
      New.Obstacle = "it is indented, but has no label such as 'Example:'";
    I += Body.size();
    return true;
  }

  bool readBare() {
    if (!isPrompt(Text[I], Settings.Prompt) || indentWidth(Text[I]) >= blockIndent() ||
        continuesIndentedCode())
      return false;
    Block &New = open(BlockKind::Bare, Text[I].unindented());
    size_t Begin = I;
    while (I < Text.size() && !Text[I].isBlank() && !startsWithCommand(Text[I].trimmed()) &&
           fenceOf(Text[I].trimmed()).empty())
      I += isPrompt(Text[I], Settings.Prompt) ? readCode(Text.drop_front(I), Settings.Prompt).size()
                                              : 1;
    New.Body = Text.slice(Begin, I - Begin).vec();
    if (I + 1 < Text.size() && Text[I].isBlank())
      New.Sequel = Text[I + 1].trimmed().str();
    return true;
  }

  /// Whether a `>>` here is an operator in unlabelled indented code.
  bool continuesIndentedCode() const {
    size_t First = I;
    while (First > 0 && !Text[First - 1].isBlank())
      --First;
    return First > 0 && First < I && indentWidth(Text[First]) >= ProseIndent + 4 &&
           indentWidth(Text[I]) > indentWidth(Text[First]) && !Text[I - 1].trimmed().ends_with(":");
  }

  void readProse() {
    if (isNearMiss(Text[I], Settings.Prompt))
      Into.Odd.NearMisses.push_back(Text[I].unindented());
    Into.dropDirectives();
    LabelIndent = I == 0 ? 0 : indentWidth(Text[I]);
    noteProse(Text[I++].trimmed());
  }

  void noteProse(StringRef Prose) {
    static const RE2 Heading(R"((?:#+|[@\\](?:par|(?:page|(?:sub)*section)\s+\S+))(?:\s+(.*))?)");
    if (Prose.empty())
      return;
    Label = Prose.str();
    std::string Title;
    if (startsWithOneOf(Prose, {"#", "@", "\\"}) && RE2::FullMatch(Label, Heading, &Title))
      Into.Headings = {Title};
    else if (Prose.ends_with(":") && Prose.count(' ') < 2 && isExampleLabel(Prose))
      Into.Headings = {Prose.drop_back().str()};
  }

  Lines Storage;
  ArrayRef<Line> Text;
  bool IsDocumentation;
  BlockList &Into;
  const Config &Settings;
  std::string &Label;
  size_t I = 0;
  size_t ProseIndent = SIZE_MAX;
  size_t LabelIndent = 0;
};

} // namespace

void readComment(const Comment &Subject, BlockList &Into) { BlockScanner(Subject, Into).scan(); }

Strings findDocumentedThrows(ArrayRef<Line> Text) {
  static const std::string Type =
      R"((?:[@\\](?:[cp]|ref)\s+|[`#]|<tt>|<code>)?((?:::)?\w+(?:::\w+)*)(?:`|</\w+>)?)";
  static const RE2 First(R"((?:(?:^|\s)[@\\](?:throws?|exception)\s+|<exception\s+cref="))" + Type);
  static const RE2 Further(R"((?:, *or +|, *| +or +))" + Type);
  // After a comma the description may start, so only what looks like a type counts.
  static const RE2 LooksLikeType(R"(::|^[A-Z]$|^[A-Z].*[A-Z]|[Ee]rror$|[Ee]xception$)");
  // As in "@throws A if it is empty, and B if it is full".
  static const RE2 WithOwnCondition(R"((?:[,;.]|\b(?:or|and))\s+(?:[Tt]hrows\s+)?)" + Type +
                                    R"(\s+(?:if|when|on|for|otherwise|in case)\b)");
  static const RE2 LooksLikeException(
      R"([a-z_](?i:error|exception)$|^std::(bad_|out_of|invalid_))");
  static const RE2 UpToNextParagraph(R"((?s)^(.*?)(?:\n\s*(?:\n|[@\\]\w\w)|</exception|$))",
                                     RE2::Latin1);
  std::string Whole = textOf(Text);
  re2::StringPiece Rest(Whole);
  Strings Types;
  for (std::string Name; RE2::FindAndConsume(&Rest, First, &Name);) {
    if (isOneOf(StringRef(Name).lower(), {"nothing", "none", "no", "never", "if"}))
      continue;
    do
      Types.push_back(Name);
    while (RE2::Consume(&Rest, Further, &Name) && RE2::PartialMatch(Name, LooksLikeType));
    re2::StringPiece Description;
    RE2::PartialMatch(Rest, UpToNextParagraph, &Description);
    while (RE2::FindAndConsume(&Description, WithOwnCondition, &Name))
      if (RE2::PartialMatch(Name, LooksLikeException))
        Types.push_back(Name);
  }
  return Types;
}

} // namespace docproof
