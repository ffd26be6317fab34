#include "lib/check/Reconsider.h"

#include "lib/build/Diagnostics.h"
#include "lib/build/Foretold.h"
#include "lib/build/Synopses.h"
#include "lib/check/Excuses.h"
#include "lib/check/Execute.h"
#include "lib/check/OptionalParts.h"
#include "lib/extract/Holes.h"
#include "lib/generate/Borrow.h"
#include "lib/generate/StandardHeaders.h"
#include "lib/syntax/Tokens.h"

#include <re2/re2.h>

namespace docproof {

static bool didNotCompile(const Case &Subject) {
  if (!Subject.IsSelected || !Subject.TheExample->IsPlain || Subject.Settled ||
      Subject.Units.size() != 1)
    return false;
  Reason Why = verdictOf(Subject).Why;
  return Why == Reason::Compile || Why == Reason::Fragment;
}

/// The header that \p Failure says is not found, or an empty string.
static std::string absentHeader(const Verdict &Failure) {
  static const RE2 NotFound("'(.+)' file not found|(.+): No such file or directory", RE2::Latin1);
  std::string ByClang;
  std::string ByGcc;
  RE2::FullMatch(Failure.Message, NotFound, &ByClang, &ByGcc);
  return ByClang + ByGcc;
}

/// Takes \p Subject out of the results.
static void leaveUnchecked(Document &File, Case &Subject, const std::string &Why) {
  File.Unchecked.push_back({Subject.TheExample->Where, Why});
  Subject.IsSelected = false;
  Subject.Settled = Verdict::skip(Reason::Inactive, Why);
}

/// Leaves the plain blocks unchecked that fail for want of one of the OptionalHeaders.
static void excuseAbsentHeaders(CaseFiles &Files, OptionalParts &Parts) {
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases) {
      if (!Subject.IsSelected || !Subject.TheExample->IsPlain)
        continue;
      const Strings &Optional = File.Doc.Settings->OptionalHeaders;
      Verdict Failure = verdictOf(Subject);
      std::string Header = absentHeader(Failure);
      if (std::string Name = undeclaredName(Failure.Message);
          Failure.MayLackHeader && !Name.empty() && !isNameInStd(Name) && !Subject.Units.empty())
        Header = Parts.findNeededHeader(Name, *Subject.Units.front().Base, Optional);
      if (!Header.empty() && llvm::is_contained(Optional, Header))
        leaveUnchecked(File.Doc, Subject, "it needs '" + Header + "', which is not installed");
    }
}

static void noteValueHoles(const Example &Subject, Verdict &Outcome) {
  if (std::string Code = codeOf(Subject); !Outcome.failed() && Outcome.State != Status::Skipped &&
                                          Subject.Asks.CompileOnly && Code.contains(HoleName) &&
                                          mentions(lex(Code), HoleName))
    Outcome.Unchecked.push_back(
        {Subject.Where,
         "a '...' stands for a value, so the code that depends on it is not checked"});
}

/// Whether the compiler objects to a `...`, or to a function that one declared.
static bool isAboutDots(const Example &Subject, const Verdict &Failure) {
  auto HasDots = [](StringRef Text) { return Text.contains(".."); };
  return Failure.Where.Line < Subject.Where.Line || HasDots(Failure.Message) ||
         Failure.Message.contains("member reference is a function") ||
         llvm::any_of(
             Failure.Notes, [&](const Remark &Note) { return HasDots(Note.Message); }) ||
         llvm::any_of(
             Subject.Steps,
             [&](const Step &Part) {
               return llvm::any_of(Part.Code, [&](const Line &Row) {
                 return Row.Number == Failure.Where.Line && HasDots(Row.Text);
               });
             });
}

/// Later rounds then start from the text of \p Copy.
static void replaceWithCopy(Document &File, Case &Original, const Case &Copy) {
  Original.Verdicts = {verdictOf(Copy)};
  File.Examples[Original.TheExample - File.Examples.data()] = *Copy.TheExample;
  Original.Units = {Copy.Units.front()};
  Original.Entry.reset();
}

/// A block that compiles as written has no holes. One that does not is tried with them filled.
static Error tryHoles(CaseFiles &Files, Round Check) {
  auto Fill = [](const Case &Subject) -> std::optional<Example> {
    Reason Why = verdictOf(Subject).Why;
    if (!Subject.TheExample->IsPlain || Subject.Settled ||
        (Why != Reason::Compile && Why != Reason::Fragment))
      return std::nullopt;
    Example Copy = *Subject.TheExample;
    Copy.Asks.CompileOnly = true;
    Copy.AsWritten.reset();
    return fillHoles(Copy) ? std::optional(std::move(Copy)) : std::nullopt;
  };
  return rerunChanged(Files, Check, Fill, [](Document &File, Case &Original, const Case &Copy) {
    const Example &Subject = *Original.TheExample;
    Verdict Second = verdictOf(Copy);
    // Filling real dots may hide an error that has nothing to do with them.
    if (Copy.Units.empty() || (!Second.failed() && !isAboutDots(Subject, verdictOf(Original))))
      return;
    if (statesResult(Subject.Steps) && !Subject.Asks.CompileOnly)
      File.Unchecked.push_back({Subject.Where, ResultBesideHole.str()});
    replaceWithCopy(File, Original, Copy);
  });
}

