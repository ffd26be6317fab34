// Answers questions about the user's tree: which files, under which
// configuration, built how. It reads each thing once, and any thread may ask.

#ifndef DOCPROOF_PROJECT_PROJECT_H
#define DOCPROOF_PROJECT_PROJECT_H

#include "lib/model/Document.h"
#include "lib/model/Toolchain.h"
#include "lib/project/Database.h"

namespace docproof {

/// What the command line says about the project.
struct ProjectOptions {
  std::string ConfigFile;
  /// YAML laid over every file's configuration, and the option it came from.
  std::vector<std::pair<std::string, std::string>> Overrides;
  std::string BuildDir;
  std::string Compiler;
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

  /// The nearest folder with a configuration, else the git root, else the
  /// current directory.
  std::string rootFor(StringRef File) const;

  /// \p Asked is the language of a block's tag, if it has one.
  Expected<Toolchain> toolchainFor(const Document &File, std::optional<Language> Asked,
                                   ArrayRef<std::string> ExampleFlags) const;

  Expected<std::shared_ptr<const Suppliers>> suppliersFor(const Document &File) const;

  std::string runnerFor(StringRef File, StringRef Tag) const;

private:
  Expected<std::shared_ptr<const Config>> loadConfig(StringRef Path) const;
  Expected<std::shared_ptr<const Database>> databaseFor(const Document &File) const;
  Expected<Compiler> compilerFor(const Document &File, Language Lang, const Database::Entry *Entry,
                                 ArrayRef<std::string> Added) const;
  Expected<SortedArguments> addedArguments(const Document &File,
                                           ArrayRef<std::string> ExampleFlags) const;
  Expected<Suppliers> findSuppliers(const Document &File, const Database *Known) const;

  ProjectOptions Options;
  mutable FallibleMemo<std::shared_ptr<const Config>> ConfigsByFolder;
  mutable FallibleMemo<std::shared_ptr<const Config>> ConfigsByFile;
  mutable FallibleMemo<std::shared_ptr<const Database>> Databases;
  mutable FallibleMemo<std::shared_ptr<const Suppliers>> SuppliersByRoot;
  mutable FallibleMemo<Compiler> Compilers;
  mutable Memo<std::string> Roots;
};

} // namespace docproof

#endif
