// What the target's linker, loader and C library print, in the words of GNU, LLVM and musl.

#ifndef DOCPROOF_LIB_PLATFORM_MESSAGES_H
#define DOCPROOF_LIB_PLATFORM_MESSAGES_H

#include "lib/support/Basics.h"

namespace docproof {

/// The mangled names that a linker says are undefined.
Strings parseUndefinedSymbols(StringRef Output);

/// The line in which a link says that a linker, a library or an option does not exist, if any.
std::optional<std::string> findMissingLinkInput(StringRef Output);

/// Whether a program did not start because of a shared library.
bool isLoaderComplaint(StringRef Output);

/// \p Output without the last line, if the C library's `assert` wrote that.
std::string withoutAssertionMessage(std::string Output);

} // namespace docproof

#endif
