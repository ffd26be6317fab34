#include "lib/extract/Extract.h"

#include "lib/extract/AsciiDoc.h"
#include "lib/extract/CommentBlocks.h"
#include "lib/extract/Doxygen.h"
#include "lib/extract/Inclusions.h"
#include "lib/extract/Manifest.h"
#include "lib/extract/Markdown.h"
#include "lib/extract/Rst.h"
#include "lib/extract/Unseen.h"
#include "lib/support/LineTable.h"

#include "llvm/Support/Path.h"

namespace docproof {

/// Whether \p Needle stands anywhere in \p Text with \p Accept true of the text
/// before it. memchr on the first byte is several times faster than a search
/// for the whole needle.
template <typename Predicate>
static bool occurs(StringRef Text, StringRef Needle, Predicate Accept) {
  for (size_t At = Text.find(Needle.front()); At != StringRef::npos;
       At = Text.find(Needle.front(), At + 1))
    if (Text.substr(At).starts_with(Needle) && Accept(Text.take_front(At)))
      return true;
  return false;
}

static bool endsWithMargin(StringRef Before) {
  Before = Before.rtrim(" \t\v\f");
  return Before.empty() || StringRef("\n\r/*!<").contains(Before.back());
}

bool mayHoldExamples(StringRef Text, FileKind Kind, const Config &Settings) {
  if ((!isCode(Kind) && Kind != FileKind::Unread) || Settings.Strict)
    return true;
  auto Anywhere = [](StringRef) { return true; };
  if (occurs(Text, ">>", endsWithMargin) ||
      (Settings.Prompt != ">>" && occurs(Text, Settings.Prompt, endsWithMargin)))
    return true;
  for (StringRef Needle : {"```", "~~~", "<!--", "<pre", "<code>", "|[", ".. code", "[source"})
    if (occurs(Text, Needle, Anywhere))
      return true;
  for (StringRef Sign : {"@", "\\"})
    if (occurs(Text, Sign, [&](StringRef Before) {
          return startsWithOneOf(Text.substr(Before.size() + 1),
                                 {"code", "include", "snippet", "dontinclude", "verb", "rst"});
        }))
      return true;
  for (const auto &[Begin, End] :
       llvm::concat<const CommandPairs::value_type>(Settings.CodeCommands, Settings.OutputCommands))
    if (Text.contains(Begin))
      return true;
  // Indented code needs a label, stated output or a directive.
  auto EndsLineOfComment = [&](StringRef Before) {
    StringRef After = Text.substr(Before.size() + 1).ltrim(" \t");
    return startsWithOneOf(After, {"\n", "\r"}) &&
           startsWithOneOf(Before.substr(Before.find_last_of("\n\r") + 1).ltrim(), {"/", "*"});
  };
  return occurs(Text, "xample", Anywhere) || occurs(Text, "XAMPLE", Anywhere) ||
         occurs(Text, ":",
                [&](StringRef Before) {
                  return EndsLineOfComment(Before) || Before.ends_with_insensitive("usage") ||
                         Before.ends_with_insensitive(" output") || Before.ends_with("// docproof");
                }) ||
         occurs(Text, "*     ", endsWithMargin) || occurs(Text, "/     ", endsWithMargin) ||
         occurs(Text, "!     ", endsWithMargin);
}

static void extractFromComments(Document &Subject, Assembler &Examples, Leftovers &Odd) {
  bool IsDox = Subject.Kind == FileKind::Doxygen;
  std::string Masked = IsDox ? withoutNestedComments(Subject.Text) : "";
  LineTable Original(IsDox ? StringRef(Subject.Text) : "");
  forEachComment(IsDox ? Masked : Subject.Text, [&](Comment Next) {
    for (Line &Text : IsDox ? llvm::MutableArrayRef(Next.Text) : llvm::MutableArrayRef<Line>())
      Text.Text = Original.line(Text.Number).substr(Text.Column - 1, Text.Text.size());
    BlockList Found(*Subject.Settings, Odd);
    readComment(Next, Found);
    std::vector<Block> Blocks = Found.finish();
    // A header's plain comments document it too.
    if (Next.IsDocumentation || (Subject.Kind == FileKind::Header && !Next.IsInFunction))
      listUnseenBlocks(Next.Text, Blocks, Found, Subject);
    resolveInclusions(Blocks, Subject);
    Examples.add(Blocks, isCode(Subject.Kind) ? std::optional(Next.Place) : std::nullopt);
    if (Next.IsDocumentation)
      Subject.Documented.push_back({Next.Place, findDocumentedThrows(Next.Text)});
  });
}

static void extractFromPage(Document &Subject, Assembler &Examples, Leftovers &Odd) {
  BlockList Found(*Subject.Settings, Odd);
  if (Subject.Kind == FileKind::Markdown)
    readMarkdown(Subject.Text, Found);
  else if (Subject.Kind == FileKind::Rst)
    readRst(linesOf(Subject.Text), Subject.Renderer.DefaultLanguage, Found);
  else
    readAsciiDoc(linesOf(Subject.Text), Subject.Renderer.DefaultLanguage, Found);
  std::vector<Block> Blocks = Found.finish();
  listUnseenBlocks(linesOf(Subject.Text), Blocks, Found, Subject);
  resolveInclusions(Blocks, Subject);
  Examples.add(Blocks, std::nullopt);
}

Error extractExamples(Document &Subject, const RunnerLookup &FindRunner) {
  if (Subject.Kind == FileKind::Manifest)
    return readManifest(Subject);

  // A template such as `README.md.in` is searched as the page that it will be.
  bool IsUnread = Subject.Kind == FileKind::Unread;
  if (auto Inner = IsUnread ? kindOfFile(llvm::sys::path::stem(Subject.Path)) : std::nullopt;
      Inner && isPage(*Inner))
    Subject.Kind = *Inner;
  Assembler Examples(Subject, [&](StringRef Tag) {
    return isPage(Subject.Kind) && !Tag.empty() ? FindRunner(Tag) : "";
  });
  Leftovers Odd;
  (isPage(Subject.Kind) ? extractFromPage : extractFromComments)(Subject, Examples, Odd);
  Examples.finish(Odd);
  if (IsUnread) {
    Subject.Kind = FileKind::Unread;
    for (const Example &Shown : std::exchange(Subject.Examples, {}))
      if (!Shown.Asks.Skip)
        Subject.Unchecked.push_back({Shown.Where});
    for (Remark &Note : Subject.Unchecked)
      Note.Message = "files of this kind are not read";
  }
  std::ranges::stable_sort(Subject.Unchecked, {},
                           [](const Remark &Note) { return Note.Where.Line; });
  return Error::success();
}

} // namespace docproof
