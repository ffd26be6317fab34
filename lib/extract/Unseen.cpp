#include "lib/extract/Unseen.h"

#include "lib/extract/Transcript.h"
#include "lib/extract/UnreadClaims.h"

#include <re2/re2.h>

namespace docproof {

bool opensCode(const Line &Text) {
  // Each ends where the language starts: a fence, a directive of Sphinx or MyST, a template of Jekyll
  // or Hugo, and HTML.
  static const RE2 Tagged(
      R"re((?:(?:^|[^`])(?:```+|~~~+) *\{?\.?|(?:\.\. +|\{)(?:code|code-block|code-tab|sourcecode)(?::: *|[:}] +)|)re"
      R"re(\{(?:%|\{[<%])-? *(?:highlight|code|codeblock) +|<(?:pre|code|!--) [^>]*\blang(?:uage)?(?:-|="?))([\w+]+)(?:[^`:\w+][^`]*)?$)re",
      RE2::Latin1);
  static const RE2 File(R"((?:^\s*<<< +|literalinclude(?:::|\}) +)\S+\.(\w+)[^`]*$)", RE2::Latin1);
  // A backtick that is never closed hides the command from the reader of comments.
  static const RE2 Command(R"((^|\s)[@\\]code\b)", RE2::Latin1);
  std::string Tag;
  return ((RE2::PartialMatch(Text.Text, Tagged, &Tag) ||
           RE2::PartialMatch(Text.Text, File, &Tag)) &&
          languageOfTag(Tag)) ||
         (StringRef(Text.Text).count('`') % 2 == 1 && RE2::PartialMatch(Text.Text, Command));
}

/// Whether \p Text announces code that names no language, which \p Below then starts.
static bool announcesCode(const Line &Text, llvm::function_ref<ArrayRef<Line>()> Below) {
  static const RE2 Opener(R"((<pre\b[^>]*>|<code>|\|\[|::|testcode::.*|[@\\]example)$)",
                          RE2::Latin1);
  if (RE2::PartialMatch(Text.trimmed().str(), Opener) || isExampleLabel(Text.trimmed()))
    return looksLikeCode(Below().take_front(2));
  // After any other colon, a sentence with a semicolon in it is more likely than code.
  return Text.trimmed().ends_with(":") && llvm::any_of(Below().take_front(2), [](const Line &Row) {
           StringRef Code = Row.trimmed().split("//").first.rtrim();
           return (Code.ends_with(";") || Code.ends_with("{")) && looksLikeCode(Row);
         });
}

/// A directive of MyST's that is not known may hold more Markdown.
static bool mayHoldBlocks(const Block &Piece) {
  return Piece.Kind == BlockKind::Fenced && !languageOfTag(Piece.Tag) &&
         Piece.Opener.trimmed().ltrim("`~").starts_with("{" + Piece.Tag + "}");
}

/// Whether \p Prose gives output itself, or in \p Below, which is prose too.
static bool statesOutput(StringRef Prose, ArrayRef<Line> Below, const Config &Settings) {
  static const RE2 Inline(
      R"((?i)^\.\. +testoutput::|^[\w ]*\b(prints?|outputs|will output):? +(`[^`]|"|-?\d\S*$))",
      RE2::Latin1);
  static const RE2 Announces(R"((?i)^[\w ]*\b(prints?|outputs):$)", RE2::Latin1);
  if (RE2::PartialMatch(Prose.str(), Inline) ||
      (RE2::PartialMatch(Prose.str(), Announces) && !Below.empty() &&
       startsWithOneOf(Below.front().trimmed(), {"> ", "- ", "* ", "<pre"})))
    return true;
  StringRef Head = Prose.take_front(Prose.find_first_of(":`"));
  bool GoesOn =
      !Below.empty() &&
      (Below.front().trimmed().starts_with("`") ||
       (Head.size() < Prose.size() &&
        !startsWithOneOf(Below.front().trimmed(), {"#", "..", "<!--", "[", "//", "@", "\\", "</",
                                                   "--8<--", "include::", "{"})));
  return !Prose.starts_with(".. ") && introducesOutput(Head, Settings.OutputLabels) &&
         (llvm::any_of(Prose.drop_front(Head.size()).split('<').first, llvm::isAlnum) ||
          Prose.contains("<code>") || GoesOn);
}

