#include "lib/build/Assembly.h"

#include "lib/build/Exports.h"
#include "lib/build/OldBuilds.h"
#include "lib/platform/LinkCommand.h"
#include "llvm/Demangle/Demangle.h"

#include <re2/re2.h>

namespace docproof {

std::string keepNearest(std::vector<Rival> &All) {
  std::ranges::stable_sort(All, {}, &Rival::Distance);
  llvm::DenseMap<StringRef, Rival> Definers;
  std::vector<Rival> Kept;
  std::string Tie;
  for (const Rival &Next : All) {
    std::vector<StringRef> Strong;
    for (const auto &[Name, Symbol] : Next.Subject->Contents.Defined)
      if (!Symbol.IsWeak && !isOneOf(Name, {"main", "__gnu_lto_slim"}))
        Strong.push_back(Name);
    llvm::sort(Strong);
    // A shared library cannot be taken apart. The linker prefers what comes before it.
    bool IsShared = Next.Subject->Contents.IsShared;
    if (!IsShared && llvm::any_of(Strong, [&](StringRef Name) {
          return Definers.contains(Name) && Definers[Name].Distance < Next.Distance &&
                 !(Next.IsOfTarget && Definers[Name].IsOfTarget &&
                   Next.Subject->Contents.Defined.lookup(Name).IsHidden);
        }))
      continue;
    Kept.push_back(Next);
    for (StringRef Name : Strong)
      if (auto [First, IsNew] = Definers.try_emplace(Name, Next);
          !IsNew && Tie.empty() && !IsShared && !First->second.Subject->Contents.IsShared)
        Tie = "'" + llvm::demangle(Name) + "' is defined twice, in " + First->second.Subject->Name +
              " and in " + Next.Subject->Name;
  }
  All = std::move(Kept);
  return Tie;
}

namespace {

// The distances of parts that are not the project's sources, whose own start at 0. A library that
// the user names may be an old build of a database's sources, but it knows better than a guess.
enum : int {
  OfOwnSource = -3,
  OfNamedSource = -2,
  OfFileBeforeGuess = -1,
  OfFileAfterDatabase = INT_MAX
};

bool isProgram(const LibrarySource &Source, const Part &Object) {
  static const RE2 Main(R"(\bmain\s*\()", RE2::Latin1);
  return Source.MayBeProgram &&
         (Object.Problem.empty() ? Object.Contents.Defined.contains("main")
                                 : RE2::PartialMatch(readIfPresent(Source.Path), Main));
}

class Assembler {
public:
  Assembler(const BuildServices &Services, PartStore &Store, const Toolchain &Tools)
      : Services(Services), Store(Store), Tools(Tools),
        Named(locateInputs(Services, Tools.With, Tools.Link)) {}

  Error choose(const Library &Whole, const Part *OwnSource, SourceMode Mode) {
    std::vector<Rival> Rivals;
    llvm::StringSet<> Taken;
    if (OwnSource) {
      Rivals.push_back({OwnSource, OfOwnSource});
      Taken.insert(OwnSource->Path);
    }
    LibrarySources Sources;
    auto IsNew = [&](const LibrarySource &Source) { return Taken.insert(Source.Path).second; };
    llvm::copy_if(Tools.Sources, std::back_inserter(Sources), IsNew);
    size_t NamedSources = Sources.size();
    llvm::copy_if(Whole.Sources, std::back_inserter(Sources), IsNew);
    auto Objects = Store.objectsOf(Sources, Mode);
    if (!Objects)
      return Objects.takeError();
    std::vector<CompiledSource> Compiled;
    if (OwnSource)
      Compiled.push_back({OwnSource->Path, OwnSource});
    for (auto [Source, Object] : llvm::zip(Sources, *Objects))
      Compiled.push_back({Source.Path, Object});
    Expected<std::vector<BuiltPart>> Built = findNamedParts(Whole, Compiled);
    if (!Built)
      return Built.takeError();
    for (auto [Object, IsOld] : *Built)
      Rivals.push_back(
          {Object, Whole.IsGuessed && !IsOld ? OfFileBeforeGuess : OfFileAfterDatabase});
    // Then a guessed source may need flags that only the build of those files has.
    bool MaySkipBroken = Whole.IsGuessed && !Built->empty();
    for (const auto &[Index, Source, Object] : llvm::enumerate(Sources, *Objects)) {
      if (isProgram(Source, *Object))
        continue;
      if (Object->Problem.empty())
        Rivals.push_back({Object,
                          Index < NamedSources ? OfNamedSource : static_cast<int>(Source.Distance),
                          Index >= NamedSources && !Source.MayBeProgram});
      else if (Result.Problem.empty() && (Index < NamedSources || !MaySkipBroken))
        Result.Problem =
            "the library's source " + Object->Name + " does not compile: " + Object->Problem;
    }
    if (std::string Tie = keepNearest(Rivals); Result.Problem.empty())
      Result.Problem = Tie;
    for (const Rival &Contender : Rivals)
      if (Contender.Subject != OwnSource)
        Kept.insert(Contender.Subject);
    for (auto [Source, Object] : llvm::zip(Sources, *Objects))
      if (Kept.contains(Object)) {
        Result.Sources.push_back(Source);
        Result.Objects.push_back(Object->Path);
        take(*Object);
      }
    addWrappers(Whole, OwnSource);
    return findUnexported(Services, Result.Sources, Result.Parts).moveInto(Result.Unexported);
  }

