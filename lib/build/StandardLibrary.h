// A program has the standard headers that any of its units calls for. This tells when a compile
// error may be due to that choice, so that the unit can be built again with another.

#ifndef DOCPROOF_BUILD_STANDARDLIBRARY_H
#define DOCPROOF_BUILD_STANDARDLIBRARY_H

#include "lib/build/Diagnostics.h"
#include "lib/generate/Unit.h"
#include "lib/parse/BuildServices.h"
#include "lib/support/Memo.h"

namespace docproof {

class StandardLibrary {
public:
  explicit StandardLibrary(const BuildServices &Services) : Services(Services) {}

  /// Whether \p Subject might compile with all the standard headers.
  bool mayLackHeader(const Unit &Subject, const CompileErrors &Errors);

  /// Whether it uses a word that another unit's header may have made a macro, such as M_E.
  bool mayClashWithMacro(const Unit &Subject);

private:
  struct Contents {
    llvm::StringSet<> Names;
    llvm::StringSet<> Macros;
  };
  bool mayLackHeader(const Unit &Subject, StringRef Message);
  const Contents &contentsFor(const Compiler &With);

  const BuildServices &Services;
  Memo<Contents> ByCompiler;
};

} // namespace docproof

#endif
