#include "lib/extract/Extract.h"

#include "lib/extract/CommentBlocks.h"
#include "lib/extract/Comments.h"
#include "lib/extract/Manifest.h"
#include "lib/extract/Markdown.h"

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
  if (!isCode(Kind))
    return true;
  auto Anywhere = [](StringRef) { return true; };
  if (occurs(Text, ">>", endsWithMargin) ||
      (Settings.Prompt != ">>" && occurs(Text, Settings.Prompt, endsWithMargin)))
    return true;
  for (StringRef Needle : {"```", "~~~", "@code", "\\code", "<!--"})
    if (occurs(Text, Needle, Anywhere))
      return true;
  for (const auto &[Begin, End] :
       llvm::concat<const CommandPairs::value_type>(Settings.CodeCommands, Settings.OutputCommands))
    if (Text.contains(Begin))
      return true;
  // Indented code needs a label, stated output or a directive.
  return occurs(Text, "xample", Anywhere) || occurs(Text, "XAMPLE", Anywhere) ||
         occurs(Text, ":", [](StringRef Before) {
           return Before.ends_with_insensitive("usage") || Before.ends_with("// Output") ||
                  Before.ends_with("// docproof");
         });
}

static void extractFromComments(Document &Subject, Assembler &Examples, Leftovers &Odd) {
  forEachComment(Subject.Text, [&](const Comment &Each) {
    Examples.add(findCommentBlocks(Each.Text, *Subject.Settings, Odd),
                 isCode(Subject.Kind) ? std::optional(Each.Place) : std::nullopt);
    if (Each.IsDocumentation)
      Subject.Documented.push_back({Each.Place, findDocumentedThrows(Each.Text)});
  });
}

Error extractExamples(Document &Subject, const RunnerLookup &FindRunner) {
  if (Subject.Kind == FileKind::Manifest)
    return readManifest(Subject);

  bool IsMarkdown = Subject.Kind == FileKind::Markdown;
  Assembler Examples(
      Subject, [&](StringRef Tag) { return IsMarkdown && !Tag.empty() ? FindRunner(Tag) : ""; });
  Leftovers Odd;
  if (IsMarkdown)
    Examples.add(findMarkdownBlocks(Subject.Text, Odd), std::nullopt);
  else
    extractFromComments(Subject, Examples, Odd);
  Examples.finish(Odd);
  return Error::success();
}

} // namespace docproof
