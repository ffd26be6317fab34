// Finds the code that must be put in parentheses to mean what the manual says.

#ifndef DOCPROOF_GENERATE_PARENTHESES_H
#define DOCPROOF_GENERATE_PARENTHESES_H

#include "lib/generate/Uses.h"

namespace docproof {

/// The names in calls of \p Functions. In parentheses they escape argument-dependent lookup.
std::vector<Tokens> findCallees(Tokens Code, const Names &Functions);

/// The arguments of `assert_eq` that the preprocessor would split at a comma between braces.
std::vector<Tokens> findBracedOperands(Tokens Code);

} // namespace docproof

#endif
