#include "lib/extract/CommentBlocks.h"

#include "lib/extract/Transcript.h"

#include <re2/re2.h>

namespace docproof {
namespace {

size_t indentWidth(const Line &Text) {
  size_t Width = 0;
  for (char C : StringRef(Text.Text).take_front(Text.indent()))
    Width += C == '\t' ? 4 : 1;
  return Width;
}

/// Where `@name` or `\name` stands in \p Text, outside a code span.
size_t findCommand(StringRef Text, StringRef Name, bool NeedsSpaceBefore) {
  for (size_t At = Text.find(Name, 1); At != StringRef::npos; At = Text.find(Name, At + 1)) {
    StringRef Before = Text.take_front(At - 1);
    StringRef After = Text.drop_front(At + Name.size());
    if ((Text[At - 1] == '@' || Text[At - 1] == '\\') &&
        (After.empty() || !isIdentifierCharacter(After[0])) &&
        (!NeedsSpaceBefore || Before.empty() ||
         (llvm::isSpace(Before.back()) && Before.count('`') % 2 == 0)))
      return At - 1;
  }
  return StringRef::npos;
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
  BlockScanner(ArrayRef<Line> Text, const Config &Settings, Leftovers &Odd)
      : Text(Text), Settings(Settings), Odd(Odd) {
    // The first line follows the opener, so its indentation says little.
    for (const Line &Each : Text.drop_front())
      if (!Each.isBlank())
        ProseIndent = std::min(ProseIndent, indentWidth(Each));
    if (Text.size() > 1 && Text[0].Column == Text[1].Column && !Text[0].isBlank())
      ProseIndent = std::min(ProseIndent, indentWidth(Text[0]));
  }

  std::vector<Block> scan() {
    while (I < Text.size()) {
      if (Text[I].isBlank())
        ++I;
      else if (size_t Taken = readHtmlDirective(Text.drop_front(I), Directives, Blocks))
        I += Taken;
      else if (!readFence() && !readBare() && !readCommand() && !readIndented())
        readProse();
    }
    llvm::append_range(Odd.Directives, Directives);
    return std::move(Blocks);
  }

private:
  Block &open(Block::Form Kind, Line Opener) {
    return Blocks.emplace_back(Block{.Kind = Kind,
                                     .Opener = std::move(Opener),
                                     .Label = std::exchange(Label, {}),
                                     .Directives = std::exchange(Directives, {}),
                                     .Headings = Headings});
  }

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
    return Underlines || llvm::none_of(Rest, [&](const Line &Each) {
             return Each.trimmed().starts_with(Tildes);
           });
  }

  bool readFence() {
    StringRef Fence = fenceOf(Text[I].trimmed());
    if (Fence.empty() || isRule())
      return false;
    Block &New = open(Block::Form::Fenced, Text[I].unindented());
    New.Tag = tagOf(Text[I].trimmed().drop_front(Fence.size()));
    auto Closes = [&](StringRef Each) {
      return Each.starts_with(Fence) && Each.ltrim(Fence[0]).empty();
    };
    for (++I; I < Text.size() && !Closes(Text[I].trimmed()); ++I)
      New.Body.push_back(Text[I]);
    New.IsClosed = I++ < Text.size();
    return true;
  }

  bool readCommand() {
    if (StringRef(Text[I].Text).find_first_of("@\\") == StringRef::npos)
      return false;
    auto ReadAny = [&](const CommandPairs &Pairs, Block::Form Kind) {
      return llvm::any_of(
          Pairs, [&](const auto &Pair) { return readCommand(Pair.first, Pair.second, Kind); });
    };
    return ReadAny(Settings.CodeCommands, Block::Form::Fenced) ||
           ReadAny(Settings.OutputCommands, Block::Form::Output) ||
           readCommand("code", "endcode", Block::Form::Fenced) ||
           readCommand("verbatim", "endverbatim", Block::Form::Verbatim);
  }

