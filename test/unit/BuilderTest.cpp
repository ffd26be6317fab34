// How the builder finds the units at fault, with a made-up compiler.

#include "lib/build/Builder.h"

#include <gmock/gmock.h>
#include <re2/re2.h>

namespace docproof {
namespace {

using testing::ElementsAre;

class Building : public testing::Test {
protected:
  /// Builds a unit for each of \p Codes, on lines 1, 2 and so on, and gives the lines that failed.
  std::set<unsigned> failuresOf(const Strings &Codes) {
    std::unique_ptr<Scratch> Folder = llvm::cantFail(Scratch::create());
    Journal Log;
    Cache NoCache("", "");
    Workers Pool(1);
    BuildServices Services{
        {*Folder, Log, "", {}, [this](const Command &Tool, Duration) { return run(Tool); }},
        NoCache,
        Pool};
    auto Base = std::make_shared<Context>(Context{.Tools = {.With = {.Path = "/made-up/c++"}},
                                                  .AddsNothing = true,
                                                  .Dependencies = std::make_shared<Strings>(),
                                                  .Hoistable = std::make_shared<Strings>()});
    std::deque<Unit> Owned;
    Units All;
    for (const std::string &Code : Codes) {
      unsigned Number = Owned.size() + 1;
      All.push_back(
          &Owned.emplace_back(Unit{.Base = Base,
                                   .Code = "@" + std::to_string(Number) + " " + Code + "\n",
                                   .FirstLine = Number,
                                   .Runs = false,
                                   .OnError = {.Written = {{"/a.h", Number, Number}}}}));
    }
    std::set<unsigned> Failed;
    size_t Delivered = 0;
    ModuleFiles Modules(Services);
    PartStore Parts(Services, Modules);
    Builder Build(Services, Parts, nullptr, [&](const std::vector<Built> &Group) {
      Delivered += Group.size();
      for (const Built &Result : Group)
        if (!Result.Errors.empty())
          Failed.insert(Result.Subject->FirstLine);
    });
    Build.start(All, /*Isolated=*/false);
    llvm::cantFail(Pool.finish());
    EXPECT_EQ(Delivered, Codes.size());
    return Failed;
  }

  unsigned Compiles = 0;

private:
  /// `wrong` is an error on its own line, `fatal` one that ends the compile, and `elsewhere` one
  /// that has no place in any unit.
  Expected<Completion> run(const Command &Tool) {
    static const RE2 Mistake(R"(@(\d+) (wrong|fatal|elsewhere))");
    auto Output = llvm::find(Tool.Arguments, "-o");
    Completion Done{.How = {.Status = 1}};
    if (!llvm::is_contained(Tool.Arguments, "-fsyntax-only"))
      return Done;
    ++Compiles;
    std::string Source = readIfPresent(Output[-1]);
    re2::StringPiece Rest(Source);
    for (std::string Number, Kind;
         Kind != "fatal" && RE2::FindAndConsume(&Rest, Mistake, &Number, &Kind);)
      Done.Output +=
          (Kind == "elsewhere" ? "/other.h:1" : "/a.h:" + Number) + ":1: error: " + Kind + "\n";
    Done.How.Status = !Done.Output.empty();
    llvm::cantFail(writeFile(Tool.Arguments.back(), "out: \n"));
    return Done;
  }
};

TEST_F(Building, UnitsThatCompileShareOneCompile) {
  EXPECT_THAT(failuresOf(Strings(50, "fine")), ElementsAre());
  EXPECT_EQ(Compiles, 1U);
}

TEST_F(Building, AllThatAreWrongLeaveAtOnce) {
  EXPECT_THAT(failuresOf({"fine", "wrong", "fine", "wrong", "wrong"}), ElementsAre(2, 4, 5));
  EXPECT_EQ(Compiles, 2U);
}

TEST_F(Building, NoUnitPassesOnACompileThatFailed) {
  EXPECT_THAT(failuresOf({"fatal", "fatal", "fine", "wrong"}), ElementsAre(1, 2, 4));
}

TEST_F(Building, AnErrorWithoutAnOwnerIsFoundByHalving) {
  Strings Codes(64, "fine");
  Codes[40] = "elsewhere";
  EXPECT_THAT(failuresOf(Codes), ElementsAre(41));
  EXPECT_LT(Compiles, 20U);
}

} // namespace
} // namespace docproof
