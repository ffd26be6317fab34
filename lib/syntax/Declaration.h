// Recognises a declaration from its tokens, without knowing which names are
// types.

#ifndef DOCPROOF_SYNTAX_DECLARATION_H
#define DOCPROOF_SYNTAX_DECLARATION_H

#include "lib/syntax/Items.h"

namespace docproof {

/// Describes the item that starts \p Code, as an Expression if it declares
/// nothing. The item's Code is set only if it ends otherwise than at a `;`.
Item readDeclaration(Tokens Code);

} // namespace docproof

#endif
