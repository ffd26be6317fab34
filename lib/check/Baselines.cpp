#include "lib/check/Baselines.h"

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
    Expected<Baseline &> Known = baselineOf(Home.File.Path);
    if (!Known)
      return Known.takeError();
    for (Case &Each : Home.Cases)
      Each.IsKnown = Known->count(*Each.Subject) > 0;
  }
  return Error::success();
}

void Baselines::excuse(CaseFile &Home, std::vector<Remark> &Warnings) {
  const Baseline &Known = ByRoot[Tree.rootFor(Home.File.Path)];
  // An entry excuses one example, so a pasted copy of a known failure is new.
  std::map<std::string, size_t> Used;
  for (bool Failed : {true, false})
    for (Case &Each : Home.Cases) {
      if (!Each.IsSelected || !Each.Settled ||
          Each.Settled->State != (Failed ? Status::Failed : Status::Passed))
        continue;
      if (size_t Entries = Known.count(*Each.Subject);
          !Entries || Used[fingerprint(*Each.Subject)]++ >= Entries)
        continue;
      if (Failed)
        Each.Settled->State = Status::Known;
      else
        Warnings.push_back(
            {Each.Subject->Where,
             "this example is in the baseline but passes now; --write-baseline removes it"});
    }
}

Error Baselines::rewrite(ArrayRef<std::string> Tested, const CaseFiles &Files) {
  std::map<StringRef, ArrayRef<Case>> CasesOf;
  for (const CaseFile &Home : Files)
    CasesOf[Home.File.Path] = Home.Cases;
  for (const std::string &Path : Tested) {
    Expected<Baseline &> Known = baselineOf(Path);
    if (!Known)
      return Known.takeError();
    std::vector<const Example *> Untested;
    std::vector<const Example *> Failed;
    for (const Case &Each : CasesOf[Path])
      if (!Each.IsSelected || !Each.Settled || Each.Settled->State == Status::Skipped)
        Untested.push_back(Each.Subject);
      else if (Each.Settled->failed())
        Failed.push_back(Each.Subject);
    Known->forget(Path, Untested);
    for (const Example *Each : Failed)
      Known->add(*Each);
  }
  for (const auto &[Root, Known] : ByRoot)
    if (Error Failure = Known.save())
      return Failure;
  return Error::success();
}

} // namespace docproof
