// Compares an expectation with an output whose bytes have roles.

#ifndef DOCPROOF_MATCHERS_VALUES_H
#define DOCPROOF_MATCHERS_VALUES_H

#include "matchers/Matcher.h"

namespace docproof::matchers {

/// Whether \p Roles make any difference to how an output is compared.
inline bool hasStructure(std::string_view Roles) {
  return Roles.find_first_not_of(Plain) != std::string_view::npos;
}

/// Nothing if the two match, and otherwise the furthest that they agree.
std::optional<Mismatch> compareValues(std::string_view Expected, std::string_view Actual,
                                      std::string_view Roles, std::optional<double> Tolerance);

} // namespace docproof::matchers

#endif
