#include "lib/report/Update.h"

#include "lib/extract/Extract.h"
#include "lib/run/Judge.h"
#include "lib/syntax/Tokens.h"

#include "llvm/Support/YAMLParser.h"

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
  if (!Claim.Comparison.Exact && Text.contains(matchers::Wildcard))
    return "'***', which would read as a wildcard";
  for (StringRef Each : llvm::split(Text, '\n')) {
    Each = Each.trim();
    if (isCode(File.Kind) && (Each.ends_with("\\") || Each.ends_with("?\?/")))
      return "a line that ends in a backslash";
    if (Each.starts_with("```") || Each.starts_with("~~~"))
      return "a fence";
    if (Claim.ShowsValue && Each.starts_with(File.Settings->Prompt))
      return "a prompt";
  }
  return File.Kind != FileKind::Markdown && Text.contains("*/") ? "'*/'" : "";
}

Strings linesOf(StringRef Text, bool KeepsBlanks, bool IsExact) {
  Strings All;
  Text = IsExact ? Text.drop_back(Text.ends_with("\n")) : Text.rtrim().ltrim('\n');
  if (!Text.empty())
    for (StringRef Each : llvm::split(Text, '\n'))
      if (KeepsBlanks || !Each.trim().empty())
        All.push_back((IsExact ? Each : Each.rtrim()).str());
  return All;
}

class Editor {
public:
  explicit Editor(const Document &File) : File(File), Table(File.Text) {}

  Edit rewrite(const Step &Claim, const Difference &Cause) const {
    Edit Change;
    Lines Old = Claim.Output;
    while (!Old.empty() && Old.back().isBlank() && Claim.Stated != Notation::Comment)
      Old.pop_back();
    Strings New = newOutput(Claim, Old, Cause);
    if (Cause.Message) {
      llvm::append_range(Old, Claim.End.Written);
      llvm::append_range(New,
                         linesOf("throws " + Claim.End.Type + ": " +
                                     matchers::revise(Claim.End.Text.value_or(""), *Cause.Message),
                                 false, false));
    }
    for (const Line &Each : Old)
      if (!llvm::is_contained(New, StringRef(Each.Text).rtrim()))
        Change.Removed.push_back(Each.Text);
    for (const std::string &Each : New)
      if (llvm::none_of(Old, [&](const Line &Was) { return StringRef(Was.Text).rtrim() == Each; }))
        Change.Added.push_back(Each);

    // From the end of the text before the expectation to the end of its own.
    const Line &First = Old.empty() ? Claim.Anchor : Old.front();
    std::string Margin = marginOf(Claim, Old);
    bool IsInline = Claim.Stated == Notation::Comment && !Old.empty() &&
                    !marginBefore(First).rtrim().ends_with("//");
    const char *Begin = IsInline ? marginBefore(First).rtrim().end() : endBefore(Claim, Old);
    const char *End = Old.empty() ? Begin : std::max(Begin, endOf(Old.back()));
    StringRef LineEnd = lineEndAt(First.Number);
    for (const std::string &Each : New)
      Change.Text +=
          IsInline && &Each == New.data()
              ? " " + Each
              : (LineEnd + (Each.empty() ? StringRef(Margin).rtrim() : Margin) + Each).str();
    Change.Offset = Begin - File.Text.data();
    Change.Length = End - Begin;
    return Change;
  }

private:
  static Strings newOutput(const Step &Claim, const Lines &Old, const Difference &Cause) {
    StringRef Actual = Cause.Actual;
    std::string Expected = textOf(Old);
    if (meetsExpectation(Claim, Actual, Cause.ShowedValue))
      return linesOf(Expected, true, Claim.Comparison.Exact);
    bool IsExact = Claim.Comparison.Exact;
    Strings New = linesOf(matchers::revise(Expected, Actual, Claim.Comparison),
                          Claim.Stated != Notation::Bare, IsExact);
    if (Cause.ShowedValue && New.size() == 1 && !Old.empty() &&
        Old.front().trimmed().starts_with("ans ="))
      return Old.size() == 1
                 ? Strings{"ans = " + New.front()}
                 : Strings{"ans =", Old.back().Text.substr(0, Old.back().indent()) + New.front()};
    return New;
  }

  StringRef marginBefore(const Line &Text) const {
    return Table.line(Text.Number).take_front(Text.Column - 1);
  }

  const char *endOf(const Line &Text) const {
    return Table.line(Text.Number).take_front(Text.Column - 1 + Text.Text.size()).rtrim().end();
  }

