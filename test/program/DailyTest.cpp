// What a writer of examples meets every day: how failures read, data and input, and the tools round
// docproof.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

WITH_EACH_COMPILER(Daily);

TEST_P(Daily, ACompileErrorKeepsItsCause) {
  Ran Done = expectAsNamed(R"(
#include <concepts>
int only(std::integral auto n) { return n; }
int two(int, int);
/// >> only(1.5)
void compile_constraint();
/// >> two(1)
void compile_arguments();
/// >> int n = ;
void compile_syntax();
)",
                           "-- -std=c++20");
  EXPECT_THAT(Done.Output,
              AllOf(ContainsRegex("a.h:2:[0-9]+: note: candidate"), HasSubstr("integral"),
                    ContainsRegex("a.h:3:[0-9]+: note: "), Not(HasSubstr("hint:"))));
}

TEST_P(Daily, ACrashHasItsPlaceAndStack) {
  write("l.cpp", R"(
#include "l.h"
static int inner(int *p) { return *p; }
int outer(int *p) { return inner(p) + 1; }
int endless(int n) { return endless(n + 1) + 1; }
)");
  Ran Done = expectAsNamed(R"(
int outer(int *), endless(int);
/// >> outer(nullptr)
void crash_null();
/// >> endless(0)
void crash_overflow();
)",
                           "", "l.h");
  EXPECT_THAT(Done.Output, ContainsRegex("l.cpp:2:[0-9]+: note: in inner[^\n]*\n"
                                         "  l.cpp:3:[0-9]+: note: in outer[^\n]*\n"
                                         "  l.h:2:[0-9]+: note: in the example"));
  EXPECT_EQ(StringRef(Done.Output).count("note: in endless"), 1U) << Done.Output;
}

TEST_P(Daily, StandardTypesPrint) {
  expectAsNamed(R"(
/// >> std::tuple(1 <=> 2, 1 <=> 1, 1.0 <=> 1.0, 0.0 <=> NAN)
/// (less, equal, equivalent, unordered)
/// >> std::stack<int>({1, 2})
/// [1, 2]
/// >> std::queue<int>({1, 2})
/// [1, 2]
/// >> std::priority_queue<int> heap; heap.push(2); heap.push(3); heap.push(1); heap
/// [1, 2, 3]
/// >> std::unordered_map<int, std::unordered_set<std::string>>{{10, {"b", "a, c"}}, {-1, {}}, {9, {}}}
/// {-1: {}, 9: {}, 10: {"a, c", "b"}}
/// >> auto day = std::chrono::year(2020) / 2 / 29;
/// >> std::tuple(day, day.year(), day.month(), day.day(), std::chrono::weekday(day))
/// (2020-02-29, 2020, Feb, 29, Sat)
/// >> std::chrono::sys_days(day) + std::chrono::milliseconds(3723004)
/// 2020-02-29 01:02:03.004
/// >> std::chrono::sys_days() - std::chrono::days(1)
/// 1969-12-31
/// >> std::expected<int, std::string>(std::unexpect, "no")
/// unexpected("no")
void passed_all();
)",
                "-- -std=c++2b");
}

TEST_F(Sandbox, DurationsPrintBeforeCxx20) {
  expectAsNamed(R"(
/// >> using namespace std::chrono;
/// >> std::make_tuple(seconds(90), duration<double, std::milli>(1.5), duration<int, std::ratio<1, 3>>(2))
/// (90s, 1.5ms, 2[1/3]s)
void passed_all();
)",
                "-- -std=c++11");
}

TEST_F(Sandbox, AMismatchShowsWhatDiffers) {
  Ran Done = expectAsNamed(R"(
/// >> for (int i = 1; i < 10; ++i) printf("::line %d\n", i);
/// ::line 1
/// ::line ***
/// ::line three
/// ::line 4
/// ::line 5
/// ::line 6
/// ::line 7
/// ::line 8
void output_diff();
/// >> printf("a\xc2\xa0" "b\xe2\x80\x8b");
/// a b
void output_unseen();
)");
  EXPECT_THAT(Done.Output, AllOf(HasSubstr(R"(
    | @@ -1,5 +1,5 @@
    |  ::line 1
    |  ::line 2
    | -::line three
    | +::line 3
    |  ::line 4
    |  ::line 5
    | @@ -7,2 +7,3 @@
)"),
                                 HasSubstr("actual: a\\u{a0}b\\u{200b}")));
}

