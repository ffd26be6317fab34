#include "matchers/Matcher.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>
#include <set>
#include <sstream>

namespace docproof::matchers {
namespace {

std::string collapse(const std::string &Text) {
  std::istringstream Words(Text);
  std::string Result;
  for (std::string Word; Words >> Word;)
    Result += (Result.empty() ? "" : " ") + Word;
  return Result;
}

/// The definition itself: some filling of the wildcards collapses to the output.
bool matchesSlowly(const std::string &Expected, const std::string &Actual, size_t From = 0) {
  size_t At = Expected.find("***", From);
  if (At == std::string::npos)
    return collapse(Expected) == collapse(Actual);
  std::string Padded = " " + Actual + " ";
  std::set<std::string> Fillings;
  for (size_t Begin = 0; Begin < Padded.size(); ++Begin)
    for (size_t Size = 0; Begin + Size <= Padded.size(); ++Size)
      Fillings.insert(Padded.substr(Begin, Size));
  return std::ranges::any_of(Fillings, [&](const std::string &Filling) {
    return matchesSlowly(std::string(Expected).replace(At, 3, Filling), Actual,
                         At + Filling.size());
  });
}

std::string draw(std::mt19937 &Random, const std::vector<std::string> &Parts, unsigned Most) {
  std::string Text;
  for (unsigned Count = Random() % (Most + 1); Count > 0; --Count)
    Text += Parts[Random() % Parts.size()];
  return Text;
}

TEST(Matcher, AgreesWithTheSlowOne) {
  std::mt19937 Random(1);
  unsigned Matched = 0;
  for (int Round = 0; Round < 4000; ++Round) {
    std::string Expected = draw(Random, {"a", "b", " ", "\n", "***", "."}, 4);
    std::string Actual = draw(Random, {"a", "b", " ", "\v", "\xff"}, 4);
    if (Expected.find("****") != std::string::npos)
      continue;
    bool Wanted = matchesSlowly(Expected, Actual);
    Matched += Wanted;
    ASSERT_EQ(matches(Expected, Actual), Wanted) << '[' << Expected << "] [" << Actual << ']';
    ASSERT_TRUE(matches(revise(Expected, Actual), Actual));
  }
  EXPECT_GT(Matched, 400U);
}

TEST(Matcher, WildcardKeepsTheSpacesRoundIt) {
  EXPECT_TRUE(matches("a *** b", "a b"));
  EXPECT_TRUE(matches("a *** b", "a x\ny b"));
  EXPECT_FALSE(matches("a *** b", "ab"));
  EXPECT_TRUE(matches("at ***", "at"));
  EXPECT_FALSE(matches("at ***", "ate"));
  EXPECT_FALSE(matches("a**", "abc"));
}

TEST(Matcher, ALongerRunOfStarsIsText) {
  EXPECT_FALSE(matches("\"******\"", "\"secret\"", {}, std::string(8, Quoted)));
  EXPECT_FALSE(matches("****1234", "4111*1234"));
  EXPECT_FALSE(matches("******\nMenu", "error\nMenu"));
  EXPECT_FALSE(matches("******", "a", {.Unordered = true}));
  EXPECT_TRUE(matches("******\n*** *** b", "******\na b"));
}

TEST(Matcher, TakesLargeTexts) {
  std::string Large(1 << 20, 'a');
  EXPECT_TRUE(matches("***" + Large + "***b", "x" + Large + Large + "b"));
  EXPECT_FALSE(matches("***a***a***a***a***b", Large));
}

TEST(Matcher, Tolerance) {
  const Options Near{.Tolerance = 1e-3};
  EXPECT_TRUE(matches("x = 0.333", "x = 0.33333", Near));
  EXPECT_TRUE(matches("1000000", "1.0005e6", Near));
  EXPECT_TRUE(matches("*** mean 2.5 ***", "mean 7 and mean 2.5001 ms", Near));
  EXPECT_FALSE(matches("0.5", "-0.5", Near));
  EXPECT_FALSE(matches("0.5", "0.502", Near));
  EXPECT_FALSE(matches("1", "nan", Near));
  EXPECT_FALSE(matches("1e99999", "1", Near));
  EXPECT_FALSE(matches("x 1", "y 1", Near));
}

TEST(Matcher, UnorderedPairsEachLineOnce) {
  const Options AnyOrder{.Unordered = true};
  EXPECT_TRUE(matches("a***\nab", "ab\nac", AnyOrder));
  EXPECT_TRUE(matches("***b\na***", "ab\ncb", AnyOrder));
  EXPECT_TRUE(matches("b\n***", "a\nb\nc", AnyOrder));
  EXPECT_FALSE(matches("a\na\nb", "a\nb\nb", AnyOrder));
  EXPECT_FALSE(matches("a", "a\nb", AnyOrder));
  EXPECT_FALSE(matches("a b", "b a", AnyOrder));
}

TEST(Matcher, ExactCollapsesNothing) {
  const Options AsWritten{.Exact = true};
  EXPECT_TRUE(matches(" a  ***\n", " a  ***", AsWritten));
  EXPECT_FALSE(matches("a b", "a  b", AsWritten));
  EXPECT_FALSE(matches("a", "a\n\n", AsWritten));
  EXPECT_FALSE(matches("***", "a", AsWritten));
}

TEST(Mismatch, PointsAtTheFirstDifference) {
  Mismatch Where = locateMismatch("one *** four 55", "one two  three four 56");
  EXPECT_EQ(Where.Expected, 14U);
  EXPECT_EQ(Where.Actual, 21U);
}

TEST(Mismatch, RevisionKeepsWildcardsThatFit) {
  EXPECT_EQ(revise("size 1 at *** done", "size 2 at 0x7f done"), "size 2 at *** done");
  EXPECT_EQ(revise("id=*** ok", "id=7 bad"), "id=*** bad");
  EXPECT_EQ(revise("a *** b", "x\ny"), "x\ny");
  EXPECT_EQ(revise("a***\nb", "c\naz", {.Unordered = true}), "c\na***");
  EXPECT_EQ(revise("0.33 1", "0.3333 2", {.Tolerance = 0.01}), "0.33 2");
}

TEST(Matcher, ToleranceStopsAtStrings) {
  const std::string Roles(7, Quoted);
  for (Options How : {Options{}, Options{.Exact = true}, Options{.Unordered = true}}) {
    How.Tolerance = 0.1;
    EXPECT_FALSE(matches(R"("1.29.3")", R"("1.2.3")", How, Roles));
    EXPECT_TRUE(matches(R"("1.2.3")", R"("1.2.3")", How, Roles));
  }
}

TEST(Matcher, RolesDecideWhichSpacesCount) {
  constexpr std::string_view Actual = R"(a b ["x  y", 1.5])";
  constexpr std::string_view Roles = R"(    ,"""""",    ,)";
  for (const char *Expected :
       {R"(a  b[ "x  y",1.5 ])", "a *** \"x *** y\", ***", "***y\"\n, 1.5]\n"})
    EXPECT_TRUE(matches(Expected, Actual, {}, Roles)) << Expected;
  for (const char *Expected : {R"(a b ["x y", 1.5])", "a b [\"x\ny\", 1.5]", R"(ab ["x  y", 1.5])",
                               R"(a b ["x  y", 1 .5])", R"(a b ["x  y ", 1.5])", "a b"})
    EXPECT_FALSE(matches(Expected, Actual, {}, Roles)) << Expected;
  EXPECT_TRUE(matches(R"(a b ["x  y", 1.51])", Actual, {.Tolerance = 0.1}, Roles));
  EXPECT_FALSE(matches(R"(a b ["x y", 1.5])", Actual, {.Unordered = true}, Roles));
}

} // namespace
} // namespace docproof::matchers
