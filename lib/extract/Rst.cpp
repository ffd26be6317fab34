#include "lib/extract/Rst.h"

#include <re2/re2.h>

namespace docproof {
namespace {

constexpr size_t TabWidth = 8;

bool isBlank(const Line &Text) { return Text.isBlank(); }

/// Two or more of one punctuation mark.
bool isAdornment(const Line &Text) {
  StringRef Characters = Text.trimmed();
  return Characters.size() > 1 && llvm::isPrint(Characters.front()) &&
         !llvm::isAlnum(Characters.front()) && Characters.ltrim(Characters.front()).empty() &&
         !isOneOf(Characters, {"::", ".."});
}

class RstReader {
public:
  RstReader(ArrayRef<Line> Text, StringRef Language, BlockList &Into)
      : Rest(Text), Language(Language), Into(Into) {}

  void read() {
    while (!(Rest = Rest.drop_while(isBlank)).empty())
      if (!readHeading() && !readExplicitMarkup())
        readProse();
  }

private:
  const Line &take() { return std::exchange(Rest, Rest.drop_front()).front(); }

  void skipIndented(size_t Margin) {
    Rest = Rest.drop_while(
        [&](const Line &Row) { return Row.isBlank() || indentWidth(Row, TabWidth) > Margin; });
  }

  /// The lines that are indented past \p Margin, without blank ones at the end.
  ArrayRef<Line> takeIndented(size_t Margin) {
    const Line *First = Rest.begin();
    skipIndented(Margin);
    ArrayRef<Line> Body(First, Rest.begin());
    while (!Body.empty() && Body.back().isBlank())
      Body = Body.drop_back();
    return Body;
  }

  /// A style's level is its place among the styles so far.
  bool readHeading() {
    bool HasOverline = isAdornment(Rest[0]);
    ArrayRef<Line> Title = Rest.drop_front(HasOverline);
    constexpr size_t AlwaysLongEnough = 4;
    if (Title.size() < 2 || Title[0].isBlank() || !isAdornment(Title[1]) ||
        Title[1].indent() > Title[0].indent() || Title[0].trimmed().ends_with("::") ||
        Title[1].trimmed().size() < std::min(Title[0].trimmed().size(), AlwaysLongEnough))
      return false;
    std::pair Style(Title[1].trimmed().front(), HasOverline);
    if (!llvm::is_contained(Styles, Style))
      Styles.push_back(Style);
    Into.addHeading(llvm::find(Styles, Style) - Styles.begin() + 1, Title[0].trimmed());
    Rest = Title.drop_front(2);
    return true;
  }

  bool readExplicitMarkup() {
    static const RE2 Markup(
        R"((\s*(?:(?:[-*+]|#\.|\d+\.) +)?)\.\.(?:\s+(?:([\w:+.-]+) ?::(?:\s+|$))?(.*))?)",
        RE2::Latin1);
    std::string Lead;
    std::string Name;
    std::string Argument;
    if (!RE2::FullMatch(Rest[0].Text, Markup, &Lead, &Name, &Argument))
      return false;
    Line Opener = Rest[0].from(Lead.size());
    size_t Margin = indentWidth(Rest[0], TabWidth) + Lead.size() - Rest[0].indent();
    take();
    Name = StringRef(Name).lower();
    if (std::optional<Line> List = afterDirectiveWord(Opener.from(2))) {
      Lines Inside{*List};
      llvm::append_range(Inside, takeIndented(Margin));
      Into.addDirective(Opener, Inside);
    } else if (isCodeDirective(Name)) {
      readCodeDirective(Name, StringRef(Argument).trim(), Opener, takeIndented(Margin), Language,
                        Into);
    } else if (Name == "parsed-literal") {
      Into.open(BlockKind::Verbatim, "", Opener).Body = takeIndented(Margin).drop_while(isBlank);
    } else if (isOneOf(Name, {"highlight", "highlightlang"})) {
      Language = StringRef(Argument).trim();
      skipIndented(Margin);
    } else if (isOneOf(Name, {"doctest", "testcode"})) {
      // These are for Python. They are not passed over, so any prompt or C++ in them is listed.
      skipIndented(Margin);
    } else if (isOneOf(Name, {"raw", "math", "graphviz"}) ||
               (Name.empty() && !Argument.starts_with("[") &&
                // `..` and a blank line only ends what came before.
                !(Argument.empty() && (Rest.empty() || Rest[0].isBlank())))) {
      // Its first line is still searched, as it may be a directive that lacks a colon.
      Into.passOver(takeIndented(Margin));
    } else if (!Name.empty()) {
      // What any other directive holds is more of the same markup.
      Into.addProse(Argument);
    }
    return true;
  }

