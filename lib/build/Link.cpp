#include "lib/build/Link.h"

#include "lib/build/RunLinker.h"
#include "lib/model/Document.h"
#include "lib/platform/Messages.h"
#include "llvm/Demangle/Demangle.h"

namespace docproof {

static std::string firstComplaint(StringRef Output) {
  for (StringRef Row : llvm::split(Output, '\n'))
    if (!Row.trim().empty() && !Row.contains("warning:") && !Row.contains(": in function"))
      return Row.trim().str();
  return Output.trim().str();
}

bool usedLibraryBefore(const BuildServices &Services, StringRef File) {
  return Services.Store.load("user", File).has_value();
}

class Linker::Job {
public:
  Job(Linker &Owner, const CompiledObject &Object, const Unit &Sample)
      : Owner(Owner), Services(Owner.Services), Object(Object), Base(*Sample.Base),
        Examples{.Path = realPath(Base.OwnFile),
                 .Identity = digestOf(Object.Bytes),
                 .Bytes = llvm::MemoryBuffer::getMemBuffer(Object.Bytes, "", false)} {}

  Expected<std::vector<Linked>> run(const Units &Members) {
    if (Error Failure = ObjectFile::parse(*Examples.Bytes, ObjectFile::Depth::Symbols)
                            .moveInto(Examples.Contents))
      return Failure;
    Units Plain;
    for (const Unit *Member : Members) {
      Expected<bool> Uses = usesLibrary(*Member);
      if (!Uses)
        return Uses.takeError();
      (*Uses ? Users : Plain).push_back(Member);
    }
    if (Error Failure = linkPlain(Plain))
      return Failure;
    llvm::StringSet<> Files;
    for (const Unit *Member : Users)
      if (StringRef File = Member->OnError.Written.back().File;
          Files.insert(File).second && !usedLibraryBefore(Services, File))
        Services.Store.store("user", File, "");
    // A crash is traced through line tables, which the objects of a build without -g lack.
    const Compiler &With = Base.Tools.With;
    bool BuildHasLines = With.hasFlag({"-g"}) && !With.hasFlag({"-g0"});
    if (Error Failure = linkUsers(Users, !With.KeepsLines ? SourceMode::MayUseBuild
                                         : BuildHasLines  ? SourceMode::WithCurrentLines
                                                          : SourceMode::Compile))
      return Failure;
    return std::move(Results);
  }

private:
  /// A file's sections are read only when needed, which is seldom for any but the examples'.
  const ObjectFile &graphOf(const Part &File) {
    auto [Entry, IsNew] = Graphs.try_emplace(&File);
    if (IsNew)
      Entry->second =
          llvm::expectedToStdOptional(ObjectFile::parse(*File.Bytes)).value_or(ObjectFile());
    return Entry->second;
  }

  /// Those of \p Wanted that \p Subject reaches, through \p Parts too.
  Strings reached(const Unit &Subject, const Symbols &Wanted, ArrayRef<const Part *> Parts = {}) {
    Strings Found;
    if (Wanted.empty())
      return Found;
    std::vector<const ObjectFile *> Files{&graphOf(Examples)};
    for (const Part *Object : Parts)
      Files.push_back(&graphOf(*Object));
    std::ranges::set_intersection(importsReached(Files, Files.front()->Entries.lookup(Subject.Id)),
                                  Wanted, std::back_inserter(Found));
    return Found;
  }

  Expected<const Assembly *> assemblyOf(const Library *Whole, SourceMode Mode) {
    if (auto Found = Assemblies.find({Whole, Mode}); Found != Assemblies.end())
      return &Found->second;
    if (Whole && Origins.insert(Whole->Origin).second)
      Services.Log.remark("the library is " + debugString(*Whole));
    Expected<Assembly> Made =
        assemble(Services, Owner.Store, Base.Tools, Whole,
                 kindOfFile(Base.OwnFile) == FileKind::Source ? &Examples : nullptr, Mode);
    if (!Made)
      return Made.takeError();
    return &(Assemblies[{Whole, Mode}] = std::move(*Made));
  }