void listUnseenBlocks(ArrayRef<Line> Text, ArrayRef<Block> Blocks, BlockList &Reader,
                      Document &Into) {
  std::set<unsigned> Seen = Reader.PassedOver;
  for (const Block &Piece : Blocks)
    for (unsigned Number = Piece.Opener.Number;
         Number <=
         (Piece.Body.empty() || mayHoldBlocks(Piece) ? Piece.Opener : Piece.Body.back()).Number;
         ++Number)
      Seen.insert(Number);
  // The last line of each block of code, and the one that may close it.
  std::set<unsigned> CodeEnds;
  for (const Block &Piece : Blocks)
    if (!Piece.Body.empty() &&
        (languageOfTag(Piece.Tag) || (Piece.Tag.empty() && Piece.Kind == BlockKind::Command)) &&
        llvm::none_of(Piece.Directives,
                      [](const Line &Given) { return Given.trimmed().starts_with("skip"); }))
      CodeEnds.insert({Piece.Body.back().Number, Piece.Body.back().Number + 1});
  auto IsFree = [&](const Line &Row) { return !Seen.contains(Row.Number); };
  const Line *Before = nullptr;
  for (size_t I = 0; I < Text.size(); ++I) {
    const Line &Row = Text[I];
    if (Row.isBlank())
      continue;
    const Line *Previous = std::exchange(Before, &Row);
    if (!IsFree(Row))
      continue;
    ArrayRef<Line> Rest = fromFirstText(Text.drop_front(I + 1));
    auto Paragraph = [&] {
      return Rest.take_while([&](const Line &Next) { return !Next.isBlank() && IsFree(Next); });
    };
    if (Previous && CodeEnds.contains(Previous->Number) &&
        statesOutput(Row.trimmed(), Paragraph(), Reader.Settings)) {
      Into.Unchecked.push_back({{Into.Path, Row.Number, Row.unindented().Column},
                                "this seems to state output, but is not a block"});
      continue;
    }
    bool IsPrompt = isPage(Into.Kind) && isPrompt(Row, Reader.Settings.Prompt);
    if (!IsPrompt && !opensCode(Row) && !announcesCode(Row, Paragraph))
      continue;
    // The further prompts of a paragraph are the same block.
    while (IsPrompt && I + 1 < Text.size() && !Text[I + 1].isBlank() && IsFree(Text[I + 1]))
      ++I;
    auto Skips = [&](const Line &Directive) {
      return Previous && Directive.Number == Previous->Number &&
             Directive.trimmed().starts_with("skip");
    };
    if (std::erase_if(Reader.Odd.Directives, Skips) == 0)
      Into.Unchecked.push_back(
          {{Into.Path, Row.Number, Row.unindented().Column},
           IsPrompt ? "this prompt is in no block"
                    : "code seems to start here, in a form or a place that is not read"});
  }
}

bool hintsAtCode(StringRef Tag) {
  static const RE2 Word(R"(([A-Za-z\d+#]+))", RE2::Latin1);
  re2::StringPiece Rest(Tag.data(), Tag.size());
  for (std::string Part; RE2::FindAndConsume(&Rest, Word, &Part);)
    if (languageOfTag(Part))
      return !Tag.contains_insensitive("obj") && !Tag.contains_insensitive("sharp");
  return false;
}

bool seemsToShowOutput(const Block &Piece) {
  static const std::string Word =
      R"((?i)\b(outputs?|prints?|printed|results?|(should|will) see|(we|you)('ll| will)? get|)"
      R"(writes|produces?|displays|yields|gives)\b)";
  static const RE2 Label(Word + R"(([^.]|\.\S|\.\w\. )*$)", RE2::Latin1);
  // Data is as often a setting or an input, so there the word must end the label.
  static const RE2 DataLabel(Word + R"(( \w+){0,2}\W*$)", RE2::Latin1);
  // A session in which a program other than a script is run, and answers.
  static const RE2 Session(R"((?m)^\s*[$%] +(?:.*&& +)?(\.?[\w-]*/\S+)(?:.*[^\\\n])?\n\s*[^\s$%])",
                           RE2::Latin1);
  if (std::string Program; RE2::PartialMatch(textOf(Piece.Body), Session, &Program) &&
                           !Program.ends_with("/configure") && !Program.ends_with(".sh"))
    return true;
  std::string Tag = StringRef(Piece.Tag).lower();
  bool IsData = isOneOf(Tag, {"json", "yaml", "toml", "xml", "html", "csv", "ini", "log"});
  return (IsData || languageOfTag(Tag) ||
          isOneOf(Tag, {"", "text", "txt", "plain", "plaintext", "none", "console", "shell", "sh",
                        "bash"})) &&
         RE2::PartialMatch(StringRef(Piece.Label).rtrim('.').str(), IsData ? DataLabel : Label) &&
         !fromFirstText(Piece.Body).empty() &&
         // A shell's block may hold the command, and not what it prints.
         !(isOneOf(Piece.Tag, {"shell", "sh", "bash"}) &&
           !introducesOutput(StringRef(Piece.Label).rtrim(':'), {}));
}

bool hasRustdocAttribute(const Block &Piece) {
  static const RE2 Attribute(R"([`~, ](should_panic|no_run|compile_fail)(,|\s|$))", RE2::Latin1);
  return Piece.Kind == BlockKind::Fenced && RE2::PartialMatch(Piece.Opener.Text, Attribute);
}

} // namespace docproof
