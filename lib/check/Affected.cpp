#include "lib/check/Affected.h"

#include "lib/build/LinkInputs.h"
#include "lib/generate/Program.h"
#include "lib/project/ConfigFile.h"
#include "lib/report/Baseline.h"

#include <re2/re2.h>

namespace docproof {

std::set<std::string> inputsOf(const CaseFile &File, const Case &Subject) {
  std::set<std::string> Inputs{File.Doc.Path, Subject.TheExample->Runner};
  Inputs.insert(File.Doc.Included.begin(), File.Doc.Included.end());
  Inputs.insert(Subject.TheExample->CodeFile);
  for (const auto &[Path, Name] : File.Doc.Settings->Files)
    Inputs.insert(Path);
  for (const Unit &Code : Subject.Units)
    for (const ModuleFile &Module : Code.Base->Tools.With.Modules)
      Inputs.insert({Module.Source, Module.Path});
  Inputs.erase("");
  return Inputs;
}

Expected<Strings> findEmbeddedFiles(const Context &Base, const BuildServices &Services) {
  if (!Services.Inputs.embedsData(Base.Tools.With, *Base.Dependencies))
    return Strings();
  Expected<Preprocessing> Rule =
      preprocess(Services, Base.Tools.With,
                 includesOf(Base) + includeOf(Base.OwnFile) + Base.Preamble, {"-M"});
  if (!Rule)
    return Rule.takeError();
  Strings Paths = parseMakeRule(Rule->Text.value_or(""));
  std::erase_if(Paths, [&](StringRef Path) {
    return !Path.starts_with("/") || isInside(Path, Services.Folder.path());
  });
  for (std::string &Path : Paths)
    Path = realPath(Path);
  return Paths;
}

Strings linkedFilesOf(const Toolchain &Tools, const BuildServices &Services) {
  Strings Paths;
  if (!Tools.Link.empty())
    for (const LinkInput &Input : locateInputs(Services, Tools.With, Tools.Link))
      llvm::append_range(Paths, Input.Files);
  return Paths;
}

/// It may change any flag, or which examples there are.
static bool isSetting(StringRef Path) {
  static const RE2 Name(
      R"((?i)cmake\w+\.(txt|json)|.*\.(cmake|mk|in)|meson[._]\w+(\.txt)?|(gnu)?makefile|compile_\w+\.(json|txt)|conf\.py|mkdocs\.ya?ml|.*doxyfile.*)");
  return isOneOf(filename(Path), {ConfigFileName, BaselineFileName, ".gitignore"}) ||
         RE2::FullMatch(filename(Path).str(), Name);
}

static bool affectsEverything(ArrayRef<std::string> Changed, const CaseFiles &Files,
                              const Project &Tree) {
  std::map<const Config *, const Document *> BySettings;
  for (const CaseFile &File : Files)
    BySettings.try_emplace(File.Doc.Settings.get(), &File.Doc);
  // Nothing tells any more what needed a file that is gone, or what has changed in a folder.
  return llvm::any_of(Changed, [&](StringRef Path) {
    return isSetting(Path) || !isFile(Path) || llvm::any_of(BySettings, [&](const auto &Entry) {
             return Tree.isSettingOf(*Entry.second, Path);
           });
  });
}

/// A plain block that does not compile gets the includes of the blocks before it, but only later.
static bool mayBorrowIncludes(const Example &Subject) {
  return Subject.IsPlain && !Subject.IsProgram && Subject.Neighbours &&
         llvm::any_of(ArrayRef(*Subject.Neighbours).take_front(Subject.NeighboursBefore),
                      [](const Snippet &Earlier) {
                        return llvm::any_of(Earlier.Code, [](const Line &Code) {
                          return startsWithOneOf(Code.trimmed(), {"#", "import"});
                        });
                      });
}

namespace {

class ChangeFilter {
public:
  ChangeFilter(ArrayRef<std::string> Paths, const Project &Tree, const BuildServices &Services)
      : Tree(Tree), Services(Services) {
    for (const std::string &Path : Paths)
      Changed.insert({Path, realPath(Path)});
  }

  /// \p Path may be a folder, or be reached through a link.
  bool hasChanged(StringRef Path) const {
    return llvm::any_of(std::array{Path.str(), realPath(Path)}, [&](const std::string &Name) {
      auto Next = Changed.lower_bound(Name + "/");
      return Changed.contains(Name) || (Next != Changed.end() && isInside(*Next, Name));
    });
  }

