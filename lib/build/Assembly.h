// Puts a library together for the linker.
//
// Its parts are its sources' objects and what the user names. Of two parts that define one symbol,
// the farther is left out whole, so that no old copy can stand in for anything.

#ifndef DOCPROOF_BUILD_ASSEMBLY_H
#define DOCPROOF_BUILD_ASSEMBLY_H

#include "lib/build/LinkInputs.h"
#include "lib/build/Parts.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

struct Assembly {
  std::vector<const Part *> Parts;
  LibrarySources Sources;
  /// The sources' objects.
  Strings Objects;
  /// What follows them, and the same for a script that outlasts this run's files.
  Strings Arguments;
  Strings LastingArguments;
  Strings Offers;
  /// The files of the library's Dependencies, which the build may have generated.
  Strings DependencyFiles;
  /// Covers all the files above. Empty if an option may bring in others.
  Digest Identity;
  /// What its shared libraries define but do not export, where the examples may not use that.
  Symbols Unexported;
  /// The symbols that it has wrappers for. A shared library's do not take its users' calls.
  Symbols WrappedForAll;
  Symbols WrappedInside;
  /// Why it cannot be linked.
  std::string Problem;

  bool defines(StringRef Symbol) const {
    return llvm::any_of(
        Parts, [&](const Part *Object) { return Object->Contents.Defined.contains(Symbol); });
  }
};

struct Rival {
  const Part *Subject = nullptr;
  int Distance = 0;
  /// It may be of a shared library, whose hidden symbols nothing else can replace.
  bool IsOfTarget = false;
};

/// Removes those that define what a nearer one does. Describes the first tie, if there is one.
std::string keepNearest(std::vector<Rival> &All);

/// With no \p Whole, it is what a program that uses no library gets: the user's options and
/// installed libraries. \p OwnSource is set if the examples' object holds a source of the library.
Expected<Assembly> assemble(const BuildServices &Services, PartStore &Store, const Toolchain &Tools,
                            const Library *Whole, const Part *OwnSource, SourceMode Mode);

} // namespace docproof

#endif
