#include "lib/project/Users.h"

#include "lib/model/Document.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {
namespace {

/// The programs and shared libraries that link the target at \p Index.
std::vector<const Target *> linkersOf(const ProjectView &Project, size_t Index) {
  std::vector<const Target *> All;
  for (const Target &User : Project.Targets)
    if (User.isLinked() && llvm::is_contained(User.Uses, Index))
      All.push_back(&User);
  return All;
}

/// Whether users get the archive at \p Archive only as a part of the shared library at \p Shared.
bool isOnlyInside(const ProjectView &Project, size_t Archive, size_t Shared,
                  const LibraryChoice &Chosen, ArrayRef<std::string> Headers) {
  const Target &Part = Project.Targets[Archive];
  auto IsProgram = [](const Target *User) { return User->Kind == TargetKind::Program; };
  auto IsInstalled = [&](StringRef Header) { return Project.Installed->contains(Header); };
  if (Project.Targets[Shared].IsInstalled && !Part.IsInstalled &&
      llvm::any_of(Headers, IsInstalled) && llvm::none_of(linkersOf(Project, Archive), IsProgram))
    return true;
  if (!llvm::is_contained(Chosen.Targets, Project.Targets[Shared].Name) ||
      llvm::any_of(Chosen.Sources, [&](auto Source) {
        return Source.second == 0 && llvm::is_contained(Part.Sources, Source.first);
      }))
    return false;
  if (std::vector<const Target *> Users = linkersOf(Project, Shared); !Users.empty())
    return llvm::any_of(
        Users, [&](const Target *User) { return !llvm::is_contained(User->Uses, Archive); });
  return llvm::none_of(Part.Sources,
                       [&](size_t Source) { return includesAny(Project, Source, Headers); });
}

} // namespace

bool includesAny(const ProjectView &Project, size_t Command, ArrayRef<std::string> Headers) {
  return llvm::any_of(Headers, [&](StringRef Header) {
    return Project.Includes(Project.Commands[Command], Header);
  });
}

bool isPublicHeader(const ProjectView &Project, StringRef Path) {
  static const RE2 Private(R"((^|[/_.-])(details?|impl|internal|private)[/_.-])");
  std::string InProject = relativePath(Path, Project.Root);
  return (InProject.starts_with("include/") || Project.Installed->contains(Path)) &&
         kindOfFile(Path) != FileKind::Source && !RE2::PartialMatch(InProject, Private);
}

std::map<size_t, SharedHolder> findSharedSources(const ProjectView &Project,
                                                 const LibraryChoice &Chosen,
                                                 ArrayRef<std::string> Headers) {
  std::map<size_t, SharedHolder> Holders;
  auto Add = [&](const Target &Part, SharedHolder Holder) {
    for (size_t Source : Part.Sources)
      Holders[Source] = Holder;
    for (size_t Inner : Part.Contains)
      for (size_t Source : Project.Targets[Inner].Sources)
        Holders[Source] = Holder;
  };
  for (auto [Index, Shared] : llvm::enumerate(Project.Targets)) {
    if (Shared.Kind != TargetKind::Shared)
      continue;
    if (llvm::is_contained(Chosen.Targets, Shared.Name))
      Add(Shared, {&Shared});
    for (size_t Used : Shared.Uses)
      if (const Target &Part = Project.Targets[Used];
          Part.Kind == TargetKind::Archive && llvm::is_contained(Chosen.Targets, Part.Name) &&
          isOnlyInside(Project, Used, Index, Chosen, Headers))
        Add(Part, {&Shared, llvm::any_of(Shared.Linker.HiddenArchives, [&](StringRef Name) {
                     return isOneOf(Name, {"ALL", Part.FileName});
                   })});
  }
  return Holders;
}

std::map<std::string, bool> findWrappedSymbols(const ProjectView &Project,
                                               const LibraryChoice &Chosen) {
  std::map<std::string, bool> Wrapped;
  for (auto [Index, Own] : llvm::enumerate(Project.Targets)) {
    if (!llvm::is_contained(Chosen.Targets, Own.Name))
      continue;
    for (const std::string &Symbol : Own.Linker.Wrapped)
      if (Own.isLinked())
        Wrapped.try_emplace(Symbol, Own.Kind == TargetKind::Shared);
    // What every user is linked with comes from the library.
    std::vector<const Target *> Users = linkersOf(Project, Index);
    for (const std::string &Symbol : Users.empty() ? Strings() : Users.front()->Linker.Wrapped)
      if (llvm::all_of(Users,
                       [&](const Target *User) {
                         return llvm::is_contained(User->Linker.Wrapped, Symbol);
                       }) &&
          llvm::any_of(Users, [](const Target *User) { return User->Kind == TargetKind::Program; }))
        Wrapped[Symbol] = false;
  }
  return Wrapped;
}

} // namespace docproof
