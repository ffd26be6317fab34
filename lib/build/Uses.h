// Decides, without compiling a library, whether an example could be using it.
//
// Most examples import something, but only from the C and C++ libraries. A project may define such
// a name too, so its text is searched for it. That is a filter: the library's objects decide.

#ifndef DOCPROOF_BUILD_USES_H
#define DOCPROOF_BUILD_USES_H

#include "lib/parse/BuildServices.h"

namespace docproof {

class UseFilter {
public:
  /// Whether any of \p Files could define or declare \p Symbol, which is a system symbol.
  bool mayDefine(StringRef Symbol, ArrayRef<StringRef> Files);

private:
  Memo<llvm::StringSet<>> OuterWords;
};

} // namespace docproof

#endif
