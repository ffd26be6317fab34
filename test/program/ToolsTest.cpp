#include "test/program/Sandbox.h"

namespace docproof {
namespace {

class Tools : public Sandbox {
protected:
  void install() const { must("cmake --install " BUILD_DIR " --prefix ../prefix"); }

  /// A library with a private dependency. \p GetDocproof makes the package known.
  void writeLibrary(const std::string &GetDocproof) const {
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.21)\nproject(calc CXX)\nenable_testing()\n" +
              GetDocproof + R"--(
add_library(hidden SHARED hidden.cc)
add_library(calc STATIC impl.cc)
target_link_libraries(calc PRIVATE hidden)
target_include_directories(calc PUBLIC "my api")
target_compile_definitions(calc PUBLIC "NAME=\"a b\"" PRIVATE SECRET)
docproof_add_tests(TARGET calc PATHS "my api")
)--");
    write("hidden.cc", "int hidden() { return 42; }\n");
    write("impl.cc", "int hidden();\nint answer() { return hidden(); }\n");
    write("my api/calc.h", R"--(
/// >> std::pair(answer(), NAME)
/// (42, "a b")
int answer();
/// >> SECRET;
void secret();
struct S {
/// >> 1;  // docproof: skip
int operator[](int);
};
)--");
  }

  void expectTestsRun(const std::string &Configure) const {
    must("cmake -S . -B out " + Configure + " && cmake --build out -j2");
    std::string Output = shell("ctest --test-dir out -j2 --output-on-failure").Output;
    EXPECT_THAT(Output, testing::ContainsRegex("my api/calc.h:answer \\.+ +Passed"));
    EXPECT_THAT(Output, HasSubstr("my api/calc.h:4:8: error:"));
    EXPECT_THAT(Output, HasSubstr("(Skipped)"));
    EXPECT_THAT(Output, HasSubstr("1 tests failed out of 3"));
  }
};

TEST_F(Tools, CTestUnderNinjaAndMake) {
  install();
  for (const char *Generator : {"Ninja", "'Unix Makefiles'"}) {
    writeLibrary("find_package(docproof REQUIRED)");
    must("rm -rf out");
    expectTestsRun(std::string("-DCMAKE_PREFIX_PATH=$PWD/../prefix -G ") + Generator);
    write("my api/new.h", "/// >> 1;\nvoid added();\n");
    EXPECT_THAT(must("ctest --test-dir out -R added; rm 'my api/new.h'"),
                HasSubstr("100% tests passed out of 1"));
  }
  must("rm -rf out");
  expectTestsRun("-DCMAKE_PREFIX_PATH=$PWD/../prefix -G Ninja -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON "
                 "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON");
  write(".docproof.yaml", "Nonsense: 1\n");
  EXPECT_THAT(shell("ctest --test-dir out --output-on-failure").Output,
              HasSubstr("unknown key 'Nonsense'"));
}

TEST_F(Tools, CTestTakesItsConfigurationAndIsStrictOnRequest) {
  install();
  write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 4.4)
project(calc C)
enable_testing()
find_package(docproof REQUIRED)
add_library(calc calc.c)
target_compile_definitions(calc PRIVATE V=$<CONFIG:Debug>)
docproof_add_tests(TARGET calc)
)--");
  write("calc.h", "/// >> calc()\n/// 1\nint calc(void);\n");
  write("calc.c", "#include \"calc.h\"\nint calc(void) { return V; }\n");
  must("cmake -B out -G 'Ninja Multi-Config' -DCMAKE_PREFIX_PATH=$PWD/../prefix;"
       "cmake --build out --config Release; cmake --build out --config Debug");
  write("README.md", "```c\nint unchecked;\n```\n");
  must("ctest --test-dir out -C Debug");
  EXPECT_THAT(shell("ctest --test-dir out -C Release").Output, HasSubstr("calc.h:calc (Failed)"));
  write(".docproof.yaml", "Strict: true\n");
  EXPECT_THAT(shell("ctest --test-dir out -C Debug").Output,
              HasSubstr("README.md:(strict) (Failed)"));
}

TEST_F(Tools, TheDebianPackageWorksByItself) {
  must("cpack --config " BUILD_DIR
       "/CPackConfig.cmake -B ../packages; dpkg -x ../packages/*.deb ../root");
  EXPECT_THAT(must("dpkg -f ../packages/*.deb Depends"),
              testing::AllOf(HasSubstr("libclang1-"), HasSubstr("libre2")));
  EXPECT_THAT(must("tar tf ../packages/*.tar.gz"), HasSubstr("bin/docproof"));
  EXPECT_THAT(must("cat ../root/usr/share/man/man1/*"), HasSubstr(".B \\-\\-update"));
  EXPECT_EQ(
      must(". ../root/usr/share/bash-completion/completions/docproof; COMP_WORDS=(docproof --wr); "
           "COMP_CWORD=1; _docproof docproof; echo $COMPREPLY"),
      "--write-baseline\n");
  writeLibrary("find_package(docproof REQUIRED)");
  expectTestsRun("-DCMAKE_PREFIX_PATH=$PWD/../root/usr");
}