TEST_F(Sandbox, AHintAppearsOnlyWhenItApplies) {
  const std::vector<std::pair<std::string, std::string>> Hints{
      {">> 1 + 1;\n2", "the ';' hides the value"},
      {">> int n = 2;\n2", ""},
      {">> std::cout << \"\";\n2", ""},
      {">> puts(\"a b c\");\na ... c", "the wildcard is '***'"},
      {">> puts(\"a b c\");\na ... d", ""},
      {">> \"a\"\na", "printed in quotes"},
      {">> \"a\"\nb", ""},
      {">> 1", "write the output below"}};
  std::string Page;
  for (const auto &[Steps, Hint] : Hints)
    Page += "# Hint\n```cpp\n" + Steps + "\n```\n";
  write("a.md", Page);
  std::string Output = docproof().Output;
  llvm::SmallVector<StringRef> Failures;
  StringRef(Output).split(Failures, ": error: ");
  ASSERT_EQ(Failures.size(), Hints.size() + 1) << Output;
  for (auto [Failure, Wanted] : llvm::zip(llvm::drop_begin(Failures), Hints))
    if (Wanted.second.empty())
      EXPECT_THAT(Failure.str(), Not(HasSubstr("hint:")));
    else
      EXPECT_THAT(Failure.str(), HasSubstr(Wanted.second));
}

TEST_F(Sandbox, EachExampleGetsItsOwnFilesAndInput) {
  write(".docproof.yaml", "Files: [data, '*.csv']\n");
  write("data/deep/word", "pear");
  write("a.csv", "1");
  must("ln -s ../a.csv data/link");
  expectAsNamed(R"(
/// >> std::ofstream("data/deep/word") << "spoilt"; std::ofstream("data/link") << 2;
void passed_spoil();
/// >> std::cout << std::ifstream("data/deep/word").rdbuf() << std::ifstream("a.csv").rdbuf();
/// pear1
void passed_read();
/// >> std::string a, b; getline(std::cin, a); getline(std::cin, b);  // docproof: stdin=x, y\nz
/// >> std::tuple(a, b, std::cin.get())
/// ("x, y", "z", -1)
void passed_input();
/// >> getchar()
/// -1
void passed_none();
)",
                "-j1");
  EXPECT_EQ(read("data/deep/word") + read("a.csv"), "pear1");
  write(".docproof.yaml", "Files: [gone]\n");
  EXPECT_THAT(docproof().Output, HasSubstr("no file or folder matches 'gone'"));
}

TEST_F(Sandbox, AConditionSkipsABlockUnlessItHolds) {
  write("a.h", R"(
#define LEVEL 2
/// >> 1  // docproof: if=LEVEL > 1
/// 2
void holds();
/// >> nonsense  // docproof: if=LEVEL > 2
void lacks();
/// >> 1;  // docproof: if=LEVEL >
void broken();
)");
  EXPECT_EQ(docproof().Verdicts, "failed:output skipped:directive failed:syntax");
}

TEST_F(Sandbox, GivenIsForOneExampleAndHiddenFromReaders) {
  write("a.h", R"(
/// @file

/// Shown.
/// <!-- docproof: given int secret = 20; -->
/// @code
/// >> secret + 1
/// 21
/// @endcode
void first();

/**
 * <!-- docproof: given
 * int secret = 1;
 * secret *= 2;
 * -->
 * @code
 * >> secret
 * 2
 * @endcode
 */
void second();

/// >> secret
void third();
)");
  write("b.md", R"(
# One
<!-- docproof: given
int secret = 1;

secret *= 2;
-->
```cpp
>> secret + 1
3
```
# Two
```cpp
>> secret
```
)");
  EXPECT_EQ(docproof().Verdicts, "passed passed failed:compile passed failed:compile");
  must("printf 'INPUT=a.h b.md\\nGENERATE_HTML=NO\\nGENERATE_LATEX=NO\\nGENERATE_MAN=YES\\n' | "
       "doxygen -");
  for (const char *Rendering : {"cat man/man3/a.h.3", "cat man/man3/md_b.3", "cmark b.md"})
    EXPECT_THAT(must(Rendering), AllOf(HasSubstr("secret + 1"), Not(HasSubstr("int secret")),
                                       Not(HasSubstr("*= 2")), Not(HasSubstr("given"))));
}

