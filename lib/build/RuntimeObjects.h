// Compiles the part of the runtime that every program is linked with.

#ifndef DOCPROOF_BUILD_RUNTIMEOBJECTS_H
#define DOCPROOF_BUILD_RUNTIMEOBJECTS_H

#include "lib/parse/Workshop.h"
#include "lib/support/Memo.h"

namespace docproof {

class RuntimeObjects {
public:
  explicit RuntimeObjects(const Workshop &Shop) : Shop(Shop) {}

  /// The path of the object for programs that \p With builds.
  Expected<std::string> objectFor(const Compiler &With);

private:
  const Workshop &Shop;
  FallibleMemo<std::string> Paths;
};

} // namespace docproof

#endif
