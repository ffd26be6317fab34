#include "matchers/Matcher.h"

#include "matchers/Pattern.h"
#include "matchers/Values.h"
#include "matchers/Words.h"

#include <algorithm>
#include <map>

namespace docproof::matchers {
namespace {

/// Gives each pattern a line of its own, by augmenting paths.
class LineAssignment {
public:
  LineAssignment(const std::vector<Pattern> &Patterns, const std::vector<std::string> &Lines)
      : Patterns(Patterns), Lines(Lines), Holder(Lines.size()) {}

  bool isComplete() {
    for (size_t P = 0; P < Patterns.size(); ++P) {
      Tried.assign(Lines.size(), false);
      if (!assign(P))
        return false;
    }
    return true;
  }

private:
  bool assign(size_t P) {
    // Free lines first, which keeps the paths short.
    for (bool Displace : {false, true}) {
      for (size_t L = 0; L < Lines.size(); ++L) {
        std::optional<size_t> Held = Holder[L];
        if (Tried[L] || Held.has_value() != Displace || !Patterns[P].matches(Lines[L]))
          continue;
        Tried[L] = true;
        if (!Held || assign(*Held)) {
          Holder[L] = P;
          return true;
        }
      }
    }
    return false;
  }

  const std::vector<Pattern> &Patterns;
  const std::vector<std::string> &Lines;
  std::vector<std::optional<size_t>> Holder;
  std::vector<bool> Tried;
};

bool matchesUnordered(std::string_view Expected, std::string_view Actual,
                      std::optional<double> Tolerance) {
  std::map<std::string, size_t> Unclaimed;
  for (std::string_view Line : splitLines(Actual))
    if (std::string Padded = padWords(Line); !Padded.empty())
      ++Unclaimed[Padded];

  std::vector<Pattern> Patterns;
  bool AllowsMoreLines = false;
  for (std::string_view Line : splitLines(Expected)) {
    std::string Padded = padWords(Line);
    if (Padded.empty())
      continue;
    if (Padded == padWords(Wildcard))
      AllowsMoreLines = true;
    else if (Tolerance || hasWildcard(Line))
      Patterns.emplace_back(Line, Tolerance);
    else if (Unclaimed[Padded]-- == 0)
      return false;
  }

  std::vector<std::string> Lines;
  for (const auto &[Line, Count] : Unclaimed)
    Lines.insert(Lines.end(), Count, Line);
  return (AllowsMoreLines || Lines.size() == Patterns.size()) &&
         LineAssignment(Patterns, Lines).isComplete();
}

/// Whether each line that has a string in it is described by some line, spaces and all.
bool keepsStrings(std::string_view Expected, std::string_view Actual, std::string_view Roles,
                  std::optional<double> Tolerance) {
  return std::ranges::all_of(splitLines(Actual), [&](std::string_view Line) {
    std::string_view Own =
        Roles.substr(std::min<size_t>(Line.data() - Actual.data(), Roles.size()), Line.size());
    return !Own.contains(Quoted) ||
           std::ranges::any_of(splitLines(Expected), [&](std::string_view Want) {
             return !compareValues(Want, Line, Own, Tolerance);
           });
  });
}

bool matchesExactly(std::string_view Expected, std::string_view Actual, const Options &How) {
  auto Wanted = splitLines(Expected);
  auto Got = splitLines(Actual);
  // Blank lines at the end of an expectation may be only there for spacing.
  while (Wanted.size() > Got.size() && Wanted.back().empty())
    Wanted.pop_back();
  if (How.Unordered) {
    std::ranges::sort(Wanted);
    std::ranges::sort(Got);
  }
  return std::ranges::equal(Wanted, Got, [&](std::string_view Want, std::string_view Line) {
    return Piece(Want, How.Tolerance).matchAt(Line, 0) == Line.size();
  });
}

} // namespace

size_t findWildcard(std::string_view Text, size_t From) {
  for (size_t At = Text.find(Wildcard, From); At != std::string_view::npos;) {
    size_t End = std::min(Text.find_first_not_of('*', At), Text.size());
    if (End - At == Wildcard.size())
      return At;
    At = Text.find(Wildcard, End);
  }
  return std::string_view::npos;
}

bool matches(std::string_view Expected, std::string_view Actual, const Options &How,
             std::string_view Roles) {
  if (How.Exact)
    return matchesExactly(Expected, Actual, How) &&
           (!How.Tolerance || keepsStrings(Expected, Actual, Roles, How.Tolerance));
  if (How.Unordered)
    return matchesUnordered(Expected, Actual, How.Tolerance) &&
           keepsStrings(Expected, Actual, Roles, How.Tolerance);
  if (hasStructure(Roles))
    return !compareValues(Expected, Actual, Roles, How.Tolerance);
  std::string Padded = padWords(Actual);
  // A wildcard may stand for part of a number, which only the strict form sees.
  return Pattern(Expected, std::nullopt).matches(Padded) ||
         (How.Tolerance && Pattern(Expected, How.Tolerance).matches(Padded));
}

} // namespace docproof::matchers