  void readProse() {
    static const RE2 Bullet(R"(^(\s*(?:[-*+]|#\.|\d+[.)]) +))", RE2::Latin1);
    const Line &Text = take();
    if (Text.trimmed() != "::")
      Into.addProse(Text.trimmed());
    if (!Text.trimmed().ends_with("::") || (!Rest.empty() && !Rest[0].isBlank()))
      return;
    std::string Lead;
    RE2::PartialMatch(Text.Text, Bullet, &Lead);
    ArrayRef<Line> Body = takeIndented(indentWidth(Text, TabWidth) + StringRef(Lead).ltrim().size())
                              .drop_while(isBlank);
    if (Body.empty())
      return;
    Block &New = Into.open(BlockKind::Indented, Language, Body.front().unindented());
    New.Body = Body;
    New.IsTagImplied = true;
  }

  ArrayRef<Line> Rest;
  std::string Language;
  BlockList &Into;
  std::vector<std::pair<char, bool>> Styles;
};

} // namespace

bool isCodeDirective(StringRef Name) {
  return isOneOf(Name, {"code", "code-block", "sourcecode", "code-cell", "code-tab",
                        "literalinclude", "include"});
}

Block &readCodeDirective(StringRef Name, StringRef Argument, const Line &Opener,
                         ArrayRef<Line> Content, StringRef Language, BlockList &Into) {
  static const RE2 Option(R"(\s*:([\w-]+):(?:\s+(.*?))?\s*)", RE2::Latin1);
  std::map<std::string, std::string> Options;
  size_t Margin = Content.empty() ? 0 : Content[0].indent();
  // An option's value may go on in lines that are indented further.
  for (std::string Key, Value; !Content.empty() && !Content[0].isBlank();
       Content = Content.drop_front())
    if (RE2::FullMatch(Content[0].Text, Option, &Key, &Value))
      Options[Key] = Value;
    else if (Options.empty() || Content[0].indent() <= Margin)
      break;
  if (Options.contains("caption") && isOutputLabel(Options["caption"], Into.Settings.OutputLabels))
    Into.Label = Options["caption"];
  if (!Name.ends_with("include")) {
    Block &New =
        Into.open(BlockKind::Indented, Argument.empty() ? Language.str() : tagOf(Argument), Opener);
    New.Body = Content.drop_while(isBlank);
    New.IsTagImplied = Argument.empty();
    return New;
  }
  bool IsPage = Name == "include" && !Options.contains("code") && !Options.contains("literal");
  Block &New = Into.open(IsPage ? BlockKind::Page : BlockKind::Verbatim,
                         Options["language"] + Options["code"], Opener);
  Inclusion &File = New.Included.emplace(Inclusion{Inclusion::Tool::Sphinx, Argument.str()});
  std::string Start = Options["start-after"] + Options["start-at"];
  std::string End = Options["end-before"] + Options["end-at"];
  for (const std::string &Marker : {Start, End})
    if (!Marker.empty())
      File.Markers.emplace_back(RE2::QuoteMeta(Marker), "'" + Marker + "'");
  if (!Start.empty() && !End.empty() && Start != End)
    File.addPair(RE2::QuoteMeta(Start), RE2::QuoteMeta(End), Start);
  File.addLines(Options["lines"]);
  File.IsPartial = !File.Markers.empty() || !Options["lines"].empty();
  if (Options.contains("prepend") || Options.contains("append"))
    New.Obstacle = "it joins a part of a file to other text";
  if (Options.contains("diff"))
    New.Obstacle = "it shows how two files differ";
  return New;
}

void readRst(ArrayRef<Line> Text, StringRef Language, BlockList &Into) {
  RstReader(Text, Language, Into).read();
}

} // namespace docproof
