#include "lib/check/Reconsider.h"

#include "lib/build/Diagnostics.h"
#include "lib/build/Synopses.h"
#include "lib/check/Execute.h"
#include "lib/extract/Holes.h"
#include "lib/generate/Borrow.h"
#include "lib/generate/StandardHeaders.h"
#include "lib/project/Includes.h"
#include "lib/support/Files.h"
#include "lib/syntax/Items.h"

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

/// Leaves \p Subject unchecked if \p Failure is for want of one of the OptionalHeaders.
static bool excuseAbsentHeader(Document &File, Case &Subject, const Verdict &Failure) {
  std::string Header = absentHeader(Failure);
  if (Header.empty() || !llvm::is_contained(File.Settings->OptionalHeaders, Header))
    return false;
  leaveUnchecked(File, Subject, "it needs '" + Header + "', which is not installed");
  return true;
}

/// Pages also use code blocks to show a type, a table, bytes or a few braces. With no `;`, `=` or call,
/// such a block does not try to do anything. It is still wrong to name what the library lacks.
static bool isNotation(const Example &Subject, const Verdict &Failure) {
  std::string Text = textOf(Subject.Steps.front().Code);
  std::vector<Token> Code = lex(Text);
  bool IsExcerpt = Failure.Why == Reason::Syntax && findUnbalanced(Code);
  return (IsExcerpt || Failure.Why == Reason::Compile) && undeclaredName(Failure.Message).empty() &&
         llvm::none_of(Code, [&](const Token &Word) {
           return Word.isDirective() || Word.isAny({";", "=", "(", "<<"}) ||
                  (Word.is("{") && !IsExcerpt);
         });
}

/// Whether \p Failure is on a line such as `is_even(2) -> true`. No member is named by a value.
static bool isAtArrowToValue(const Example &Subject, const Verdict &Failure) {
  static const RE2 Claim(R"(\s*[^;/]*\S +-> +(true|false|-?\d[\w.]*|"[^"]*")\s*)", RE2::Latin1);
  return Failure.Why == Reason::Compile && undeclaredName(Failure.Message).empty() &&
         llvm::any_of(Subject.Steps.front().Code, [&](const Line &Row) {
           return Row.Number == Failure.Where.Line && RE2::FullMatch(Row.Text, Claim);
         });
}

/// Why \p Checked, which fails, shows no fault of its page. Empty if it may.
static std::string findExcuse(const Case &Checked) {
  static const RE2 NotInStd("'(\\w+)' (?:in namespace|is not a member of) 'std'", RE2::Latin1);
  const Example &Subject = *Checked.TheExample;
  Verdict Failure = verdictOf(Checked);
  if (!Checked.IsSelected || !Subject.IsPlain || Subject.Malformed || Subject.Steps.size() != 1 ||
      statesResult(Subject.Steps) || !Failure.failed() || Failure.IsSetUpFault)
    return {};
  if (isNotation(Subject, Failure))
    return "it has no statement, and does not compile";
  if (isAtArrowToValue(Subject, Failure))
    return "it writes a result after '->', which is not code; put that in a comment";
  if (std::string Name; RE2::PartialMatch(Failure.Message, NotInStd, &Name) &&
                        isStandardHeader("<" + Name + ">") &&
                        llvm::is_contained(findIncludeOperands(codeOf(Subject)), "<" + Name))
    return "it includes <" + Name + ">, which needs a newer standard or standard library";
  return {};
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
  auto HasDots = [](StringRef Text) { return Text.contains("..."); };
  return Failure.Where.Line < Subject.Where.Line || HasDots(Failure.Message) ||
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
    Example &Subject = File.Examples[Original.TheExample - File.Examples.data()];
    Verdict Second = verdictOf(Copy);
    // Filling real dots may hide an error that has nothing to do with them.
    if (Copy.Units.empty() || (!Second.failed() && !isAboutDots(Subject, verdictOf(Original))))
      return;
    if (statesResult(Subject.Steps) && !Subject.Asks.CompileOnly)
      File.Unchecked.push_back({Subject.Where, ResultBesideHole.str()});
    Subject = *Copy.TheExample;
    Original.Units = {Copy.Units.front()};
    Original.Verdicts = {std::move(Second)};
    Original.Entry.reset();
  });
}