static Error tryValuesInBraces(CaseFiles &Files, Round Check) {
  auto Fill = [](const Case &Subject) {
    return didNotCompile(Subject) ? fillBracesWithValues(*Subject.TheExample, verdictOf(Subject))
                                  : std::nullopt;
  };
  return rerunChanged(Files, Check, Fill, [](Document &File, Case &Original, const Case &Copy) {
    // An error that stays is better told of the text as it is.
    if (!Copy.Units.empty() && verdictOf(Copy).Where.Line != verdictOf(Original).Where.Line)
      replaceWithCopy(File, Original, Copy);
  });
}

/// A table of expressions is no statement, but each of them may still name what is gone.
static Error tryListings(CaseFiles &Files, Round Check) {
  auto Separate = [](const Case &Subject) {
    return didNotCompile(Subject) ? separateListing(*Subject.TheExample) : std::nullopt;
  };
  return rerunChanged(Files, Check, Separate, [](Document &File, Case &Original, const Case &Copy) {
    if (Copy.Units.empty())
      return;
    replaceWithCopy(File, Original, Copy);
    Original.IsListing = true;
  });
}

/// A C++ library's manual may have a block of C, which cannot be given what the configuration includes.
/// If it needs none of that it is no failure. Nor does it pass, as the headers may be broken C ones.
static Error tryCWithoutSetUp(CaseFiles &Files, Round Check) {
  auto Strip = [](const Case &Subject) -> std::optional<Example> {
    const Example &Block = *Subject.TheExample;
    if (!Block.IsPlain || Block.Lang != Language::C || statesResult(Block.Steps))
      return std::nullopt;
    // It has no units if its headers did not get through the preprocessor.
    if (Verdict Failure = verdictOf(Subject);
        Failure.Why != Reason::Compile || !(Failure.IsSetUpFault || Subject.Units.empty()))
      return std::nullopt;
    Example Copy = Block;
    Copy.Asks.CompileOnly = true;
    std::erase_if(Copy.Setup, [&](const auto &Part) { return Part->File != Copy.Where.File; });
    return Copy;
  };
  auto CheckWithoutIncludes = [&](CaseFiles &Copies) {
    for (CaseFile &Copy : Copies) {
      Config Bare = *Copy.Doc.Settings;
      Bare.Include.clear();
      Copy.Doc.Settings = std::make_shared<const Config>(std::move(Bare));
    }
    return Check(Copies);
  };
  return rerunChanged(
      Files, CheckWithoutIncludes, Strip, [](Document &File, Case &Original, const Case &Copy) {
        if (verdictOf(Copy).State == Status::Passed)
          leaveUnchecked(File, Original, "it is C, and compiles only without Include and Setup");
      });
}

static Error judgeSynopses(CaseFiles &Files, const BuildServices &Services,
                           SynopsisJudge &Synopses) {
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases)
      if (didNotCompile(Subject))
        Services.Pool.add([&] {
          return Synopses
              .judge(*Subject.TheExample, *Subject.Units.front().Base, verdictOf(Subject))
              .moveInto(Subject.Settled);
        });
  return Services.Pool.finish();
}

static Error judgeCompiledSynopses(CaseFiles &Files, const BuildServices &Services,
                                   SynopsisJudge &Synopses) {
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases)
      if (Subject.IsSelected && Subject.TheExample->IsPlain && !Subject.Units.empty() &&
          verdictOf(Subject).State == Status::Passed)
        Services.Pool.add([&] {
          return Synopses
              .judgeCompiled(*Subject.TheExample, *Subject.Units.front().Base, verdictOf(Subject))
              .moveInto(Subject.Settled);
        });
  return Services.Pool.finish();
}

/// An error in a borrowed declaration is its own block's, and may have caused others.
static bool isOwnVerdict(const Example &Subject, const Verdict &Second) {
  const Lines &First = Subject.Steps.front().Code;
  return !Second.failed() || Second.Why == Reason::Fragment ||
         (!Second.IsSetUpFault && Second.Where.File == Subject.codeFile() && !First.empty() &&
          Second.Where.Line >= First.front().Number &&
          (Second.Where.Line != Subject.Where.Line || Second.Where.Column != Subject.Where.Column ||
           Second.Notes.empty()) &&
          absentHeader(Second).empty());
}

static void takeSecondVerdict(Document &File, Case &Original, const Case &Copy) {
  const Example &Subject = *Original.TheExample;
  Verdict Second = verdictOf(Copy);
  if (!isOwnVerdict(Subject, Second))
    return;
  if (Second.failed() && Second.Where.Line < Subject.Where.Line)
    Second.Where = Subject.Where;
  if (!Second.failed() && statesResult(Subject.Steps))
    File.Unchecked.push_back(
        {Subject.Where,
         "it needs an earlier block, so its stated result is not checked; mark it 'continue'"});
  noteValueHoles(*Copy.TheExample, Second);
  Original.Settled = std::move(Second);
  Original.BorrowsNames = true;
}

