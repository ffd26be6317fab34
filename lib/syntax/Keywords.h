// The keywords that tell declarations from expressions, in C and C++.

#ifndef DOCPROOF_SYNTAX_KEYWORDS_H
#define DOCPROOF_SYNTAX_KEYWORDS_H

#include "lib/support/Basics.h"

namespace docproof {

bool isBuiltinType(StringRef Word);

/// A word that may stand before a declaration's type, such as `static`.
bool isSpecifier(StringRef Word);

bool isKeyword(StringRef Word);

} // namespace docproof

#endif
