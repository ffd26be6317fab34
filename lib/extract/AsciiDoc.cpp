#include "lib/extract/AsciiDoc.h"

#include "lib/extract/Inclusions.h"

#include <re2/re2.h>

namespace docproof {
namespace {

bool isConditional(const Line &Text) {
  return startsWithOneOf(Text.Text, {"ifdef::", "ifndef::", "ifeval::", "endif::"});
}

/// Four or more of \p Mark, from the start of the line.
bool isDelimiter(const Line &Text, char Mark) {
  StringRef Characters = StringRef(Text.Text).rtrim();
  return Characters.size() >= 4 && Characters.ltrim(Mark).empty();
}

class AsciiDocReader {
public:
  AsciiDocReader(ArrayRef<Line> Text, StringRef Language, BlockList &Into)
      : Rest(Text), Into(Into) {
    Attributes["source-language"] = Language;
    Attributes["cpp"] = Attributes["cxx"] = "C++";
  }

  void read() {
    while (!Rest.empty()) {
      const Line &Text = take();
      bool StartsBlock = std::exchange(IsBetweenBlocks, true);
      if (Text.isBlank() || isConditional(Text) || readComment(Text) || readDelimited(Text) ||
          readMetadata(Text) || (StartsBlock && readParagraph(Text)))
        continue;
      IsBetweenBlocks = Text.trimmed() == "+" || isDelimiter(Text, '=') || isDelimiter(Text, '*');
      // What explains a callout does not part a block from its output.
      if (!IsBetweenBlocks && !Text.Text.starts_with("<"))
        Into.addProse(Text.trimmed());
      Style.reset();
    }
  }

private:
  const Line &take() { return std::exchange(Rest, Rest.drop_front()).front(); }

  /// The lines up to \p Delimiter. Nothing if that never comes, so that the page can go on.
  std::optional<ArrayRef<Line>> takeUpTo(StringRef Delimiter) {
    ArrayRef<Line> Body =
        Missing.contains(Delimiter) ? Rest : Rest.take_until([&](const Line &Row) {
          return StringRef(Row.Text).rtrim() == Delimiter;
        });
    if (Body.size() == Rest.size()) {
      Missing.insert(Delimiter);
      return std::nullopt;
    }
    Rest = Rest.drop_front(Body.size() + 1);
    return Body;
  }

  ArrayRef<Line> takeParagraph() {
    ArrayRef<Line> Body = Rest.take_until([](const Line &Row) {
      return Row.isBlank() || isDelimiter(Row, '=') || isDelimiter(Row, '*') ||
             isOneOf(StringRef(Row.Text).rtrim(), {"--", "+", "|==="});
    });
    Rest = Rest.drop_front(Body.size());
    return Body;
  }

  bool readComment(const Line &Text) {
    if (isDelimiter(Text, '/') || isDelimiter(Text, '+')) {
      Lines Inside = takeUpTo(Text.trimmed()).value_or(ArrayRef<Line>());
      if (isDelimiter(Text, '/'))
        Into.passOver(Inside);
      if (auto List = Inside.empty() ? std::nullopt : afterDirectiveWord(Inside.front())) {
        Inside.front() = *List;
        Into.addDirective(Text, Inside);
      }
      return true;
    }
    if (!Text.Text.starts_with("//"))
      return false;
    Into.passOver(Text);
    if (std::optional<Line> List = afterDirectiveWord(Text.from(2)))
      Into.addDirective(Text, *List);
    return true;
  }

  bool readMetadata(const Line &Text) {
    static const RE2 Entry(R"(:(!?)([\w-]+)(!?):\s*(.*?)\s*)", RE2::Latin1);
    static const RE2 Heading(R"((={1,6}|#{1,6})\s+(\S.*?)(?:\s+=+)?\s*)", RE2::Latin1);
    static const RE2 Source(
        R"re(\[\s*(?:source[^,\]]*|[#.%][^,\]]*)?(?:,\s*(?:language=)?"?([^,\]="]*)"?)?(?:[,=].*)?\]\s*)re",
        RE2::Latin1);
    std::string First, Name, Last, Value;
    StringRef Row = Text.trimmed();
    if (RE2::FullMatch(Text.Text, Entry, &First, &Name, &Last, &Value)) {
      Attributes[Name] = (First + Last).empty() ? substituted(Value) : "";
    } else if (RE2::FullMatch(Text.Text, Heading, &First, &Value)) {
      Into.addHeading(First.size(), Value);
    } else if (Text.Text.starts_with("[") && Row.ends_with("]")) {
      if (RE2::FullMatch(Text.Text, Source, &Value) &&
          (Row.starts_with("[source") || !Value.empty()))
        Style = Value.empty() || Row.contains(Value + "=")
                    ? Attributes["source-language"]
                    : substituted(StringRef(Value).trim().str());
      else if (startsWithOneOf(Row, {"[listing", "[literal"}))
        Style = "";
    } else if (Row.size() > 1 && Text.Text[0] == '.' && !StringRef(". \t").contains(Row[1])) {
      Into.Label = Row.drop_front();
    } else if (auto Page =
                   Style ? std::nullopt
                         : parseInclusion(substituted(Text.Text), Inclusion::Tool::Asciidoctor)) {
      Into.open(BlockKind::Page, "", Text).Included = Page;
    } else {
      return false;
    }
    return true;
  }

