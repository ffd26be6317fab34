#include "lib/build/OldBuilds.h"

#include "lib/model/Document.h"

namespace docproof {
namespace {

bool shareASymbol(const Part &First, const Part &Second) {
  return llvm::any_of(First.Contents.Defined, [&](const auto &Entry) {
    return !Entry.second.IsWeak && Second.Contents.Defined.contains(Entry.first());
  });
}

class BuiltFile {
public:
  BuiltFile(const std::string &Path, PartStore &Store, ArrayRef<CompiledSource> Sources,
            const std::string &Root)
      : Path(Path), Root(Root), Store(Store), BuiltAt(writeTime(Path).value_or(0)) {
    for (const CompiledSource &Source : Sources)
      InLibrary[filename(Source.Path)].push_back(Source);
    for (const Part &Object : Store.partsIn(Path)) {
      Strings Names = findSourceNames(*Object.Bytes);
      std::erase_if(Names, [](StringRef Name) { return kindOfFile(Name) != FileKind::Source; });
      Parts.emplace_back(&Object, std::move(Names));
    }
  }

  Expected<std::vector<const Part *>> currentParts() const {
    bool IsOwn = isBuiltFromProject();
    std::vector<const Part *> Current;
    for (const auto &[Object, Names] : Parts) {
      auto HasChanged = [&](StringRef Name) { return hasChanged(Name, /*WithHeaders=*/true); };
      auto IsNeeded = [&](StringRef Name) {
        return !InLibrary.contains(Name) && !namesakesOf(Name).empty();
      };
      if (IsOwn && llvm::any_of(Names, HasChanged) && llvm::none_of(Names, IsNeeded))
        continue;
      for (const std::string &Name : IsOwn ? Names : Strings())
        if (!namesakesOf(Name).empty() && hasChanged(Name, /*WithHeaders=*/false))
          return makeError(displayPath(namesakesOf(Name).front()) + " has changed since " +
                           displayPath(Path) + " was built from it; build first");
      Current.push_back(Object);
    }
    return Current;
  }

private:
  /// A file of the same name is not enough: somebody else's archive may have a util.c too.
  bool isBuiltFromProject() const {
    for (const auto &[Object, Names] : Parts)
      for (const std::string &Name : Names)
        for (const CompiledSource &Source : InLibrary.lookup(Name))
          if (shareASymbol(*Object, *Source.Object))
            return true;
    return llvm::all_of(Parts, [&](const auto &Entry) {
      return llvm::none_of(Entry.second, [&](StringRef Name) { return namesakesOf(Name).empty(); });
    });
  }

  /// A generated source may lie beside the built file, outside the project.
  Strings namesakesOf(StringRef Name) const {
    Strings Paths;
    for (const CompiledSource &Source : InLibrary.lookup(Name))
      Paths.push_back(Source.Path);
    for (const std::string &Folder : {Root, parent_path(Path).str()})
      if (Paths.empty())
        Paths = Store.sourcesBelow(Folder).lookup(Name);
    return Paths;
  }

  /// Of several files with that name nobody knows which it was, so all must be newer, or gone.
  bool hasChanged(StringRef Name, bool WithHeaders) const {
    auto IsNewer = [&](const std::string &File) { return writeTime(File) > BuiltAt; };
    return llvm::all_of(namesakesOf(Name), IsNewer) ||
           (WithHeaders && llvm::any_of(InLibrary.lookup(Name), [&](const CompiledSource &Source) {
              return Source.Object->Problem.empty() && llvm::any_of(Source.Object->Inputs, IsNewer);
            }));
  }

  const std::string &Path;
  const std::string &Root;
  PartStore &Store;
  int64_t BuiltAt;
  /// By their names without folders.
  llvm::StringMap<std::vector<CompiledSource>> InLibrary;
  /// Each with the names of its sources.
  std::vector<std::pair<const Part *, Strings>> Parts;
};

} // namespace

Expected<std::vector<const Part *>> currentPartsOf(const std::string &File, PartStore &Store,
                                                   ArrayRef<CompiledSource> Sources,
                                                   const std::string &Root) {
  return BuiltFile(File, Store, Sources, Root).currentParts();
}

} // namespace docproof
