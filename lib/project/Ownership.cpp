#include "lib/project/Ownership.h"

#include "lib/model/Document.h"
#include "lib/support/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

#include <ranges>
#include <re2/re2.h>

namespace docproof {
namespace {

using llvm::sys::path::stem;

/// Whether \p Source is a test or a mock, and no part of what \p File is part of.
bool isTestFor(StringRef File, StringRef Source, StringRef Root) {
  auto IsTest = [&](StringRef Path) {
    return isInside(Path, Root) && isNamedLikeTest(relativePath(Path, Root));
  };
  return IsTest(Source) && !(IsTest(File) && (parent_path(File) == parent_path(Source) ||
                                              stem(File) == stem(Source)));
}

enum class Standing : uint8_t { Library, Program, Test };

class Chooser {
public:
  Chooser(const ProjectView &Project, StringRef File)
      : Project(Project), File(File), TargetOf(Project.Commands.size(), SIZE_MAX),
        IsUsed(Project.Targets.size()) {
    for (auto [Index, Holder] : llvm::enumerate(Project.Targets)) {
      for (size_t Source : Holder.Sources)
        TargetOf[Source] = Index;
      for (size_t Used : Holder.Uses)
        IsUsed[Used] = true;
    }
    HasPlainLibrary = llvm::any_of(Project.Targets, [](const Target &Holder) {
      return Holder.Kind != TargetKind::Program && !Holder.Sources.empty() &&
             !isNamedLikeTest(Holder.Name);
    });
  }

  Standing standingOf(size_t Command) const {
    StringRef Source = Project.Commands[Command].Source;
    const Target *Holder =
        TargetOf[Command] == SIZE_MAX ? nullptr : &Project.Targets[TargetOf[Command]];
    // A program of tests that compiles the library's sources again is still one of tests.
    if (isTestFor(File, Source, Project.Root) ||
        (Holder && isNamedLikeTest(Holder->Name) &&
         (HasPlainLibrary || Holder->Kind == TargetKind::Program) &&
         !isNamedLikeTest(relativePath(File, Project.Root))))
      return Standing::Test;
    return Holder && Holder->Kind == TargetKind::Program ? Standing::Program : Standing::Library;
  }

  /// Lower is better: how the command is tied to \p Subject, then the rest.
  using Rank = std::tuple<int, Standing, bool, unsigned>;
  static constexpr int Unrelated = 2;

  Rank rankOf(size_t Index, StringRef Subject, bool MayInclude) const {
    const CompileCommand &Command = Project.Commands[Index];
    int Tie = Command.Source == Subject                          ? 0
              : MayInclude && Project.Includes(Command, Subject) ? 1
                                                                 : Unrelated;
    return {Tie, standingOf(Index), Tie == Unrelated || stem(Command.Source) != stem(Subject),
            distanceBetween(Subject, Command.Source)};
  }

  std::vector<std::pair<Rank, size_t>> rank(StringRef Subject) const {
    bool IsHeader = kindOfFile(Subject).value_or(FileKind::Header) == FileKind::Header;
    // A library's source of the same name settles it, and spares reading all the others.
    bool HasNamesake = llvm::any_of(llvm::seq(Project.Commands.size()), [&](size_t Index) {
      return IsHeader && stem(Project.Commands[Index].Source) == stem(Subject) &&
             standingOf(Index) == Standing::Library &&
             Project.Includes(Project.Commands[Index], Subject);
    });
    std::vector<std::pair<Rank, size_t>> Ranked;
    for (auto [Index, Command] : llvm::enumerate(Project.Commands))
      Ranked.emplace_back(
          rankOf(Index, Subject,
                 IsHeader && (!HasNamesake || stem(Command.Source) == stem(Subject))),
          Index);
    llvm::sort(Ranked);
    for (auto Equals :
         Ranked | std::views::chunk_by([](auto &A, auto &B) { return A.first == B.first; }))
      std::ranges::stable_sort(Equals, std::greater(), [&](const auto &Entry) {
        return claimOf(TargetOf[Entry.second], Subject);
      });
    return Ranked;
  }