  Expected<const Assembly *> assemblyFor(const Unit &Subject, SourceMode Mode) {
    auto Whole = Owner.FindLibrary(Subject);
    if (!Whole)
      return Whole.takeError();
    return assemblyOf(Whole->get(), Mode);
  }

  /// The imports that may be \p Whole's to supply.
  const Symbols &suspectsFor(const Library &Whole) {
    auto [Entry, IsNew] = Suspects.try_emplace(&Whole);
    if (!IsNew)
      return Entry->second;
    std::vector<StringRef> Texts;
    for (const LibrarySource &Source :
         llvm::concat<const LibrarySource>(Whole.Sources, Base.Tools.Sources))
      Texts.emplace_back(Source.Path);
    bool HasFiles = llvm::any_of(Base.Tools.Link, [](StringRef Argument) {
      return !Argument.starts_with("-") || Argument.starts_with("-l");
    });
    if (Texts.empty() && !HasFiles)
      return Entry->second;
    const CompilerFacts &Facts = Services.Inputs.factsOf(Base.Tools.With);
    llvm::copy_if(*Base.Dependencies, std::back_inserter(Texts),
                  [&](StringRef Path) { return !Facts.isSystemFile(Path); });
    std::vector<const Part *> Named;
    for (const LinkInput &Input : locateInputs(Services, Base.Tools.With, Base.Tools.Link))
      for (const std::string &File : Input.IsInstalled ? Strings() : Input.Files)
        llvm::append_range(Named, llvm::make_pointer_range(Owner.Store.partsIn(File)));
    for (const auto &[Name, Symbol] : Examples.Contents.Imported)
      if (!isSystemSymbol(Name.str()) || Whole.Wrapped.contains(Name.str()) ||
          Owner.Filter.mayDefine(Name, Texts) || llvm::any_of(Named, [&](const Part *Object) {
            return Object->Contents.Defined.contains(Name);
          }))
        Entry->second.insert(Name.str());
    return Entry->second;
  }

  /// Whether a program with no library lacks \p Symbol.
  bool isForeign(const std::string &Symbol) const {
    return !Examples.Contents.Imported.lookup(Symbol).IsWeak && !isSystemSymbol(Symbol);
  }

  Expected<bool> usesLibrary(const Unit &Subject) {
    auto Whole = Owner.FindLibrary(Subject);
    if (!Whole)
      return Whole.takeError();
    Strings Met = reached(Subject, suspectsFor(**Whole));
    if (Met.empty() || llvm::any_of(Met, std::bind_front(&Job::isForeign, this)))
      return !Met.empty();
    Expected<const Assembly *> With = assemblyOf(Whole->get(), SourceMode::MayUseBuild);
    if (!With)
      return With.takeError();
    return !(*With)->Problem.empty() || llvm::any_of(Met, [&](const std::string &Name) {
      return (*With)->defines(Name) || (*With)->WrappedForAll.contains(Name);
    });
  }

  void addStubs(const Symbols &Names, ArrayRef<const Part *> Parts, LinkExtras &Into) const {
    for (const std::string &Name : Names) {
      auto IsThreadLocal = [&](const Part *File) {
        return File->Contents.Imported.lookup(Name).IsThreadLocal;
      };
      Into.Stubs[Name] = IsThreadLocal(&Examples) || llvm::any_of(Parts, IsThreadLocal);
    }
  }

  /// Moves to Users those that turn out to need more than the compiler's own libraries.
  Error linkPlain(Units Members) {
    Symbols Missing;
    for (StringRef Name : Examples.Contents.Imported.keys())
      if (isForeign(Name.str()))
        Missing.insert(Name.str());
    for (LinkExtras Extras;;) {
      std::erase_if(Members, [&](const Unit *Member) {
        return !reached(*Member, Missing).empty() && Users.emplace_back(Member);
      });
      if (Members.empty())
        return Error::success();
      addStubs(Missing, {}, Extras);
      Expected<const Assembly *> With = assemblyOf(nullptr, SourceMode::Compile);
      Expected<LinkOutcome> Done =
          With ? runLinker(Services, Owner.Runtimes, Base.Tools, Examples, **With, Extras)
               : With.takeError();
      if (!Done)
        return Done.takeError();
      if (Missing = newlyMissing(*Done, Extras); Missing.empty()) {
        conclude(Members, **With, Extras, *Done);
        return Error::success();
      }
    }
  }

