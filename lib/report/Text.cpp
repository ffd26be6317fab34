// The reports that people read: text and tree.

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"

namespace docproof {
namespace {

std::string statusOf(const Result &Each) {
  const Verdict &Outcome = Each.Outcome;
  std::string Text = nameOf(Outcome.State).str();
  if (Outcome.State == Status::Passed && Each.Subject.Asks.CompileOnly)
    return Text + " (compiled only)";
  if (Outcome.State == Status::Skipped && !Outcome.Message.empty())
    return Text + " (" + oneLine(Outcome.Message) + ")";
  return Outcome.Why == Reason::None ? Text : Text + " (" + nameOf(Outcome.Why).str() + ")";
}

std::string formatDiagnostics(const Report &Run, const TextStyle &Style, bool ListsAll) {
  DiagnosticPrinter Printer(Style);
  std::vector<std::pair<std::pair<StringRef, unsigned>, std::string>> All;
  auto Add = [&](const Location &Where, std::string Text) {
    All.emplace_back(std::pair<StringRef, unsigned>(Where.File, Where.Line), std::move(Text));
  };
  for (const Result &Each : Run.Results)
    if (Each.Outcome.failed())
      Add(Each.Subject.Where, Printer.failure(Each));
    else if (ListsAll && (Style.Verbose || Each.Outcome.State == Status::Listed))
      Add(Each.Subject.Where,
          oneLine(displayPath(Each.Subject.Where.File)) + ":" +
              std::to_string(Each.Subject.Where.Line) + ": " + oneLine(Each.Subject.Name) +
              (Each.Outcome.State == Status::Listed ? "" : ": " + statusOf(Each)) + "\n");
  for (const Remark &Each : Run.Warnings)
    Add(Each.Where, Printer.remark({Each.Where, oneLine(Each.Message)}, "warning"));
  for (const Remark &Each : Run.Misses)
    Add(Each.Where, Printer.remark({Each.Where, oneLine(Each.Message)}, "error"));
  llvm::stable_sort(All, llvm::less_first());
  return llvm::join(llvm::make_second_range(All), "");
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
        [&](const Covered &Each) { return Each.Where.File == Rest.front().Where.File; });
    Rest = Rest.drop_front(File.size());
    Row(File, oneLine(displayPath(File.front().Where.File)));
    for (const Covered &Each : File)
      if (!Each.HasExample)
        Out.indent(23) << "line " << Each.Where.Line << ": " << oneLine(Each.Name) << " has none\n";
  }
  Row(All, "in all");
  return Text;
}

/// Points out the names that many examples lack.
std::string adviseOnNames(const Report &Run) {
  constexpr unsigned Many = 3;
  constexpr size_t MostNamed = 5;
  std::map<std::string, unsigned> Counts;
  for (const Result &Each : Run.Results)
    if (Each.Outcome.failed() && !Each.Outcome.MissingName.empty())
      ++Counts[Each.Outcome.MissingName];
  std::vector<std::pair<std::string, unsigned>> Ranked(Counts.begin(), Counts.end());
  llvm::stable_sort(Ranked, [](const auto &A, const auto &B) { return A.second > B.second; });
  Strings Named;
  for (const auto &[Name, Count] : ArrayRef(Ranked).take_front(MostNamed))
    if (Count >= Many)
      Named.push_back("'" + oneLine(Name) + "' (" + counted(Count, "example") + ")");
  if (Named.empty())
    return {};
  return "hint: many examples lack the same name: " + llvm::join(Named, ", ") +
         "; supply it once with Include or Setup in .docproof.yaml\n";
}

std::string formatClosing(const Report &Run, const TextStyle &Style) {
  std::string Out = Run.Coverage ? formatCoverage(*Run.Coverage) : "";
  if (!Style.Quiet)
    Out += adviseOnNames(Run);
  if (size_t Compiled = llvm::count_if(Run.Results, [](const Result &Each) {
        return Each.Outcome.State == Status::Passed && Each.Subject.Asks.CompileOnly;
      }))
    Out += counted(Compiled, "example") + " compiled only, not run\n";
  if (size_t Known = Run.count(Status::Known))
    Out += counted(Known, "known failure") + " in the baseline\n";
  if (Run.UncheckedBlocks)
    Out += counted(Run.UncheckedBlocks, "code block") +
           (Run.CouldCheckMore
                ? " unchecked; try --blocks=compile, or --init to write a configuration\n"
                : " unchecked, under other headings\n");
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
  for (const Result &Each : Run.Results) {
    Strings Path = Each.Subject.Outline;
    Path.push_back(Each.Subject.Title);
    std::erase(Path, "");
    if (Path.empty())
      Path.push_back(displayPath(Each.Subject.Where.File));
    Branch *Parent = &Root;
    for (const std::string &Label : ArrayRef(Path).drop_back())
      Parent = &Parent->child(Label);
    std::string Label = Path.back();
    for (unsigned Repeat = 2; Parent->child(Label).Leaf; ++Repeat)
      Label = Path.back() + "#" + std::to_string(Repeat);
    Parent->child(Label).Leaf = &Each;
  }
  std::string Out;
  formatBranch(Root, 0, Style, Out);
  std::string Diagnostics = formatDiagnostics(Run, Style, /*ListsAll=*/false);
  return Out + (Diagnostics.empty() ? "" : "\n") + Diagnostics + formatClosing(Run, Style);
}

} // namespace docproof
