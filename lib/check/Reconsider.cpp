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

static void takeSecondVerdict(Document &File, Case &Original, const Case &Copy) {
  const Example &Subject = *Original.Subject;
  Verdict Second = verdictOf(Copy);
  if (!isOwnVerdict(Subject, Second))
    return;
  if (Second.failed() && Second.Where.Line < Subject.Where.Line)
    Second.Where = Subject.Where;
  if (!Second.failed() && statesResult(Subject.Steps))
    File.Unchecked.push_back(
        {Subject.Where,
         "it needs an earlier block, so its stated result is not checked; mark it 'continue'"});
  Original.Settled = std::move(Second);
  Original.BorrowsNames = true;
}

Error reconsiderPlainBlocks(CaseFiles &Files, const Workshop &Shop, Round Check) {
  if (Error Failure = judgeSynopses(Files, Shop))
    return Failure;
  auto Borrow = [](const Case &Each) {
    return didNotCompile(Each) ? borrowDeclarations(*Each.Subject, verdictOf(Each).MissingNames)
                               : std::nullopt;
  };
  return rerunChanged(Files, Check, Borrow, takeSecondVerdict);
}

} // namespace docproof
