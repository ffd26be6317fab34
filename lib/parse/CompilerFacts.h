// What a compiler says of itself with `-v`: its search path, its macros and its target. Those
// change with its configuration files and the environment, and so must every key of the cache.

#ifndef DOCPROOF_PARSE_COMPILERFACTS_H
#define DOCPROOF_PARSE_COMPILERFACTS_H

#include "lib/model/Toolchain.h"
#include "lib/parse/ToolInvoker.h"
#include "lib/support/Cache.h"

namespace docproof {

struct CompilerFacts {
  /// Covers its flags, those of its configuration files too, its macros and its search path.
  Digest Identity;
  /// Where it looks for headers, folders that do not exist yet included. Empty if it did not say.
  Strings SearchPath;
  /// Those of them that the flags do not name, or name with -isystem.
  Strings SystemFolders;
  /// The value of `__cplusplus` or `__STDC_VERSION__`.
  unsigned Standard = 0;
  bool IsClang = false;
  /// Such as `aarch64-linux-gnu`.
  std::string Target;

  bool isSystemFile(StringRef Path) const;
};

void fieldsOf(CompilerFacts &F, auto &Visit) {
  Visit(F.Identity, F.SearchPath, F.SystemFolders, F.Standard, F.IsClang, F.Target);
}

CompilerFacts askCompiler(const ToolInvoker &Invoker, const Cache &Store, Compiler With);

} // namespace docproof

#endif
