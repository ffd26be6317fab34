#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Builds);

TEST_P(Builds, FromACMakeProjectThatIsLeftUntouched) {
  write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 3.21)
project(shapes C CXX)
add_library(shapes src/first.cpp src/second.cpp src/plain.c)
target_include_directories(shapes PUBLIC api)
target_compile_definitions(shapes PUBLIC SIDES=4)
target_precompile_headers(shapes PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${CMAKE_SOURCE_DIR}/api/config.h>)
add_executable(app test/mock.cpp)
)--");
  write("api/config.h", "#pragma once\nconstexpr int scale = 10;\n");
  write("api/shapes.h", R"--(
struct Shape { virtual int sides() const; };
struct Bad { virtual ~Bad(); };
/// >> Shape().sides() * scale
/// 40
/// >> try { fail(); } catch (const Bad &) {}
void fail();
/// >> nowhere();
void nowhere();
)--");
  write("api/plain.h", "/// >> int class = plain(); class\n/// 4\nint plain(void);\n");
  write("src/first.cpp", "#include <shapes.h>\nextern \"C\" int plain();\nint Shape::sides() const "
                         "{ return plain(); }\n");
  write("src/second.cpp", "#include <shapes.h>\nBad::~Bad() {}\nvoid fail() { throw Bad(); }\n");
  write("src/plain.c", "#include <plain.h>\nint plain(void) { return SIDES; }\n");
  write("test/mock.cpp", "extern \"C\" int plain() { return 0; }\nint main() {}\n");
  must("cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build build");
  const std::string Listing = "find build -type f -printf '%p %T@\\n' | sort";
  std::string Before = must(Listing);

  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed passed failed:link") << Done.Output;
  EXPECT_THAT(Done.Output, HasSubstr("shapes.h:7:8: error: no definition of 'nowhere()'"));
  EXPECT_THAT(docproof("-v api/plain.h").Output, HasSubstr("flags from src/plain.c"));
  must("sed -i s/10/11/ api/config.h");
  EXPECT_EQ(docproof().Verdicts, "passed failed:output failed:link");
  must("sed -i s/SIDES/5/ src/plain.c");
  EXPECT_EQ(docproof("api/plain.h").Verdicts, "failed:output");
  EXPECT_EQ(must(Listing), Before);
}

/// A project whose source uses two installed libraries. The shared one also has an older `version`.
class WithDependencies : public WithEachCompiler {
protected:
  WithDependencies() {
    write("../prefix/pack.c", "int pack(void) { return 3; }\nint version(void) { return 1; }\n"
                              "int stray(void) { return 5; }\n");
    write("../prefix/sum.c", "int sum(void) { return 4; }\n");
    must(
        "cd ../prefix; $CC -fPIC -shared pack.c -o libpack.so; $CC -c sum.c; ar rc libsum.a sum.o");
    write("src/size.c", R"--(
#include "../size.h"
int pack(void), sum(void);
/// >> pack()
/// 3
int size(void) { return pack() + sum() + 10 * version(); }
)--");
    write("src/version.c", "#include \"release.inc\"\n");
    write("src/release.inc", "int version(void) { return 2; }\n");
    write("size.h", R"--(
/// >> size()
/// 27
int size(void);
/// >> version()
/// 2
int version(void);
/// >> stray()
/// 5
int stray(void);
)--");
    write("src/main.c", "int main(void) {}\n");
  }

  void expectLinked(const std::string &Targets, const std::string &Generator) const {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(size C)\n"
                            "add_library(size src/size.c src/version.c)\n" +
                                Targets);
    must("rm -rf build; cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -G '" + Generator +
         "'");
    Ran Done = docproof();
    EXPECT_EQ(Done.Verdicts, "passed passed passed passed") << Targets << Done.Output;
  }
};
INSTANTIATE_TEST_SUITE_P(, WithDependencies, testing::Values("Clang", "GCC"),
                         [](const auto &Info) { return Info.param; });

TEST_P(WithDependencies, SourcesGetTheLibrariesThatTheBuildLinks) {
  for (const char *Generator : {"Ninja", "Unix Makefiles"})
    expectLinked("target_link_directories(size PUBLIC ../prefix)\n"
                 "target_link_libraries(size PRIVATE pack sum)\n"
                 "add_executable(app src/main.c)\ntarget_link_libraries(app size)\n",
                 Generator);
  expectLinked("find_library(PACK pack PATHS ../prefix)\nfind_library(SUM sum PATHS ../prefix)\n",
               "Ninja");
  EXPECT_EQ(
      must("docproof --emit=../out size.h:1 >/dev/null 2>&1; sh ../out/*.sh; ../out/example_size"),
      "27\n");
}

TEST_P(WithDependencies, NoneStandsInForABrokenSourceOrIsGuessed) {
  write("../prefix/libscript.so", "INPUT(libpack.so)\n");
  const std::string Sum = "find_library(SUM sum PATHS ../prefix)\n";
  expectLinked(Sum + "find_library(PACK script PATHS ../prefix)\n", "Ninja");
  must("echo broken >>src/release.inc");
  EXPECT_EQ(docproof("size.h:1").Verdicts, "failed:link");
  must("echo '#include <broken/gone.h>' >>src/release.inc");
  EXPECT_EQ(docproof("size.h:1").Verdicts, "failed:link");
  must("cp ../prefix/libpack.so ../prefix/librival.so; "
       "cmake build -DRIVAL=$(realpath ../prefix/librival.so); sed -i /broken/d src/release.inc");
  EXPECT_EQ(docproof("size.h:1").Verdicts, "failed:link");
}

