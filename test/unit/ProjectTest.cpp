#include "lib/project/ConfigFile.h"
#include "lib/project/Flags.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::ElementsAre;

SortedArguments sorted(StringRef Command) {
  return sortArguments(llvm::cantFail(resolveArguments(splitCommand(Command), "/build")));
}

TEST(Flags, OutputsAndWarningsAreDropped) {
  EXPECT_THAT(sorted("-MD -MF a.d -o a.o -c -Werror -DA -Wp,-MD,b.d -save-temps -flto -fmodules-ts "
                     "-fmodule-mapper=m @a.modmap -O2")
                  .Compile,
              ElementsAre("-DA", "-O2"));
}

TEST(Flags, PathsBecomeAbsolute) {
  EXPECT_THAT(sorted("-I../include -isystem sys '-DNAME=\"a b\"'").Compile,
              ElementsAre("-I/include", "-isystem", "/build/sys", "-DNAME=\"a b\""));
}

TEST(Flags, APrecompiledHeaderGivesWayToItsSource) {
  EXPECT_THAT(sorted("-Xclang -include-pch -Xclang /p.pch -Xclang -include -Xclang /p.hxx").Compile,
              ElementsAre("-include", "/p.hxx"));
}

TEST(Flags, LinkInputsAreSetApart) {
  SortedArguments Sorted = sorted("a.a -Lout -l z b.cpp -xc");
  EXPECT_THAT(Sorted.Link, ElementsAre("/build/a.a", "-L/build/out", "-lz"));
  EXPECT_THAT(Sorted.Sources, ElementsAre("/build/b.cpp"));
  EXPECT_EQ(Sorted.Lang, Language::C);
}

std::string problemWith(StringRef Yaml) {
  return toString(parseConfig(Yaml, "config", "/project", {}).takeError());
}

TEST(Config, ErrorsNameTheLineAndTheCause) {
  EXPECT_EQ(problemWith("Blocks: run\nFlgas: []"),
            "config:2: unknown key 'Flgas'; did you mean 'Flags'?");
  EXPECT_EQ(problemWith("Blocks: all"),
            "config:1: Blocks cannot be 'all'; choose from stated, compile, run");
  EXPECT_EQ(problemWith("Timeout: 5"),
            "config:1: Timeout must be a time with a unit, such as 10s or 5ms, not '5'");
  EXPECT_EQ(problemWith("Marker: a\nMarker: b"), "config:2: 'Marker' is given twice");
  EXPECT_THAT(problemWith("Flags: [a"), testing::StartsWith("config:"));
  EXPECT_THAT(problemWith("Flags: " + std::string(100000, '[')), testing::StartsWith("config:1:"));
}

TEST(Config, ReadsAsWindowsSavesIt) {
  Config Read = llvm::cantFail(parseConfig("\xef\xbb\xbf"
                                           "Prompt: '>>>'\r\nSetup: |\r\n  int a;\r\n  int b;\r\n",
                                           "config", "/project", {}));
  EXPECT_EQ(Read.Prompt, ">>>");
  EXPECT_EQ(Read.Setup.front()->Code[1].Text, "int b;");
  EXPECT_EQ(Read.Setup.front()->Code[1].Number, 4U);
}

TEST(Config, ExcludeIsRelativeToIt) {
  Config Read =
      llvm::cantFail(parseConfig("Exclude: [vendor/, '**/*.gen.h']", "config", "/p[1]", {}));
  EXPECT_TRUE(isExcluded("/p[1]/vendor/a/b.h", Read));
  EXPECT_TRUE(isExcluded("/p[1]/a.gen.h", Read));
  EXPECT_TRUE(isExcluded("/p[1]/x/y/a.gen.h", Read));
  EXPECT_FALSE(isExcluded("/p[1]/vendors/b.h", Read));
}

} // namespace
} // namespace docproof