  bool readCommand(StringRef Begin, StringRef End, Block::Form Kind) {
    size_t At = findCommand(Text[I].Text, Begin, /*NeedsSpaceBefore=*/true);
    if (At == StringRef::npos)
      return false;
    noteProse(StringRef(Text[I].Text).take_front(At).trim());
    Block &New = open(Kind, Text[I].from(At));
    Line Next = New.Opener.from(1 + Begin.size());
    if (StringRef Info = StringRef(Next.Text).ltrim();
        StringRef(Next.Text).starts_with("{") || Info.starts_with("{.")) {
      New.Tag = tagOf(Info);
      Next = Next.from(Next.Text.find('}') + 1);
    }
    for (bool IsFirst = true;; IsFirst = false) {
      size_t EndAt = findCommand(Next.Text, End, /*NeedsSpaceBefore=*/false);
      New.IsClosed = EndAt != StringRef::npos;
      Next.Text = Next.Text.substr(0, EndAt);
      if (!Next.isBlank() || (!IsFirst && !New.IsClosed))
        New.Body.push_back(Next);
      if (++I == Text.size() || New.IsClosed)
        return true;
      Next = Text[I];
    }
  }

  /// Under "Example:", any later line that ends in a colon announces more of it.
  bool isLabelled() const {
    return isExampleLabel(Label) || isOutputLabel(Label) ||
           (Label.ends_with(':') && !Headings.empty() && isExampleLabel(Headings.back() + ":"));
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
    ArrayRef<Line> Body = Text.drop_front(I).take_while([&](const Line &Each) {
      return Each.isBlank() || (indentWidth(Each) >= Least && !startsWithCommand(Each.trimmed()) &&
                                fenceOf(Each.trimmed()).empty());
    });
    ArrayRef<Line> Paragraph = Body.take_until([](const Line &Each) { return Each.isBlank(); });
    // Otherwise it may be the hanging text of a list, with prompts further on.
    bool IsCode =
        (isLabelled() || llvm::any_of(Paragraph, asksToBeChecked)) && !leadsToPrompt(Body);
    if (Body.empty() || (!isPrompt(Text[I], Settings.Prompt) && !IsCode))
      return false;
    open(Block::Form::Indented, Text[I].unindented()).Body = Body.vec();
    I += Body.size();
    return true;
  }

  bool readBare() {
    if (!isPrompt(Text[I], Settings.Prompt) || indentWidth(Text[I]) >= blockIndent() ||
        continuesIndentedCode())
      return false;
    Block &New = open(Block::Form::Bare, Text[I].unindented());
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
      Odd.NearMisses.push_back(Text[I].unindented());
    llvm::append_range(Odd.Directives, std::exchange(Directives, {}));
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
      Headings = {Title};
    else if (Prose.ends_with(":") && Prose.count(' ') < 2 && isExampleLabel(Prose))
      Headings = {Prose.drop_back().str()};
  }

  ArrayRef<Line> Text;
  const Config &Settings;
  Leftovers &Odd;
  size_t I = 0;
  size_t ProseIndent = SIZE_MAX;
  size_t LabelIndent = 0;
  std::string Label;
  Strings Headings;
  Lines Directives;
  std::vector<Block> Blocks;
};

} // namespace

std::vector<Block> findCommentBlocks(ArrayRef<Line> Text, const Config &Settings, Leftovers &Odd) {
  return BlockScanner(Text, Settings, Odd).scan();
}

Strings findDocumentedThrows(ArrayRef<Line> Text) {
  static const RE2 Throws(R"((?:^|\s)[@\\](?:throws?|exception)\s+(?:[@\\][cp]\s+|[`#])?)"
                          R"(((?:::)?\w+(?:::\w+)*))");
  Strings Types;
  for (const Line &Each : Text)
    if (std::string Type;
        RE2::PartialMatch(Each.Text, Throws, &Type) &&
        !isOneOf(StringRef(Type).lower(), {"nothing", "none", "no", "never", "if"}))
      Types.push_back(Type);
  return Types;
}

} // namespace docproof
