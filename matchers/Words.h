// The two ways in which the matchers cut text. The parts are views into it.

#ifndef DOCPROOF_MATCHERS_WORDS_H
#define DOCPROOF_MATCHERS_WORDS_H

#include <string_view>
#include <vector>

namespace docproof::matchers {

inline constexpr std::string_view WhiteSpace = " \t\n\v\f\r";

/// Removes the first word from \p Text and returns it; empty when none is left.
std::string_view takeWord(std::string_view &Text);

std::vector<std::string_view> splitWords(std::string_view Text);

/// A final newline ends the last line and does not start another.
std::vector<std::string_view> splitLines(std::string_view Text);

} // namespace docproof::matchers

#endif