  Expected<bool> affects(const CaseFile &File, const Case &Subject) {
    auto HasChanged = [&](StringRef Path) { return hasChanged(Path); };
    const std::string &Directory = File.Doc.Settings->WorkingDirectory;
    if (llvm::any_of(inputsOf(File, Subject), HasChanged) ||
        (!Directory.empty() && hasChanged(Directory)))
      return true;
    // With no code there is no list of inputs. Only a skip or a malformed text is surely not new.
    if (Subject.Units.empty())
      return !Subject.Settled ||
             (Subject.Settled->State != Status::Skipped && !Subject.TheExample->Malformed);
    if (mayBorrowIncludes(*Subject.TheExample))
      return true;
    const Unit &Code = Subject.Units.front();
    auto [Cached, IsNew] = Contexts.try_emplace(Code.Base.get());
    if (IsNew)
      Cached->second =
          llvm::any_of(*Code.Base->Dependencies,
                       [&](const std::string &Path) {
                         return hasChanged(Path) || (!Code.Base->Facts->isSystemFile(Path) &&
                                                     Tree.asksFor(Path, Changed));
                       }) ||
          Services.Inputs.embedsData(Code.Base->Tools.With, *Code.Base->Dependencies) ||
          llvm::any_of(linkedFilesOf(Code.Base->Tools, Services), HasChanged) ||
          readsChange(Code.Base->Tools.Sources);
    if (Cached->second || !Code.Base->Tools.With.Modules.empty() || Code.Caching.LooksForFiles ||
        Code.Prologue.KeepsIncludes || Code.Code.contains("DOCPROOF_SOURCE_DIR"))
      return true;
    auto Whole = Tree.libraryFor(File.Doc, *Subject.TheExample);
    if (!Whole)
      return Whole.takeError();
    auto [Read, IsNewLibrary] = Libraries.try_emplace(Whole->get());
    if (IsNewLibrary)
      Read->second =
          readsChange((*Whole)->Sources) ||
          llvm::any_of(llvm::concat<const std::string>((*Whole)->Dependencies, (*Whole)->Offers),
                       HasChanged);
    return Code.Runs && Read->second;
  }

  /// A header that it includes may turn on declarations, which a gate then counts.
  Expected<bool> touches(const CaseFile &File) const {
    if (!File.IsGated || hasChanged(File.Doc.Path))
      return hasChanged(File.Doc.Path);
    Expected<Toolchain> Tools = Tree.toolchainFor(File.Doc, {});
    if (!Tools)
      return Tools.takeError();
    return readsChange({{realPath(File.Doc.Path), Tools->With}});
  }

private:
  bool readsChange(const LibrarySources &Sources) const {
    return llvm::any_of(Sources, [&](const LibrarySource &Source) {
      return !Source.Problem.empty() ||
             Tree.mayRead(Source, Services.Inputs.factsOf(Source.With).SearchPath, Changed);
    });
  }

  const Project &Tree;
  const BuildServices &Services;
  std::set<std::string> Changed;
  std::map<const Context *, bool> Contexts;
  std::map<const Library *, bool> Libraries;
};

} // namespace

Error selectAffected(CaseFiles &Files, ArrayRef<std::string> Changed, const Project &Tree,
                     const BuildServices &Services) {
  if (affectsEverything(Changed, Files, Tree))
    return Error::success();
  std::vector<const Document *> Planned;
  for (const CaseFile &File : Files)
    if (llvm::any_of(File.Cases, [](const Case &Subject) { return !Subject.Units.empty(); }))
      Planned.push_back(&File.Doc);
  Strings Reached = Changed.vec();
  if (Error Failure = Tree.addGeneratedFiles(Planned, Reached))
    return Failure;
  if (!llvm::all_of(Reached, [](StringRef Path) { return isFile(Path); }))
    return Error::success();
  ChangeFilter Filter(Reached, Tree, Services);
  for (CaseFile &File : Files) {
    for (Case &Subject : File.Cases)
      if (Error Failure = Subject.IsSelected
                              ? Filter.affects(File, Subject).moveInto(Subject.IsSelected)
                              : Error::success())
        return Failure;
    Expected<bool> IsTouched = Filter.touches(File);
    if (!IsTouched)
      return IsTouched.takeError();
    File.IsUntouched = !*IsTouched;
    if (File.IsUntouched) {
      File.Doc.Warnings.clear();
      File.Doc.Unchecked.clear();
    }
  }
  return Error::success();
}

} // namespace docproof
