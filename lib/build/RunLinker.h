// Runs the linker, unless the cache has what it made of the same inputs. Failures are cached too,
// so that a run with no changes starts no linker.

#ifndef DOCPROOF_BUILD_RUNLINKER_H
#define DOCPROOF_BUILD_RUNLINKER_H

#include "lib/build/Assembly.h"
#include "lib/build/RuntimeObjects.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

/// What is linked besides the examples and their library.
struct LinkExtras {
  /// Symbols that get a stand-in, and whether each is thread-local.
  std::map<std::string, bool> Stubs;
  /// Variables that a shared library must not take for its own.
  Strings Private;
  Strings Libraries;
  bool NeedsCxx = false;
};

struct LinkOutcome {
  /// Empty on failure.
  std::string Program;
  std::string Messages;
};

/// A linker or a library that is not there is an error, as no example is at fault.
Expected<LinkOutcome> runLinker(const BuildServices &Services, RuntimeObjects &Runtimes,
                                const Toolchain &Tools, const Part &Examples, const Assembly &With,
                                const LinkExtras &Extras);

} // namespace docproof

#endif
