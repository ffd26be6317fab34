// The rule for sharing a program, on what a preprocessor would print.

#include "lib/parse/Sharing.h"
#include "lib/parse/Preprocessed.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

std::string file(const std::string &Path, const std::string &Body) {
  return "#include \"" + Path + "\"\n# 1 \"" + Path + "\" 1\n" + Body + "\n# 9 \"main\" 2\n";
}

std::string standard(const std::string &Name, const std::string &Body) {
  return "#include <" + Name + ">\n# 1 \"/std/" + Name + "\" 1 3\nnamespace std {" + Body +
         "}\n# 2 \"main\" 2\n";
}

SharingPlan planFor(const std::string &First, const std::string &Second,
                    const std::string &Example = "") {
  std::string Opening = OpeningPragma.str() + "\n";
  Preprocessed Contents = readPreprocessed("# 1 \"main\"\n" + Opening + file("/a.h", First) +
                                               Opening + file("/b.h", Second),
                                           {}, {"/std"});
  std::vector<ExampleCode> Code(2);
  addMentions(lex(Example), Code.front().Used);
  return planSharing(Contents.Graph, Code);
}

bool share(const std::string &First, const std::string &Second, const std::string &Example = "") {
  return planFor(First, Second, Example).Groups.size() == 1;
}

std::string deque() { return standard("deque", "template <class T> class deque {};"); }

TEST(Sharing, HeadersWithTheirOwnIncludesAndMacrosShare) {
  std::string First = deque() + "#define A 1\nstd::deque<int> a();";
  std::string Second = standard("set", "class set {};") + "#include <deque>\nstd::deque<int> b();";
  EXPECT_TRUE(share(First, Second));
  EXPECT_THAT(planFor(First, Second).Hoistable, testing::ElementsAre("<deque>", "<set>"));
}

TEST(Sharing, OnlyHeadersBeforeAUsingDirectiveCanComeFirst) {
  const std::string Set = standard("set", "class set {};");
  EXPECT_THAT(planFor("namespace n {}\n" + deque() + "using namespace n;", Set).Hoistable,
              testing::ElementsAre("<deque>"));
  EXPECT_THAT(planFor("namespace n {}\nusing namespace n;\n" + deque(), Set).Hoistable,
              testing::IsEmpty());
}

TEST(Sharing, NobodyGetsANameFromANeighbour) {
  EXPECT_FALSE(share(deque(), "std::deque<int> b();"));
  EXPECT_FALSE(share("int a();", "inline int b() { return a(); }"));
  EXPECT_FALSE(share("int a();", "int b();", "b()"));
  EXPECT_FALSE(share("int a();", "#define B 1", "B"));
  EXPECT_TRUE(share("int a();", "int b();", "object.b()"));
  EXPECT_TRUE(share("int a();", deque(), "std::deque<int>()"));
}

TEST(Sharing, WhatWorksWithoutBeingNamedStaysApartUnlessItNeedsItsOwnType) {
  EXPECT_FALSE(share("int a();", "namespace n { bool operator!(Other); }"));
  EXPECT_FALSE(share("int a();", "int *begin(Other &);"));
  EXPECT_FALSE(share("int a();", "template <> struct Trait<int> {};"));
  EXPECT_FALSE(share("int a();", "struct B { B(int); }; bool operator!(B);"));
  EXPECT_FALSE(share("int a();", "#pragma pack(1)"));
  EXPECT_TRUE(share("int a();", "#pragma pack(push, 1)\n#pragma pack(pop)"));
  EXPECT_TRUE(share("int a();", "struct B { explicit B(int); }; bool operator!(B);"));
  EXPECT_TRUE(share("int a();", "struct B {}; template <> struct Trait<B> {};"));
}

TEST(Sharing, AnOpeningsDigestsCoverOnlyItsOwnFiles) {
  auto FactsOf = [](const std::string &Own, const std::string &Other) {
    return planFor(Own, Other).Openings.front();
  };
  EXPECT_EQ(FactsOf("int a();", "int b();").Layout, FactsOf("int a();", "int c();").Layout);
  EXPECT_EQ(FactsOf("int a();", "").Content, FactsOf("\n\nint  a();", "").Content);
  EXPECT_NE(FactsOf("int a();", "").Layout, FactsOf("\n\nint a();", "").Layout);
  EXPECT_NE(FactsOf("int a();", "").Content, FactsOf("int c();", "").Content);
}

} // namespace
} // namespace docproof