TEST_F(Tools, FetchContent) {
  must("git init -q ../upstream; cp -r " SOURCE_DIR
       "/{CMakeLists.txt,lib,matchers,tool,utils} ../upstream; "
       "cd ../upstream; git add .; git -c user.name=test -c user.email=test@example.com commit -qm "
       "all");
  writeLibrary("include(FetchContent)\nFetchContent_Declare(docproof GIT_REPOSITORY file://" +
               Folder->path() + "/upstream GIT_TAG HEAD)\nFetchContent_MakeAvailable(docproof)");
  expectTestsRun("-G Ninja -DLLVM_CONFIG=" LLVM_BIN "/llvm-config");
}

TEST_F(Tools, GoogleTest) {
  write("it's.h", "/// >> 1;\nvoid good();\nnamespace n {\n/// >> 1\n/// 2\nvoid bad();\n}\n/// >> "
                  "1; // docproof: skip\n");
  write("main.cc", R"--(
#include <docproof/gtest.h>
TEST(Own, Works) { EXPECT_TRUE(true); }
int main(int count, char **arguments) {
  testing::InitGoogleTest(&count, arguments);
  docproof::registerExamples({getenv("EXAMPLES")});
  return RUN_ALL_TESTS();
}
)--");
  must("g++ -std=c++14 -Wall -Werror -I" SOURCE_DIR
       "/utils/include main.cc -lgtest -pthread -o tests");
  Ran All = shell("EXAMPLES=. ./tests --gtest_output=xml:out.xml");
  EXPECT_EQ(All.Status, 1);
  EXPECT_THAT(All.Output, testing::AllOf(HasSubstr("PASSED  ] 2 tests"),
                                         HasSubstr("FAILED  ] docproof/it_s_h.n_bad"),
                                         HasSubstr("SKIPPED ] 1 test")));
  EXPECT_THAT(read("out.xml"), HasSubstr("the output differs"));
  EXPECT_THAT(must("EXAMPLES=. ./tests --gtest_filter='*.good' --gtest_repeat=2"),
              HasSubstr("PASSED  ] 1 test"));
  EXPECT_EQ(shell("EXAMPLES=gone ./tests").Status, 1);
}

TEST_F(Tools, ClangTidy) {
  if (!isFile(BUILD_DIR "/lib/libdocproof-tidy.so") || !isFile(LLVM_BIN "/clang-tidy"))
    GTEST_SKIP() << "this LLVM has no clang-tidy";
  install();
  write("a.h", "/// >> std::ofstream(\"" + Root + "/runs\", std::ios::app) << 'x'; N\n/// 1\n");
  write("one.cpp",
        "#include \"a.h\"\n/// >> \"100%0\"\n/// 0\n\n// NOLINTNEXTLINE\n/// >> 1\n/// 0\n");
  write("two.cpp", "#include \"a.h\"\n");
  write("db/compile_commands.json", R"([{"directory": ")" + Root +
                                        R"(", "file": "one.cpp", "command": "c++ -DN=2 -c one.cpp"},
    {"directory": ")" + Root + R"(", "file": "two.cpp", "command": "c++ -DN=2 -c two.cpp"}])");
  const std::string Options =
      " -load=$PWD/../prefix/lib/libdocproof-tidy.so -checks='-*,docproof-examples' -p db ";
  std::string Output = must(LLVM_BIN "/clang-tidy -header-filter=" + Options + "one.cpp");
  EXPECT_THAT(Output, HasSubstr("one.cpp:3:5: warning: the output differs [docproof-examples]"));
  EXPECT_THAT(Output, HasSubstr("1 NOLINT"));
  EXPECT_FALSE(exists("runs"));
  must(LLVM_BIN "/run-clang-tidy -clang-tidy-binary " LLVM_BIN "/clang-tidy -header-filter=. " +
       Options);
  EXPECT_EQ(read("runs"), "x");
  must(LLVM_BIN "/clang-tidy -fix -header-filter=." + Options + "one.cpp");
  EXPECT_THAT(read("a.h"), testing::EndsWith("\n/// 2\n"));
  EXPECT_THAT(read("one.cpp"), HasSubstr("/// \"100%0\"\n\n// NOLINTNEXTLINE\n/// >> 1\n/// 0\n"));
}

TEST_F(Tools, AnotherVersionOfClangTidyFails) {
  if (!isFile(BUILD_DIR "/lib/libdocproof-tidy.so"))
    GTEST_SKIP() << "this LLVM has no clang-tidy";
  write("a.cpp", "");
  Ran Done = shell("clang-tidy-14 -load=" BUILD_DIR
                   "/lib/libdocproof-tidy.so -checks='-*,docproof-examples' a.cpp --");
  EXPECT_NE(Done.Status, 0);
  EXPECT_THAT(Done.Output, testing::AnyOf(HasSubstr("this module needs clang-tidy"),
                                          HasSubstr("no checks enabled")));
}

TEST_F(Tools, PreCommit) {
  write("good.HPP", "/// >> 1;\n");
  write("none.md", "No examples.\n");
  write("notes.txt", "");
  must(
      R"(commit() { git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm all; }
    mkdir ../hooks; cp )" SOURCE_DIR
      R"(/.pre-commit-hooks.yaml ../hooks; (cd ../hooks; commit); commit)");
  EXPECT_THAT(must("pre-commit try-repo ../hooks --all-files"), HasSubstr("Passed"));
  write("good.HPP", "/// >> 1\n");
  EXPECT_THAT(shell("git add .; pre-commit try-repo ../hooks").Output,
              HasSubstr("good.HPP:1:8: error"));
}

} // namespace
} // namespace docproof