TEST_F(Sandbox, ANestedConfigurationInheritsOrGetsANotice) {
  write(".docproof.yaml",
        "Flags: [-DONE=1]\nSetup: int a = ONE;\nRequire: [examples]\nBlocks: run\n");
  write("sub/.docproof.yaml",
        "InheritParentConfig: true\nFlags: [-DTWO=2]\nSetup: int b = a + TWO;\n");
  write("sub/a.h", "/// >> b\n/// 3\nvoid f();\n/// Bare.\nvoid bare();\n");
  Ran Done = docproof("sub");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_EQ(Done.Status, 1) << "the parent's gate";
  write("sub/.docproof.yaml", "Timeout: 1s\n");
  EXPECT_THAT(must("docproof --list sub"),
              AllOf(HasSubstr("drops the Require"), HasSubstr("drops the Blocks")));
  write("sub/.docproof.yaml", "InheritParentConfig: false\n");
  EXPECT_THAT(must("docproof --list sub"), Not(HasSubstr("drops")));
}

TEST_F(Sandbox, LinkTakesGlobs) {
  write(".docproof.yaml", "Link: ['impl/**/*.c']\n");
  write("impl/one.c", "int one(void) { return 1; }\n");
  write("impl/deep/two.c", "int two(void) { return 2; }\n");
  write("a.md", "```c\n>> int one(void), two(void);\n>> one() + two()\n3\n```\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
  write(".docproof.yaml", "Link: ['impl/*.a']\n");
  EXPECT_THAT(docproof().Output, HasSubstr("no file matches 'impl/*.a'"));
}

TEST_F(Sandbox, CoverageCountsATypedefOnce) {
  write("a.h", "typedef struct point { int x; } point_t;\ntypedef struct { int y; } other;\n");
  EXPECT_THAT(shell("docproof --coverage a.h -- -xc").Output, ContainsRegex("0 of 2 +0%  in all"));
}

/// A small C library, which builds quickly.
class Library : public Sandbox {
protected:
  Library() {
    write(".docproof.yaml", "Flags: [-std=c11]\n");
    write("sign.h", "/// >> sign(5)\n/// 1\nint sign(int n);\n");
    write("sign.c", R"(
#include "sign.h"
#include "private.h"
int sign(int n) {
  if (n < 0)
    return -ONE;
  return ONE;
}
)");
    write("private.h", "#define ONE 1\n");
  }

  std::string affectedBy(const std::string &Paths) const {
    return docproof("--list --affected-by " + Paths).Names;
  }
};

TEST_F(Library, AffectedByKeepsWhatAChangeCanReach) {
  write("other/.docproof.yaml", "Files: [data]\n");
  write("other/data/word", "");
  write("other/b.h", "#include \"link.inc\"\n/// >> 1;\nvoid b(void);\n");
  write("other/real.inc", "");
  write("notes.txt", "");
  must("ln -s real.inc other/link.inc");
  EXPECT_EQ(affectedBy("sign.c"), "sign");
  EXPECT_EQ(affectedBy("private.h"), "sign");
  EXPECT_EQ(affectedBy("other/data/word"), "b");
  EXPECT_EQ(affectedBy("other/real.inc"), "b");
  EXPECT_EQ(affectedBy("notes.txt"), "");
  for (const char *Unknown : {"gone.h", "other", ".docproof.yaml"})
    EXPECT_EQ(affectedBy(Unknown), "b | sign") << Unknown;

  write("bare.h", "/// Bare.\nvoid bare(void);\n");
  write(".docproof.yaml", "Flags: [-std=c11]\nRequire: [examples]\n");
  EXPECT_EQ(docproof("--affected-by notes.txt").Status, 0);
  EXPECT_THAT(docproof("--affected-by .docproof.yaml").Output, HasSubstr("bare.h:2:"));
}

TEST_F(Library, TheHookSeesAChangedOrRemovedSource) {
  must(
      R"(commit() { git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm all; }
    mkdir ../hooks; cp )" SOURCE_DIR
      R"(/.pre-commit-hooks.yaml ../hooks; (cd ../hooks; commit); commit)");
  const std::string Hook = "; pre-commit try-repo ../hooks";
  Ran Changed = shell("sed -i 's/return ONE/return 2/' sign.c; git add ." + Hook);
  EXPECT_EQ(Changed.Status, 1);
  EXPECT_THAT(Changed.Output, HasSubstr("sign.h:2:5: error: the output differs"));
  Ran Removed = shell("git reset -q --hard; git rm -q sign.c" + Hook);
  EXPECT_EQ(Removed.Status, 1);
  EXPECT_THAT(Removed.Output, HasSubstr("0 passed, 1 failed"));
  EXPECT_THAT(must("git reset -q --hard; echo >notes.txt; git add ." + Hook), HasSubstr("Passed"));
}

