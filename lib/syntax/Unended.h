// Finds a missing `;` where a compiler would not report it.

#ifndef DOCPROOF_SYNTAX_UNENDED_H
#define DOCPROOF_SYNTAX_UNENDED_H

#include "lib/syntax/Tokens.h"

namespace docproof {

/// The last token of a statement that mentions \p Name and ends in a call or a member, if the next
/// line starts another with no `;` between them.
std::optional<Token> findUnendedStatementWith(StringRef Name, Tokens Code);

} // namespace docproof

#endif