  static Symbols newlyMissing(const LinkOutcome &Done, const LinkExtras &Extras) {
    Symbols Names;
    for (const std::string &Name : parseUndefinedSymbols(Done.Messages))
      if (!Extras.Stubs.contains(Name))
        Names.insert(Name);
    return Names;
  }

  Error linkUsers(const Units &Members, SourceMode Mode) {
    std::map<std::pair<Digest, const Assembly *>, std::pair<const Assembly *, Units>> Programs;
    for (const Unit *Member : Members) {
      Expected<const Assembly *> With = assemblyFor(*Member, Mode);
      if (!With)
        return With.takeError();
      if (!(*With)->Problem.empty()) {
        Results.push_back({{Member}, nullptr, {.Message = (*With)->Problem}});
        continue;
      }
      if (Strings Hidden = reached(*Member, (*With)->Unexported); !Hidden.empty()) {
        Results.push_back({{Member},
                           nullptr,
                           {.Message = "the shared library does not export '" +
                                       llvm::demangle(Hidden.front()) + "'",
                            .IsExamplesFault = true}});
        continue;
      }
      auto &[First, Sharers] =
          Programs[{(*With)->Identity, (*With)->Identity.empty() ? *With : nullptr}];
      First = *With;
      Sharers.push_back(Member);
    }
    for (auto &[Key, Program] : Programs)
      if (Error Failure = linkWith(*Program.first, Program.second))
        return Failure;
    return Error::success();
  }

  /// A shared library that has the examples' source, or another that is linked, starts its own
  /// copy of each variable.
  Strings findCopiedVariables(const Assembly &With) const {
    Strings Names;
    std::vector<const Part *> Linked = With.Parts;
    if (kindOfFile(Base.OwnFile) == FileKind::Source)
      Linked.push_back(&Examples);
    for (const Part *Shared : With.Parts)
      for (const Part *Own : Linked)
        if (Shared->Contents.IsShared && !Own->Contents.IsShared)
          for (const auto &[Name, Symbol] : Own->Contents.Defined)
            if (Symbol.IsVariable && !Symbol.IsWeak && Shared->Contents.Defined.contains(Name))
              Names.push_back(Name.str());
    llvm::sort(Names);
    return Names;
  }

  /// Links the offered libraries that are alone in defining a symbol, and takes those from \p Missing.
  void acceptOffers(const Assembly &With, Symbols &Missing, LinkExtras &Into) {
    std::vector<LinkInput> Offers = locateInputs(Services, Base.Tools.With, With.Offers);
    std::erase_if(Missing, [&](const std::string &Name) {
      std::map<StringRef, std::string> ByStem;
      for (const LinkInput &Offer : Offers)
        for (const std::string &File : Offer.Files)
          if (llvm::any_of(Owner.Store.partsIn(File), [&](const Part &Object) {
                return Object.Contents.Defined.contains(Name);
              }))
            ByStem.try_emplace(filename(File).split('.').first, File);
      if (ByStem.size() == 1 && !llvm::is_contained(Into.Libraries, ByStem.begin()->second))
        Into.Libraries.push_back(ByStem.begin()->second);
      return ByStem.size() == 1;
    });
  }