  const char *endBefore(const Step &Claim, const Lines &Old) const {
    if (!Old.empty())
      return Table.line(Old.front().Number - 1).end();
    const Line &Last = Claim.Code.back();
    StringRef Whole = Table.line(Claim.Anchor.Number);
    // The comment may end on the line of the code.
    bool EndsComment =
        Last.Number == Claim.Anchor.Number && Last.Column - 1 + Last.Text.size() < Whole.size();
    return EndsComment ? endOf(Last) : Whole.end();
  }

  StringRef lineEndAt(unsigned Number) const {
    for (unsigned Each : {Number, Number - 1})
      if (StringRef After(Table.line(Each).end()); Each > 0 && !After.empty())
        return After.take_front(After.starts_with("\r\n") ? 2 : 1);
    return "\n";
  }

  /// What starts each new line.
  std::string marginOf(const Step &Claim, const Lines &Old) const {
    if (Claim.Stated == Notation::Comment) {
      // The comment that states it may follow code on its line.
      const Line &Stated = Old.empty() ? Claim.Anchor : Old.back();
      StringRef Before = marginBefore(Stated);
      Before = Before.take_front(Before.rfind("//"));
      return Before.take_while([](char C) { return StringRef(" \t/*!>").contains(C); }).str() +
             "// ";
    }
    for (const Line &Each : Old)
      if (!Each.isBlank())
        return marginBefore(Each).str();
    bool IsPrompt = Claim.Anchor.Number == Claim.Code.back().Number;
    StringRef Before = Table.line(IsPrompt ? Claim.Code.front().Number : Claim.Anchor.Number)
                           .take_front(Claim.Anchor.Column - 1);
    Before.consume_front("\xef\xbb\xbf");
    std::string Margin = Before.str();
    // On the first line of a comment, code and the opener give way to spaces.
    size_t Opener = std::min(Margin.find("/*"), Margin.find("//"));
    if (Opener == std::string::npos)
      return Margin;
    bool IsBlock = Margin[Opener + 1] == '*';
    for (size_t I = 0; I < (IsBlock ? Margin.size() : Opener); ++I)
      Margin[I] = Margin[I] == '\t' ? '\t' : ' ';
    if (IsBlock && Table.line(Claim.Anchor.Number + 1).ltrim().starts_with("*"))
      Margin[Opener + 1] = '*';
    return Margin;
  }

  const Document &File;
  LineTable Table;
};

std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &Each : Edits) {
    Result.append(Text.slice(Copied, Each.Offset)).append(Each.Text);
    Copied = Each.Offset + Each.Length;
  }
  return Result.append(Text.substr(Copied));
}

std::vector<StringRef> codeOf(const std::string &Text) {
  std::vector<StringRef> Spellings;
  for (const Token &Each : lex(Text))
    Spellings.push_back(Each.Text);
  return Spellings;
}

bool isSameCode(const Step &A, const Step &B) {
  std::string Before = textOf(A.Code);
  std::string After = textOf(B.Code);
  return codeOf(Before) == codeOf(After) && A.End.Kind == B.End.Kind && A.End.Type == B.End.Type &&
         A.End.Status == B.End.Status && A.Stated == B.Stated && A.Comparison == B.Comparison;
}

bool readsBack(const Document &File, ArrayRef<Proposal> Proposals, const RunnerLookup &FindRunner) {
  std::vector<Edit> Edits;
  std::map<std::pair<size_t, size_t>, const Difference *> Causes;
  for (const Proposal &Each : Proposals) {
    Edits.push_back(Each.Change);
    Causes[{Each.ExampleIndex, Each.Cause->Step}] = Each.Cause;
  }
  Document After{File.Path, File.Kind, File.Settings, applyEdits(File.Text, Edits)};
  if (llvm::errorToBool(extractExamples(After, FindRunner)) ||
      After.Examples.size() != File.Examples.size() ||
      After.UncheckedBlocks != File.UncheckedBlocks ||
      (File.Kind != FileKind::Markdown && codeOf(After.Text) != codeOf(File.Text)))
    return false;
  for (auto [Index, Was, Is] : llvm::enumerate(File.Examples, After.Examples)) {
    if (Was.Steps.size() != Is.Steps.size() ||
        Was.Malformed.has_value() != Is.Malformed.has_value())
      return false;
    for (auto [Number, Old, New] : llvm::enumerate(Was.Steps, Is.Steps)) {
      auto Cause = Causes.find({Index, Number});
      bool Passes =
          Cause == Causes.end()
              ? matchers::matches(textOf(Old.Output), textOf(New.Output)) &&
                    Old.End.Text == New.End.Text
              : meetsExpectation(New, Cause->second->Actual, Cause->second->ShowedValue) &&
                    (Cause->second->Message
                         ? New.End.Text && matchers::matches(*New.End.Text, *Cause->second->Message)
                         : Old.End.Text == New.End.Text);
      if (!Passes || !isSameCode(Old, New))
        return false;
    }
  }
  return true;
}

