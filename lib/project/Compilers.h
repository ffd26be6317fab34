// Finds the compiler for a language.

#ifndef DOCPROOF_PROJECT_COMPILERS_H
#define DOCPROOF_PROJECT_COMPILERS_H

#include "lib/model/Toolchain.h"

namespace docproof {

/// \p Named, or its sibling for \p Lang (gcc for g++). If it is empty: $CXX or
/// $CC, the clang that docproof was built against, then c++ or cc. The result
/// has no flags but those that the variable holds.
Expected<Compiler> findCompiler(StringRef Named, Language Lang);

/// The driver beside \p Path for \p Lang, or else \p Path.
std::string siblingFor(Language Lang, const std::string &Path);

} // namespace docproof

#endif
