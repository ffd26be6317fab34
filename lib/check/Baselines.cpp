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
  for (CaseFile &File : Files) {
    if (File.Cases.empty())
      continue;
    Expected<Baseline &> Recorded = baselineOf(File.Doc.Path);
    if (!Recorded)
      return Recorded.takeError();
    for (Case &Subject : File.Cases)
      Subject.KnownFailures = Recorded->entriesFor(*Subject.TheExample);
  }
  return Error::success();
}

void Baselines::excuse(CaseFile &File, bool HasRun) {
  // An entry excuses one example, so a pasted copy of a known failure is new.
  std::map<std::string, std::vector<KnownFailure>> Unused;
  for (bool Failed : {true, false})
    for (Case &Subject : File.Cases) {
      if (!Subject.IsSelected || !Subject.Settled ||
          Subject.Settled->State != (Failed ? Status::Failed : Status::Passed))
        continue;
      if (Subject.KnownFailures.empty())
        continue;
      Verdict &Outcome = *Subject.Settled;
      auto &Left =
          Unused.try_emplace(fingerprint(*Subject.TheExample), Subject.KnownFailures).first->second;
      auto Fit = llvm::find_if(
          Left, [&](const KnownFailure &Entry) { return !Failed || Entry.excuses(Outcome); });
      if (Fit == Left.end() && !Left.empty()) {
        Outcome.IsWorse = true;
        Outcome.Hint = "the baseline has it failing otherwise: " + reasonAndSteps(Left.front()) +
                       " " + llvm::join(Left.front().Particulars, ", ");
        Fit = Left.begin();
      } else if (Fit == Left.end()) {
        continue;
      } else if (Failed) {
        Outcome.State = Status::Known;
      } else if (HasRun) {
        File.Doc.Warnings.push_back(
            {Subject.TheExample->Where,
             "this example is in the baseline but passes now; --write-baseline removes it"});
      }
      Left.erase(Fit);
    }
}

/// A failure of the set-up would hide every later fault of the example.
static Error checkSetUp(const CaseFiles &Files) {
  for (const CaseFile &File : Files)
    for (const Case &Subject : File.Cases)
      if (Subject.IsSelected && Subject.Settled && Subject.Settled->failed() &&
          Subject.Settled->IsSetUpFault)
        return makeError("the baseline is not written, as the set-up is broken: " +
                         formatLocation(Subject.Settled->Notes.empty()
                                            ? Subject.Settled->Where
                                            : Subject.Settled->Notes.front().Where) +
                         ": " + Subject.Settled->Message + "; mend that, or Exclude " +
                         displayPath(File.Doc.Path));
  return Error::success();
}

Error Baselines::rewrite(ArrayRef<std::string> Tested, const CaseFiles &Files,
                         Request::Recording Which) {
  if (Error Failure = checkSetUp(Files))
    return Failure;
  std::map<StringRef, ArrayRef<Case>> CasesOf;
  for (const CaseFile &File : Files)
    CasesOf[File.Doc.Path] = File.Cases;
  for (const std::string &Path : Tested) {
    Expected<Baseline &> Recorded = baselineOf(Path);
    if (!Recorded)
      return Recorded.takeError();
    std::vector<const Example *> Untested;
    std::vector<std::pair<const Example *, const Verdict *>> Failed;
    for (const Case &Subject : CasesOf[Path]) {
      const Verdict *Given = Subject.IsSelected && Subject.Settled ? &*Subject.Settled : nullptr;
      if (Given && Given->failed() &&
          (Which == Request::Recording::AllFailures || Given->Why == Reason::Fragment))
        Failed.emplace_back(Subject.TheExample, Given);
      // What was recorded of these before still stands.
      else if (!Given || Given->failed() ||
               (Given->State == Status::Skipped && Given->Why != Reason::Synopsis))
        Untested.push_back(Subject.TheExample);
    }
    Recorded->forget(Path, Untested);
    for (auto [Subject, Outcome] : Failed)
      Recorded->add(*Subject, *Outcome);
  }
  for (const auto &[Root, Recorded] : ByRoot)
    if (Error Failure = Recorded.save())
      return Failure;
  return Error::success();
}

} // namespace docproof
