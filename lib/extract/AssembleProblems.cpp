// What the Assembler does with a block that cannot be checked. None is dropped in silence: it
// becomes a malformed example, which fails, or a warning, or an entry in the list of unchecked blocks.

#include "lib/extract/Assemble.h"
#include "lib/extract/Transcript.h"
#include "lib/extract/Unseen.h"

namespace docproof {

void Assembler::warnOfNearMiss(const Line &Text) {
  Into.Warnings.push_back(
      {locate(Text), "this looks like an example but is not run: a prompt is '" + Settings.Prompt +
                         "' and a space"});
}

void Assembler::addMalformed(const Block &From, const std::optional<Attachment> &Comment,
                             const Twine &Message) {
  Draft &New = start(From, Comment);
  New.Asked = BlockPolicy::Run;
  New.Subject.CodeFile.clear();
  // The text gives it a fingerprint.
  extend(New, From, {From.Included ? Step{.Unfilled = {From.Opener}} : Step()});
  if (!New.Subject.Malformed)
    New.Subject.Malformed = Remark{locate(From.Opener), Message.str()};
}

/// Only references that could hide code or its output are ours to check.
void Assembler::reportUnread(const Block &From, const std::optional<Attachment> &Comment) {
  bool IsPage = From.Kind == BlockKind::Page;
  bool IsOurs = IsPage ? isPage(kindOfFile(From.Included->Target).value_or(FileKind::Header))
                       : From.Tag.empty() || languageOfTag(From.Tag) || From.Tag == "output" ||
                             isOutputLabel(From.Label, Settings.OutputLabels);
  if (!IsOurs || hasDirective(parseDirectives(From.Directives), "skip"))
    return;
  if (!From.Problem.empty())
    addMalformed(From, Comment, From.Problem);
  else if (!IsPage)
    Into.Unchecked.push_back({locate(From.Opener), From.Obstacle});
}

/// An included page is read on its own, but only if its name says that it is one.
void Assembler::reportPage(const Block &From) {
  if (!isPage(kindOfFile(From.File).value_or(FileKind::Header)) &&
      !hasDirective(parseDirectives(From.Directives), "skip") &&
      llvm::any_of(From.Body, [&](const Line &Row) {
        return opensCode(Row) || isPrompt(Row, Settings.Prompt);
      }))
    Into.Unchecked.push_back(
        {locate(From.Opener), "it includes code in a file of a kind that is not read"});
}

/// A block that is not known to be C or C++ must not hide any in silence.
void Assembler::reportForeign(const Block &From, const std::optional<Attachment> &Comment) {
  Directives Given = parseDirectives(From.Directives);
  Location Where = locate(From.File.empty() ? fromFirstText(From.Body).front() : From.Opener);
  if (hasDirective(Given, "skip"))
    return;
  if (!Given.empty())
    addMalformed(From, Comment,
                 "this block has a directive, but there is no runners/" + From.Tag + " to take it");
  else if (hasRustdocAttribute(From) && From.Tag.contains('_'))
    Into.Unchecked.push_back({Where, RustdocAttribute.str()});
  else if (isOneOf(StringRef(From.Tag).lower(), {"cuda", "cu", "hip", "opencl", "arduino", "ino"}))
    Into.Unchecked.push_back(
        {Where, "it is tagged '" + From.Tag + "', a dialect that is not built"});
  else if (hintsAtCode(From.Tag))
    Into.Unchecked.push_back({Where, "it is tagged '" + From.Tag + "', which is not 'c' or 'cpp'"});
  // An attribute that only the renderer knows may stand for the language.
  else if ((From.Tag.empty() || From.Tag.starts_with("{")) &&
           !isOutputLabel(From.Label, Settings.OutputLabels) && looksLikeCode(From.Body))
    Into.Unchecked.push_back({Where, "it looks like code, but is not tagged as C or C++"});
  else if (llvm::any_of(From.Body, [&](const Line &Row) { return isPrompt(Row, Settings.Prompt); }))
    Into.Unchecked.push_back({Where, From.Tag.empty()
                                         ? "its prompt follows other text"
                                         : "it has a prompt, but is tagged '" + From.Tag + "'"});
}

void Assembler::reportUnclosed(const Block &From, const std::optional<Attachment> &Comment) {
  Remark Problem{locate(From.Opener), "this block is never closed"};
  bool HidesExample = !From.Directives.empty() || !FindRunner(From.Tag).empty() ||
                      From.Kind == BlockKind::Output || From.Tag == "output" ||
                      isOutputLabel(From.Label, Settings.OutputLabels) ||
                      (isPlainCode(From) && Settings.Blocks != BlockPolicy::Stated &&
                       (Settings.Headings.empty() || isUnderHeading(From, Settings.Headings))) ||
                      llvm::any_of(From.Body, [&](const Line &Row) {
                        return isPrompt(Row, Settings.Prompt) || asksToBeChecked(Row);
                      });
  if (!HidesExample) {
    if (isPlainCode(From))
      Into.Warnings.push_back(Problem);
    return;
  }
  Draft &New = start(From, Comment);
  New.Asked = BlockPolicy::Run;
  New.Subject.Steps = {Step{.Code = From.Body}};
  New.Subject.Malformed = Problem;
}

} // namespace docproof
