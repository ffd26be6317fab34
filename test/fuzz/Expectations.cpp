#include "matchers/Matcher.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof::matchers;

void fuzz(llvm::StringRef Input) {
  auto [Expected, Actual] = Input.split('|');
  for (const Options &How :
       {Options(), Options{.Exact = true}, Options{.Unordered = true}, Options{.Tolerance = 0.1}}) {
    require(matches(Actual, Actual, How));
    if (matches(Expected, Actual, How))
      continue;
    Mismatch Where = locateMismatch(Expected, Actual, How);
    require(Where.Expected <= Expected.size() && Where.Actual <= Actual.size());
  }
  require(matches(revise(Expected, Actual), Actual));
}
