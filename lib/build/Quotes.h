// A page may quote the library's types, constants and macros. The copy only hides the real one, so it
// compiles even when the header has moved on:
//
//     enum color { RED, BLUE };       // the header now has GREEN between them

#ifndef DOCPROOF_BUILD_QUOTES_H
#define DOCPROOF_BUILD_QUOTES_H

#include "lib/generate/Chunks.h"
#include "lib/generate/Unit.h"

namespace docproof {

/// Whether any of the library's headers has some code, even where that is not read.
using HeaderSearch = std::function<bool(StringRef Code, const Context &)>;

/// If \p Code has nothing but definitions: the copies among them that differ from the headers' text.
std::vector<Remark> findAlteredQuotes(const Chunk &Code, const Context &Base,
                                      const HeaderSearch &IsInAHeader);

} // namespace docproof

#endif