TEST_F(Library, ACrashInABuildWithoutDebugInformationHasItsPlace) {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(p C)\nadd_library(l sign.c)\n");
  write("private.h", "#define ONE *(volatile int *)0\n");
  must("cmake -S . -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; cmake --build build");
  EXPECT_THAT(docproof().Output, ContainsRegex("sign.c:6:[0-9]+: note: in sign"));
}

TEST_F(Library, LineCoverageWithGcovr) {
  std::tie(Cxx, Cc) = std::pair("g++", "gcc");
  write("sign.h", read("sign.h") +
                      "/// >> twice(1)\n/// 2\nstatic inline int twice(int n) { return 2 * n; }\n");
  // The second run must not add to the first one's counts.
  must("docproof --gcov=../counts; docproof --gcov=../counts");
  EXPECT_THAT(must("gcovr ../counts --filter 'sign\\.c' --xml"),
              AllOf(HasSubstr(R"(number="5" hits="0")"), HasSubstr(R"(number="6" hits="1")")));
  EXPECT_THAT(
      must(
          R"(gcovr ../counts --filter 'sign\.h' --xml --exclude-lines-by-pattern '\s*(//|/?\*+\s).*')"),
      AllOf(HasSubstr(R"(number="6" hits="1")"), HasSubstr(R"(lines-valid="1")")));
}

