// The reports that people read: text and tree.

#include "lib/model/Document.h"
#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"

namespace docproof {
namespace {

std::string statusOf(const Result &Checked) {
  const Verdict &Outcome = Checked.Outcome;
  std::string Text = nameOf(Outcome.State).str();
  if (Outcome.State == Status::Passed && Checked.Subject.Asks.CompileOnly)
    return Text + " (compiled only)";
  if (Outcome.State == Status::Skipped && !Outcome.Message.empty())
    return Text + " (" + oneLine(Outcome.Message) + ")";
  return Outcome.Why == Reason::None ? Text : Text + " (" + nameOf(Outcome.Why).str() + ")";
}

bool isFragment(const Result &Checked) {
  return Checked.Outcome.failed() && Checked.Outcome.Why == Reason::Fragment &&
         !Checked.Outcome.IsWorse;
}

/// The lower, the likelier that the documentation is wrong.
int rankOf(const Result &Checked) {
  return isFragment(Checked) ? 2 : Checked.Subject.IsPlain && Checked.Outcome.MayLackHeader;
}

/// `a.h:1, b.h:2 and 7 more`.
std::string formatPlaces(ArrayRef<const Result *> All) {
  constexpr size_t MostNamed = 4;
  Strings Places;
  for (const Result *Checked : All.take_front(MostNamed))
    Places.push_back(oneLine(displayPath(Checked->Outcome.Where.File)) + ":" +
                     std::to_string(Checked->Outcome.Where.Line));
  return llvm::join(Places, ", ") +
         (All.size() > MostNamed ? " and " + std::to_string(All.size() - MostNamed) + " more" : "");
}

/// No name here is near one that the library or the block has, so none is likely a slip.
std::string foldFragments(ArrayRef<const Result *> Fragments) {
  constexpr size_t MostNamed = 8;
  std::map<std::string, unsigned> Counts;
  for (const Result *Checked : Fragments)
    for (const std::string &Name : Checked->Outcome.MissingNames)
      ++Counts[Name];
  std::vector<std::pair<std::string, unsigned>> Ranked(Counts.begin(), Counts.end());
  llvm::stable_sort(Ranked, [](const auto &A, const auto &B) { return A.second > B.second; });
  Strings Named;
  for (const auto &[Name, Count] : ArrayRef(Ranked).take_front(MostNamed))
    Named.push_back(oneLine(Name) + " (" + std::to_string(Count) + ")");
  return counted(Fragments.size(), "fragment") +
         " failed only for names that are left to the reader: " + llvm::join(Named, ", ") +
         "\n  at " + formatPlaces(Fragments) +
         "; -v shows each\n  hint: declare common ones in Setup, or record them with "
         "--write-baseline=fragments\n";
}

/// Likely bugs come first, each cause once, and fragments last.
std::string formatDiagnostics(const Report &Run, const TextStyle &Style, bool ListsAll) {
  DiagnosticPrinter Printer(Style);
  std::vector<std::pair<std::tuple<int, StringRef, unsigned>, std::string>> All;
  auto Add = [&](const Location &Where, std::string Text, int Rank = 0) {
    All.emplace_back(std::tuple<int, StringRef, unsigned>(Rank, Where.File, Where.Line),
                     std::move(Text));
  };
  auto Listed = [](const Location &Where, const Twine &Text) {
    return (oneLine(displayPath(Where.File)) + ":" + Twine(Where.Line) + ": " + Text + "\n").str();
  };
  constexpr ptrdiff_t MostFragmentsShown = 3;
  bool ShowsEach = Style.Verbose || Style.Quiet;
  bool FoldsFragments = !ShowsEach && llvm::count_if(Run.Results, isFragment) > MostFragmentsShown;
  std::vector<const Result *> Fragments;
  std::map<StringRef, std::vector<const Result *>> ByCause;
  for (const Result &Checked : Run.Results)
    if (FoldsFragments && isFragment(Checked))
      Fragments.push_back(&Checked);
    else if (Checked.Outcome.failed() && !ShowsEach && !Checked.Outcome.Cause.empty())
      ByCause[Checked.Outcome.Cause].push_back(&Checked);
    else if (Checked.Outcome.failed())
      Add(Checked.Subject.Where, Printer.failure(Checked), rankOf(Checked));
    else if (ListsAll && (Style.Verbose || Checked.Outcome.State == Status::Listed))
      Add(Checked.Subject.Where,
          Listed(Checked.Subject.Where,
                 oneLine(Checked.Subject.Name) +
                     (Checked.Outcome.State == Status::Listed ? "" : ": " + statusOf(Checked))));
  for (const auto &[Cause, Same] : ByCause)
    Add(Same.front()->Subject.Where,
        Printer.failure(*Same.front()) +
            (Same.size() > 1 ? "  the same at " + formatPlaces(ArrayRef(Same).drop_front()) + "\n"
                             : ""),
        rankOf(*Same.front()));
  for (const Remark &Note : Run.Warnings)
    Add(Note.Where, Printer.remark({Note.Where, oneLine(Note.Message)}, "warning"));
  for (const Remark &Note : Run.Misses)
    Add(Note.Where, Printer.remark({Note.Where, oneLine(Note.Message)}, "error"));
  if (Style.Verbose || Style.ListsUnchecked || !Run.StrictFaults.empty())
    for (const Remark &Note : Run.Unchecked)
      Add(Note.Where, Listed(Note.Where, "unchecked: " + oneLine(Note.Message)));
  llvm::stable_sort(All, llvm::less_first());
  return llvm::join(llvm::make_second_range(All), "") +
         (FoldsFragments ? foldFragments(Fragments) : "");
}

std::string formatCoverage(ArrayRef<Covered> All) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  auto Row = [&](ArrayRef<Covered> Part, const Twine &Label) {
    size_t Shown = std::ranges::count_if(Part, &Covered::HasExample);
    Out << llvm::format("%5zu of %-5zu %3zu%%  ", Shown, Part.size(),
                        Part.empty() ? 100 : Shown * 100 / Part.size())
        << Label << "\n";
  };
  Out << "Public declarations with an example:\n";
  for (ArrayRef<Covered> Rest = All; !Rest.empty();) {
    auto File = Rest.take_while(
        [&](const Covered &Entry) { return Entry.Where.File == Rest.front().Where.File; });
    Rest = Rest.drop_front(File.size());
    Row(File, oneLine(displayPath(File.front().Where.File)));
    for (const Covered &Entry : File)
      if (!Entry.HasExample)
        Out.indent(23) << "line " << Entry.Where.Line << ": " << oneLine(Entry.Name)
                       << " has none\n";
  }
  Row(All, "in all");
  return Text;
}

std::string formatClosing(const Report &Run, const TextStyle &Style) {
  std::string Out = Run.Coverage ? formatCoverage(*Run.Coverage) : "";
  if (size_t Compiled = llvm::count_if(Run.Results, [](const Result &Checked) {
        return Checked.Outcome.State == Status::Passed && Checked.Subject.Asks.CompileOnly;
      }))
    Out += counted(Compiled, "example") + " compiled only, not run\n";
  if (size_t Excused = Run.count(Status::Known))
    Out += counted(Excused, "known failure") + " in the baseline\n";
  if (!Run.Unchecked.empty())
    Out +=
        counted(Run.Unchecked.size(), "code block") +
        (llvm::any_of(Run.Unchecked, [](const Remark &Note) { return Note.Message == NotAskedFor; })
             ? " unchecked; try --blocks=compile, or --init to write a configuration\n"
             : " unchecked; --list says why\n");
  if (!Run.StrictFaults.empty())
    Out += "the run is strict, so warnings and unchecked blocks fail it\n";
  if (size_t Listed = Run.count(Status::Listed))
    return Out + counted(Listed, "example") + " listed\n";
  return Out + paint(Style, Run.exitStatus() ? Tint::Red : Tint::Green, formatSummary(Run)) + "\n";
}

struct Branch {
  std::string Label;
  std::vector<Branch> Children;
  std::map<std::string, size_t> ByLabel;
  const Result *Leaf = nullptr;

