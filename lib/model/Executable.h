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
  /// The project's sources that were linked in, and the libraries that came after them.
  LibrarySources Sources;
  Strings Libraries;
  /// The examples are in C, but one of those libraries is not.
  bool NeedsCxx = false;
  /// The files that it was made from, apart from the examples.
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
