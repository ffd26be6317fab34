// Links the units of one object with what they need.
//
// The linker says which symbols are missing and where the user's libraries are.
// Whenever that is news, the units are divided again by lib/build/Needs.h.

#ifndef DOCPROOF_BUILD_LINK_H
#define DOCPROOF_BUILD_LINK_H

#include "lib/build/Compile.h"
#include "lib/build/Needs.h"
#include "lib/build/RuntimeObjects.h"
#include "lib/model/Executable.h"

namespace docproof {

struct Linked {
  Units Members;
  /// Null on failure.
  std::shared_ptr<const Executable> Program;
  LinkFailure Failure;
};

/// The sources that may supply a unit's definitions.
using SourceLookup = std::function<Expected<std::shared_ptr<const LibrarySources>>(const Unit &)>;

class Linker {
public:
  Linker(const Workshop &Shop, RuntimeObjects &Runtimes, SourceLookup FindSources)
      : Shop(Shop), Runtimes(Runtimes), FindSources(std::move(FindSources)), Sources(Shop) {}

  /// \p Members are those of the object's units that are to run.
  Expected<std::vector<Linked>> link(const CompiledObject &Object, const Units &Members);

private:
  class Job;

  const Workshop &Shop;
  RuntimeObjects &Runtimes;
  SourceLookup FindSources;
  SourceLibrary Sources;
  LibraryIndex Libraries;
};

} // namespace docproof

#endif
