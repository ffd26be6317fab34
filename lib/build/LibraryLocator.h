// Finds the files that `-lNAME` stands for, as the linker would.

#ifndef DOCPROOF_BUILD_LIBRARYLOCATOR_H
#define DOCPROOF_BUILD_LIBRARYLOCATOR_H

#include "lib/parse/Workshop.h"
#include "lib/support/Memo.h"

namespace docproof {

class LibraryLocator {
public:
  explicit LibraryLocator(const Workshop &Shop) : Shop(Shop) {}

  /// The files that \p Inputs name and that exist.
  const Strings &locate(ArrayRef<std::string> Inputs, const Compiler &With);

private:
  const Workshop &Shop;
  Memo<Strings> Located;
};

} // namespace docproof

#endif
