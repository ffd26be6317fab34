#include "lib/report/Update.h"

#include "lib/extract/Extract.h"
#include "lib/report/Rewrite.h"
#include "lib/run/Mismatch.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

#include "clang/Tooling/ReplacementsYaml.h"

#include <re2/re2.h>

namespace docproof {
namespace {

struct Proposal {
  size_t ExampleIndex;
  const Difference *Cause;
  Edit Change;
};

/// What in \p Text could not stand in an expectation, or an empty string.
StringRef findUnwritable(StringRef Text, const Step &Claim, const Document &File) {
  if (printable(Text) != Text)
    return "control characters or bytes that are not UTF-8";
  if (!Claim.Comparison.Exact && matchers::hasWildcard(Text))
    return "'***', which would read as a wildcard";
  for (StringRef Row : llvm::split(Text, '\n')) {
    Row = Row.trim();
    if (isCode(File.Kind) && (Row.ends_with("\\") || Row.ends_with("?\?/")))
      return "a line that ends in a backslash";
    if (Row.starts_with("```") || Row.starts_with("~~~"))
      return "a fence";
    if (Claim.ShowsValue && Row.starts_with(File.Settings->Prompt))
      return "a prompt";
  }
  return !isPage(File.Kind) && Text.contains("*/") ? "'*/'" : "";
}

/// Whether what stands as the step's output may be the rest of its statement.
bool seemsToContinue(const Step &Claim, StringRef Actual) {
  std::string Code = textOf(Claim.Code);
  std::vector<Token> All = lex(Code);
  if (!Claim.ShowsValue || Claim.Output.empty() || All.empty() || All.back().is(";"))
    return false;
  bool IsChained = startsWithOneOf(Claim.Output.front().trimmed(), {"<<", ".", "->"});
  return llvm::any_of(Claim.Output, [&](const Line &Row) {
    StringRef Text = Row.trimmed().split(" //").first.rtrim();
    return Text.ends_with(";") ? IsChained || !Actual.contains(';')
                               : IsChained && Text.ends_with(")");
  });
}

/// Whether \p Row has a sign of the author's own text that is nowhere in \p Output: a comment, a shell's
/// prompt, a remark in parentheses, or one of \p Markers.
bool hasAnnotation(StringRef Row, StringRef Output, ArrayRef<std::string> Markers) {
  static const RE2 Signs(
      R"((?:^|\s)(//|/\*|<-)|\s(#)\s|^\s*([$%])\s|\S\s+(\()[A-Za-z][^()]*\)\.?\s*$)", RE2::Latin1);
  std::array<std::string, 4> Found;
  for (re2::StringPiece Rest(Row.data(), Row.size());
       RE2::FindAndConsume(&Rest, Signs, Found.data(), &Found[1], &Found[2], &Found[3]);)
    if (!Output.contains(llvm::join(Found, "")))
      return true;
  return llvm::any_of(Markers, [&](const std::string &Marker) {
    return Row.contains(" " + Marker + " ") && !Output.contains(Marker);
  });
}

/// Whether \p Row reads as a sentence, and half of its words are not in \p Output.
bool isForeignProse(StringRef Row, StringRef Output) {
  static const RE2 Prose(R"(\b[A-Za-z]+,? [a-z]+,? [a-z]+\b|^\s*[A-Z][a-z]*:? [a-z]+\b)",
                         RE2::Latin1);
  llvm::SmallVector<StringRef> Words;
  Row.split(Words, ' ', -1, /*KeepEmpty=*/false);
  size_t Kept = llvm::count_if(
      Words, [&](StringRef Word) { return Word.size() > 1 && Output.contains(Word); });
  return RE2::PartialMatch(Row.str(), Prose) && 2 * Kept < Words.size();
}

/// Whether \p Row describes a result, as in "the sum" or "4 items", with a word that \p Output lacks.
bool describesResult(StringRef Row, StringRef Output) {
  static const RE2 Quoted(R"("[^"]*")", RE2::Latin1);
  static const RE2 SmallWord(R"(\b(the|an?|to|of|if|on|for|is) [a-z]{2})", RE2::Latin1);
  static const RE2 WithUnit(R"(\d,? +[A-Za-z])", RE2::Latin1);
  std::string Text = Row.str();
  RE2::GlobalReplace(&Text, Quoted, "");
  std::string Word;
  return (RE2::PartialMatch(Text, SmallWord, &Word) && !Output.contains(Word + " ")) ||
         (RE2::PartialMatch(Text, WithUnit) && llvm::none_of(Output, llvm::isAlpha));
}

/// Why \p Change might destroy more than an old result, or an empty string. An expectation takes in
/// whatever is written beside it, so this errs towards refusing.
std::string findLoss(const Step &Claim, const Edit &Change, const Difference &Cause,
                     const Config &Settings) {
  std::string Output = Cause.Actual.Output + Cause.Message.value_or("");
  bool IsComment = Claim.Stated == Notation::Comment;
  if (IsComment && !Cause.Message && StringRef(Output).trim().empty())
    return "nothing was printed here, so the comment would state nothing";
  // Only a block marks where its output ends.
  bool IsOpenEnded = IsComment || Claim.Stated == Notation::Bare;
  bool HasWords = RE2::PartialMatch(Output, "[A-Za-z]\\S* +[A-Za-z]");
  for (const Line &Row : Claim.Output) {
    if (!llvm::is_contained(Change.Removed, Row.Text))
      continue;
    bool IsFirst = &Row == Claim.Output.data();
    bool IsLeftOver = IsComment && !IsFirst && &Row == &Claim.Output.back() &&
                      Change.Removed.size() > Change.Added.size() &&
                      llvm::any_of(Row.Text, llvm::isAlpha);
    // A note such as `Deprecated.` or a link, or any words after a value that is right.
    bool IsNote = IsOpenEnded && !IsFirst && Change.Removed.size() > Change.Added.size() &&
                  (RE2::PartialMatch(Row.Text, R"(^\s*[A-Z]|://)") ||
                   (Cause.Actual.showedValue() && Change.Added.empty() &&
                    llvm::any_of(Row.Text, llvm::isAlpha)));
    bool MayBeProse = IsFirst ? IsComment && !HasWords : IsOpenEnded;
    if (IsLeftOver || IsNote || (IsComment && describesResult(Row.Text, Output)) ||
        (MayBeProse && isForeignProse(Row.Text, Output)) ||
        hasAnnotation(Row.Text, Output,
                      IsComment ? ArrayRef(Settings.Markers) : ArrayRef<std::string>()))
      return ("'" + Row.trimmed() + "' may hold more than output; move that part, or delete it")
          .str();
  }
  return {};
}

std::vector<StringRef> codeOf(const std::string &Text) {
  std::vector<StringRef> Spellings;
  for (const Token &Next : lex(Text))
    Spellings.push_back(Next.Text);
  return Spellings;
}

bool isSameCode(const Step &A, const Step &B) {
  std::string Before = textOf(A.Code);
  std::string After = textOf(B.Code);
  return codeOf(Before) == codeOf(After) && A.End.Kind == B.End.Kind && A.End.Type == B.End.Type &&
         A.End.Status == B.End.Status && A.Stated == B.Stated && A.Comparison == B.Comparison &&
         A.MarkedStatements.size() == B.MarkedStatements.size();
}

/// \p Cause is null if nothing was to change.
bool statesTheSame(const Step &Old, const Step &New, const Difference *Cause) {
  if (!(Cause ? meetsExpectation(New, Cause->Actual)
              : matchers::matches(textOf(Old.Output), textOf(New.Output))))
    return false;
  return Cause && Cause->Message ? New.End.Text && matchers::matches(*New.End.Text, *Cause->Message)
                                 : Old.End.Text == New.End.Text;
}

bool readsBack(const Document &File, ArrayRef<Proposal> Proposals, const RunnerLookup &FindRunner) {
  std::vector<Edit> Edits;
  std::map<std::array<size_t, 3>, const Difference *> Causes;
  for (const Proposal &Proposed : Proposals) {
    Edits.push_back(Proposed.Change);
    Causes[{Proposed.ExampleIndex, Proposed.Cause->Step, Proposed.Cause->Claim}] = Proposed.Cause;
  }
  Document After{File.Path, File.Kind, File.Settings, applyEdits(File.Text, Edits), File.Renderer};
  if (llvm::errorToBool(extractExamples(After, FindRunner)) ||
      After.Examples.size() != File.Examples.size() ||
      After.Unchecked.size() != File.Unchecked.size() ||
      (!isPage(File.Kind) && codeOf(After.Text) != codeOf(File.Text)))
    return false;
  for (auto [Index, Was, Is] : llvm::enumerate(File.Examples, After.Examples)) {
    if (Was.Steps.size() != Is.Steps.size() ||
        Was.Malformed.has_value() != Is.Malformed.has_value())
      return false;
    for (const auto &[Number, Old, New] : llvm::enumerate(Was.Steps, Is.Steps)) {
      if (!isSameCode(Old, New))
        return false;
      for (const auto &[Claim, Before, Now] : llvm::enumerate(claimsOf(Old), claimsOf(New)))
        if (!statesTheSame(Before, Now, Causes[{Index, Number, Claim}]))
          return false;
    }
  }
  return true;
}

/// Halves the proposals until those that do not read back are found. Each try reads the whole file,
/// so only so many are singled out.
void keepSound(const Document &File, ArrayRef<Proposal> Proposals, const RunnerLookup &FindRunner,
               std::vector<Proposal> &Sound, std::vector<Remark> &Refusals) {
  constexpr size_t MostSingledOut = 20;
  std::vector<Proposal> Together = Sound;
  llvm::append_range(Together, Proposals);
  if (Proposals.empty() || readsBack(File, Together, FindRunner)) {
    Sound = std::move(Together);
  } else if (Proposals.size() == 1) {
    Refusals.push_back({Proposals.front().Change.Where,
                        "not updated: the output would not read back as the same step"});
  } else if (Refusals.size() >= MostSingledOut) {
    for (const Proposal &Proposed : Proposals)
      Refusals.push_back({Proposed.Change.Where,
                          "not updated: too many outputs in this file would not "
                          "read back; mend those above first"});
  } else {
    keepSound(File, Proposals.take_front(Proposals.size() / 2), FindRunner, Sound, Refusals);
    keepSound(File, Proposals.drop_front(Proposals.size() / 2), FindRunner, Sound, Refusals);
  }
}

} // namespace

std::string FileUpdate::revised() const { return applyEdits(Original, Edits); }

unsigned FileUpdate::revisedLine(unsigned Number) const {
  size_t Offset = LineTable(Original).line(Number).data() - Original.data();
  unsigned Revised = Number;
  for (const Edit &Change : Edits) {
    if (Change.Offset >= Offset)
      break;
    Revised -= StringRef(Original)
                   .slice(Change.Offset, std::min(Change.Offset + Change.Length, Offset))
                   .count('\n');
    if (Change.Offset + Change.Length < Offset)
      Revised += StringRef(Change.Text).count('\n');
  }
  return Revised;
}

FileUpdate planUpdate(const Document &File, ArrayRef<const Result *> Failures,
                      const RunnerLookup &FindRunner) {
  FileUpdate Update{.Path = File.Path, .Original = File.Text};
  LineTable Table(File.Text);
  std::vector<Proposal> Proposals;
  for (const Result *Checked : Failures) {
    const Example &Subject = Checked->Subject;
    size_t Index = llvm::partition_point(File.Examples,
                                         [&](const Example &Other) {
                                           return Other.Where.Line < Subject.Where.Line;
                                         }) -
                   File.Examples.begin();
    for (const Difference &Cause : Checked->Outcome.Differences) {
      Step Claim = claimsOf(Subject.Steps[Cause.Step])[Cause.Claim];
      StringRef Obstacle =
          findUnwritable((meetsExpectation(Claim, Cause.Actual) ? "" : Cause.Actual.Output + "\n") +
                             Cause.Message.value_or(""),
                         Claim, File);
      if (!Subject.CodeFile.empty() || !Claim.OutputFile.empty()) {
        Update.Refusals.push_back(
            {Subject.Where, "not updated: the example or its output is kept in another file"});
      } else if (seemsToContinue(Claim, Cause.Actual.Output)) {
        Update.Refusals.push_back({Checked->Outcome.Where,
                                   "not updated: this line looks like code; if it goes on from the "
                                   "prompt, start it with '.. '"});
      } else if (!Obstacle.empty()) {
        Update.Refusals.push_back(
            {Checked->Outcome.Where, "not updated: the output has " + Obstacle.str()});
      } else if (std::optional<Edit> Change = rewriteExpectation(File, Table, Claim, Cause)) {
        Change->Where = Checked->Outcome.Where;
        if (std::string Loss = findLoss(Claim, *Change, Cause, *File.Settings); !Loss.empty())
          Update.Refusals.push_back(
              {Claim.Output.empty() ? Change->Where : placeOf(Subject, Claim.Output.front()),
               "not updated: " + Loss});
        else
          Proposals.push_back({Index, &Cause, std::move(*Change)});
      } else {
        Update.Refusals.push_back(
            {Checked->Outcome.Where,
             "not updated: the lines that differ could belong to several comments"});
      }
    }
  }
  std::ranges::stable_sort(Proposals, {},
                           [](const Proposal &Proposed) { return Proposed.Change.Offset; });
  std::vector<Proposal> Sound;
  std::vector<Remark> Unsound;
  keepSound(File, Proposals, FindRunner, Sound, Unsound);
  llvm::append_range(Update.Refusals, Unsound);
  for (Proposal &Proposed : Sound)
    Update.Edits.push_back(std::move(Proposed.Change));
  return Update;
}

Error applyUpdate(const FileUpdate &Update) {
  Expected<std::string> Now = readBytes(Update.Path);
  if (!Now)
    return Now.takeError();
  // The file may have been named twice, by a link.
  if (*Now == Update.revised())
    return Error::success();
  if (*Now != Update.Original)
    return makeError(displayPath(Update.Path) +
                     " has changed since it was read, and was not updated");
  return replaceFile(Update.Path, Update.revised());
}

std::string formatFixes(ArrayRef<FileUpdate> Updates) {
  clang::tooling::TranslationUnitReplacements Fixes;
  for (const FileUpdate &File : Updates)
    for (const Edit &Change : File.Edits)
      Fixes.Replacements.emplace_back(File.Path, Change.Offset, Change.Length, Change.Text);
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::yaml::Output Out(Stream);
  Out << Fixes;
  return Text;
}

} // namespace docproof