/// Halves the proposals until those that do not read back are found.
void keepSound(const Document &File, ArrayRef<Proposal> Proposals, const RunnerLookup &FindRunner,
               std::vector<Proposal> &Sound, std::vector<Remark> &Refusals) {
  std::vector<Proposal> Together = Sound;
  llvm::append_range(Together, Proposals);
  if (Proposals.empty() || readsBack(File, Together, FindRunner)) {
    Sound = std::move(Together);
  } else if (Proposals.size() == 1) {
    Refusals.push_back({Proposals.front().Change.Where,
                        "not updated: the output would not read back as the same step"});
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
  for (const Edit &Each : Edits) {
    if (Each.Offset >= Offset)
      break;
    Revised -= StringRef(Original)
                   .slice(Each.Offset, std::min(Each.Offset + Each.Length, Offset))
                   .count('\n');
    if (Each.Offset + Each.Length < Offset)
      Revised += StringRef(Each.Text).count('\n');
  }
  return Revised;
}

FileUpdate planUpdate(const Document &File, ArrayRef<const Result *> Failures,
                      const RunnerLookup &FindRunner) {
  FileUpdate Update{.Path = File.Path, .Original = File.Text};
  Editor Edits(File);
  std::vector<Proposal> Proposals;
  for (const Result *Each : Failures) {
    const Example &Subject = Each->Subject;
    size_t Index = llvm::partition_point(File.Examples,
                                         [&](const Example &Other) {
                                           return Other.Where.Line < Subject.Where.Line;
                                         }) -
                   File.Examples.begin();
    for (const Difference &Cause : Each->Outcome.Differences) {
      const Step &Claim = Subject.Steps[Cause.Step];
      StringRef Obstacle = findUnwritable(
          (meetsExpectation(Claim, Cause.Actual, Cause.ShowedValue) ? "" : Cause.Actual + "\n") +
              Cause.Message.value_or(""),
          Claim, File);
      if (!Subject.CodeFile.empty()) {
        Update.Refusals.push_back(
            {Subject.Where, "not updated: the example is kept in another file"});
      } else if (!Obstacle.empty()) {
        Update.Refusals.push_back(
            {Each->Outcome.Where, "not updated: the output has " + Obstacle.str()});
      } else {
        Proposals.push_back({Index, &Cause, Edits.rewrite(Claim, Cause)});
        Proposals.back().Change.Where = Each->Outcome.Where;
      }
    }
  }
  std::ranges::stable_sort(Proposals, {}, [](const Proposal &Each) { return Each.Change.Offset; });
  std::vector<Proposal> Sound;
  keepSound(File, Proposals, FindRunner, Sound, Update.Refusals);
  for (Proposal &Each : Sound)
    Update.Edits.push_back(std::move(Each.Change));
  return Update;
}

Error applyUpdate(const FileUpdate &Update) {
  Expected<std::string> Now = readBytes(Update.Path);
  if (!Now)
    return Now.takeError();
  if (*Now != Update.Original)
    return makeError(displayPath(Update.Path) +
                     " has changed since it was read, and was not updated");
  return replaceFile(Update.Path, Update.revised());
}

std::string formatFixes(ArrayRef<FileUpdate> Updates) {
  auto Quoted = [](StringRef Text) {
    return '"' + llvm::yaml::escape(Text, /*EscapePrintable=*/false) + '"';
  };
  std::string Entries;
  for (const FileUpdate &File : Updates)
    for (const Edit &Each : File.Edits)
      Entries += "  - FilePath: " + Quoted(File.Path) +
                 "\n    Offset: " + std::to_string(Each.Offset) +
                 "\n    Length: " + std::to_string(Each.Length) +
                 "\n    ReplacementText: " + Quoted(Each.Text) + "\n";
  return "---\nMainSourceFile: \"\"\nReplacements:" + (Entries.empty() ? " []\n" : "\n" + Entries) +
         "...\n";
}

} // namespace docproof
