#include "lib/check/Baselines.h"

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

namespace docproof {

Expected<Baseline &> Baselines::baselineOf(StringRef File) {
  std::string Root = Tree.rootFor(File);
  auto [Entry, IsNew] = ByRoot.try_emplace(Root);
  if (IsNew)
    if (Error Failure = Baseline::load(Root).moveInto(Entry->second))
      return Failure;
  return Entry->second;
}

Error Baselines::mark(CaseFiles &Files) {
  for (CaseFile &Home : Files) {
    if (Home.Cases.empty())
      continue;
    Expected<Baseline &> Known = baselineOf(Home.Doc.Path);
    if (!Known)
      return Known.takeError();
    for (Case &Each : Home.Cases)
      Each.Known = Known->entriesFor(*Each.Subject);
  }
  return Error::success();
}

void Baselines::excuse(CaseFile &Home, bool HasRun) {
  // An entry excuses one example, so a pasted copy of a known failure is new.
  std::map<std::string, std::vector<KnownFailure>> Unused;
  for (bool Failed : {true, false})
    for (Case &Each : Home.Cases) {
      if (!Each.IsSelected || !Each.Settled ||
          Each.Settled->State != (Failed ? Status::Failed : Status::Passed))
        continue;
      if (Each.Known.empty())
        continue;
      Verdict &Outcome = *Each.Settled;
      auto &Left = Unused.try_emplace(fingerprint(*Each.Subject), Each.Known).first->second;
      auto Fit = llvm::find_if(
          Left, [&](const KnownFailure &Entry) { return !Failed || Entry.excuses(Outcome); });
      if (Fit == Left.end() && !Left.empty()) {
        Outcome.IsWorse = true;
        Outcome.Hint = "the baseline has it failing otherwise: " + Left.front().Why + " " +
                       llvm::join(Left.front().MissingNames, ", ");
        Fit = Left.begin();
      } else if (Fit == Left.end()) {
        continue;
      } else if (Failed) {
        Outcome.State = Status::Known;
      } else if (HasRun) {
        Home.Doc.Warnings.push_back(
            {Each.Subject->Where,
             "this example is in the baseline but passes now; --write-baseline removes it"});
      }
      Left.erase(Fit);
    }
}

/// A failure of the set-up would hide every later fault of the example.
static Error checkSetUp(const CaseFiles &Files) {
  for (const CaseFile &Home : Files)
    for (const Case &Each : Home.Cases)
      if (Each.IsSelected && Each.Settled && Each.Settled->failed() && Each.Settled->IsSetUpFault)
        return makeError(
            "the baseline is not written, as the set-up is broken: " +
            formatLocation(Each.Settled->Notes.empty() ? Each.Settled->Where
                                                       : Each.Settled->Notes.front().Where) +
            ": " + Each.Settled->Message + "; mend that, or Exclude " + displayPath(Home.Doc.Path));
  return Error::success();
}

Error Baselines::rewrite(ArrayRef<std::string> Tested, const CaseFiles &Files,
                         Request::Recording Which) {
  if (Error Failure = checkSetUp(Files))
    return Failure;
  std::map<StringRef, ArrayRef<Case>> CasesOf;
  for (const CaseFile &Home : Files)
    CasesOf[Home.Doc.Path] = Home.Cases;
  for (const std::string &Path : Tested) {
    Expected<Baseline &> Known = baselineOf(Path);
    if (!Known)
      return Known.takeError();
    std::vector<const Example *> Untested;
    std::vector<std::pair<const Example *, const Verdict *>> Failed;
    for (const Case &Each : CasesOf[Path])
      if (!Each.IsSelected || !Each.Settled ||
          (Each.Settled->State == Status::Skipped && Each.Settled->Why != Reason::Synopsis))
        Untested.push_back(Each.Subject);
      else if (Each.Settled->failed() &&
               (Which == Request::Recording::AllFailures || Each.Settled->Why == Reason::Fragment))
        Failed.emplace_back(Each.Subject, &*Each.Settled);
      else if (Each.Settled->failed())
        // What was recorded of it before still stands.
        Untested.push_back(Each.Subject);
    Known->forget(Path, Untested);
    for (auto [Subject, Outcome] : Failed)
      Known->add(*Subject, *Outcome);
  }
  for (const auto &[Root, Known] : ByRoot)
    if (Error Failure = Known.save())
      return Failure;
  return Error::success();
}

} // namespace docproof
