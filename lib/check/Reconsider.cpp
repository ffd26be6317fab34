#include "lib/check/Reconsider.h"

#include "lib/build/Synopses.h"
#include "lib/check/Execute.h"
#include "lib/generate/Borrow.h"

namespace docproof {

static bool didNotCompile(const Case &Each) {
  if (!Each.IsSelected || !Each.Subject->IsPlain || Each.Settled || Each.Units.size() != 1)
    return false;
  Reason Why = verdictOf(Each).Why;
  return Why == Reason::Compile || Why == Reason::Fragment;
}

static Error judgeSynopses(CaseFiles &Files, const Workshop &Shop) {
  SynopsisJudge Synopses(Shop);
  for (CaseFile &Home : Files)
    for (Case &Each : Home.Cases)
      if (didNotCompile(Each))
        Shop.Pool.add([&] {
          return Synopses.judge(*Each.Subject, *Each.Units.front().Base, verdictOf(Each))
              .moveInto(Each.Settled);
        });
  return Shop.Pool.finish();
}

/// An error in a borrowed declaration is its own block's, and may have caused others.
static bool isOwnVerdict(const Example &Subject, const Verdict &Second) {
  const Lines &First = Subject.Steps.front().Code;
  return !Second.failed() || Second.Why == Reason::Fragment ||
         (!Second.IsSetUpFault && Second.Where.File == Subject.codeFile() && !First.empty() &&
          Second.Where.Line >= First.front().Number &&
          (Second.Where.Line != Subject.Where.Line || Second.Where.Column != Subject.Where.Column ||
           Second.Notes.empty()) &&
          !StringRef(Second.Message).contains("not found") &&
          !StringRef(Second.Message).contains("No such file"));
}

Error reconsiderPlainBlocks(CaseFiles &Files, const Workshop &Shop, BuildRound Build) {
  if (Error Failure = judgeSynopses(Files, Shop))
    return Failure;

  CaseFiles Borrowers;
  std::vector<std::pair<CaseFile *, Case *>> Originals;
  for (CaseFile &Home : Files) {
    std::vector<Example> Examples;
    for (Case &Each : Home.Cases)
      if (auto Fuller = didNotCompile(Each)
                            ? borrowDeclarations(*Each.Subject, verdictOf(Each).MissingNames)
                            : std::nullopt) {
        Examples.push_back(std::move(*Fuller));
        Originals.emplace_back(&Home, &Each);
      }
    if (Examples.empty())
      continue;
    // With all its examples the page gets the same flags as before.
    CaseFile &Copy = Borrowers.emplace_back(CaseFile{Home.File});
    llvm::append_range(Copy.File.Examples, Examples);
    for (auto [Fuller, Original] :
         llvm::zip(ArrayRef(Copy.File.Examples).take_back(Examples.size()),
                   ArrayRef(Originals).take_back(Examples.size())))
      Copy.Cases.push_back(
          {.Subject = &Fuller, .Occurrence = Original.second->Occurrence, .IsKnown = true});
  }
  if (Borrowers.empty())
    return Error::success();
  if (Error Failure = Build(Borrowers))
    return Failure;

  auto Next = Originals.begin();
  for (const CaseFile &Copy : Borrowers)
    for (const Case &Retried : Copy.Cases) {
      auto [Home, Original] = *Next++;
      Verdict Second = verdictOf(Retried);
      if (!isOwnVerdict(*Original->Subject, Second))
        continue;
      if (Second.failed() && Second.Where.Line < Original->Subject->Where.Line)
        Second.Where = Original->Subject->Where;
      if (!Second.failed() && statesResult(Original->Subject->Steps))
        Home->File.Unchecked.push_back(
            {Original->Subject->Where,
             "it needs an earlier block, so its stated result is not checked; mark it 'continue'"});
      Original->Settled = std::move(Second);
      Original->BorrowsNames = true;
    }
  return Error::success();
}

} // namespace docproof