  /// Several libraries may be made of the same sources. Higher is the one that a reader of \p Subject
  /// more likely has. In doubt that is a shared one, which offers less.
  std::array<bool, 4> claimOf(size_t Index, StringRef Subject) const {
    if (Index == SIZE_MAX || Project.Targets[Index].Kind == TargetKind::Program)
      return {};
    const Target &Own = Project.Targets[Index];
    return {isNamedLike(Index, Subject), Own.IsInstalled, IsUsed[Index],
            Own.Kind == TargetKind::Shared};
  }

  /// Adds the targets that own \p Subject. Those that are as good as each other all come in, so a
  /// symbol that two of them define is a tie and not a choice. False if no source leads to it.
  bool addOwnersOf(StringRef Subject, bool MayGuess) {
    std::vector<std::pair<Rank, size_t>> Ranked = rank(Subject);
    std::erase_if(Ranked, [&](const auto &Entry) { return TargetOf[Entry.second] == SIZE_MAX; });
    llvm::SetVector<size_t> Includers;
    for (auto [Own, Index] : Ranked)
      if (std::get<int>(Own) == 1 && std::get<Standing>(Own) == Standing::Library)
        Includers.insert(containerOf(TargetOf[Index]));
    if (!Includers.empty() && std::get<bool>(Ranked.front().first)) {
      for (size_t Owner : chooseAmong(Includers.getArrayRef(), Subject))
        addTarget(Owner, 0, /*IsOwn=*/true);
      return true;
    }
    bool HasOwner = false;
    for (auto [Own, Index] : Ranked) {
      auto [Tie, Kind, IsNamedOtherwise, Distance] = Own;
      if (Own != Ranked.front().first || (Tie == Unrelated && !MayGuess))
        break;
      // A header that only a program includes is still a library's, unless it sits beside that program.
      bool IsOwn =
          Tie == 0 || Kind == Standing::Library ||
          (Kind == Standing::Program && (!IsNamedOtherwise || Distance == 0 || !hasLibrary()));
      addTarget(containerOf(TargetOf[Index]), 0, IsOwn);
      if (Tie == 1 && Kind == Standing::Library)
        addRivalsOf(containerOf(TargetOf[Index]), Subject);
      HasOwner |= IsOwn;
    }
    return HasOwner;
  }

  bool isNamedLike(size_t Index, StringRef Header) const {
    return isOneOf(Project.Targets[Index].Name, {stem(Header), filename(parent_path(Header))});
  }

  /// \p Owner has a source that is named like \p Header. A library that is itself named so, includes
  /// it and has nothing to do with that one has as good a claim.
  void addRivalsOf(size_t Owner, StringRef Header) {
    for (auto [Index, Rival] : llvm::enumerate(Project.Targets))
      if (isNamedLike(Index, Header) && !isNamedLike(Owner, Header) && !uses(Index, Owner) &&
          !uses(Owner, Index) && llvm::any_of(Rival.Sources, [&](size_t Source) {
            return standingOf(Source) == Standing::Library &&
                   Project.Includes(Project.Commands[Source], Header);
          }))
        addTarget(Index, 0, /*IsOwn=*/true);
  }

  /// Of the libraries that include \p Header: those named like it or its folder, else all but
  /// those that are built on another of them.
  std::vector<size_t> chooseAmong(ArrayRef<size_t> Includers, StringRef Header) const {
    std::vector<size_t> Chosen;
    llvm::copy_if(Includers, std::back_inserter(Chosen),
                  [&](size_t Index) { return isNamedLike(Index, Header); });
    if (Chosen.empty())
      llvm::copy_if(Includers, std::back_inserter(Chosen), [&](size_t Index) {
        return llvm::none_of(
            Includers, [&](size_t Other) { return uses(Index, Other) && !uses(Other, Index); });
      });
    return Chosen;
  }

