// Compiles the C part of lib/runtime, which every program is linked with. The project's own
// compiler does that, as only it is sure to suit the target.

#ifndef DOCPROOF_BUILD_RUNTIMEOBJECTS_H
#define DOCPROOF_BUILD_RUNTIMEOBJECTS_H

#include "lib/parse/ToolInvoker.h"
#include "lib/support/Cache.h"
#include "lib/support/Memo.h"

namespace docproof {

class RuntimeObjects {
public:
  RuntimeObjects(const ToolInvoker &Invoker, const Cache &Store) : Invoker(Invoker), Store(Store) {}

  /// The path of the object for programs that \p With builds.
  Expected<std::string> objectFor(const Compiler &With);

private:
  const ToolInvoker &Invoker;
  const Cache &Store;
  FallibleMemo<std::string> Paths;
};

} // namespace docproof

#endif
