// Links the units of one object with what they need.
//
// The linker says which symbols are missing. The object's own references say
// which unit needs which, and so which of the project's sources. Units share an
// executable unless one would meet a static initialiser or a definition that
// only another needs.

#ifndef DOCPROOF_BUILD_LINK_H
#define DOCPROOF_BUILD_LINK_H

#include "lib/build/Compile.h"
#include "lib/build/Sources.h"
#include "lib/model/Executable.h"

namespace docproof {

struct LinkFailure {
  /// Mangled. Empty if the cause is another.
  Strings Undefined;
  std::string Message;
  /// The cause may be another unit of the object, so compiling apart may help.
  bool MayBeAnothers = false;
};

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
  Linker(const Workshop &Shop, SourceLookup FindSources)
      : Shop(Shop), FindSources(std::move(FindSources)), Library(Shop) {}

  /// \p Members are those of the object's units that are to run.
  Expected<std::vector<Linked>> link(const CompiledObject &Object, const Units &Members);

  /// The object that every program needs. Asking early builds it meanwhile.
  Expected<std::string> runtimeObject(const Compiler &With);

private:
  class Job;

  const Workshop &Shop;
  SourceLookup FindSources;
  SourceLibrary Library;
  /// A path, or an error's message.
  Memo<std::pair<std::string, std::string>> Runtimes;
};

} // namespace docproof

#endif
