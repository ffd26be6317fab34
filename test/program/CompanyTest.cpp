// No verdict depends on the other examples of a run, or on what the cache holds.

#include "test/program/Sandbox.h"

#include <re2/re2.h>

namespace docproof {
namespace {

WITH_EACH_COMPILER(Company);

TEST_P(Company, ANeighboursStandardHeaderAddsNoRival) {
  expectAsNamed(R"--(
template <class T> T floor(T) { return 9; }
template <class T> T gamma(T) { return 9; }
/// >> floor(1.5)
/// 1
void output_standard_name();
/// >> gamma(1.0)
/// 9
void passed_posix_name();
/// >> std::cos(0.0)
/// 1
void passed_neighbour();
)--",
                "-j1");
}

TEST_P(Company, AnInitialiserRunsOnlyForItsOwnExample) {
  write("count.h", "#pragma once\ninline int count;\n"
                   "template <class T> struct Once { static inline int id = ++count; };\n");
  write("b.h", "#include \"count.h\"\n/// >> count\n/// 1\n"
               "struct Starts { static const inline int id = ++count; };\n");
  write("a.h", R"--(
#include "count.h"
/// >> count
/// 0
inline void none() {}
/// >> auto local = [] {};
/// >> Once<decltype(local)>::id
/// 1
inline void one() {}
)--");
  EXPECT_EQ(docproof("-j1").Verdicts, "passed passed passed");
}

TEST_P(Company, AConstructorOfTheRuntimesPriorityIsNoticed) {
  write("count.h", "#pragma once\ninline int count;\n");
  write("a.h", "#include \"count.h\"\n/// >> count\n/// 0\ninline void none() {}\n");
  write("b.h",
        "#include \"count.h\"\n/// >> count\n/// 1\n"
        "struct Starts { __attribute__((constructor(102))) static void go() { ++count; } };\n");
  EXPECT_EQ(docproof("-j1").Verdicts, "passed passed");
}

TEST_P(Company, ALibrarysUnsynchronisedOutputIsSeen) {
  write("a.cpp",
        "#include <iostream>\n"
        "void passed_greets() { std::ios::sync_with_stdio(false); std::cout << \"hi\"; }\n");
  expectAsNamed("/// >> passed_greets();\n/// hi\n/// >> 1\n/// 1\nvoid passed_greets();\n");
}

TEST_P(Company, ABrokenInstanceFailsAllItsUsersInAFewCompiles) {
  std::string Text = "template <class T> int size(T value) { return value.size; }\n"
                     "struct Sized { int size; };\n"
                     "/// >> size(Sized{1})\n/// 1\nvoid passed_other_instance();\n";
  for (int I = 0; I < 40; ++I)
    Text += "/// >> size(" + std::to_string(I) + ");\nvoid compile_" + std::to_string(I) + "();\n";
  EXPECT_LT(StringRef(expectAsNamed(Text, "-v -j1").Output).count(" -c "), 8U);
  EXPECT_THAT(expectAsNamed(Text, "-v -j1").Output, Not(HasSubstr(" -c ")));
}

TEST_P(Company, ALibraryNeverGetsAnOldCopyOfInlineCode) {
  auto RunWith = [&](const std::string &Number) {
    write("a.h", "#include <cstddef>\n/// >> answer()\n/// " + Number +
                     "\ninline int answer() { return " + Number + "; }\n");
    return docproof("-v -j1");
  };
  write("b.h", "#include <climits>\n/// >> relay()\n/// 1\nint relay();\n");
  write("b.cpp", "#include \"a.h\"\nint relay() { return answer(); }\n");
  Ran Done = RunWith("1");
  EXPECT_THAT(Done.Output, HasSubstr("2 examples of a.h, b.h together"));
  EXPECT_EQ(Done.Verdicts, "passed passed");
  Done = RunWith("2");
  EXPECT_THAT(Done.Output, HasSubstr("1 of 2 units found in the cache"));
  EXPECT_EQ(Done.Verdicts, "passed failed:output");
}

/// A compiler that is a script is asked what it is in every run, and `g++` may be one.
std::string withoutProbeOfGcc(std::string Log) {
  RE2::Replace(&Log, R"(.*/g\+\+ .* -dM .*)", "");
  return Log;
}

TEST_P(Company, AMissingHeaderIsRememberedUntilItComes) {
  write("a.h", "#include \"late.h\"\n/// >> 1\n/// 1\n");
  EXPECT_EQ(docproof().Verdicts, "failed:compile");
  EXPECT_THAT(withoutProbeOfGcc(docproof("-v").Output), Not(HasSubstr(" -E ")));
  write("late.h", "");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_P(Company, AnUnchangedRunStartsNoTool) {
  write("a.cpp", "int passed_linked() { return 1; }\n");
  const char *Text = "/// >> passed_linked()\n/// 1\nint passed_linked();\n"
                     "/// >> link_missing();\nvoid link_missing();\n"
                     "/// >> wrong;\nvoid compile_wrong();\n";
  expectAsNamed(Text);
  EXPECT_THAT(withoutProbeOfGcc(expectAsNamed(Text, "-v").Output),
              Not(HasSubstr(filename(Cxx).str() + " ")));
}

TEST_P(Company, APrecompiledHeaderServesLaterEditsAndChangesNothing) {
  auto RunWith = [&](const std::string &Opening, int Number) {
    write("a.h", Opening + "\n/// >> std::string(" + std::to_string(Number) +
                     ", 'a').size()\n/// " + std::to_string(Number) + "\n");
    return docproof("-v");
  };
  const std::string Plain = "#include <string>";
  EXPECT_THAT(RunWith(Plain, 1).Output, Not(HasSubstr("c++-header")));
  EXPECT_THAT(RunWith(Plain, 2).Output, HasSubstr("c++-header"));
  Ran Done = RunWith(Plain, 3);
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, testing::ContainsRegex("/start[0-9]+\\.h"));
  EXPECT_EQ(StringRef(Done.Output).count(" -c "), 1U);

  EXPECT_EQ(RunWith("std::string early();\n" + Plain, 4).Verdicts, "failed:compile");
  EXPECT_EQ(RunWith("#ifndef EOF\nint broken = {1, 2};\n#endif\n" + Plain, 5).Verdicts,
            "failed:compile");
  must("for f in $DOCPROOF_CACHE_DIR/*-pch-*; do truncate -s 9999 $f; done");
  EXPECT_EQ(RunWith(Plain, 6).Verdicts, "passed");
}

TEST_P(Company, APrecompiledLibraryOutlastsEditsToItsCommentsOnly) {
  write(".docproof.yaml", "Include: [a.h]\n");
  auto RunWith = [&](const std::string &Number, const std::string &Inactive = "2") {
    write("a.h", "#pragma once\n#include \"two.def\"\n#define NEXT(n) (n + 1)\n/// >> next(" +
                     Number + ") == NEXT(" + Number +
                     ")\n/// true\ntemplate <class T> T next(T n) { return NEXT(n); }\n");
    write("two.def", "#ifdef AGAIN\nint two = " + Inactive + ";\n#endif\n");
    return docproof("-v");
  };
  RunWith("1");
  RunWith("10");
  Ran Done = RunWith("100");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, testing::ContainsRegex("/start[0-9]+\\.h"));
  EXPECT_EQ(StringRef(Done.Output).count(" -c "), 1U) << Done.Output;

