#include "test/program/Sandbox.h"

namespace docproof {
namespace {

TEST_F(Sandbox, AMismatchReadsAtAGlance) {
  write("a.h", R"--(
/// >> std::vector<int>{1, 2, 4}
/// [1, 2, 3]
void wrong();
/// >> 1 + 1;
/// 2
void hidden();
/// >> std::puts("a\n\nb");
/// a
///
/// b
void cut();
)--");
  EXPECT_EQ(docproof().Output, R"(a.h:2:12: error: the output differs [wrong]
    2 | /// [1, 2, 3]
      |            ^
  expected: [1, 2, 3]
                   ^
    actual: [1, 2, 4]
                   ^
a.h:5:5: error: the output differs [hidden]
    5 | /// 2
      |     ^
  expected: 2
            ^
    actual: nothing
  hint: the ';' hides the value; remove it to print the value
a.h:8:6: error: the output differs [cut]
    8 | /// a
      |      ^
  -expected +actual
    | @@ -1,1 +1,3 @@
    |  a
    | +
    | +b
  hint: the blank line ends the expectation; remove it, or put the example in a block
0 passed, 3 failed, 0 skipped
)");
}

TEST_F(Sandbox, TheReadmeShowsWhatIsPrinted) {
  std::string Readme = read(SOURCE_DIR "/README.md");
  auto Block = [&](StringRef Fence) {
    return StringRef(Readme).split(Fence).second.split("```").first;
  };
  write("evens.h", Block("```cpp\n"));
  EXPECT_EQ(docproof().Output, Block("```text\n").str());
}

TEST_F(Sandbox, TheTreeNestsByScopeAndHeading) {
  write("a.h", "namespace n { struct S {\n/// >> 1;\nvoid f();\n/// >> 1;  // docproof: name=is "
               "calm, skip\nvoid g();\n}; }\n");
  write("b.md", "# A\n### deep\n```\n>> 1;\n```\n");
  EXPECT_EQ(docproof("--format=tree").Output, R"(n
  S
    f: passed
    g
      is calm: skipped (directive)
A
  deep: passed
2 passed, 0 failed, 1 skipped
)");
}

TEST_F(Sandbox, OutputStaysTextInEveryFormat) {
  write("a b,c.h", R"--(
struct S {};
/// >> std::cout << "\033[2J\r\n::error::forged\n]]><&%{0}\xc8\xef\xbf\xbe" << '\0';
bool operator<(S, S);
/// >> 1;  // docproof: skip=<later>
bool operator<(S, int);
)--");
  Ran Done = docproof("--report=junit:out/j.xml --report=sarif:s.json --report=github:g.txt");
  EXPECT_THAT(Done.Output, testing::AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\n::"))));
  EXPECT_EQ(must("cut -d: -f1-3 g.txt"),
            "::error file=a b%2Cc.h,line=2,col=8,endColumn=84,title=operator<\n0 passed, 1 failed, "
            "1 skipped\n");
  EXPECT_EQ(must(R"(/usr/bin/python3 -c '
import json, junitparser
for case in next(iter(junitparser.JUnitXml.fromfile("out/j.xml"))):
    print(case.name, type(case.result[0]).__name__, "]]><&" in (case.result[0].text or ""))
result, = json.load(open("s.json"))["runs"][0]["results"]
print(result["ruleId"], result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])')"),
            "operator< Failure True\noperator<#2 Skipped False\noutput a%20b%2Cc.h\n");
  EXPECT_EQ(docproof("--report=junit:/dev/full").Status, 2);
}

TEST_F(Sandbox, UpdateWritesWhatRanAndNothingElse) {
  const std::string Crash = "/// >> 1\n/// >> std::abort();\n";
  write("a.h", "/// >> 1 + 1\r\n/// >> throw std::range_error(\"new\");\r\n/// throws "
               "std::range_error: old\r\n\n" +
                   Crash);
  must("chmod 640 a.h; mv a.h real.txt; ln -s real.txt a.h");
  Ran Done = docproof("--update");
  EXPECT_EQ(Done.Verdicts, "passed failed:output");
  EXPECT_THAT(Done.Output, HasSubstr("- throws std::range_error: old"));
  EXPECT_EQ(read("real.txt"), "/// >> 1 + 1\r\n/// 2\r\n/// >> throw std::range_error(\"new\");\r\n"
                              "/// throws std::range_error: new\r\n\n" +
                                  Crash);
  EXPECT_EQ(must("stat -c %a real.txt; ls -A"), "640\na.h\nreal.txt\n");
}

TEST_F(Sandbox, UpdateLeavesAFileThatChangedMeanwhile) {
  write("a.h", "/// >> std::ofstream(\"" + Root + "/a.h\", std::ios::app) << \"// mine\\n\"; 1\n");
  EXPECT_THAT(docproof("--update").Output, HasSubstr("has changed since it was read"));
  EXPECT_THAT(read("a.h"), testing::EndsWith("; 1\n// mine\n"));
}

TEST_F(Sandbox, ExportedFixesApply) {
  write("a.h", "\xef\xbb\xbf// é\r\n/// >> std::puts(\"a: 'é'\\nb\");\r\n/// old\r\n");
  EXPECT_EQ(docproof("--export-fixes=fixes/a.yaml").Verdicts, "failed:output");
  must("clang-apply-replacements-22 fixes");
  EXPECT_THAT(read("a.h"), testing::EndsWith(";\r\n/// a: 'é'\r\n/// b\r\n"));
}

} // namespace
} // namespace docproof