  bool uses(size_t User, size_t Used) const {
    llvm::SetVector<size_t> Reached;
    Reached.insert(User);
    for (size_t I = 0; I < Reached.size(); ++I)
      for (const Target &Next = Project.Targets[Reached[I]];
           size_t Index : llvm::concat<const size_t>(Next.Uses, Next.Contains))
        Reached.insert(Index);
    return Reached.contains(Used);
  }

  bool hasLibrary() const {
    return llvm::any_of(llvm::seq(TargetOf.size()),
                        [&](size_t Index) { return standingOf(Index) == Standing::Library; });
  }

  /// A library made of object libraries owns their files.
  size_t containerOf(size_t Index) const {
    for (auto [Other, Holder] : llvm::enumerate(Project.Targets))
      if (Holder.Kind != TargetKind::Program && !isNamedLikeTest(Holder.Name) &&
          llvm::is_contained(Holder.Contains, Index))
        return Other;
    return Index;
  }

  /// Without \p IsOwn, it gives only the libraries that it uses, and of those no test's.
  void addTarget(size_t Index, unsigned Depth, bool IsOwn) {
    auto [Entry, IsNew] = Depths.try_emplace({Index, IsOwn}, Depth);
    if (!IsNew && Entry->second <= Depth)
      return;
    Entry->second = Depth;
    const Target &Own = Project.Targets[Index];
    for (size_t Part : Own.Contains)
      addTarget(Part, Depth, IsOwn || !isTest(Part));
    for (size_t Used : llvm::concat<const size_t>(Own.Uses, Own.MayUse))
      if (Project.Targets[Used].Kind != TargetKind::Program &&
          ((IsOwn && Own.MayUse.empty()) || !isTest(Used)))
        addTarget(Used, Depth + 1, /*IsOwn=*/true);
    StartOrder.insert(Index);
  }

  bool isTest(size_t Index) const {
    const std::vector<size_t> &Sources = Project.Targets[Index].Sources;
    return !Sources.empty() && llvm::all_of(Sources, [&](size_t Source) {
      return standingOf(Source) == Standing::Test;
    });
  }

  LibraryChoice finish() const {
    LibraryChoice Result;
    llvm::StringMap<size_t> Taken;
    for (auto [Key, Depth] : Depths) {
      const Target &Own = Project.Targets[Key.first];
      llvm::append_range(Result.Dependencies, Own.Dependencies);
      if (!Key.second)
        continue;
      Result.Targets.push_back(Own.Name);
      for (size_t Index : Own.Sources) {
        StringRef Source = Project.Commands[Index].Source;
        std::pair New(Index, Depth);
        // A static and a shared library are often made of the same sources.
        if (auto [Entry, IsNew] = Taken.try_emplace(Source, Result.Sources.size()); IsNew)
          Result.Sources.push_back(New);
        else if (New.second < Result.Sources[Entry->second].second)
          Result.Sources[Entry->second] = New;
      }
    }
    // A library's static initialisers run before those of its users.
    std::ranges::stable_sort(Result.Sources, {}, [&](auto Source) {
      return llvm::find(StartOrder, TargetOf[Source.first]);
    });
    return Result;
  }

