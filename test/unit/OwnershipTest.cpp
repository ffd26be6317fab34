#include "lib/project/Ownership.h"
#include "lib/build/Assembly.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using enum TargetKind;

/// A project in `/p`, where a source includes the headers that are listed with it.
class Ownership : public testing::Test {
protected:
  size_t addTarget(const std::string &Name, TargetKind Kind,
                   const std::map<std::string, Strings> &Sources, std::vector<size_t> Uses = {}) {
    Targets.push_back({.Name = Name, .Kind = Kind, .Uses = std::move(Uses)});
    for (const auto &[Source, Headers] : Sources) {
      Targets.back().Sources.push_back(Commands.size());
      Commands.push_back({.Source = "/p/" + Source});
      Included["/p/" + Source] = Headers;
    }
    return Targets.size() - 1;
  }

  Strings libraryOf(const std::string &File, const Strings &Headers = {}) {
    ProjectView View{"/p", Commands, Targets, [&](const CompileCommand &Command, StringRef Header) {
                       return llvm::is_contained(Included[Command.Source], Header.drop_front(3));
                     }};
    LibraryChoice Chosen = chooseLibrary(View, "/p/" + File, Headers);
    llvm::stable_sort(Chosen.Sources, llvm::less_second());
    Strings Names;
    for (auto [Index, Distance] : Chosen.Sources)
      Names.push_back(Commands[Index].Source.substr(3));
    return Names;
  }

  std::vector<CompileCommand> Commands;
  std::vector<Target> Targets;
  std::map<std::string, Strings> Included;
};

TEST_F(Ownership, ATargetComesBeforeWhatItDependsOn) {
  size_t Base = addTarget("base", Archive, {{"include/base.cpp", {}}});
  addTarget("core", Shared, {{"src/core.cpp", {"include/core.h"}}}, {Base});
  addTarget("other", Archive, {{"src/other.cpp", {}}});
  EXPECT_THAT(libraryOf("include/core.h"), ElementsAre("src/core.cpp", "include/base.cpp"));
}

TEST_F(Ownership, AProgramSuppliesOnlyItsOwnExamples) {
  size_t Core = addTarget("core", Archive, {{"src/core.cpp", {"api.h"}}});
  addTarget("app", Program, {{"app/doubles.cpp", {"api.h"}}, {"app/main.cpp", {}}}, {Core});
  EXPECT_THAT(libraryOf("api.h"), ElementsAre("src/core.cpp"));
  EXPECT_THAT(libraryOf("app/main.cpp"),
              ElementsAre("app/doubles.cpp", "app/main.cpp", "src/core.cpp"));
}

TEST_F(Ownership, APageGetsTheOwnersOfWhatItIncludes) {
  addTarget("one", Archive, {{"one/a.cpp", {"one/a.h"}}});
  addTarget("two", Archive, {{"two/b.cpp", {"two/b.h"}}});
  EXPECT_THAT(libraryOf("README.md", {"/p/two/b.h"}), ElementsAre("two/b.cpp"));
}

TEST_F(Ownership, ALibraryNamedLikeAHeaderTiesWithASourceThatIs) {
  addTarget("legacy", Archive, {{"old/net.cpp", {"net.h"}}});
  addTarget("net", Archive, {{"src/sockets.cpp", {"net.h"}}});
  addTarget("user", Archive, {{"src/user.cpp", {"net.h"}}});
  EXPECT_THAT(libraryOf("net.h"), UnorderedElementsAre("old/net.cpp", "src/sockets.cpp"));
}

TEST_F(Ownership, EqualOwnersBothComeIn) {
  addTarget("left", Archive, {{"left/a.cpp", {"api.h"}}});
  addTarget("right", Archive, {{"right/b.cpp", {"api.h"}}});
  EXPECT_THAT(libraryOf("api.h"), UnorderedElementsAre("left/a.cpp", "right/b.cpp"));
}

TEST_F(Ownership, ALibraryThatIsBuiltOnAnotherDoesNotOwnItsHeader) {
  size_t Core = addTarget("core", Archive, {{"src/deep/a.cpp", {"src/api.h"}}});
  addTarget("extra", Archive, {{"src/extra.cpp", {"src/api.h"}}}, {Core});
  EXPECT_THAT(libraryOf("src/api.h"), ElementsAre("src/deep/a.cpp"));
}

TEST_F(Ownership, AProjectsOnlyLibraryMayHaveAnyName) {
  addTarget("mock_server", Archive, {{"src/sample_rate.cpp", {"api.h"}}});
  EXPECT_THAT(libraryOf("api.h"), ElementsAre("src/sample_rate.cpp"));
}

TEST_F(Ownership, AFlatDatabaseLeavesOutTestsAndMocks) {
  addTarget("", Objects,
            {{"src/attest.c", {}}, {"src/clock_mock.c", {}}, {"tests/a.c", {}}, {"v1/a.c", {}}});
  Targets.clear();
  EXPECT_THAT(libraryOf("v1/a.h"), ElementsAre("v1/a.c", "src/attest.c"));
}

TEST(Namesakes, ASourceBelongsToItsNearestHeader) {
  const Strings Files{"/p/v1/a.h", "/p/v1/a.c", "/p/v2/a.h", "/p/test/a.c"};
  EXPECT_THAT(findNamesakes("/p/v1/a.h", Files, "/p"), ElementsAre("/p/v1/a.c"));
  EXPECT_THAT(findNamesakes("/p/v2/a.h", Files, "/p"), ElementsAre());
}

Part defining(const std::string &Name, const Strings &Symbols, bool IsWeak = false) {
  Part Made{.Name = Name};
  for (const std::string &Symbol : Symbols)
    Made.Contents.Defined[Symbol].IsWeak = IsWeak;
  return Made;
}

TEST(Rivals, TheFartherGoesWholeAndATieIsNamed) {
  Part Old = defining("old", {"fn", "removed"});
  Part New = defining("new", {"fn"});
  Part Default = defining("default", {"fn"}, /*IsWeak=*/true);
  std::vector<Rival> All{{&Old, 2}, {&New, 1}, {&Default, 0}};
  EXPECT_EQ(keepNearest(All), "");
  EXPECT_THAT(All, ElementsAre(testing::Field(&Rival::Subject, &Default),
                               testing::Field(&Rival::Subject, &New)));
  All = {{&Old, 1}, {&New, 1}};
  EXPECT_EQ(keepNearest(All), "'fn' is defined twice, in old and in new");
}

} // namespace
} // namespace docproof
