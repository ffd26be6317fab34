// A linked program of examples, and one example's place in it.

#ifndef DOCPROOF_MODEL_EXECUTABLE_H
#define DOCPROOF_MODEL_EXECUTABLE_H

#include "lib/model/Toolchain.h"
#include "lib/model/Types.h"

namespace docproof {

struct Executable {
  std::string Path;
  TypeTable Types;
  /// It was linked with more libraries than every program is.
  bool HasLibraries = false;
  /// Those of them that the project's build named, and not the user.
  Strings Dependencies;
  /// The project's sources that were linked in, and all that they read.
  LibrarySources Sources;
  Strings Inputs;
};

struct EntryPoint {
  std::shared_ptr<const Executable> Program;
  unsigned Index = 0;
  /// How far the example has moved in its file since it was compiled.
  int LineShift = 0;
  bool HasProperty = false;
};

} // namespace docproof

#endif
