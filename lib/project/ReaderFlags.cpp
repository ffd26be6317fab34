#include "lib/project/ReaderFlags.h"

#include "lib/project/Users.h"
#include "lib/support/Files.h"

namespace docproof {
namespace {

/// A source of a test or a program.
struct User {
  const CompileCommand *Command;
  std::vector<TargetFlag> Flags = findTargetFlags(Command->Flags);

  bool has(const TargetFlag &Flag) const { return llvm::is_contained(Flags, Flag); }
};
using Users = std::vector<User>;

/// How far it is from \p From up to the folder that also holds \p To.
unsigned foldersUpTo(StringRef From, StringRef To) {
  return From.drop_front(std::ranges::mismatch(From, To).in1 - From.begin()).count('/');
}

class Comparison {
public:
  Comparison(const ProjectView &Project, size_t Index, ArrayRef<std::string> Public,
             ArrayRef<std::string> Named)
      : Project(Project), Own{&Project.Commands[Index]}, Named(Named), Headers(Public.vec()) {
    bool IsTestsHelper = Project.Macros->HasHeaderOnlyLibrary &&
                         isNamedLikeTest(relativePath(Own.Command->Source, Project.Root));
    for (const Target &Library : Project.Targets)
      if (Library.Kind != TargetKind::Program && !IsTestsHelper &&
          (llvm::is_contained(Library.Sources, Index) ||
           llvm::any_of(Library.Contains, [&](size_t Part) {
             return llvm::is_contained(Project.Targets[Part].Sources, Index);
           })))
        Holders.push_back(&Library);
    for (const std::string &Header : Named)
      if (Project.Includes(*Own.Command, Header) || isPublicHeader(Project, Header) ||
          isOwnHeader(Header))
        Headers.push_back(Header);
  }

  ReaderFlags decide() const {
    if (Holders.empty())
      return {.Private = findProgramsMacros()};
    Users All = findIncluders(Headers, [&](const Target &Linker) { return links(Linker); });
    if (All.empty())
      All = findDirectLinkers();
    ReaderFlags Result;
    llvm::copy_if(Own.Flags, std::back_inserter(Result.Private),
                  [&](const TargetFlag &Flag) { return isPrivate(Flag, All); });
    for (const TargetFlag &Flag : All.empty() ? std::vector<TargetFlag>() : All.front().Flags)
      if (!Own.has(Flag) && isGivenByLibrary(Flag.macro()) && !isGivenToTests(Flag.macro()) &&
          llvm::all_of(All, [&](const User &Other) { return Other.has(Flag); }))
        Result.Added.push_back(Flag);
    return Result;
  }

private:
  bool holds(const Target &Library) const { return llvm::is_contained(Holders, &Library); }

  bool links(const Target &Linker) const {
    return llvm::any_of(llvm::concat<const size_t>(Linker.Uses, Linker.MayUse),
                        [&](size_t Used) { return holds(Project.Targets[Used]); });
  }

  /// As against a dependency's: it is in no folder of another library's that lacks this one.
  bool isOwnHeader(StringRef Header) const {
    std::pair Nearest(UINT_MAX, true);
    for (const Target &Library : Project.Targets) {
      bool IsOther = !holds(Library);
      for (size_t Source :
           Library.Kind == TargetKind::Program ? ArrayRef<size_t>() : ArrayRef(Library.Sources))
        Nearest =
            std::min(Nearest, {foldersUpTo(Header, Project.Commands[Source].Source), IsOther});
    }
    return !Nearest.second;
  }

  /// From each linked target that \p IsWanted, a source that includes one of \p Included.
  Users findIncluders(ArrayRef<std::string> Included,
                      llvm::function_ref<bool(const Target &)> IsWanted) const {
    Users Found;
    for (const Target &Linker : Project.Targets)
      if (Linker.isLinked() && IsWanted(Linker))
        if (auto Source = llvm::find_if(Linker.Sources,
                                        [&](size_t Next) {
                                          return Project.Commands[Next].Problem.empty() &&
                                                 includesAny(Project, Next, Included);
                                        });
            Source != Linker.Sources.end())
          Found.push_back({&Project.Commands[*Source]});
    return Found;
  }

  /// A header that no test includes is still used with the flags that the library passes on. One that
  /// is linked only through another library passes on none.
  Users findDirectLinkers() const {
    Users Found;
    for (const Target &Linker : Project.Targets) {
      if (Linker.Kind != TargetKind::Program || Linker.Sources.empty() || !links(Linker) ||
          llvm::any_of(Linker.Uses, [&](size_t Used) {
            return !holds(Project.Targets[Used]) && links(Project.Targets[Used]);
          }))
        continue;
      if (User Next{&Project.Commands[Linker.Sources.front()]}; llvm::any_of(
              Own.Flags, [&](const TargetFlag &Flag) { return Flag.IsFolder && Next.has(Flag); }))
        Found.push_back(std::move(Next));
    }
    return Found;
  }

