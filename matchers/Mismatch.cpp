// What to make of two texts that do not match.

#include "matchers/Matcher.h"
#include "matchers/Values.h"
#include "matchers/Words.h"

#include <algorithm>
#include <ranges>

namespace docproof::matchers {
namespace {

size_t commonPrefix(std::string_view A, std::string_view B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

/// The first line on each side that has no partner on the other.
Mismatch locateUnordered(std::string_view Expected, std::string_view Actual, const Options &How) {
  constexpr size_t MostLinesSearched = 500;
  auto Wanted = splitLines(Expected);
  auto Got = splitLines(Actual);
  if (std::max(Wanted.size(), Got.size()) > MostLinesSearched)
    return {};
  Mismatch Where{Expected.size(), Actual.size()};
  for (std::string_view Want : Wanted) {
    auto Partner =
        std::ranges::find_if(Got, [&](std::string_view Line) { return matches(Want, Line, How); });
    if (Partner != Got.end())
      Got.erase(Partner);
    else
      Where.Expected = std::min<size_t>(Where.Expected, Want.data() - Expected.data());
  }
  if (!Got.empty())
    Where.Actual = Got.front().data() - Actual.data();
  return Where;
}

/// Walks both texts word by word. After a wildcard it resumes at the next word
/// that fits.
struct Alignment {
  Mismatch Stop;
  /// The output up to Stop, with the wildcards that covered parts of it.
  std::string Covered;
};

Alignment align(std::string_view Expected, std::string_view Actual, const Options &How) {
  Alignment Result;
  std::string_view Wanted = Expected;
  std::string_view Got = Actual;
  for (;;) {
    std::string_view Before = Got;
    std::string_view Want = takeWord(Wanted);
    std::string_view Word = takeWord(Got);
    std::string_view Gap(Before.begin(), Word.begin());
    if (Want == Wildcard) {
      std::string_view Ahead = Wanted;
      std::string_view Next = takeWord(Ahead);
      std::string_view Skipped = Before;
      std::string_view Resume = Before;
      do {
        Resume = Skipped;
        Word = takeWord(Skipped);
      } while (!Word.empty() && (Next.empty() || !matches(Next, Word, How)));
      if (!Word.empty() || Next.empty()) {
        Result.Covered.append(Gap.empty() ? " " : Gap).append(Wildcard);
        if (Resume.size() == Actual.size())
          Result.Covered += ' ';
        Got = Resume;
        continue;
      }
      Want = Next;
      Word = Before.substr(Gap.size(), 0);
    } else if (!Want.empty() && !Word.empty() && matches(Want, Word, How)) {
      Result.Covered.append(Gap).append(Want);
      continue;
    }
    size_t Shared = commonPrefix(Want, Word);
    Result.Covered.append(Gap).append(Word.substr(0, Shared));
    Result.Stop = {Want.data() - Expected.data() + Shared, Word.data() - Actual.data() + Shared};
    return Result;
  }
}

std::string_view trimmed(std::string_view Text) {
  Text.remove_prefix(std::min(Text.find_first_not_of(WhiteSpace), Text.size()));
  return Text.substr(0, Text.find_last_not_of(WhiteSpace) + 1);
}

/// Aligns again after each word that differs, so later wildcards survive too.
std::string reviseWords(std::string_view Expected, std::string_view Actual, const Options &How) {
  std::string Revised;
  while (!Expected.empty() && !Actual.empty()) {
    Alignment Part = align(Expected, Actual, How);
    Revised += Part.Covered;
    Expected.remove_prefix(Part.Stop.Expected);
    Actual.remove_prefix(Part.Stop.Actual);
    size_t Differing = std::min(Actual.find_first_of(WhiteSpace), Actual.size());
    Revised += Actual.substr(0, Differing);
    Actual.remove_prefix(Differing);
    Expected.remove_prefix(std::min(Expected.find_first_of(WhiteSpace), Expected.size()));
  }
  return Revised.append(Actual);
}

/// Each line of the output, or the line of the expectation that describes it.
std::string reviseLines(std::string_view Expected, std::string_view Actual, const Options &How) {
  auto Wanted = splitLines(Expected);
  std::string Revised;
  for (std::string_view Line : splitLines(Actual)) {
    auto Partner = std::ranges::find_if(
        Wanted, [&](std::string_view Want) { return matches(Want, Line, How); });
    Revised.append(Partner == Wanted.end() ? Line : *Partner).push_back('\n');
    if (Partner != Wanted.end())
      Wanted.erase(Partner);
  }
  return Revised;
}

} // namespace

Mismatch locateMismatch(std::string_view Expected, std::string_view Actual, const Options &How,
                        std::string_view Roles) {
  if (How.Unordered)
    return locateUnordered(Expected, Actual, How);
  if (How.Exact) {
    size_t Shared = commonPrefix(Expected, Actual);
    return {Shared, Shared};
  }
  if (hasStructure(Roles))
    return compareValues(Expected, Actual, Roles, How.Tolerance).value_or(Mismatch());
  return align(Expected, Actual, How).Stop;
}

std::string revise(std::string_view Expected, std::string_view Actual, const Options &How,
                   std::string_view Roles) {
  if (How.Exact || (!hasWildcard(Expected) && !How.Tolerance))
    return std::string(Actual);
  std::string Revised(trimmed(How.Unordered ? reviseLines(Expected, Actual, How)
                                            : reviseWords(Expected, Actual, How)));
  return matches(Revised, Actual, How, Roles) ? Revised : std::string(Actual);
}

} // namespace docproof::matchers
