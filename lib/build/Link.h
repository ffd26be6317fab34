// Links the units of one object. Those that use their library share a program that has all of it,
// and the others share one that has none.
//
// When the linker misses a symbol, the units that reach it fail. The rest are linked again with a
// stand-in, which they cannot call.

#ifndef DOCPROOF_BUILD_LINK_H
#define DOCPROOF_BUILD_LINK_H

#include "lib/build/Assembly.h"
#include "lib/build/Compile.h"
#include "lib/build/RuntimeObjects.h"
#include "lib/build/Uses.h"
#include "lib/model/Executable.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

struct LinkFailure {
  /// Mangled. Empty if the cause is another.
  Strings Undefined;
  std::string Message;
  /// The cause may be another unit of the object, so compiling apart may help.
  bool MayBeAnothers = false;
  bool IsExamplesFault = false;
};

struct Linked {
  Units Members;
  /// Null on failure.
  std::shared_ptr<const Executable> Program;
  LinkFailure Failure;
};

using LibraryLookup = std::function<Expected<std::shared_ptr<const Library>>(const Unit &)>;

/// Whether examples of \p File used their library in an earlier run.
bool usedLibraryBefore(const BuildServices &Services, StringRef File);

class Linker {
public:
  Linker(const BuildServices &Services, RuntimeObjects &Runtimes, PartStore &Store,
         LibraryLookup FindLibrary)
      : Services(Services), Runtimes(Runtimes), FindLibrary(std::move(FindLibrary)), Store(Store) {}

  /// \p Members are those of the object's units that are to run.
  Expected<std::vector<Linked>> link(const CompiledObject &Object, const Units &Members);

private:
  class Job;

  const BuildServices &Services;
  RuntimeObjects &Runtimes;
  LibraryLookup FindLibrary;
  PartStore &Store;
  UseFilter Filter;
};

} // namespace docproof

#endif
