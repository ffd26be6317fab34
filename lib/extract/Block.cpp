#include "lib/extract/Block.h"

#include <re2/re2.h>

namespace docproof {

void Inclusion::addLines(StringRef Ranges) {
  static const RE2 Start(R"((?:^|[,;])\s*(\d{1,9}))", RE2::Latin1);
  re2::StringPiece Rest(Ranges.data(), Ranges.size());
  for (unsigned Number = 0; RE2::FindAndConsume(&Rest, Start, &Number);)
    LastStart = std::max(LastStart, Number);
}

std::string tagOf(StringRef Info) {
  // Pandoc's attributes, where the language is the first class.
  static const RE2 Class(R"(^\s*\{(?:[^}]*?\s)??\.([^\s}]+))", RE2::Latin1);
  if (std::string Name; RE2::PartialMatch(Info.str(), Class, &Name))
    return Name;
  Info = Info.ltrim(" \t{.");
  for (StringRef Prefix : {"language-", "lang-", "lang="})
    Info.consume_front(Prefix);
  return Info.take_until([](char C) { return StringRef(" \t,:{}=").contains(C); }).str();
}

std::optional<Language> languageOfTag(StringRef Tag) {
  static const RE2 C(R"((?i)c(89|90|99|11|17|18|2x|23)?)");
  static const RE2 Cxx(R"((?i)(cpp|c\+\+|cxx)(\d[\dxyzabc])?|cplusplus|cc|hpp|h\+\+|hxx|hh|h|ipp)");
  if (RE2::FullMatch(Tag.str(), C))
    return Language::C;
  return RE2::FullMatch(Tag.str(), Cxx) ? std::optional(Language::Cxx) : std::nullopt;
}

bool isExampleLabel(StringRef Prose) {
  static const RE2 Label(R"((?i)^(#+|[@\\]par)\s+example)"
                         R"(|\b(examples?\b.*|usage):[*_]*$)");
  return RE2::PartialMatch(Prose.str(), Label);
}

bool isOutputLabel(StringRef Prose, ArrayRef<std::string> Others) {
  static const RE2 Label(R"((?:[@\\](?:par|b)\s|</?\w+>|[#*_\s])*(.*?)(?:</?\w+>|[:*_\s])*)",
                         RE2::Latin1);
  auto WordsOf = [](StringRef Text) {
    std::string Words;
    RE2::FullMatch(Text.str(), Label, &Words);
    return StringRef(Words).lower();
  };
  // No label is long, and most prose is.
  constexpr size_t LongestLabel = 100;
  std::string Words = Prose.size() > LongestLabel ? "" : WordsOf(Prose);
  return Words == "output" || (!Words.empty() && llvm::any_of(Others, [&](StringRef Other) {
           return WordsOf(Other) == Words;
         }));
}

bool isUnderHeading(const Block &Subject, ArrayRef<std::string> Words) {
  return llvm::any_of(Subject.Headings, [&](StringRef Heading) {
    return llvm::any_of(Words, [&](StringRef Word) {
      StringRef Rest = Heading;
      return Rest.consume_front_insensitive(Word) &&
             (Rest.empty() || !isIdentifierCharacter(Rest.front()));
    });
  });
}

ArrayRef<Line> fromFirstText(ArrayRef<Line> Body) {
  return Body.drop_while([](const Line &Row) { return Row.isBlank(); });
}

bool asksToBeChecked(const Line &Code) {
  StringRef Text = Code.Text;
  return Text.contains_insensitive("// Output:") || Text.contains_insensitive("/* Output:") ||
         Text.contains("// docproof:");
}

bool looksLikeCode(ArrayRef<Line> Text) {
  static const RE2 Code(
      R"(^\s*(#\s*include\s*[<"]|[\w:<>*&]+( +[\w:<>*&]+){1,2}( = .*|[({\[].*)?;|[\w:.<>-]+(\(.*\)| (=|<<) .*);)\s*(//.*)?($|\w))",
      RE2::Latin1);
  // Any other statement that calls, assigns or prints.
  static const RE2 Statement(
      R"(^\s*(<< .*|(if|for|while) \(.*|(auto|const|return|std::)[^;]*( = |\w\().*|[\w:]+<.*> \w+( = |[({]).*);\s*(//.*)?$)",
      RE2::Latin1);
  // The head of a loop or a branch, and a call by a qualified name with whatever follows it.
  static const RE2 Opening(
      R"(^\s*((if|for|while) \(.*\) *\{\s*$|\w+::[\w:<>]+[({].*[)}] *(;|//|== )))", RE2::Latin1);
  return llvm::any_of(Text, [](const Line &Row) {
    return RE2::PartialMatch(Row.Text, Code) || RE2::PartialMatch(Row.Text, Statement) ||
           RE2::PartialMatch(Row.Text, Opening);
  });
}

bool looksLikeData(ArrayRef<Line> Text) {
  static const RE2 Code(
      R"(;|^\s*(#\s*(include|define|if|pragma)|//|/\*|\.\.\.\s*$)|\w *[(<].*[)>{,] *(//.*)?$|^\s*(struct|class|enum|namespace)\b|^\s*[A-Za-z_][\w:.<>*& ]* [-+*/]?= [^[{ ])",
      RE2::Latin1);
  // Of the other languages in a library's pages, this is the one whose lines look like calls.
  static const RE2 CMake(
      R"(^\s*(cmake_minimum_required|find_package|FetchContent_\w+|)"
      R"(add_(executable|library|subdirectory)|target_(link|include|compile)_\w+) ?\()",
      RE2::Latin1);
  auto Has = [&](const RE2 &Pattern) {
    return llvm::any_of(Text,
                        [&](const Line &Row) { return RE2::PartialMatch(Row.Text, Pattern); });
  };
  return !Has(Code) || (Has(CMake) && !textOf(Text).contains(';'));
}

size_t indentWidth(const Line &Text, size_t TabWidth) {
  size_t Width = 0;
  for (char C : StringRef(Text.Text).take_front(Text.indent()))
    Width += C == '\t' ? TabWidth - (Width % TabWidth) : 1;
  return Width;
}

Line lineOf(const LineTable &Source, unsigned Number) {
  constexpr StringRef Mark = "\xef\xbb\xbf";
  Line Whole{Source.line(Number).str(), Number};
  return Number == 1 && Whole.Text.starts_with(Mark) ? Whole.from(Mark.size()) : Whole;
}

Lines linesOf(StringRef Source) {
  LineTable Table(Source);
  Lines All;
  for (unsigned Number = 1; Number <= Table.size(); ++Number)
    All.push_back(lineOf(Table, Number));
  return All;
}

void BlockList::addHeading(size_t Level, StringRef Title) {
  addProse(Title);
  IsLabelHeading = true;
  // The heading "Output" belongs to the example above it.
  if (Level > 2 && isOutputLabel(Title, Settings.OutputLabels))
    return;
  Headings.resize(Level);
  Headings.back() = Title;
  ++Section;
}

void BlockList::addProse(StringRef Text) {
  dropDirectives();
  Label = Text;
  IsLabelHeading = false;
}

void BlockList::passOver(ArrayRef<Line> Text) {
  for (const Line &Row : Text)
    PassedOver.insert(Row.Number);
}

Block &BlockList::open(BlockKind Kind, StringRef Tag, Line Opener) {
  return Blocks.emplace_back(Block{.Kind = Kind,
                                   .Tag = Tag.str(),
                                   .Opener = std::move(Opener),
                                   .Label = std::exchange(Label, {}),
                                   .IsLabelHeading = std::exchange(IsLabelHeading, false),
                                   .Directives = std::exchange(Directives, {}),
                                   .Headings = Headings,
                                   .Section = Section});
}

void BlockList::addDirective(const Line &Opener, ArrayRef<Line> Inside, bool IsClosed) {
  Line Head = Inside.front().unindented();
  Lines Code = Inside.drop_front();
  // One line of code may follow the word at once.
  if (constexpr StringRef Given = "given ";
      Head.Text.starts_with(Given) && Head.trimmed().size() > Given.size()) {
    Code.insert(Code.begin(), Head.from(Given.size()));
    Head.Text.resize(Given.size());
  }
  if (IsClosed && (Code.empty() || !isOneOf(Head.trimmed(), {"setup", "given"})))
    return llvm::append_range(Directives, Inside);
  Blocks.push_back({.Kind = BlockKind::Hidden,
                    .Opener = Opener.unindented(),
                    .Body = std::move(Code),
                    .IsClosed = IsClosed,
                    .Directives = {Head}});
}

std::optional<Line> afterDirectiveWord(const Line &Comment) {
  StringRef Rest = StringRef(Comment.Text).ltrim();
  if (!Rest.consume_front_insensitive("docproof") || !(Rest = Rest.ltrim()).consume_front(":") ||
      Rest.starts_with(":"))
    return std::nullopt;
  return Comment.from(Comment.Text.size() - Rest.size());
}

size_t BlockList::addHtmlDirective(ArrayRef<Line> Text) {
  constexpr StringRef Opening = "<!--";
  std::optional<Line> First =
      !Text.empty() && Text.front().trimmed().starts_with(Opening)
          ? afterDirectiveWord(Text.front().unindented().from(Opening.size()))
          : std::nullopt;
  Lines Inside;
  bool IsClosed = false;
  for (size_t I = 0; First && I < Text.size() && !IsClosed; ++I) {
    Inside.push_back(I == 0 ? *First : Text[I]);
    size_t End = Inside.back().Text.find("-->");
    IsClosed = End != std::string::npos;
    Inside.back().Text = Inside.back().Text.substr(0, End);
  }
  if (First)
    addDirective(Text.front(), Inside, IsClosed);
  return Inside.size();
}

Block *BlockList::latestInclusion() {
  for (Block &Piece : llvm::reverse(Blocks))
    if (Piece.Included)
      return &Piece;
  return nullptr;
}

std::vector<Block> BlockList::finish() {
  dropDirectives();
  return std::move(Blocks);
}

} // namespace docproof