  bool isForTests(const MacroDeclaration &Declared) const {
    return isNamedLikeTest(StringRef(Declared.Target).trim("${}")) ||
           isNamedLikeTest(relativePath(Declared.Script, Project.Root)) ||
           llvm::any_of(Project.Targets, [&](const Target &Next) {
             return Next.Kind == TargetKind::Program && Next.Name == Declared.Target;
           });
  }

  bool isGivenToTests(StringRef Macro) const {
    return llvm::any_of(Project.Macros->Declarations.lookup(Macro),
                        [&](const MacroDeclaration &Declared) { return isForTests(Declared); });
  }

  /// A library without sources is no target of the build, so there any name may be its.
  bool mayNameLibrary(StringRef Name) const {
    bool IsVariable = Name.starts_with("${") && Name.find('}') + 1 == Name.size();
    return Holders.empty() || IsVariable || llvm::any_of(Holders, [&](const Target *Library) {
             return Library->Name == Name ||
                    Library->FileName.starts_with(("lib" + Name + ".").str());
           });
  }

  bool isGivenByLibrary(StringRef Macro) const {
    return llvm::any_of(
        Project.Macros->Declarations.lookup(Macro), [&](const MacroDeclaration &Declared) {
          return Declared.IsPassedOn && !isForTests(Declared) && mayNameLibrary(Declared.Target);
        });
  }

  /// A library without sources lends the command of one of its tests, which may have macros of its own.
  std::vector<TargetFlag> findProgramsMacros() const {
    Users All =
        findIncluders(Named, [&](const Target &) { return Project.Macros->HasHeaderOnlyLibrary; });
    std::vector<TargetFlag> Private;
    for (const TargetFlag &Flag : All.empty() ? ArrayRef<TargetFlag>() : ArrayRef(Own.Flags))
      if (StringRef Name = Flag.macro();
          !Name.empty() && !isGivenByLibrary(Name) &&
          (Project.Macros->Declarations.contains(Name) ||
           !llvm::all_of(All, [&](const User &Other) { return Other.has(Flag); })))
        Private.push_back(Flag);
    return Private;
  }

  /// Whether \p Other gets at one of the headers in \p Folder by a path such as "../include/a.h".
  bool reachesInto(const CompileCommand &Other, StringRef Folder) const {
    return llvm::any_of(Headers, [&](StringRef Header) {
      return isInside(Header, Folder) && Project.Includes(Other, Header) &&
             llvm::none_of(Other.IncludeFolders, [&](StringRef Searched) {
               return isInside(Header, realPath(Searched));
             });
    });
  }

  /// Whether \p Folder has the source, and no public header.
  bool holdsOnlyInsides(StringRef Folder) const {
    return isInside(Own.Command->Source, Folder) && llvm::none_of(Headers, [&](StringRef Header) {
             return isInside(Header, Folder) && isPublicHeader(Project, Header);
           });
  }

  /// A page may also include the header of another library, which has users of its own.
  bool servesAnotherLibrary(const TargetFlag &Flag) const {
    Strings Others;
    llvm::copy_if(Named, std::back_inserter(Others), [&](StringRef Header) {
      return isInside(Header, realPath(Flag.Value)) && !isOwnHeader(Header);
    });
    return llvm::any_of(
        findIncluders(Others,
                      [&](const Target &Linker) { return !Others.empty() && !holds(Linker); }),
        [&](const User &Other) { return Other.has(Flag); });
  }

  bool isPrivate(const TargetFlag &Flag, const Users &All) const {
    std::string Folder = Flag.IsFolder ? realPath(Flag.Value) : "";
    auto HasIt = [&](const User &Other) {
      return Other.has(Flag) || (Flag.IsFolder && reachesInto(*Other.Command, Folder));
    };
    // Tests often look into the sources' folder, so there one user's having it proves nothing.
    if (Flag.IsFolder && holdsOnlyInsides(Folder))
      return !llvm::all_of(All, HasIt) ||
             (!Project.Installed->takesFrom(Folder) && llvm::any_of(Headers, [&](StringRef Header) {
               return Project.Installed->contains(Header) && isOwnHeader(Header);
             }));
    // An option may be for one language only.
    bool IsOption = !Flag.IsFolder && Flag.macro().empty();
    return llvm::none_of(All, HasIt) &&
           llvm::any_of(All,
                        [&](const User &Other) {
                          return !IsOption || Other.Command->Lang == Own.Command->Lang;
                        }) &&
           !(Flag.IsFolder && servesAnotherLibrary(Flag));
  }

  const ProjectView &Project;
  User Own;
  /// The libraries that have its source.
  std::vector<const Target *> Holders;
  ArrayRef<std::string> Named;
  /// A source that includes one of these uses the library.
  Strings Headers;
};

} // namespace

ReaderFlags findReaderFlags(const ProjectView &Project, size_t Command,
                            ArrayRef<std::string> Public, ArrayRef<std::string> Named) {
  return Comparison(Project, Command, Public, Named).decide();
}

} // namespace docproof
