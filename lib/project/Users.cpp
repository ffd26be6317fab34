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

bool includesAny(const ProjectView &Project, size_t Command, ArrayRef<std::string> Headers) {
  return llvm::any_of(Headers, [&](StringRef Header) {
    return Project.Includes(Project.Commands[Command], Header);
  });
}

/// Whether \p User gets at one of \p Headers in \p Folder by a path such as "../include/a.h".
bool reachesInto(const ProjectView &Project, const CompileCommand &User, StringRef Folder,
                 ArrayRef<std::string> Headers) {
  return llvm::any_of(Headers, [&](StringRef Header) {
    return isInside(Header, realPath(Folder)) && Project.Includes(User, Header) &&
           llvm::none_of(User.IncludeFolders,
                         [&](StringRef Own) { return isInside(Header, realPath(Own)); });
  });
}

/// Whether \p Folder has \p Source, and no public one of \p Headers.
bool holdsOnlyInsides(const ProjectView &Project, StringRef Folder, StringRef Source,
                      ArrayRef<std::string> Headers) {
  return isInside(Source, Folder) && llvm::none_of(Headers, [&](StringRef Header) {
           return isInside(Header, Folder) && isPublicHeader(Project, Header);
         });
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

bool isPublicHeader(const ProjectView &Project, StringRef Path) {
  static const RE2 Private(R"((^|[/_.-])(details?|impl|internal|private)[/_.-])");
  std::string InProject = relativePath(Path, Project.Root);
  return (InProject.starts_with("include/") || Project.Installed->contains(Path)) &&
         kindOfFile(Path) != FileKind::Source && !RE2::PartialMatch(InProject, Private);
}

std::vector<TargetFlag> findPrivateFlags(const ProjectView &Project, size_t Command,
                                         ArrayRef<std::string> Headers) {
  auto Holds = [&](const Target &Holder) {
    return Holder.Kind != TargetKind::Program &&
           (llvm::is_contained(Holder.Sources, Command) ||
            llvm::any_of(Holder.Contains, [&](size_t Part) {
              return llvm::is_contained(Project.Targets[Part].Sources, Command);
            }));
  };
  std::vector<const CompileCommand *> Users;
  for (const Target &User : Project.Targets)
    if (User.isLinked() &&
        llvm::any_of(User.Uses, [&](size_t Used) { return Holds(Project.Targets[Used]); }))
      if (auto Source = llvm::find_if(User.Sources,
                                      [&](size_t Index) {
                                        return Project.Commands[Index].Problem.empty() &&
                                               includesAny(Project, Index, Headers);
                                      });
          Source != User.Sources.end())
        Users.push_back(&Project.Commands[*Source]);
  const CompileCommand &Own = Project.Commands[Command];
  std::vector<TargetFlag> Private = findTargetFlags(Own.Flags);
  std::map<const CompileCommand *, std::vector<TargetFlag>> FlagsByUser;
  for (const CompileCommand *User : Users)
    FlagsByUser[User] = findTargetFlags(User->Flags);
  bool IsLibrary = llvm::any_of(Project.Targets, Holds);
  std::erase_if(Private, [&](const TargetFlag &Flag) {
    auto HasIt = [&](const CompileCommand *User) {
      return llvm::is_contained(FlagsByUser.at(User), Flag) ||
             (Flag.IsFolder && reachesInto(Project, *User, Flag.Value, Headers));
    };
    // Tests often look into the sources' folder, so there one user's having it proves nothing.
    if (Flag.IsFolder && IsLibrary &&
        holdsOnlyInsides(Project, realPath(Flag.Value), Own.Source, Headers))
      return llvm::all_of(Users, HasIt) && !Project.Installed->leavesOut(Flag.Value);
    // An option may be for one language only.
    bool IsOption = !Flag.IsFolder && !Flag.Value.starts_with("-D");
    return llvm::any_of(Users, HasIt) || llvm::none_of(Users, [&](const CompileCommand *User) {
             return !IsOption || User->Lang == Own.Lang;
           });
  });
  return Private;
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
