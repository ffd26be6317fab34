#include "lib/check/Groups.h"

#include "lib/generate/Chunks.h"

#include <set>

namespace docproof {

static size_t countCodeLines(const Example &Subject) {
  size_t Count = 0;
  for (const Step &Part : Subject.Steps) {
    if (!Subject.Runner.empty()) {
      Count += llvm::count_if(Part.Code, [](const Line &Text) { return !Text.isBlank(); });
      continue;
    }
    Chunk Code(Subject.codeFile(), Part.Code, &Part, 0);
    std::set<unsigned> Numbers;
    for (const Token &Word : Code.All)
      for (unsigned N = Code.Table.lineOf(Word.Text.begin());
           N <= Code.Table.lineOf(Word.Text.end() - 1); ++N)
        Numbers.insert(N);
    Count += Numbers.size();
  }
  return Count;
}

static std::optional<Verdict> settleByText(const Example &Subject) {
  if (Subject.Malformed)
    return Verdict::failure(Reason::Syntax, Subject.Malformed->Where, Subject.Malformed->Message);
  if (Subject.Asks.Skip)
    return Verdict::skip(Reason::Directive, *Subject.Asks.Skip);
  if (!Subject.Runner.empty() && Subject.Asks.CompileOnly)
    return Verdict::skip(Reason::Directive, "no-run");
  if (std::optional<Remark> Problem =
          Subject.Runner.empty() ? findImbalance(Subject) : std::nullopt)
    return Verdict::failure(Reason::Syntax, Problem->Where, Problem->Message);
  if (Subject.Asks.MaxLines)
    if (size_t Count = countCodeLines(Subject); Count > *Subject.Asks.MaxLines)
      return Verdict::failure(Reason::Budget, Subject.Where,
                              "has " + counted(Count, "line") + " of code; the budget is " +
                                  Twine(*Subject.Asks.MaxLines));
  return std::nullopt;
}

Expected<std::vector<ToolchainGroup>> groupByToolchain(CaseFiles &Files, const Project &Tree,
                                                       bool IsListing) {
  std::map<Digest, ToolchainGroup> Groups;
  for (CaseFile &File : Files) {
    // The toolchain that no example's directives change sorts first, and gives the file's names.
    std::map<Project::Wishes, std::vector<Case *>> Kinds;
    if (File.IsGated)
      Kinds[{}];
    for (Case &Checked : File.Cases) {
      const Example &Subject = *Checked.TheExample;
      // A gate must not count on one that another shard will skip.
      if (!Checked.IsSelected && File.IsGated && Subject.Comment) {
        Checked.Settled = Subject.Asks.Skip ? Verdict::skip(Reason::Directive, "")
                                            : Verdict{.State = Status::Listed};
        Kinds[{}].push_back(&Checked);
      }
      if (!Checked.IsSelected)
        continue;
      if (Subject.Lang == Language::C && isCxxOnly(File.Doc.Path))
        Kinds[{}];
      Checked.Settled = IsListing ? Verdict{.State = Status::Listed} : settleByText(Subject);
      // A comment's example needs a name, and may turn out to be inactive.
      if (Checked.Settled && Subject.Comment)
        Kinds[{}].push_back(&Checked);
      else if (!Checked.Settled && Subject.Runner.empty())
        Kinds[{Subject.Asks.Flags, Subject.Lang, Subject.standsAlone(), Subject.Asks.Trace}]
            .push_back(&Checked);
    }

    std::map<Digest, FileCases *> Own;
    for (auto &[Kind, Cases] : Kinds) {
      const auto &[Flags, Lang, AddsNothing, KeepsLines] = Kind;
      Context Start{.Includes = AddsNothing ? Strings() : File.Doc.Settings->Include,
                    .AddsNothing = AddsNothing};
      if (Error Failure = Tree.toolchainFor(File.Doc, Kind).moveInto(Start.Tools))
        return Failure;
      for (Case *Checked : Cases)
        Checked->BuildHasModules = Start.Tools.BuildHasModules;
      Digest Key = digestOfParts(
          {Start.Tools.key(), digestOfParts(Start.Includes), AddsNothing ? "bare" : ""});
      std::string Origin = Start.Tools.Origin;
      ToolchainGroup &Group =
          Groups.try_emplace(Key, ToolchainGroup{std::move(Start), {}}).first->second;
      FileCases *&Existing = Own[Key];
      if (!Existing)
        Existing =
            &Group.Files.emplace_back(FileCases{&File,
                                                {},
                                                Own.size() == 1 && isCode(File.Doc.Kind),
                                                Origin,
                                                Lang == Language::C && isCxxOnly(File.Doc.Path)});
      llvm::append_range(Existing->Cases, Cases);
    }
  }
  std::vector<ToolchainGroup> All;
  for (auto &[Key, Group] : Groups)
    All.push_back(std::move(Group));
  return All;
}

} // namespace docproof
