#include "lib/extract/OutputBlocks.h"

#include "lib/extract/Transcript.h"

namespace docproof {

bool isOutputOf(const Block &Code, const Block &Next, const Config &Settings) {
  bool IsLabelled = isOutputLabel(Next.Label, Settings.OutputLabels);
  // A section called "Output" may just as well show how to print.
  if (Next.Section != Code.Section && languageOfTag(Next.Tag) && looksLikeCode(Next.Body))
    return false;
  return Next.IsClosed && (Next.Body.empty() || !isPrompt(Next.Body.front(), Settings.Prompt)) &&
         Next.Kind != BlockKind::Hidden && Next.Kind != BlockKind::Page && Next.Problem.empty() &&
         Next.Obstacle.empty() && !(Next.Included && Next.Included->IsPartial) &&
         Next.Section <= Code.Section + IsLabelled &&
         (Next.Kind == BlockKind::Output || StringRef(Next.Tag).equals_insensitive("output") ||
          IsLabelled);
}

void stateOutput(Step &Subject, const Block &Code, const Block &Output, StringRef Page) {
  if (Output.File != Code.File)
    Subject.OutputFile = Output.File.empty() ? Page : StringRef(Output.File);
  // Indentation past the opener's is part of the output.
  size_t Margin = SIZE_MAX;
  if (!Output.File.empty())
    Margin = 0;
  else if (Output.Kind != BlockKind::Indented && !Output.Body.empty())
    Margin = Output.Opener.Column - std::min(Output.Opener.Column, Output.Body.front().Column);
  llvm::append_range(Subject.Output, dedented(Output.Body, Margin));
  Subject.Anchor = Output.Opener;
  Subject.Stated = Notation::InBlock;
}

} // namespace docproof