  write("b.h", "#define AGAIN\n#include \"two.def\"\n/// >> two\n/// 2\n");
  EXPECT_EQ(RunWith("1000", "3").Verdicts, "passed failed:output");
}

TEST_P(Company, ALongHeaderIsPrecompiledUntilItsCodeChanges) {
  auto RunWith = [&](int Number, const std::string &Step = "1") {
    write("a.h", "//" + std::string(70000, '.') + "\n\n/// >> next(" + std::to_string(Number) +
                     ")\n/// " + std::to_string(Number + 1) +
                     "\ninline int next(int n) { return n + " + Step + "; }\n");
    return docproof("-v");
  };
  RunWith(1);
  RunWith(10);
  Ran Done = RunWith(100);
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, testing::ContainsRegex("/start[0-9]+\\.h"));
  EXPECT_EQ(StringRef(Done.Output).count(" -c "), 1U) << Done.Output;
  EXPECT_EQ(RunWith(1000, "2").Verdicts, "failed:output");
}

TEST_F(Sandbox, AnErrorThatOnlyAPrecompiledHeaderCausesIsNone) {
  write("c++",
        "#!/bin/sh\ncase \"$*\" in *-include-pch*) echo 'a.h:1:1: error: odd' >&2; exit 1;; esac\n"
        "exec " +
            Cxx + " \"$@\"\n");
  for (int Edit = 1; Edit <= 4; ++Edit) {
    write("a.h", "#include <string>\n/// >> " + std::to_string(Edit) + ";\n");
    Ran Done = docproof("-v --compiler=./c++");
    EXPECT_EQ(Done.Verdicts, "passed");
    EXPECT_EQ(StringRef(Done.Output).contains("-include-pch"), Edit == 3);
  }
}

TEST_F(Sandbox, ACompilersConfigurationFileIsAnInput) {
  write("own.cfg", "-fsigned-char\n");
  write("a.h", "/// >> char(200) < 0\n/// true\n");
  EXPECT_EQ(docproof("a.h -- --config=./own.cfg").Verdicts, "passed");
  write("own.cfg", "-funsigned-char\n");
  EXPECT_EQ(docproof("a.h -- --config=./own.cfg").Verdicts, "failed:output");
}

} // namespace
} // namespace docproof
