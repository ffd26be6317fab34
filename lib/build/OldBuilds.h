// A user may name the library's own archive, object or shared library in `Link`, and forget to build
// it again. It must then supply neither old code nor a function that the sources have lost.
//
// An object records the name of its source. So with `libcalc.a` made of add.c, sub.c and mul.c:
//
//     add.c, of the library, is newer        its member is left out, and the source is linked
//     sub.c is gone from the project         its member is left out, unless the library calls it
//     mul.c, not of the library, is newer    an error: build first

#ifndef DOCPROOF_BUILD_OLDBUILDS_H
#define DOCPROOF_BUILD_OLDBUILDS_H

#include "lib/build/Parts.h"

namespace docproof {

struct CompiledSource {
  std::string Path;
  const Part *Object = nullptr;
};

struct BuiltPart {
  const Part *Object = nullptr;
  /// A newer source defines some of it, and must win.
  bool IsOld = false;
};

/// Those parts of \p File that may be linked beside \p Sources, which are those of \p Whole.
Expected<std::vector<BuiltPart>> usablePartsOf(const std::string &File, PartStore &Store,
                                               const Library &Whole,
                                               ArrayRef<CompiledSource> Sources);

} // namespace docproof

#endif