  Branch &child(const std::string &Name) {
    auto [Entry, IsNew] = ByLabel.try_emplace(Name, Children.size());
    if (IsNew)
      Children.push_back({.Label = Name});
    return Children[Entry->second];
  }
};

void formatBranch(const Branch &Parent, size_t Depth, const TextStyle &Style, std::string &Out) {
  for (const Branch &Child : Parent.Children) {
    Out += std::string(2 * Depth, ' ') + oneLine(Child.Label);
    if (Child.Leaf) {
      Status State = Child.Leaf->Outcome.State;
      Out += ": " + paint(Style,
                          State == Status::Passed   ? Tint::Green
                          : State == Status::Failed ? Tint::Red
                                                    : Tint::Yellow,
                          statusOf(*Child.Leaf));
    }
    Out += "\n";
    formatBranch(Child, Depth + 1, Style, Out);
  }
}

} // namespace

std::string formatSummary(const Report &Run) {
  return (Twine(Run.count(Status::Passed)) + " passed, " + Twine(Run.count(Status::Failed)) +
          " failed, " + Twine(Run.count(Status::Skipped)) + " skipped")
      .str();
}

std::string formatText(const Report &Run, const TextStyle &Style) {
  return formatDiagnostics(Run, Style, /*ListsAll=*/true) + formatClosing(Run, Style);
}

std::string formatTree(const Report &Run, const TextStyle &Style) {
  Branch Root;
  for (const Result &Checked : Run.Results) {
    Strings Path = Checked.Subject.Outline;
    Path.push_back(Checked.Subject.Title);
    std::erase(Path, "");
    if (Path.empty())
      Path.push_back(displayPath(Checked.Subject.Where.File));
    Branch *Parent = &Root;
    for (const std::string &Label : ArrayRef(Path).drop_back())
      Parent = &Parent->child(Label);
    std::string Label = Path.back();
    for (unsigned Repeat = 2; Parent->child(Label).Leaf; ++Repeat)
      Label = Path.back() + "#" + std::to_string(Repeat);
    Parent->child(Label).Leaf = &Checked;
  }
  std::string Out;
  formatBranch(Root, 0, Style, Out);
  std::string Diagnostics = formatDiagnostics(Run, Style, /*ListsAll=*/false);
  return Out + (Diagnostics.empty() ? "" : "\n") + Diagnostics + formatClosing(Run, Style);
}

} // namespace docproof
