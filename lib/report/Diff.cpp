#include "lib/report/Diff.h"

#include "matchers/Matcher.h"

namespace docproof {

using Rows = std::vector<StringRef>;

static Rows rowsOf(StringRef Text) {
  auto All = llvm::split(Text.rtrim().ltrim('\n'), '\n');
  return {All.begin(), All.end()};
}

static bool isSame(StringRef Expected, StringRef Actual) {
  if (matchers::hasWildcard(Expected))
    return matchers::matches(Expected, Actual);
  return Expected.trim() == Actual.trim();
}

/// Every line, aligned by a longest common subsequence.
static std::vector<DiffLine> align(ArrayRef<StringRef> Old, ArrayRef<StringRef> New) {
  size_t Head = std::ranges::mismatch(Old, New, isSame).in1 - Old.begin();
  std::vector<DiffLine> All;
  for (StringRef Row : New.take_front(Head))
    All.push_back({' ', Row.str()});
  // The table grows with the square of the lines, and only the first differences are read.
  constexpr size_t MostAligned = 300;
  Old = Old.drop_front(Head).take_front(MostAligned);
  New = New.drop_front(Head).take_front(MostAligned);
  std::vector<std::vector<unsigned>> Common(Old.size() + 1, std::vector<unsigned>(New.size() + 1));
  for (size_t I = Old.size(); I-- > 0;)
    for (size_t J = New.size(); J-- > 0;)
      Common[I][J] = isSame(Old[I], New[J]) ? Common[I + 1][J + 1] + 1
                                            : std::max(Common[I + 1][J], Common[I][J + 1]);
  for (size_t I = 0, J = 0; I < Old.size() || J < New.size();) {
    if (I < Old.size() && J < New.size() && isSame(Old[I], New[J])) {
      All.push_back({' ', New[J++].str()});
      ++I;
    } else if (J == New.size() || (I < Old.size() && Common[I + 1][J] >= Common[I][J + 1])) {
      All.push_back({'-', Old[I++].str()});
    } else {
      All.push_back({'+', New[J++].str()});
    }
  }
  return All;
}

std::vector<DiffLine> diffLines(StringRef Expected, StringRef Actual) {
  Rows Old = rowsOf(Expected);
  Rows New = rowsOf(Actual);
  // A wildcard on a line of its own may stand for any number of them.
  if (llvm::any_of(Old,
                   [](StringRef Row) { return Row.trim() == StringRef(matchers::Wildcard); }) ||
      std::max(Old.size(), New.size()) < 2)
    return {};
  std::vector<DiffLine> All = align(Old, New);
  auto IsCommon = [](const DiffLine &Row) { return Row.Sign == ' '; };
  if (llvm::all_of(All, IsCommon) || (llvm::none_of(All, IsCommon) && Old.size() != New.size()))
    return {};

  constexpr size_t Context = 2;
  std::vector<DiffLine> Hunks;
  std::array<size_t, 2> Numbers{1, 1};
  for (ArrayRef<DiffLine> Rest = All; !Rest.empty();) {
    auto IsNearChange = [&](const DiffLine &Row) {
      size_t At = &Row - All.data();
      return !llvm::all_of(
          ArrayRef(All).take_front(At + Context + 1).drop_front(At - std::min(At, Context)),
          IsCommon);
    };
    bool IsShown = IsNearChange(Rest.front());
    ArrayRef<DiffLine> Run =
        IsShown ? Rest.take_while(IsNearChange) : Rest.take_until(IsNearChange);
    Rest = Rest.drop_front(Run.size());
    std::array<size_t, 2> Sizes{Run.size() - std::ranges::count(Run, '+', &DiffLine::Sign),
                                Run.size() - std::ranges::count(Run, '-', &DiffLine::Sign)};
    if (IsShown) {
      Hunks.push_back({'@', ("@ -" + Twine(Numbers[0]) + "," + Twine(Sizes[0]) + " +" +
                             Twine(Numbers[1]) + "," + Twine(Sizes[1]) + " @@")
                                .str()});
      llvm::append_range(Hunks, Run);
    }
    Numbers = {Numbers[0] + Sizes[0], Numbers[1] + Sizes[1]};
  }
  return Hunks;
}

} // namespace docproof