  Error linkWith(const Assembly &With, Units Members) {
    for (LinkExtras Extras{.Private = findCopiedVariables(With)}; !Members.empty();) {
      Expected<LinkOutcome> Done =
          runLinker(Services, Owner.Runtimes, Base.Tools, Examples, With, Extras);
      if (!Done)
        return Done.takeError();
      Symbols Missing = newlyMissing(*Done, Extras);
      if (Base.Tools.With.Lang == Language::C && !Extras.NeedsCxx &&
          llvm::any_of(Missing, isSystemSymbol)) {
        Extras.NeedsCxx = true;
        continue;
      }
      size_t Offered = Extras.Libraries.size();
      acceptOffers(With, Missing, Extras);
      // With no import to follow, as in a library that only a linker can read, anyone may reach it.
      bool IsUntraceable = llvm::any_of(Missing, [&](StringRef Name) {
        return !Examples.Contents.Imported.contains(Name) &&
               llvm::none_of(With.Parts, [&](const Part *Object) {
                 return !Object->Contents.IsShared && Object->Contents.Imported.contains(Name);
               });
      });
      if (Extras.Libraries.size() == Offered && (Missing.empty() || IsUntraceable)) {
        conclude(Members, With, Extras, *Done);
        break;
      }
      if (IsUntraceable)
        continue;
      if (Error Failure = failThoseThatReach(Missing, With, Members))
        return Failure;
      addStubs(Missing, With.Parts, Extras);
    }
    return Error::success();
  }

  Error failThoseThatReach(const Symbols &Missing, const Assembly &With, Units &Members) {
    Units Doubtful;
    std::erase_if(Members, [&](const Unit *Member) {
      Strings Direct = reached(*Member, Missing);
      Strings Met = Direct.empty() ? reached(*Member, Missing, With.Parts) : Direct;
      if (Direct.empty() && !Met.empty() && std::ranges::any_of(With.Parts, &Part::IsFromBuild))
        Doubtful.push_back(Member);
      else if (!Met.empty())
        Results.push_back({{Member}, nullptr, {.Undefined = Met}});
      return !Met.empty();
    });
    return linkUsers(Doubtful, SourceMode::Compile);
  }

  void conclude(const Units &Members, const Assembly &With, const LinkExtras &Extras,
                const LinkOutcome &Done) {
    if (Done.Program.empty()) {
      Results.push_back(
          {Members, nullptr, {.Message = firstComplaint(Done.Messages), .MayBeAnothers = true}});
      return;
    }
    Executable Program{.Path = Done.Program,
                       .Types = Object.Types,
                       .Sources = With.Sources,
                       .Libraries = With.LastingArguments,
                       .NeedsCxx = Extras.NeedsCxx};
    llvm::append_range(Program.Libraries, Extras.Libraries);
    Program.HasLibraries = !Program.Libraries.empty();
    Program.Inputs = With.DependencyFiles;
    llvm::append_range(Program.Inputs, Extras.Libraries);
    for (const Part *Object : With.Parts)
      llvm::append_range(Program.Inputs, Object->Inputs);
    for (const LibrarySource &Source : With.Sources)
      llvm::append_range(Program.Inputs, Source.VersionScripts);
    Results.push_back({Members, std::make_shared<Executable>(std::move(Program)), {}});
  }

  Linker &Owner;
  const BuildServices &Services;
  const CompiledObject &Object;
  const Context &Base;
  Part Examples;
  Units Users;
  std::map<const Part *, ObjectFile> Graphs;
  std::map<const Library *, Symbols> Suspects;
  std::map<std::pair<const Library *, SourceMode>, Assembly> Assemblies;
  std::vector<Linked> Results;
  /// Those that -v has shown.
  llvm::StringSet<> Origins;
};

Expected<std::vector<Linked>> Linker::link(const CompiledObject &Object, const Units &Members) {
  if (contextsOf(Members).size() >= Object.Contexts)
    return Job(*this, Object, *Members.front()).run(Members);
  // A header that is missing here may have been edited since the object was compiled.
  Strings Ids;
  for (const Unit *Member : Members)
    Ids.push_back(Member->Id);
  CompiledObject Trimmed = Object;
  if (Error Failure = disownInlineCode(Trimmed.Bytes, Ids))
    return Failure;
  return Job(*this, Trimmed, *Members.front()).run(Members);
}

} // namespace docproof
