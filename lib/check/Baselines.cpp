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

void Baselines::shareOut(CaseFile &File) {
  std::map<std::string, std::vector<Case *>> ByText;
  for (Case &Subject : File.Cases)
    if (!Subject.KnownFailures.empty())
      ByText[fingerprint(*Subject.TheExample)].push_back(&Subject);
  for (auto &[Text, Twins] : ByText) {
    std::vector<KnownFailure> Left = Twins.front()->KnownFailures;
    for (Case *Subject : Twins)
      Subject->KnownFailures.clear();
    for (bool ByName : {true, false})
      for (Case *Subject : Twins)
        if (auto Entry = llvm::find_if(Left,
                                       [&](const KnownFailure &Next) {
                                         return !ByName || Next.Name == Baseline::labelOf(
                                                                            *Subject->TheExample);
                                       });
            Entry != Left.end() && Subject->KnownFailures.empty()) {
          Subject->KnownFailures = {*Entry};
          Left.erase(Entry);
        }
  }
}

void Baselines::excuse(CaseFile &File, bool HasRun) {
  for (Case &Subject : File.Cases) {
    if (!Subject.IsSelected || !Subject.Settled || Subject.KnownFailures.empty())
      continue;
    const KnownFailure &Entry = Subject.KnownFailures.front();
    if (Verdict &Outcome = *Subject.Settled; Outcome.failed() && Entry.excuses(Outcome)) {
      Outcome.State = Status::Known;
    } else if (Outcome.failed()) {
      Outcome.IsWorse = true;
      Outcome.Hint = "the baseline has it failing otherwise: " + reasonAndSteps(Entry) + " " +
                     llvm::join(Entry.Particulars, ", ");
    } else if (Outcome.State == Status::Passed && HasRun) {
      File.Doc.Warnings.push_back(
          {Subject.TheExample->Where,
           "this example is in the baseline but passes now; --write-baseline removes it"});
    }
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
    Recorded->forget(Path);
    for (const Case &Subject : CasesOf[Path]) {
      const Verdict *Given = Subject.IsSelected && Subject.Settled ? &*Subject.Settled : nullptr;
      if (Given && Given->failed() &&
          (Which == Request::Recording::AllFailures || Given->Why == Reason::Fragment))
        Recorded->add(*Subject.TheExample, *Given);
      // What was recorded of these before still stands.
      else if (!Given || Given->failed() ||
               (Given->State == Status::Skipped && Given->Why != Reason::Synopsis))
        for (const KnownFailure &Entry : Subject.KnownFailures)
          Recorded->keep(*Subject.TheExample, Entry);
    }
  }
  for (const auto &[Root, Recorded] : ByRoot)
    if (Error Failure = Recorded.save())
      return Failure;
  return Error::success();
}

} // namespace docproof
