// Compares an expectation with the output that came. Knows nothing of C++.

#ifndef DOCPROOF_MATCHERS_MATCHER_H
#define DOCPROOF_MATCHERS_MATCHER_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace docproof::matchers {

inline constexpr std::string_view Wildcard = "***";

/// Where the first wildcard at or after \p From is, or npos. A longer run of stars, as in a banner or
/// a masked password, is text.
///
/// @code
/// >> findWildcard("****1234 ***")
/// 9
/// @endcode
size_t findWildcard(std::string_view Text, size_t From = 0);

inline bool hasWildcard(std::string_view Text) {
  return findWildcard(Text) != std::string_view::npos;
}

struct Options {
  /// Line by line as written: no collapsing and no wildcard.
  bool Exact = false;
  /// The lines may come in any order.
  bool Unordered = false;
  /// How far numbers may differ, relative or absolute.
  std::optional<double> Tolerance;

  bool operator==(const Options &) const = default;
};

/// What a byte of the output is. The functions below take one for each byte; any that are missing
/// are Plain.
using Role = char;
/// Its white space collapses.
inline constexpr Role Plain = ' ';
/// Part of a string, in which each space counts.
inline constexpr Role Quoted = '"';
/// A bracket or comma, beside which white space is optional.
inline constexpr Role Punctuation = ',';

/// Whether the whole of \p Actual is what \p Expected describes.
///
/// @code
/// >> matches("a *** b", "a\n x y\tb\n")
/// true
/// >> matches("a *** b", "ab")
/// false
/// >> matches("pi = 3.14", "pi = 3.14159", {.Tolerance = 1e-2})
/// true
/// @endcode
bool matches(std::string_view Expected, std::string_view Actual, const Options &How = {},
             std::string_view Roles = {});

/// Where two texts that do not match part ways, as byte offsets into each.
struct Mismatch {
  size_t Expected = 0;
  size_t Actual = 0;
};

/// @code
/// >> locateMismatch("at *** size 1", "at 17 size 2")
/// {.Expected = 12, .Actual = 11}
/// @endcode
Mismatch locateMismatch(std::string_view Expected, std::string_view Actual, const Options &How = {},
                        std::string_view Roles = {});

/// An expectation for \p Actual that keeps those wildcards of \p Expected whose
/// surroundings are still there.
///
/// @code
/// >> revise("at *** size 1", "at 17 size 2")
/// "at *** size 2"
/// @endcode
std::string revise(std::string_view Expected, std::string_view Actual, const Options &How = {},
                   std::string_view Roles = {});

} // namespace docproof::matchers

#endif
