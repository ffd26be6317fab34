// An expectation compiled for matching: the pieces between its wildcards.
//
// Both sides are first put in a form where every word has a space of its own on
// either side. The spaces round a wildcard then never compete for the single
// space of the output, and each piece can take its leftmost match.

#ifndef DOCPROOF_MATCHERS_PATTERN_H
#define DOCPROOF_MATCHERS_PATTERN_H

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
} // namespace re2

namespace docproof::matchers {

/// The form of an output that Pattern::matches takes.
std::string padWords(std::string_view Text);

/// The length of the number that starts \p Text, or 0.
size_t numberLength(std::string_view Text);

/// Text without a wildcard. Under a tolerance its numbers are elastic.
class Piece {
public:
  Piece(std::string_view Text, std::optional<double> Tolerance);

  /// Where a match that starts at \p Begin ends.
  std::optional<size_t> matchAt(std::string_view Text, size_t Begin) const;

  /// Where the leftmost match at or after \p From ends. With \p AtEnd, only a
  /// match that ends with the text counts.
  std::optional<size_t> find(std::string_view Text, size_t From, bool AtEnd) const;

private:
  /// One more than Numbers: the text before, between and after them.
  std::vector<std::string> Literals;
  std::vector<std::string> Numbers;
  double Tolerance = 0;
  /// Finds the places worth trying. Compiled on first use.
  mutable std::shared_ptr<re2::RE2> Start;
};

class Pattern {
public:
  Pattern(std::string_view Expected, std::optional<double> Tolerance);

  bool matches(std::string_view Padded) const;

private:
  std::vector<Piece> Pieces;
};

} // namespace docproof::matchers

#endif