  bool readDelimited(const Line &Text) {
    StringRef Row = StringRef(Text.Text).rtrim();
    bool IsFence = Row.starts_with("```") && !Row.drop_front(3).contains('`');
    bool IsListing = isDelimiter(Text, '-');
    if (!IsFence && !IsListing && !isDelimiter(Text, '.') && !(Row == "--" && Style))
      return false;
    std::string Tag = IsFence && Row.size() > 3 ? tagOf(Row.drop_front(3))
                      : IsListing || IsFence    ? Style.value_or(Attributes["source-language"])
                                                : Style.value_or("");
    Block &New = Into.open(BlockKind::Fenced, Tag, Text);
    std::optional<ArrayRef<Line>> Body = takeUpTo(IsFence ? "```" : Row);
    New.IsTagImplied = IsListing && !Style;
    New.IsClosed = Body.has_value();
    fill(New, Body ? *Body : takeParagraph());
    return true;
  }

  /// After `[source]` a paragraph is code, and an indented one is literal text.
  bool readParagraph(const Line &Text) {
    static const RE2 ListItem(R"(^\s*([-*.]+|\d+\.|<\d+>)\s)", RE2::Latin1);
    if (!Style && (Text.indent() == 0 || RE2::PartialMatch(Text.Text, ListItem)))
      return false;
    fill(Into.open(BlockKind::Indented, Style.value_or(""), Text.unindented()),
         {&Text, takeParagraph().size() + 1});
    return true;
  }

  void fill(Block &New, ArrayRef<Line> Body) {
    static const RE2 Callouts(R"(\s*(?://|#|/\*)?(?: *<(?:\d+|\.)>)+(?: *\*/)?\s*$)", RE2::Latin1);
    Style.reset();
    // Without their list, `<1>` may be a template's argument.
    ArrayRef<Line> After = Rest.drop_while(std::mem_fn(&Line::isBlank));
    bool HasList = !After.empty() && After[0].Text.starts_with("<");
    for (Line Row : Body) {
      if (isConditional(Row) && Row.Text.starts_with("if"))
        New.Obstacle = "only its renderer knows which of its lines are shown";
      if (isConditional(Row))
        continue;
      if (Row.Text.starts_with("include::"))
        Row.Text = substituted(Row.Text);
      else if (size_t At = Row.Text.rfind('<');
               HasList && At != std::string::npos &&
               (At == 0 || !isIdentifierCharacter(Row.Text[At - 1])))
        RE2::Replace(&Row.Text, Callouts, "");
      New.Body.push_back(std::move(Row));
    }
  }

  /// \p Text with the attributes that are known put in for `{name}`.
  std::string substituted(StringRef Text) const {
    constexpr size_t LongestValue = 4096;
    std::string Result;
    while (Text.contains('{') && Result.size() < LongestValue) {
      auto [Before, Reference] = Text.split('{');
      StringRef Name =
          Reference.take_while([](char C) { return isIdentifierCharacter(C) || C == '-'; });
      bool IsKnown =
          Reference.drop_front(Name.size()).starts_with("}") && Attributes.contains(Name);
      Result += Before.str() + (IsKnown ? Attributes.lookup(Name) : "{");
      Text = Reference.drop_front(IsKnown ? Name.size() + 1 : 0);
    }
    return Result + Text.str();
  }

  ArrayRef<Line> Rest;
  BlockList &Into;
  llvm::StringMap<std::string> Attributes;
  /// The language that the attributes of the next block give it.
  std::optional<std::string> Style;
  bool IsBetweenBlocks = true;
  /// Delimiters that the rest of the page does not have.
  llvm::StringSet<> Missing;
};

} // namespace

void readAsciiDoc(ArrayRef<Line> Text, StringRef Language, BlockList &Into) {
  AsciiDocReader(Text, Language, Into).read();
}

} // namespace docproof
