#include "lib/check/Skips.h"

#include "lib/build/Diagnostics.h"
#include "lib/generate/Chunks.h"
#include "lib/generate/StandardHeaders.h"

namespace docproof {

/// A region is active if it left any output. For one that left none, which may hold only comments,
/// the preprocessor is asked again to keep those.
Error InactiveRegions::skipIfInactive(Case &Subject, const std::string &Path) {
  const std::optional<Attachment> &Comment = Subject.TheExample->Comment;
  auto IsActiveIn = [&](const Preprocessed &Text) {
    auto File = Text.Files.find(Path);
    return File != Text.Files.end() &&
           File->second.hasOutputBetween(Comment->RegionBegin, Comment->RegionEnd);
  };
  if (!Comment || !Comment->RegionBegin || !Comment->RegionEnd ||
      (Subject.Settled && !Subject.Settled->failed() && Subject.IsSelected) || IsActiveIn(Contents))
    return Error::success();
  if (!WithComments)
    if (Error Failure =
            viewOf(Services, With, Source, Watched, /*WithComments=*/true).moveInto(WithComments))
      return Failure;
  if (WithComments->Contents && !IsActiveIn(*WithComments->Contents))
    Subject.Settled = Verdict::skip(Reason::Inactive, "in an inactive #if region");
  return Error::success();
}

Error skipUnlessConditionHolds(Case &Subject, const BuildServices &Services, const Compiler &With,
                               const std::string &Opening) {
  const std::string &Condition = Subject.TheExample->Asks.Condition;
  if (Subject.Settled && (Subject.IsSelected || Subject.Settled->State == Status::Skipped))
    return Error::success();
  // That header has the macros which say what the standard library offers.
  std::string Start =
      Opening + includeIfPresent(With.Lang == Language::C ? Strings() : Strings{"<version>"});
  // An example is also given the limits of its types, and what its set-up defines.
  if (!Subject.TheExample->standsAlone())
    Start += includeIfPresent(allStandardHeaders(Language::C));
  for (const Chunk &Part : chunksOf(*Subject.TheExample))
    for (const Token &Next : Part.Source ? Tokens() : Tokens(Part.All))
      if (Next.isDirective())
        Start += directiveFrom(Part.File, Next.Text) + "\n";
  std::string Test = "#if " + Condition + "\n#define DOCPROOF_CONDITION_HOLDS\n#endif\n";
  // The example's own includes count, unless they are what the condition guards against.
  std::string Preamble = preambleOf(*Subject.TheExample);
  Expected<View> Answer = viewOf(Services, With, Start + Preamble + Test);
  if (Answer && !Answer->Contents && !Preamble.empty())
    Answer = viewOf(Services, With, Start + Test);
  if (!Answer)
    return Answer.takeError();
  if (!Answer->Contents)
    Subject.Settled = Verdict::failure(Reason::Syntax, Subject.TheExample->Where,
                                       "in the condition '" + Condition +
                                           "': " + parseErrors(Answer->Messages).front().Message);
  else if (!Answer->Contents->Names.Macros.contains("DOCPROOF_CONDITION_HOLDS"))
    Subject.Settled = Verdict::skip(Reason::Directive, Condition + " does not hold");
  return Error::success();
}

} // namespace docproof
