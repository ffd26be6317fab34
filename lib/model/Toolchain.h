// How one file's examples are built. Paths are absolute.

#ifndef DOCPROOF_MODEL_TOOLCHAIN_H
#define DOCPROOF_MODEL_TOOLCHAIN_H

#include "lib/model/Example.h"
#include "lib/support/Digest.h"

namespace docproof {

struct Compiler {
  std::string Path;
  Language Lang = Language::Cxx;
  Strings Flags;
  /// Changes when the program at Path does.
  std::string Identity;

  Digest key() const {
    return digestOfParts({Path, Identity, Lang == Language::C ? "c" : "c++", digestOfParts(Flags)});
  }
  StringRef extension() const { return Lang == Language::C ? ".c" : ".cpp"; }
  bool hasFlag(std::initializer_list<StringRef> Prefixes) const {
    return llvm::any_of(Flags, [&](StringRef Flag) { return startsWithOneOf(Flag, Prefixes); });
  }
};

/// A source file that may define what examples need.
struct LibrarySource {
  std::string Path;
  Compiler With;
};
using LibrarySources = std::vector<LibrarySource>;

/// What a project has for the symbols that examples leave undefined.
struct Suppliers {
  LibrarySources Sources;
  /// The other people's libraries that its build links: paths, `-lNAME` and `-LFOLDER`.
  Strings Dependencies;
};

struct Toolchain {
  Compiler With;
  /// Libraries, objects and linker options.
  Strings Link;
  /// Always linked.
  LibrarySources Sources;
  /// Where the flags came from, for -v.
  std::string Origin;

  Digest key() const {
    Strings Parts{With.key(), digestOfParts(Link)};
    for (const LibrarySource &Each : Sources)
      Parts.push_back(Each.Path);
    return digestOfParts(Parts);
  }
};

} // namespace docproof

#endif
