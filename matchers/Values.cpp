#include "matchers/Values.h"

#include "matchers/Pattern.h"
#include "matchers/Words.h"

#include <algorithm>

namespace docproof::matchers {
namespace {

constexpr size_t None = std::string_view::npos;

size_t skipSpace(std::string_view Text, size_t At) {
  return std::min(Text.find_first_not_of(WhiteSpace, At), Text.size());
}

class Comparison {
public:
  Comparison(std::string_view Expected, std::string_view Actual, std::string_view Roles,
             std::optional<double> Tolerance)
      : Expected(Expected), Actual(Actual), Roles(Roles), Tolerance(Tolerance) {}

  /// Each piece between two wildcards takes its leftmost match.
  bool matches() {
    size_t At = 0;
    for (size_t Begin = 0;;) {
      size_t End = std::min(findWildcard(Expected, Begin), Expected.size());
      bool IsLast = End == Expected.size();
      size_t Reached = None;
      for (size_t From = At; From <= (Begin == 0 ? 0 : Actual.size()) && Reached == None; ++From) {
        Reached = matchPiece(Begin, End, From);
        if (IsLast && Reached != None && skipSpace(Actual, Reached) < Actual.size())
          Reached = None;
      }
      if (Reached == None || IsLast)
        return Reached != None;
      At = Reached;
      Begin = End + Wildcard.size();
    }
  }

  Mismatch Furthest;

private:
  Role roleAt(size_t At) const { return At < Roles.size() ? Roles[At] : Plain; }

  /// Where a match of the expectation from \p Want to \p End ends, if it starts at \p Got.
  size_t matchPiece(size_t Want, size_t End, size_t Got) {
    for (size_t Begin = Want;;) {
      if (Want > Furthest.Expected)
        Furthest = {Want, Got};
      size_t Next = std::min(skipSpace(Expected, Want), End);
      std::string_view Space = Expected.substr(Want, Next - Want);
      bool IsQuoted = Got > 0 && roleAt(Got - 1) == Quoted && roleAt(Got) == Quoted;
      if (IsQuoted) {
        Space = Space.find('\n') == None ? Space : " ";
        // The spaces on both sides of a wildcard may be the same one.
        bool IsShared =
            Want == Begin && Space == " " && Actual[Got - 1] == ' ' && Actual[Got] != ' ';
        if (!IsShared && !Actual.substr(Got).starts_with(Space))
          return None;
        Got += IsShared ? 0 : Space.size();
      } else if (Next < End || !Space.empty()) {
        size_t Word = skipSpace(Actual, Got);
        bool HasSpace =
            Word > Got || (Want == Begin && Got > 0 && WhiteSpace.find(Actual[Got - 1]) != None);
        bool IsOptional = Got == 0 || Word == Actual.size() || roleAt(Got - 1) == Punctuation ||
                          roleAt(Word) == Punctuation || (Want == Begin && Space.empty());
        if (HasSpace == Space.empty() && !IsOptional)
          return None;
        Got = Word;
      }
      if ((Want = Next) > Furthest.Expected)
        Furthest = {Want, Got};
      if (Want == End)
        return Got;
      // The digits in a string are text.
      size_t Digits =
          Tolerance && roleAt(Got) != Quoted ? numberLength(Expected.substr(Want, End - Want)) : 0;
      std::optional<size_t> After =
          Digits ? Piece(Expected.substr(Want, Digits), Tolerance).matchAt(Actual, Got)
          : Got < Actual.size() && Actual[Got] == Expected[Want] ? std::optional(Got + 1)
                                                                 : std::nullopt;
      if (!After)
        return None;
      Want += std::max<size_t>(Digits, 1);
      Got = *After;
    }
  }

  std::string_view Expected;
  std::string_view Actual;
  std::string_view Roles;
  std::optional<double> Tolerance;
};

} // namespace

std::optional<Mismatch> compareValues(std::string_view Expected, std::string_view Actual,
                                      std::string_view Roles, std::optional<double> Tolerance) {
  // A wildcard may stand for part of a number, which only the strict form sees.
  if (Tolerance && Comparison(Expected, Actual, Roles, std::nullopt).matches())
    return std::nullopt;
  Comparison Both(Expected, Actual, Roles, Tolerance);
  return Both.matches() ? std::nullopt : std::optional(Both.Furthest);
}

} // namespace docproof::matchers
