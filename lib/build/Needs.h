// Divides the units of one object among programs, by what each needs.
//
// A unit's references say which of the project's sources, and which parts of the
// user's libraries, it would be linked with alone. Units share a program unless
// one could notice a file that only another needs.

#ifndef DOCPROOF_BUILD_NEEDS_H
#define DOCPROOF_BUILD_NEEDS_H

#include "lib/build/Libraries.h"
#include "lib/build/Sources.h"
#include "lib/generate/Program.h"

#include <set>

namespace docproof {

using SourceObjects = std::vector<const SourceObject *>;
using Symbols = std::set<std::string>;

struct LinkFailure {
  /// Mangled. Empty if the cause is another.
  Strings Undefined;
  std::string Message;
  /// The cause may be another unit of the object, so compiling apart may help.
  bool MayBeAnothers = false;
};

/// What the linker has said so far.
struct LinkFindings {
  /// The symbols that no library has.
  Symbols Missing;
  /// Those of them that no file known here refers to, so that any unit may need them.
  Symbols Unplaced;
  /// The paths of the user's libraries.
  Strings Libraries;
  /// The user's objects, and the members of archives that are taken whole.
  std::vector<const ObjectFile *> AlwaysLinked;
  /// A library repeats what the examples' file or a source defines.
  bool HasOlderCopies = false;
};

/// One program to link, unless it has a Failure already.
struct LinkPlan {
  Units Members;
  SourceObjects Sources;
  /// Those of the build's libraries that the sources need.
  Strings Dependencies;
  /// The object's references that would bring in a library's part for others' sake.
  Strings Hidden;
  /// Its variables that a shared library is not to see.
  Strings Private;
  std::optional<LinkFailure> Failure;
};

/// Where a unit can get a symbol that the user's libraries lack: a source, or else a library that
/// the project's build uses. Both are empty if there is neither.
struct Supply {
  const SourceObject *Source = nullptr;
  std::string Dependency;
  /// The unit's own file is one of the build's sources, and may use its dependencies.
  bool IsForOwnFile = false;
};

/// What is the same for every link of one object.
struct LinkInputs {
  const ObjectFile &Examples;
  /// The sources that the user named.
  const SourceObjects &Given;
  LibraryIndex &Libraries;
  std::function<Expected<Supply>(const Unit &, StringRef Symbol)> FindSupply;
  unsigned Jobs = 1;
};

/// Those of \p Missing that no code linked by \p Tried refers to.
Symbols findUnplaced(const LinkInputs &From, const LinkPlan &Tried, const LinkFindings &Known,
                     Symbols Missing);

/// The plans to put in place of \p Tried, now that more is \p Known.
Expected<std::vector<LinkPlan>> replan(const LinkInputs &From, const LinkPlan &Tried,
                                       const LinkFindings &Known);

const SourceObject *definerOf(StringRef Symbol, const SourceObjects &Sources);

} // namespace docproof

#endif
