#include "lib/check/Groups.h"

#include "lib/generate/Chunks.h"

#include <set>

namespace docproof {

static size_t countCodeLines(const Example &Subject) {
  size_t Count = 0;
  for (const Step &Each : Subject.Steps) {
    if (!Subject.Runner.empty()) {
      Count += llvm::count_if(Each.Code, [](const Line &Text) { return !Text.isBlank(); });
      continue;
    }
    Chunk Code(Subject.codeFile(), Each.Code, &Each, 0);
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
  for (CaseFile &Home : Files) {
    // The plainest comes first.
    std::map<Project::Wishes, std::vector<Case *>> Kinds;
    if (Home.IsGated)
      Kinds[{}];
    for (Case &Each : Home.Cases) {
      const Example &Subject = *Each.Subject;
      // A gate must not count on one that another shard will skip.
      if (!Each.IsSelected && Home.IsGated && Subject.Comment) {
        Each.Settled = Subject.Asks.Skip ? Verdict::skip(Reason::Directive, "")
                                         : Verdict{.State = Status::Listed};
        Kinds[{}].push_back(&Each);
      }
      if (!Each.IsSelected)
        continue;
      if (Subject.Lang == Language::C && isCxxOnly(Home.Doc.Path))
        Kinds[{}];
      Each.Settled = IsListing ? Verdict{.State = Status::Listed} : settleByText(Subject);
      // A comment's example needs a name, and may turn out to be inactive.
      if (Each.Settled && Subject.Comment)
        Kinds[{}].push_back(&Each);
      else if (!Each.Settled && Subject.Runner.empty())
        Kinds[{Subject.Asks.Flags, Subject.Lang, Subject.standsAlone(), Subject.Asks.Trace}]
            .push_back(&Each);
    }

    std::map<Digest, FileCases *> Own;
    for (auto &[Kind, Cases] : Kinds) {
      const auto &[Flags, Lang, AddsNothing, KeepsLines] = Kind;
      Context Start{.Includes = AddsNothing ? Strings() : Home.Doc.Settings->Include,
                    .AddsNothing = AddsNothing};
      if (Error Failure = Tree.toolchainFor(Home.Doc, Kind).moveInto(Start.Tools))
        return Failure;
      Digest Key = digestOfParts(
          {Start.Tools.key(), digestOfParts(Start.Includes), AddsNothing ? "bare" : ""});
      std::string Origin = Start.Tools.Origin;
      ToolchainGroup &Group =
          Groups.try_emplace(Key, ToolchainGroup{std::move(Start), {}}).first->second;
      FileCases *&Known = Own[Key];
      if (!Known)
        Known =
            &Group.Files.emplace_back(FileCases{&Home,
                                                {},
                                                Own.size() == 1 && isCode(Home.Doc.Kind),
                                                Origin,
                                                Lang == Language::C && isCxxOnly(Home.Doc.Path)});
      llvm::append_range(Known->Cases, Cases);
    }
  }
  std::vector<ToolchainGroup> All;
  for (auto &[Key, Group] : Groups)
    All.push_back(std::move(Group));
  return All;
}

} // namespace docproof