  Expected<Assembly> finish(const Library *Whole) {
    for (const LinkInput &Input : Named) {
      bool IsMissing = Input.Files.empty() && Input.Argument.starts_with("-l");
      if (Input.IsInstalled || (Input.Files.empty() && (Whole || !IsMissing)))
        addAsItIs(Input);
      else if (Whole)
        for (const std::string &File : Input.Files)
          if (Error Failure = addWhole(File))
            return Failure;
    }
    if (Whole) {
      for (const LinkInput &Input : locateInputs(Services, Tools.With, Whole->Dependencies)) {
        addAsItIs(Input);
        llvm::append_range(Result.DependencyFiles, Input.Files);
      }
      Result.Offers = Whole->Offers;
    }
    Result.Identity = IsKnown ? digestOfParts(Identities) : "";
    return std::move(Result);
  }

private:
  Expected<std::vector<BuiltPart>> findNamedParts(const Library &Whole,
                                                  ArrayRef<CompiledSource> Sources) const {
    std::vector<BuiltPart> All;
    llvm::StringSet<> Files;
    for (const LinkInput &Input : Named)
      for (const std::string &File : Input.Files) {
        if (Input.IsInstalled || !Files.insert(realPath(File)).second)
          continue;
        auto Usable = usablePartsOf(File, Store, Whole, Sources);
        if (!Usable)
          return Usable.takeError();
        llvm::append_range(All, *Usable);
      }
    return All;
  }

  /// A wrapper that the library lacks is a test's or a program's, and so is its option.
  void addWrappers(const Library &Whole, const Part *OwnSource) {
    for (const auto &[Symbol, IsOnlyInside] : Whole.Wrapped) {
      if (!Result.defines(wrapperOf(Symbol)) &&
          !(OwnSource && OwnSource->Contents.Defined.contains(wrapperOf(Symbol))))
        continue;
      add({wrapOption(Symbol)});
      (IsOnlyInside && !OwnSource ? Result.WrappedInside : Result.WrappedForAll).insert(Symbol);
      Identities.emplace_back(Result.WrappedInside.contains(Symbol) ? "inside" : "");
    }
  }

  void take(const Part &Object) {
    Result.Parts.push_back(&Object);
    Identities.push_back(Object.Identity);
  }

  void add(const Strings &Arguments) {
    for (Strings *Into : {&Result.Arguments, &Result.LastingArguments, &Identities})
      llvm::append_range(*Into, Arguments);
  }

  void addAsItIs(const LinkInput &Input) {
    add({Input.Argument});
    for (const std::string &File : Input.Files)
      Identities.push_back(stampOf(File));
    IsKnown &= !Input.Files.empty() ||
               startsWithOneOf(Input.Argument,
                               {"-L", "-f", "-static", "-pthread", "-rdynamic", "-Wl,-rpath"});
  }

  Error addWhole(const std::string &File) {
    const std::vector<Part> &All = Store.partsIn(File);
    std::vector<const Part *> Own;
    for (const Part &Object : All)
      if (Kept.erase(&Object))
        take(*Own.emplace_back(&Object));
    if (Own.size() == All.size()) {
      add(takenWhole(File));
      return Error::success();
    }
    if (!Own.empty())
      Result.LastingArguments.push_back(File);
    for (const Part *Member : Own)
      if (Error Failure =
              writeFile(Result.Arguments.emplace_back(Services.Folder.newPath("member", ".o")),
                        Member->Bytes->getBuffer()))
        return Failure;
    return Error::success();
  }

  const BuildServices &Services;
  PartStore &Store;
  const Toolchain &Tools;
  std::vector<LinkInput> Named;
  llvm::DenseSet<const Part *> Kept;
  Strings Identities;
  bool IsKnown = true;
  Assembly Result;
};

} // namespace

Expected<Assembly> assemble(const BuildServices &Services, PartStore &Store, const Toolchain &Tools,
                            const Library *Whole, const Part *OwnSource, SourceMode Mode) {
  Assembler Work(Services, Store, Tools);
  if (Error Failure = Whole ? Work.choose(*Whole, OwnSource, Mode) : Error::success())
    return Failure;
  return Work.finish(Whole);
}

} // namespace docproof