TEST_F(Library, LineCoverageWithLlvmCov) {
  EXPECT_THAT(must(R"(docproof --llvm-cov=../counts
    )" LLVM_BIN R"(/llvm-profdata merge ../counts/*.profraw -o ../counts/all.profdata
    )" LLVM_BIN R"(/llvm-cov export -format=lcov -instr-profile=../counts/all.profdata \
      $(find ../counts -type f -executable -printf '-object=%p ') -sources sign.c)"),
              AllOf(HasSubstr("DA:5,0"), HasSubstr("DA:6,1")));
}

TEST_F(Library, WatchNamesWhatChanged) {
  write(".docproof.yaml", "Flags: [-std=c11]\nLink: [../libsign.a]\n");
  write("sign.h", "#include \"empty.inc\"\n" + read("sign.h"));
  must(R"(mv sign.c private.h ..; touch empty.inc
    build() { $CC -I. -c ../sign.c -o ../sign.o; ar rc ../new.a ../sign.o; mv ../new.a ../libsign.a; }
    await() { for i in $(seq 1200); do [ $(grep -c watching ../log) = $1 ] && return; sleep 0.1; done; false; }
    build; mkfifo ../keys; docproof --watch -q <../keys >../log 2>&1 & exec 3>../keys
    trap 'printf q >&3' EXIT
    await 1; echo '#define ONE 2' >../private.h; build; await 2; rm empty.inc; await 3; printf r >&3; await 4)");
  EXPECT_EQ(must("grep -e passed -e ---- ../log"), R"(1 passed, 0 failed, 0 skipped
---- ../libsign.a changed ----
0 passed, 1 failed, 0 skipped
---- empty.inc changed ----
0 passed, 1 failed, 0 skipped
---- checking again ----
0 passed, 1 failed, 0 skipped
)");
}

TEST_F(Sandbox, CodeHostsGetTheirOwnPathsAndColumns) {
  write("sub dir/a.h", "/// >> puts(\"\xf0\x9f\x98\x80 #\" \"#[error]\");\n/// \xf0\x9f\x98\x80 b\n"
                       "void f();\n/// @code\n/// unread();\n/// @endcode\nvoid g();\n");
  std::string Output = shell("git init -q; cd 'sub dir'; docproof --strict --format=github "
                             "--report=sarif:../sarif --report=text:../text --report=json:../json "
                             "--report=junit:../junit")
                           .Output;
  EXPECT_THAT(Output,
              AllOf(HasSubstr("::error file=sub dir/a.h,line=2,col=7,endColumn=7,title=f::"),
                    HasSubstr("::warning file=sub dir/a.h,line=")));
  EXPECT_THAT(read("sarif"),
              AllOf(HasSubstr("\"sub%20dir/a.h\""), HasSubstr("\"startColumn\": 8"),
                    HasSubstr("\"endColumn\": 9"), HasSubstr("\"ruleId\": \"unchecked\"")));
  for (const std::string &Report :
       {Output, read("sarif"), read("text"), read("json"), read("junit")})
    EXPECT_THAT(Report, AllOf(HasSubstr("error"), Not(HasSubstr("##["))));
}

TEST_F(Sandbox, GoogleTestUnderDiscovery) {
  write("CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.21)
project(p C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()
find_package(docproof REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)
add_library(l l.c)
target_compile_definitions(l PRIVATE N=1)
add_executable(tests main.cpp)
target_link_libraries(tests docproof::gtest GTest::gtest)
gtest_discover_tests(tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 600)
)");
  write("l.c", "#include \"l.h\"\nint good(void) { return N; }\n");
  write("l.h", "/// >> good()\n/// 1\nint good(void);\n/// >> good()\n/// 2\nvoid bad(void);\n");
  write("main.cpp", R"(
#include <docproof/gtest.h>
int main(int count, char **arguments) {
  testing::InitGoogleTest(&count, arguments);
  docproof::registerExamples({"l.h"});
  return RUN_ALL_TESTS();
}
)");
  must("cmake --install " BUILD_DIR " --prefix ../prefix; "
       "cmake -S . -B ../out -G Ninja -DCMAKE_PREFIX_PATH=$PWD/../prefix; cmake --build ../out");
  EXPECT_THAT(shell("ctest --test-dir ../out --output-on-failure").Output,
              AllOf(ContainsRegex("l_h.good \\.+ +Passed"), HasSubstr("l.h:5:5: error"),
                    HasSubstr("1 tests failed out of 2")));
}

TEST_F(Sandbox, ABlocksOwnIncludesCountForItsConditionAndForItsBorrowers) {
  write("lib.h", "#define HAS_TWO 1\nenum { Two = 2 };\n");
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md",
        "# A\n<!-- docproof: if=HAS_TWO -->\n```c\n#include \"lib.h\"\nint a = Two;\n```\n"
        "# B\n```c\nint b = Two;\n```\n"
        "# C\n<!-- docproof: if=__has_include(<absent.h>) -->\n```c\n#include <absent.h>\n```\n");
  EXPECT_EQ(docproof("a.md:4 a.md:9").Verdicts, "passed passed");
  EXPECT_THAT(docproof("--affected-by lib.h").Names, HasSubstr("A | B"));
  EXPECT_EQ(docproof("a.md:14").Verdicts, "skipped:directive");
}

} // namespace
} // namespace docproof