/// Those of \p Names that \p Subject has on the line of \p Failure.
static Strings namesAt(const Verdict &Failure, const Example &Subject, Strings Names) {
  std::vector<StringRef> Words;
  for (const Step &Part : Subject.Steps)
    for (const Line &Code : Part.Code)
      if (Code.Number == Failure.Where.Line)
        llvm::append_range(Words, wordsIn(Code.Text));
  std::erase_if(Names, [&](StringRef Name) { return !llvm::is_contained(Words, Name); });
  return Names;
}

static Error tryEarlierBlocks(CaseFiles &Files, Round Check) {
  std::map<const Case *, Verdict> Unaided;
  auto Borrow = [&](const Case &Subject) -> std::optional<Example> {
    if (!didNotCompile(Subject))
      return std::nullopt;
    const Verdict &First = Unaided[&Subject] = verdictOf(Subject);
    return borrowDeclarations(*Subject.TheExample, {First.MissingNames, First.MayLackHeader});
  };
  if (Error Failure = rerunChanged(Files, Check, Borrow, takeSecondVerdict))
    return Failure;

  // A page may use one name for things of several types. If the block fits an older one, nobody knows
  // which it means. So it does not pass, but is the fragment that it was without either.
  constexpr size_t MostOtherMeanings = 3;
  for (size_t Back = 1; Back <= MostOtherMeanings; ++Back) {
    auto BorrowOlder = [&](const Case &Subject) -> std::optional<Example> {
      if (!Subject.BorrowsNames || Subject.Settled->Why != Reason::Compile)
        return std::nullopt;
      const Strings &Missing = Unaided.at(&Subject).MissingNames;
      Strings InDoubt = namesAt(*Subject.Settled, *Subject.TheExample, Missing);
      return InDoubt.empty()
                 ? std::nullopt
                 : borrowDeclarations(*Subject.TheExample,
                                      {.Names = Missing, .InDoubt = InDoubt, .MeaningsBack = Back});
    };
    auto TakeIfItFits = [&](Document &, Case &Original, const Case &Copy) {
      if (Verdict Third = verdictOf(Copy); !Third.failed() || Third.Why == Reason::Fragment)
        Original.Settled = Unaided.at(&Original);
    };
    if (Error Failure = rerunChanged(Files, Check, BorrowOlder, TakeIfItFits))
      return Failure;
  }
  return Error::success();
}

Error reconsiderPlainBlocks(CaseFiles &Files, const BuildServices &Services, Round Check) {
  OptionalParts Parts(Services);
  excuseAbsentHeaders(Files, Parts);
  if (Error Failure = tryCWithoutSetUp(Files, Check))
    return Failure;
  // First as written: with its dots filled, GCC takes a prototype for one with a hole, which passes.
  SynopsisJudge Synopses(Services, std::bind_front(&OptionalParts::isInAHeader, &Parts));
  if (Error Failure = judgeSynopses(Files, Services, Synopses))
    return Failure;
  if (Error Failure = tryHoles(Files, Check))
    return Failure;
  if (Error Failure = judgeSynopses(Files, Services, Synopses))
    return Failure;
  if (Error Failure = tryValuesInBraces(Files, Check))
    return Failure;
  if (Error Failure = tryListings(Files, Check))
    return Failure;
  if (Error Failure = tryEarlierBlocks(Files, Check))
    return Failure;
  if (Error Failure = judgeCompiledSynopses(Files, Services, Synopses))
    return Failure;
  // The rounds since may have taken away an error that came before the lack of a name.
  excuseAbsentHeaders(Files, Parts);
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases) {
      if (!Subject.IsSelected)
        continue;
      Verdict Outcome = verdictOf(Subject);
      if (std::string Excuse =
              Subject.IsListing && !Outcome.failed()
                  ? "it lists expressions without ';', so it compiles only when they are parted"
                  : findExcuse(*Subject.TheExample, Outcome, Subject.BuildHasModules);
          !Excuse.empty()) {
        leaveUnchecked(File.Doc, Subject, Excuse);
        continue;
      }
      if (Subject.TheExample->IsPlain && Outcome.State == Status::Passed &&
          Subject.Units.size() == 1 && saysItDoesNotCompile(*Subject.TheExample))
        File.Doc.Unchecked.push_back({Subject.TheExample->Where,
                                      "its text says that it does not compile, but no error was "
                                      "found; state 'does not compile' to check that"});
      if (!Subject.BorrowsNames)
        noteValueHoles(*Subject.TheExample, Outcome);
      llvm::append_range(File.Doc.Unchecked, Outcome.Unchecked);
    }
  return Error::success();
}

} // namespace docproof
