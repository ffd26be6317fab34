// How one file's examples are built. Paths are absolute.

#ifndef DOCPROOF_MODEL_TOOLCHAIN_H
#define DOCPROOF_MODEL_TOOLCHAIN_H

#include "lib/model/Example.h"
#include "lib/support/Digest.h"

#include <functional>
#include <memory>

namespace docproof {

struct Compiler;

/// What the project's build has made of a C++20 module's interface, for its importers to read.
struct ModuleFile {
  std::string Name;
  /// Empty if the build has not yet said where it goes.
  std::string Path;
  /// GCC notes in a module file where its imports are, as paths from this folder.
  std::string Root;
  /// Changes when the file does.
  std::string Stamp;
  std::string Source;
  /// What compiles Source.
  std::shared_ptr<const Compiler> With;
  /// The names of the modules that Source imports.
  Strings Imports;
  /// When the compiler began on it. Nothing unless that was with Source's present command.
  std::function<std::optional<int64_t>()> FindStart;
};

struct Compiler {
  std::string Path;
  Language Lang = Language::Cxx;
  Strings Flags;
  /// Changes when the program at Path does.
  std::string Identity;
  /// The user has given docproof an -O of their own.
  bool KeepsOptimization = false;
  /// For the report of a crash.
  bool KeepsLines = false;

  /// The modules that the code imports, directly or not.
  std::vector<ModuleFile> Modules;
  /// The module unit that the code is, if it is one that can be imported.
  std::string OwnModule;
  /// Name those to the compiler. Only build/ModuleFiles.h sets them, once it has found them current.
  Strings ModuleFlags;

  Digest key() const {
    Strings Parts{Path,
                  Identity,
                  Lang == Language::C ? "c" : "c++",
                  digestOfParts(Flags),
                  KeepsOptimization ? "-O" : "",
                  KeepsLines ? "-g" : "",
                  OwnModule};
    for (const ModuleFile &Module : Modules)
      Parts.push_back(Module.Name + " " + Module.Stamp);
    return digestOfParts(Parts);
  }
  StringRef extension() const { return Lang == Language::C ? ".c" : ".cpp"; }
  bool needsLines() const { return KeepsLines || hasFlag({"-fsanitize"}); }
  bool hasFlag(std::initializer_list<StringRef> Prefixes) const {
    return llvm::any_of(Flags, [&](StringRef Flag) { return startsWithOneOf(Flag, Prefixes); });
  }
};

/// An object that the project's own build made with a source's present command.
struct BuiltObject {
  std::string Path;
  /// Every file that went into it, and when the compiler began to read them.
  Strings Inputs;
  int64_t StartedAt = 0;
};

struct LibrarySource {
  std::string Path;
  Compiler With;
  /// Of two that define one symbol, the one with the lower number belongs to the library.
  unsigned Distance = 0;
  /// No build system says that it is part of a library, so it is left out if it has a `main`.
  bool MayBeProgram = false;
  /// Reads what the build recorded about its object. Unset if that would be of no use.
  std::function<std::optional<BuiltObject>()> FindBuilt;
  /// Why it cannot be compiled at all.
  std::string Problem;
  /// It is in a shared library, and the example is for that library's users.
  bool OffersOnlyExports = false;
  /// Then, whether that library hides all of it, and the files that say what the library exports.
  bool IsAllHidden = false;
  Strings VersionScripts;
};
using LibrarySources = std::vector<LibrarySource>;

/// What an example is linked with if it uses anything that the project defines elsewhere.
struct Library {
  LibrarySources Sources;
  /// Other people's libraries that the build links with it: paths, `-lNAME` and `-LFOLDER`.
  Strings Dependencies;
  /// Others that the build knows of. One is linked only for a symbol that nothing else has.
  Strings Offers;
  /// The symbols that the build gives to the linker's `--wrap`, each with whether that is only
  /// inside a shared library.
  std::map<std::string, bool> Wrapped;
  /// The project's root, and whether its configuration excludes a file.
  std::string Root;
  std::function<bool(StringRef)> IsExcluded;
  /// No database lists its sources.
  bool IsGuessed = false;
  /// How it was chosen, for -v.
  std::string Origin;
};

struct Toolchain {
  Compiler With;
  /// Libraries, objects and linker options.
  Strings Link;
  /// The sources that the user adds to the library.
  LibrarySources Sources;
  /// Links a C example with a library that needs C++.
  std::string CxxDriver;
  /// Where the flags came from, for -v.
  std::string Origin;
  /// Whether or not these examples import any.
  bool BuildHasModules = false;

  Digest key() const {
    Strings Parts{With.key(), digestOfParts(Link)};
    for (const LibrarySource &Source : Sources)
      Parts.push_back(Source.Path);
    return digestOfParts(Parts);
  }
};

/// Its origin and its sources, as -v shows them.
llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Library &Whole);

} // namespace docproof

#endif