  LibraryChoice chooseWithoutTargets() const {
    LibraryChoice Result;
    for (auto [Index, Command] : llvm::enumerate(Project.Commands)) {
      if (standingOf(Index) == Standing::Test)
        continue;
      // The tests may compile a source once more, with other flags.
      if (Result.Sources.empty() ||
          Project.Commands[Result.Sources.back().first].Source != Command.Source)
        Result.Sources.emplace_back(Index, distanceBetween(File, Command.Source));
      else if (isNamedLikeTest(relativePath(Project.Commands[Result.Sources.back().first].Output,
                                            Project.Root)))
        Result.Sources.back().first = Index;
    }
    return Result;
  }

private:
  const ProjectView &Project;
  StringRef File;
  std::vector<size_t> TargetOf;
  /// By target: whether another links it.
  std::vector<bool> IsUsed;
  /// Without one, a library that is named like a test or a mock is the project's product.
  bool HasPlainLibrary = false;
  /// The targets, each after those that it uses.
  llvm::SetVector<size_t> StartOrder;
  /// By target, and whether its own sources come in.
  llvm::MapVector<std::pair<size_t, unsigned>, unsigned> Depths;
};

} // namespace

/// "Sample" and the like are everyday words in a library, so they count only for a folder.
bool isNamedLikeTest(StringRef Name) {
  static const RE2 Word(
      R"((?i)(^|[/_.-])(((unit)?test|mock|fake|stub|fuzz(er)?)(s|es|ing)?($|[/_.\d-])|(example|sample|demo|bench(mark)?)(s|es)?/)|)"
      R"((?-i)(^|/)(Test|Mock|Fake)[A-Z]|[a-z](Test|Mock)s?(\.|$))");
  return RE2::PartialMatch(Name.str(), Word);
}

unsigned distanceBetween(StringRef From, StringRef To) {
  size_t Shared = std::ranges::mismatch(From, To).in1 - From.begin();
  return (std::min<size_t>(From.drop_front(Shared).count('/'), 255) << 8) +
         std::min<size_t>(To.drop_front(Shared).count('/'), 255);
}

std::vector<size_t> rankCommands(const ProjectView &Project, StringRef File) {
  std::vector<size_t> Indices;
  llvm::append_range(Indices, llvm::make_second_range(Chooser(Project, File).rank(File)));
  return Indices;
}

LibraryChoice chooseLibrary(const ProjectView &Project, StringRef File,
                            ArrayRef<std::string> Headers) {
  Chooser Choice(Project, File);
  if (Project.Targets.empty())
    return Choice.chooseWithoutTargets();
  bool HasOwner = Choice.addOwnersOf(File, /*MayGuess=*/false);
  for (const std::string &Header : Headers)
    HasOwner |= Choice.addOwnersOf(Header, /*MayGuess=*/false);
  if (!HasOwner)
    Choice.addOwnersOf(File, /*MayGuess=*/true);
  return Choice.finish();
}

LibraryChoice chooseLibraryOf(const ProjectView &Project, StringRef Program, StringRef File) {
  Chooser Choice(Project, File);
  for (auto [Index, User] : llvm::enumerate(Project.Targets)) {
    if (User.Name != Program)
      continue;
    Choice.addTarget(Index, 0, /*IsOwn=*/false);
    for (size_t Used : llvm::concat<const size_t>(User.Contains, User.Uses))
      if (Project.Targets[Used].Kind != TargetKind::Program)
        Choice.addTarget(Used, 1, /*IsOwn=*/true);
  }
  return Choice.finish();
}

Strings findNamesakes(StringRef Header, ArrayRef<std::string> Files, StringRef Root) {
  Strings Sources;
  for (const std::string &Source : Files)
    // One that has a nearer header of that name is that header's.
    if (kindOfFile(Source) == FileKind::Source && stem(Source) == stem(Header) &&
        !isTestFor(Header, Source, Root) && llvm::none_of(Files, [&](StringRef Other) {
          return kindOfFile(Other) == FileKind::Header && stem(Other) == stem(Header) &&
                 distanceBetween(Source, Other) < distanceBetween(Source, Header);
        }))
      Sources.push_back(Source);
  unsigned Least = UINT_MAX;
  for (const std::string &Source : Sources)
    Least = std::min(Least, distanceBetween(Header, Source));
  std::erase_if(Sources, [&](StringRef Source) { return distanceBetween(Header, Source) > Least; });
  return Sources;
}

} // namespace docproof
