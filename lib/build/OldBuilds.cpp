#include "lib/build/OldBuilds.h"

#include "lib/model/Document.h"
#include "lib/syntax/Tokens.h"

namespace docproof {
namespace {

using SymbolTable = llvm::StringMap<ObjectFile::Symbol>;

bool definesAny(const Part &Definer, const SymbolTable &Names) {
  return llvm::any_of(Definer.Contents.Defined, [&](const auto &Entry) {
    return !Entry.second.IsWeak && Names.contains(Entry.first());
  });
}

/// The name alone is not enough: somebody else's archive may have a util.c too.
bool mayBeSourceOf(const std::string &Path, const Part &Object) {
  std::string Text = readIfPresent(Path);
  std::vector<StringRef> Words = wordsIn(Text);
  llvm::DenseSet<StringRef> Mentioned(Words.begin(), Words.end());
  return llvm::any_of(Object.Contents.Defined, [&](const auto &Entry) {
    return !Entry.second.IsWeak && Mentioned.contains(plainNameOf(Entry.first()));
  });
}

class BuiltFile {
public:
  BuiltFile(const std::string &Path, PartStore &Store, const Library &Whole,
            ArrayRef<CompiledSource> Sources)
      : Path(Path), Store(Store), Whole(Whole), Sources(Sources),
        BuiltAt(writeTime(Path).value_or(0)) {}

  Expected<std::vector<BuiltPart>> usableParts() const {
    const std::vector<Part> &Parts = Store.partsIn(Path);
    std::vector<std::vector<Origin>> Origins;
    for (const Part &Object : Parts)
      Origins.push_back(originsOf(Object));
    bool IsOwn = llvm::any_of(Origins, [](ArrayRef<Origin> All) {
      return llvm::any_of(All, [](const Origin &From) { return !From.Path.empty(); });
    });
    SymbolTable Needed = IsOwn ? findNeededSymbols() : SymbolTable();
    std::vector<const Part *> Changed;
    for (const CompiledSource &Source : Sources)
      if (hasChanged(Source))
        Changed.push_back(Source.Object);
    std::vector<BuiltPart> Usable;
    for (auto [Object, From] : llvm::zip(Parts, Origins)) {
      if (IsOwn && isSuperseded(From, /*IsCalled=*/definesAny(Object, Needed)))
        continue;
      for (const Origin &Source : From)
        if (!Source.Path.empty() && isNewer(Source.Path))
          return makeError(displayPath(Source.Path) + " has changed since " + displayPath(Path) +
                           " was built from it; build first, or Exclude that source");
      Usable.push_back({&Object, llvm::any_of(Changed, [&](const Part *Newer) {
                          return definesAny(Object, Newer->Contents.Defined);
                        })});
    }
    return Usable;
  }

private:
  /// A source that a part was compiled from.
  struct Origin {
    std::string Name;
    /// Empty if the project does not have it.
    std::string Path;
    /// Set if the library has it.
    const CompiledSource *InLibrary = nullptr;
  };

  std::vector<Origin> originsOf(const Part &Object) const {
    std::vector<Origin> All;
    for (const std::string &Name : findSourceNames(*Object.Bytes)) {
      if (kindOfFile(Name) != FileKind::Source)
        continue;
      Origin &New = All.emplace_back(Origin{Name});
      for (const CompiledSource &Source : Sources)
        if (filename(Source.Path) == Name && mayBeSourceOf(Source.Path, Object))
          New = {Name, Source.Path, &Source};
      // Of several, the oldest is the least likely to be blamed wrongly.
      for (const std::string &Other :
           New.InLibrary ? Strings() : Store.sourcesBelow(Whole.Root).lookup(Name))
        if (!Whole.IsExcluded(Other) && mayBeSourceOf(Other, Object) &&
            (New.Path.empty() || writeTime(Other) < writeTime(New.Path)))
          New.Path = Other;
    }
    return All;
  }

  bool isNewer(const std::string &File) const { return writeTime(File) > BuiltAt; }

  /// One that does not compile may only need its build's flags, so its headers do not count.
  bool hasChanged(const CompiledSource &Source) const {
    return isNewer(Source.Path) ||
           (Source.Object->Problem.empty() &&
            llvm::any_of(Source.Object->Inputs,
                         [&](const std::string &File) { return isNewer(File); }));
  }

  /// Whether it is old, and the library's sources have all of it that the project still does.
  bool isSuperseded(ArrayRef<Origin> Origins, bool IsCalled) const {
    bool IsOld = false;
    for (const Origin &From : Origins)
      if (From.InLibrary)
        IsOld |= hasChanged(*From.InLibrary);
      else if (From.Path.empty() && !IsCalled && seemsDeleted(From.Name))
        IsOld = true;
      else
        return false;
    return IsOld;
  }

  /// A source that is not there may be another project's, or generated. But deleting one changes its
  /// folder, or leaves its object behind with nothing of its name to be made from.
  bool seemsDeleted(StringRef Name) const {
    std::set<StringRef> Folders;
    for (const CompiledSource &Source : Sources)
      Folders.insert(parent_path(Source.Path));
    bool HasTrace = false;
    for (StringRef Folder : Folders) {
      HasTrace |= isNewer(Folder.str());
      for (const std::string &File :
           expandGlob(patternUnder(Folder, llvm::sys::path::stem(Name).str() + ".*")))
        if (File.ends_with(".o") || File.ends_with(".d"))
          HasTrace = true;
        else if (!kindOfFile(File))
          return false;
    }
    return HasTrace;
  }

  /// What the library calls and its sources lack, as it would of another project's code.
  SymbolTable findNeededSymbols() const {
    SymbolTable Needed;
    for (const Part &Other : Store.partsIn(Path))
      for (const auto &Entry : Other.Contents.Imported)
        Needed.insert({Entry.first(), Entry.second});
    for (const CompiledSource &Source : Sources)
      for (const auto &Entry : Source.Object->Contents.Imported)
        Needed.insert({Entry.first(), Entry.second});
    for (const CompiledSource &Source : Sources)
      for (StringRef Name : Source.Object->Contents.Defined.keys())
        Needed.erase(Name);
    return Needed;
  }

  const std::string &Path;
  PartStore &Store;
  const Library &Whole;
  ArrayRef<CompiledSource> Sources;
  int64_t BuiltAt;
};

} // namespace

Expected<std::vector<BuiltPart>> usablePartsOf(const std::string &File, PartStore &Store,
                                               const Library &Whole,
                                               ArrayRef<CompiledSource> Sources) {
  return BuiltFile(File, Store, Whole, Sources).usableParts();
}

} // namespace docproof
