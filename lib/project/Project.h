// Answers questions about the user's tree: which files, under which
// configuration, built how. It reads each thing once, and any thread may ask.

#ifndef DOCPROOF_PROJECT_PROJECT_H
#define DOCPROOF_PROJECT_PROJECT_H

#include "lib/model/Document.h"
#include "lib/model/Toolchain.h"
#include "lib/project/BuiltObjects.h"
#include "lib/project/GeneratedFiles.h"
#include "lib/project/Includes.h"
#include "lib/project/Modules.h"
#include "lib/project/OutOfDate.h"
#include "lib/project/ReaderFlags.h"
#include "lib/syntax/IncludeLines.h"
#include "lib/syntax/Modules.h"

namespace docproof {

/// What the command line says about the project.
struct ProjectOptions {
  std::string ConfigFile;
  /// YAML laid over every file's configuration, and the option it came from.
  std::vector<std::pair<std::string, std::string>> Overrides;
  std::string BuildDir;
  std::string Compiler;
  /// A program of the build. Headers and pages get its flags and its libraries.
  std::string UserProgram;
  /// The one to take from a build that has several, such as Release.
  std::string BuildConfig;
  /// What follows `--`.
  Strings Arguments;
  Strings ExtraArguments;
};

class Project {
public:
  explicit Project(ProjectOptions Options) : Options(std::move(Options)) {}

  /// The files that \p Paths name or hold, sorted, each once.
  Expected<Strings> findFiles(ArrayRef<std::string> Paths) const;

  Expected<std::shared_ptr<const Config>> configFor(StringRef File) const;

  /// The nearest folder with a configuration that inherits none, else the git root, else the
  /// current directory.
  std::string rootFor(StringRef File) const;

  /// What an example asks of its toolchain.
  struct Wishes {
    Strings Flags;
    /// The language of its block's tag.
    std::optional<Language> Lang;
    /// It is a page's program.
    bool StandsAlone = false;
    bool KeepsLines = false;

    auto operator<=>(const Wishes &) const = default;
  };
  Expected<Toolchain> toolchainFor(const Document &File, const Wishes &Asked) const;

  Expected<std::shared_ptr<const Library>> libraryFor(const Document &File,
                                                      const Example &Subject) const;

  /// Fails if any of \p Inputs, which examples of \p Files have read, is generated and out of date.
  Error checkGeneratedInputs(ArrayRef<const Document *> Files,
                             const std::set<StringRef> &Inputs) const;

  /// Adds what the builds of \p Files make from \p Paths: files, or the folder of a whole build.
  Error addGeneratedFiles(ArrayRef<const Document *> Files, Strings &Paths) const;

  /// What goes before the programs of \p File to run them. Empty for nothing.
  Expected<Strings> emulatorFor(const Document &File) const;

  /// Whether \p Source may read or ask for one of \p Files, which have their links followed. Its
  /// compiler searches \p SearchPath.
  bool mayRead(const LibrarySource &Source, ArrayRef<std::string> SearchPath,
               const std::set<std::string> &Files) const;

  /// Whether \p Path is a configuration or a response file that gives \p File settings.
  bool isSettingOf(const Document &File, StringRef Path) const;

  /// Whether the file at \p Path tests for a header named like one of \p Files, with `__has_include`.
  bool asksFor(const std::string &Path, const std::set<std::string> &Files) const;

  /// What the user should know about how the build and the configuration were found.
  Strings notices() const;

  const RendererSettings &rendererFor(StringRef File, FileKind Kind) const;

  std::string runnerFor(StringRef File, StringRef Tag) const;

private:
  Expected<std::shared_ptr<const Config>> loadConfig(StringRef Path) const;
  void noteDroppedKeys(StringRef Path, const Config &Own) const;
  /// A database, and what its build system adds to it. Without a database it is empty.
  struct Build {
    std::shared_ptr<const Database> Listed = std::make_shared<Database>();
    BuildModel Model;
    std::shared_ptr<BuiltObjects> Objects;
    ModuleIndex Modules;
  };
  using BuildPointer = std::shared_ptr<const Build>;

  Expected<BuildPointer> buildFor(const Document &File) const;
  Expected<BuildPointer> findBuildIn(StringRef Folder) const;
  Expected<BuildPointer> searchBuild(StringRef Folder) const;
  Expected<BuildPointer> loadBuild(const std::string &Folder) const;
  Error forEachBuild(ArrayRef<const Document *> Files,
                     llvm::function_ref<Error(const GeneratedFiles &)> Visit) const;
  const IncludeLines &directivesOf(const std::string &Path) const;
  void notify(const Twine &Message) const;
  ProjectView viewOf(const Build &Configured, const Document &File) const;
  const CompileCommand *chooseCommand(const Build &Configured, const Document &File,
                                      std::optional<Language> Wanted,
                                      ArrayRef<std::string> Added) const;
  ReaderFlags readerFlagsOf(const Build &Configured, const CompileCommand &Command,
                            const Document &File) const;
  Expected<Compiler> compilerFor(const Document &File, Language Lang, const CompileCommand *Command,
                                 const SortedArguments &Added) const;
  Expected<SortedArguments> addedArguments(const Document &File,
                                           ArrayRef<std::string> ExampleFlags) const;
  Expected<Library> findLibrary(const Document &File, const Strings &Operands,
                                const Strings &Imports) const;
  Expected<bool> isOutsideBuild(const Document &Header, const ProjectView &View,
                                ArrayRef<std::string> Visible, ArrayRef<std::string> Folders) const;
  Strings importsOfFile(const std::string &Path, ArrayRef<std::string> Folders) const;
  Strings importsOfExample(const Document &File, const Example &Subject,
                           ArrayRef<std::string> Folders) const;
  Error addModules(const Build &Configured, const Document &File, const CompileCommand *Importer,
                   Strings Imports, Compiler &Into) const;
  Expected<Strings> findSourcesByName(const Document &File, Strings Pending,
                                      ArrayRef<std::string> Folders) const;

  ProjectOptions Options;
  mutable FallibleMemo<std::shared_ptr<const Config>> ConfigsByFolder;
  mutable FallibleMemo<std::shared_ptr<const Config>> ConfigsByFile;
  mutable FallibleMemo<BuildPointer> Builds;
  mutable FallibleMemo<BuildPointer> BuildsBySourceFolder;
  mutable FallibleMemo<std::shared_ptr<const Library>> Libraries;
  mutable FallibleMemo<std::shared_ptr<const llvm::StringMap<Strings>>> FilesByStem;
  WrittenIncludes Includes;
  mutable std::mutex Mutex;
  mutable std::set<std::string> Notices;
  mutable FallibleMemo<Compiler> Compilers;
  mutable FallibleMemo<Strings> Emulators;
  mutable Memo<IncludeLines> Directives;
  mutable Memo<ModuleLines> ModuleLinesByFile;
  /// By a named build and a root: whether the build is of another copy of that project.
  mutable Memo<bool> OtherCopies;
  mutable Memo<std::string> Roots;
  mutable Memo<RendererSettings> Renderers;
};

} // namespace docproof

#endif