static Error judgeSynopses(CaseFiles &Files, const BuildServices &Services) {
  SynopsisJudge Synopses(Services);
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

/// Whether the name that \p Original lacks is written in a header that only \p Copy includes. That header
/// may not preprocess here, so its text is all there is to go by.
static bool lacksNameOfLentHeader(const Case &Original, const Example &Copy,
                                  const BuildServices &Services) {
  std::string Name = undeclaredName(verdictOf(Original).Message);
  const Context &Base = *Original.Units.front().Base;
  const CompilerFacts &Facts = Services.Inputs.factsOf(Base.Tools.With);
  Strings Folders;
  llvm::copy_if(Facts.SearchPath, std::back_inserter(Folders),
                [&](const std::string &Folder) { return !Facts.isSystemFile(Folder + "/"); });
  auto HasName = [&](StringRef Path) {
    if (llvm::is_contained(*Base.Dependencies, Path))
      return false;
    std::string Text = readIfPresent(Path);
    return Text.contains(Name) && mentions(lex(Text), Name);
  };
  WrittenIncludes Includes;
  return !Name.empty() && llvm::any_of(findIncludeOperands(codeOf(Copy)), [&](StringRef Operand) {
    std::optional<std::string> Path = findHeader(Operand, Copy.codeFile(), Folders);
    return Path && (HasName(*Path) || llvm::any_of(Includes.closureOf(*Path, Folders), HasName));
  });
}

static void takeSecondVerdict(Document &File, Case &Original, const Case &Copy,
                              const BuildServices &Services) {
  const Example &Subject = *Original.TheExample;
  Verdict Second = verdictOf(Copy);
  if (!absentHeader(Second).empty() && verdictOf(Original).MayLackHeader &&
      lacksNameOfLentHeader(Original, *Copy.TheExample, Services))
    excuseAbsentHeader(File, Original, Second);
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

static Error tryEarlierBlocks(CaseFiles &Files, const BuildServices &Services, Round Check) {
  std::map<const Case *, Verdict> Unaided;
  auto Borrow = [&](const Case &Subject) -> std::optional<Example> {
    if (!didNotCompile(Subject))
      return std::nullopt;
    const Verdict &First = Unaided[&Subject] = verdictOf(Subject);
    return borrowDeclarations(*Subject.TheExample, {First.MissingNames, First.MayLackHeader});
  };
  auto Take = [&](Document &File, Case &Original, const Case &Copy) {
    takeSecondVerdict(File, Original, Copy, Services);
  };
  if (Error Failure = rerunChanged(Files, Check, Borrow, Take))
    return Failure;

  // A page may use one name for things of several types. If the block fits an older one, nobody knows
  // which it means. So it does not pass, but is the fragment that it was without either.
  auto BorrowOlder = [&](const Case &Subject) -> std::optional<Example> {
    if (!Subject.BorrowsNames || Subject.Settled->Why != Reason::Compile)
      return std::nullopt;
    const Strings &Missing = Unaided.at(&Subject).MissingNames;
    Strings InDoubt = namesAt(*Subject.Settled, *Subject.TheExample, Missing);
    return InDoubt.empty()
               ? std::nullopt
               : borrowDeclarations(*Subject.TheExample, {.Names = Missing, .InDoubt = InDoubt});
  };
  return rerunChanged(Files, Check, BorrowOlder, [&](Document &, Case &Original, const Case &Copy) {
    if (Verdict Third = verdictOf(Copy); !Third.failed() || Third.Why == Reason::Fragment)
      Original.Settled = Unaided.at(&Original);
  });
}

Error reconsiderPlainBlocks(CaseFiles &Files, const BuildServices &Services, Round Check) {
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases)
      if (Subject.IsSelected && Subject.TheExample->IsPlain)
        excuseAbsentHeader(File.Doc, Subject, verdictOf(Subject));
  if (Error Failure = tryHoles(Files, Check))
    return Failure;
  if (Error Failure = judgeSynopses(Files, Services))
    return Failure;
  if (Error Failure = tryEarlierBlocks(Files, Services, Check))
    return Failure;
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases) {
      if (std::string Excuse = findExcuse(Subject); !Excuse.empty())
        leaveUnchecked(File.Doc, Subject, Excuse);
      if (!Subject.IsSelected)
        continue;
      Verdict Outcome = verdictOf(Subject);
      if (!Subject.BorrowsNames)
        noteValueHoles(*Subject.TheExample, Outcome);
      llvm::append_range(File.Doc.Unchecked, Outcome.Unchecked);
    }
  return Error::success();
}

} // namespace docproof