TEST_P(WithDependencies, WhatTheBuildMakesIsNoDependency) {
  for (std::string Generator : {"Ninja", "Unix Makefiles"}) {
    write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 3.21)
project(size C)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/../made)
add_library(version src/version.c)
add_executable(app src/main.c src/size.c ../prefix/sum.c src/pack.c)
target_link_libraries(app version)
)--");
    write("src/pack.c", "int pack(void) { return 3; }\n");
    write("src/version.c", "int version(void) { return 2; }\n");
    must("rm -rf build; cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -G '" + Generator +
         "'; cmake --build build");
    EXPECT_EQ(docproof("size.h:1").Verdicts, "passed");
    write("src/version.c", "");
    EXPECT_EQ(docproof("size.h:1").Verdicts, "failed:link");
  }
}

TEST_P(Builds, FromADatabaseThatBearWrote) {
  write("Makefile", "all:\n\t$(MAKE) -C lib\n\t$(MAKE) -C tool\n");
  write("lib/Makefile", "CPPFLAGS = -DFACTOR=2\ntwice.o:\n");
  write("lib/twice.h", "/// >> twice(4)\n/// 8\nint twice(int);\n");
  write("lib/twice.c", "#include \"twice.h\"\nint twice(int n) { return FACTOR * n; }\n");
  write("tool/Makefile", "CPPFLAGS = -I../lib\nmain: main.o ../lib/twice.o\n");
  write("tool/main.c", "#include <twice.h>\nint main(void) { return twice(0); }\n");
  write("README.md", "```c\n>> #include <twice.h>\n>> twice(1)\n2\n```\n");
  must("bear -- make");
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed passed") << Done.Output;
  EXPECT_THAT(Done.Output, HasSubstr("README.md: flags from tool/main.c"));
  EXPECT_THAT(docproof("-v --extra-arg=-Ilib").Output, HasSubstr("README.md: flags from lib/"));
}

TEST_F(Sandbox, ABadDatabaseIsNamedWithItsLine) {
  write("a.h", "/// >> 1;\n");
  auto ProblemWith = [&](StringRef Database) {
    write("compile_commands.json", Database);
    Ran Done = docproof();
    EXPECT_EQ(Done.Status, 2);
    return Done.Output;
  };
  EXPECT_THAT(ProblemWith("[\n{,"), HasSubstr("compile_commands.json:2:"));
  write("compile_commands.json", R"([{"directory": ".", "file": "a.c", "arguments": ["cc", "a.c"]},
{"file": 1},
{"directory": ".", "file": "b.c", "command": "cc @gone.rsp"}])");
  write("a.c", "");
  write("b.c", "");
  EXPECT_EQ(docproof().Verdicts, "passed");
  write("a.h", "/// >> needs_library();\nvoid needs_library(void);\n");
  EXPECT_THAT(ProblemWith(read("compile_commands.json")),
              HasSubstr("compile_commands.json:3: cannot read the response file gone.rsp"));
}

TEST_F(Sandbox, TheNearestConfigurationCounts) {
  write(".docproof.yaml", "Flags: [-DN=1]\nExclude: [old]\nWorkingDirectory: data\n");
  write("data/here", "");
  write("sub/.docproof.yaml", "Flags: [-DN=2]\nInclude: ['parts/*.h']\n");
  write("sub/parts/p.h", "#define P 10\n");
  write("a.md", "```\n>> N + std::ifstream(\"here\").good()\n2\n```\n");
  write("sub/b.md", "```\n>> N + P\n12\n```\n");
  write("old/c.h", "/// >> 1\n");
  write("ignored/d.h", "/// >> 1\n");
  must("git init -q; echo ignored >.gitignore");
  EXPECT_EQ(docproof().Verdicts, "passed passed");
  EXPECT_EQ(docproof("old/c.h").Verdicts, "");
}

TEST_P(Builds, EmittedProgramsOpenInGdb) {
  write("a.h",
        "/// >> std::vector<int>{1, 2}\n/// [1, 2]\n/// >> deref(nullptr)\nint deref(int *p);\n");
  write("a.cpp", "int deref(int *p) { return *p; }\n");
  EXPECT_EQ(docproof("--emit='out dir' a.h").Verdicts, "listed");
  std::string Session = must("sh 'out dir/example_deref.sh'; gdb -q -batch -ex start -ex continue "
                             "-ex bt 'out dir/example_deref'");
  EXPECT_THAT(Session, HasSubstr("Temporary breakpoint 1, "));
  EXPECT_THAT(Session, HasSubstr("[1, 2]"));
  EXPECT_THAT(Session, HasSubstr("a.cpp:1"));
  EXPECT_THAT(Session, HasSubstr("a.h:3"));
}

} // namespace
} // namespace docproof
