#include "lib/build/Batches.h"
#include "lib/build/Blame.h"
#include "lib/parse/Preprocessed.h"
#include "lib/platform/Messages.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

Unit unitOn(unsigned Number) {
  return {.Base = std::make_shared<Context>(), .OnError = {.Written = {{"/a.h", Number, Number}}}};
}

TEST(Blame, FollowsInstantiationsOfBothCompilers) {
  const Unit First = unitOn(5);
  const Unit Second = unitOn(9);
  for (const char *Output : {"/a.h:1:3: error: bad\n/a.h:5:1: note: declared here\n"
                             "/a.h:9:4: note: in instantiation of 'f<int>' requested here\n",
                             "/a.h: In instantiation of 'f<int>':\n/a.h:9:4:   required from here\n"
                             "/a.h:1:3: error: bad\n"})
    EXPECT_THAT(blame({&First, &Second}, parseErrors(Output)), ElementsAre(SizeIs(0), SizeIs(1)));
}

TEST(Blame, NobodyIsBlamedAfterAnErrorInTheHeader) {
  const Unit Only = unitOn(5);
  EXPECT_THAT(blame({&Only}, parseErrors("/a.h:1:1: error: a\n/a.h:5:1: error: b\n")),
              ElementsAre(SizeIs(0)));
}

TEST(Diagnostics, FindUndeclaredNames) {
  EXPECT_EQ(undeclaredName("use of undeclared identifier 'a'"), "a");
  EXPECT_EQ(undeclaredName("'b' was not declared in this scope; did you mean 'c'?"), "b");
  EXPECT_EQ(undeclaredName("'struct S' has no member named 'd'"), "d");
  EXPECT_EQ(undeclaredName("call to deleted function 'e'"), "");
}

TEST(Diagnostics, FindUndefinedSymbolsOfEachLinker) {
  EXPECT_THAT(parseUndefinedSymbols(
                  "x.o: undefined reference to `_Z1av'\nerror: undefined reference to 'b'\n"
                  "ld.lld: error: undefined symbol: c\n"),
              ElementsAre("_Z1av", "b", "c"));
}

TEST(Batches, FillTheCoresAndNoMore) {
  std::vector<Unit> Owned(1001, unitOn(1));
  for (Unit &Member : Owned)
    Member.Batching.Weight = 30;
  Owned.back().Batching.NeedsOwnProgram = true;
  Units All;
  for (const Unit &Member : Owned)
    All.push_back(&Member);
  EXPECT_THAT(makeBatches(All, 2, false), ElementsAre(SizeIs(500), SizeIs(500), SizeIs(1)));
  All.resize(5);
  EXPECT_THAT(makeBatches(All, 8, false), ElementsAre(SizeIs(5)));
}

TEST(Batches, UnitsThatMayLackANameDoNotHoldUpTheRest) {
  std::vector<Unit> Owned(5, unitOn(1));
  Owned[1].Batching.MayLackName = Owned[3].Batching.MayLackName = true;
  Units All;
  for (const Unit &Member : Owned)
    All.push_back(&Member);
  EXPECT_THAT(makeBatches(All, 1, false), ElementsAre(SizeIs(3), ElementsAre(All[1], All[3])));
}

TEST(Batches, OnlyAHeaderThatIsNewKeepsUnitsApart) {
  std::vector<Unit> Owned(3, unitOn(1));
  auto Base = std::make_shared<Context>(Context{.StandardHeaders = {"<string>"}});
  Units All;
  for (Unit &Member : Owned) {
    Member.Base = Base;
    Member.Batching = {.ShunsOtherHeaders = true, .Weight = 1};
    All.push_back(&Member);
  }
  Owned[1].Prologue.StandardHeaders = {"<string>"};
  Owned[2].Prologue.StandardHeaders = {"<set>", "<string>"};
  EXPECT_THAT(makeBatches(All, 1, false), ElementsAre(SizeIs(2), SizeIs(1)));
}

FileView viewOf(const std::string &Body) {
  return readPreprocessed("# 1 \"main\"\n# 1 \"/a.h\" 1\n" + Body, {"/a.h"}, {}).Files.at("/a.h");
}

TEST(Preprocessed, KnowsTheScopeOfEachLine) {
  FileView View = viewOf("namespace a::inline b __attribute__((x)) {\nextern \"C\" { struct S "
                         "{\n\n};\nnamespace {\n\n}}}\n\n");
  EXPECT_THAT(View.scopeAt(3), ElementsAre("a", "b"));
  EXPECT_THAT(View.scopeAt(6), ElementsAre("a", "b", ""));
  EXPECT_THAT(View.scopeAt(8), ElementsAre());
}

TEST(Preprocessed, OpeningStdIsNotUsingIt) {
  auto UsesStd = [](const std::string &Code) {
    return readPreprocessed("# 1 \"main\"\n# 1 \"/a.h\" 1\n" + Code, {}, {}).Names.UsesNamespaceStd;
  };
  EXPECT_FALSE(UsesStd("namespace std { template <> struct hash<A>; }\n"));
  EXPECT_TRUE(UsesStd("namespace a { using namespace std; }\n"));
}

TEST(LinkerMessages, AMissingRunTimeLibraryIsNoExamplesFault) {
  EXPECT_TRUE(findMissingLinkInput("ld: cannot find /lib/libclang_rt.asan.a: No such file"));
  EXPECT_TRUE(findMissingLinkInput("ld.lld: error: cannot open /lib/libclang_rt.asan.a: No such"));
  EXPECT_FALSE(findMissingLinkInput("a.o: undefined reference to `f'"));
}

} // namespace
} // namespace docproof
