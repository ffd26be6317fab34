// Documentation that was not written for docproof: how its failures are sorted, and adopting it.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Documents);

constexpr StringRef Library = R"(
#pragma once
namespace net {
struct Socket {
  void send(const char *text) const;
};
struct Server {
  void listen();
};
Socket connect(int port, int tries = 1);
int checksum(int n);
}
int netlib_open();
int netlib_close();
int netlib_reset();
)";

constexpr StringRef WithLibrary = "Blocks: compile\nInclude: [net.h]\n";

/// A Markdown page with a block for each of \p Blocks.
std::string pageOf(std::initializer_list<StringRef> Blocks) {
  std::string Text;
  for (StringRef Code : Blocks)
    Text += ("```cpp\n" + Code + "\n```\n\n").str();
  return Text;
}

TEST_P(Documents, AHoleExcusesNothingButItself) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({
                    "net::Socket s = ...;\nif (true) { ... }\ns.send(...);",
                    "auto s = net::connect(...);\nnet::checksum(..., ...);\nint n = \"text\";",
                    "net::Socket s = ...;\nint n = 1;\nn.send(\"x\");",
                    "net::Socket s = ...; int n = 1 2;",
                    "net::Socket s = ...;\ns.sned(\"x\");",
                    "int n = ...; net::connect();",
                    "net::connect(80, ..); net::checksum(..);",
                }));
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile failed:compile failed:compile "
                                 "failed:compile failed:compile passed");
}

TEST_P(Documents, OnlyTheReadersNamesMakeAFragment) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({
                    "auto c = load(my_path);\nnet::connect(c.port);",
                    "use(payload);\nnet::connect(80).sned(\"x\");",
                    "net::conect(my_port);",
                    "int ports[] = {80};\nnet::connect(port[0]);",
                    "netlib_start();",
                    "int main() { return my_status; }",
                }));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "failed:fragment failed:compile failed:compile failed:compile "
                           "failed:compile failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("nothing declares 'load', 'my_path'"));
  EXPECT_THAT(Done.Output, HasSubstr("did you mean 'ports'?"));
}

TEST_P(Documents, AnUnknownMacroIsTheReadersButAMisspeltKeywordIsNot) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md", pageOf({"TEST(Suite, Name) {\n  int n = 1;\n}", "aut n = 1;", "real n = 1;",
                        "Config c;\nint n = \"text\";", "struct Vec2f {};\nVecNf v;",
                        "auto m = gpu::Matrix<int>::make(1);"}));
  EXPECT_EQ(docproof().Verdicts, "failed:fragment failed:compile failed:fragment failed:compile "
                                 "failed:fragment failed:fragment");
}

TEST_P(Documents, EveryUseOfAMissingTypeIsExcusedButNotTheLinesBetween) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md", pageOf({"auto a = std::any_cast<Color>(std::any());\n"
                        "auto b = std::any_cast<Color>(std::any());\nuse(Color::Red);",
                        "std::vector<Color> v{1, 2};\nenum class E { A };\nv[E::A] = {};\n"
                        "std::size(v);",
                        "use(Color::Red);\nstd::abs();\nuse(Color::Blue);",
                        "std::is_enum<Color>::value -> true"}));
  EXPECT_EQ(docproof().Verdicts, "failed:fragment failed:fragment failed:compile");
}

TEST_P(Documents, ABlockBorrowsFromEarlierOnesButIsNotRun) {
  write("net.h", Library);
  write(".docproof.yaml", "Blocks: run\nInclude: [net.h]\n");
  write("a.md", pageOf({
                    "later.listen();",
                    "struct Peer { net::Socket *socket; };\nPeer peer{};\nnet::Server later;",
                    "peer.socket->send(\"x\");\n// Output: never compared",
                    "peer.socket->sned(\"x\");",
                }));
  write("b.md", pageOf({"later.listen();"}));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "failed:fragment passed passed failed:compile failed:fragment");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:12: unchecked: it needs an earlier block"));
}

TEST_F(Sandbox, ANameWithTwoMeaningsInAPageIsLeftToTheReader) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({"net::Server s;", "int s;", "net::Socket s;", "s.send(\"x\");",
                        "s.listen();", "s.close();"}));
  EXPECT_EQ(docproof().Verdicts, "passed passed passed passed failed:fragment failed:compile");
}

TEST_P(Documents, ASynopsisIsHeldAgainstTheLibrary) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({
                    "void send(Text text) const;\nSocket connect(Port port);",
                    "Socket connect(Port port, ...);",
                    "void send(Text text, Size size) const;\nvoid flush() const;",
                }));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "skipped:synopsis skipped:synopsis failed:synopsis");
  EXPECT_THAT(Done.Output, HasSubstr("'send' has 2 parameters here, but 1 in the library"));
  EXPECT_THAT(Done.Output, HasSubstr("the library declares no 'flush'"));
}

TEST_P(Documents, ASynopsisMayListConstructorsAndNameAClassTemplate) {
  write("net.h", "namespace net {\ntemplate <class T> struct Pool {\n  Pool();\n  Pool(int n);\n"
                 "  void put(T);\n};\nvoid put(int, int);\n}\n");
  write(".docproof.yaml", WithLibrary);
  write("a.md",
        pageOf({"Pool();\nPool(size_type &&n);\nPool(size_type n);", "put();\nPool(size_type n);",
                "template <class T> void Pool<T>::put(T item);",
                "template <class T> void Pool<T>::put(T item, T other);"}));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "skipped:synopsis failed:fragment skipped:synopsis failed:synopsis");
  EXPECT_THAT(Done.Output, Not(HasSubstr("unchecked")));
}

TEST_P(Documents, AListingIsCheckedExpressionByExpressionButNeverPasses) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({"net::checksum(1)    net::connect(80)\nnet::connect(80, 2)",
                        "left < right    left > right\nleft.min(right)  left.max(right)",
                        "net::checksum(1)\nnet::connect(80).sned(1)",
                        "auto s = net::connect(80)\ns.send(\"x\")"}));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "failed:fragment failed:compile failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: it lists expressions"));
  EXPECT_THAT(Done.Output, HasSubstr("named 'sned'"));
}

TEST_P(Documents, AnErrorThatTheTextForetellsHidesNoOther) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md",
        pageOf({"net::connect(); // error: no port",
                "net::connect(); // error: no port\nnet::checksum();",
                "net::conect(); // error: no port", "net::connect(); // error: no port\nuse(it);",
                "net::connect(); // error: no port\nint n = ...;"}) +
            "This does **not** compile:\n\n" + pageOf({"net::connect();"}) +
            "If that does not compile:\n\n" + pageOf({"net::connect();"}));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "failed:compile failed:compile failed:fragment failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:7:"));
  EXPECT_THAT(Done.Output, HasSubstr("3 code blocks unchecked"));
}

TEST_P(Documents, ABlockThatCompilesAgainstItsTextIsListed) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md", pageOf({"std::abs(1); // does not compile", "std::abs(1); // error: at run time",
                        "// std::abs(); // does not compile\nstd::abs(1);"}));
  Ran Done = docproof("-v");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: its text says"));
  EXPECT_THAT(Done.Output, HasSubstr("1 code block unchecked"));
}

TEST_P(Documents, AHoleDoesNotHideAMissingSemicolon) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md",
        pageOf({"net::connect(...)\nnet::connect();", "net::connect(...).port\nnet::connect();",
                "if (net::connect(...))\nnet::connect(1);"}));
  EXPECT_EQ(docproof().Verdicts, "failed:compile failed:compile passed");
}

TEST_P(Documents, AFragmentNamesItsMissingBaseAndNotItsOwnVariables) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md",
        pageOf({"struct Mine : Base {\n  void f() override;\n  void g() override;\n};",
                "Widget w;\nw.draw(canvas);", "struct Shape {};", "struct Dot : Shape {};"}));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "failed:fragment failed:fragment passed passed");
  EXPECT_THAT(Done.Output, HasSubstr("nothing declares 'Base' ["));
  EXPECT_THAT(Done.Output, HasSubstr("nothing declares 'Widget', 'canvas' ["));
}

TEST_P(Documents, AProgramsStackEndsAtItsMain) {
  write("a.md", pageOf({"int get(int *p) { return *p; }\nint main() { return get(nullptr); }"}));
  Ran Done = docproof("--blocks=run");
  EXPECT_THAT(Done.Output, HasSubstr("note: in main"));
  EXPECT_THAT(Done.Output, testing::Not(HasSubstr("note: in the example")));
}

TEST_P(Documents, AnImportIsUncheckedWithoutABuildAndSoIsAnAssertionsMessage) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md", pageOf({"import net;\nnet::connect(80);", "#include <https://example.org/net.h>",
                        "std::abort();\n// Output: Assertion failed: (ready), line 3.",
                        "std::abort();\n// Output: ready"}));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "failed:crash");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: it imports 'net'"));
  EXPECT_THAT(Done.Output, HasSubstr("3 code blocks unchecked"));
}

TEST_P(Documents, APrototypeInCMustHaveTheLibrarysTypes) {
  write("a.h", "int put(const char *text, int size);\n");
  write(".docproof.yaml", "Blocks: compile\nInclude: [a.h]\nFlags: [-xc]\n");
  write("a.md", "```c\nint put(char *text, int size);\n```\n\n"
                "```c\nint put(const char *text, ...);\n```\n\n"
                "```c\nint put(const char *text, int size);\n```\n");
  EXPECT_EQ(docproof("-j1").Verdicts, "failed:synopsis skipped:synopsis passed");
}

TEST_F(Sandbox, TheReportLeadsWithBugsAndFoldsFragments) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({"net::connect(mine);", "net::checksum(mine);", "net::connect(mine, 2);",
                        "net::connect(yours);", "net::conect(1);", "net::conect(2);"}));
  std::string Report = docproof().Output;
  EXPECT_THAT(Report, testing::StartsWith("a.md:18:"));
  EXPECT_THAT(Report, HasSubstr("the same at a.md:22\n4 fragments failed only for names that are "
                                "left to the reader: mine (3), yours (1)"));
}

TEST_F(Sandbox, TheBaselineTakesFragmentsAndNoticesOneThatGetsWorse) {
  write("a.h", "int api(int);\n");
  write(".docproof.yaml", "Blocks: compile\nInclude: [a.h]\n");
  write("a.md", pageOf({"api(input);", "int n = \"text\";"}));
  must("docproof --write-baseline=fragments");
  EXPECT_THAT(read(".docproof-baseline"),
              testing::MatchesRegex("# docproof baseline, format 2\n"
                                    "a.md\t[0-9a-f]+\tfragment\tinput\t[^\n]*\n"));
  EXPECT_EQ(docproof().Verdicts, "known:fragment failed:compile");
  write("a.h", "int renamed(int);\n");
  EXPECT_EQ(docproof().Verdicts, "failed:fragment failed:compile");
}

TEST_F(Sandbox, ABaselineInFormatOneStillExcusesItsFailures) {
  write(".docproof.yaml", "Blocks: compile\n");
  write("a.md", pageOf({">> 1 + 1\n3", "use(input);", "int n = ...;\n...\nn.size();"}));
  // Users have committed such files, so these fingerprints must never change.
  write(".docproof-baseline", "# docproof baseline, format 1\n"
                              "a.md\t0ad7f600036f2cdc\ta.md#3\n"
                              "a.md\t3f4f62bdfc289934\ta.md\n"
                              "a.md\te7e39c49d3a94d21\ta.md#2\n");
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "known:output known:fragment known:compile");
  EXPECT_EQ(Done.Status, 0);
}

TEST_F(Sandbox, ABrokenSetUpIsShownOnceAndNeverRecorded) {
  write("a.h", "#include <absent/dep.h>\n/// >> 1\n/// 1\nvoid f();\n/// >> 2\n/// 2\nvoid g();\n");
  EXPECT_THAT(docproof().Output, HasSubstr("the same at a.h:5"));
  EXPECT_EQ(docproof("--write-baseline").Status, 2);
  EXPECT_FALSE(exists(".docproof-baseline"));
}

TEST_F(Sandbox, CommentsStateResults) {
  write(".docproof.yaml", "Marker: ['->', '==', prints]\nOutputLabels: [Result]\n");
  write("a.md", pageOf({
                    "int n = 2 + 2; // -> 4\nn + 1; // -> 5\n// n * 2 -> 8\n// n == 4, n / 2 == 2",
                    "int n = 2 + 2; // -> 5",
                    "int n = 2;\n// n * 2 -> 5",
                    "int n = 2;\n// n == 2, n + 1 == 2",
                    "std::puts(\"hi\"); // prints \"hi\"",
                    "std::puts(\"a\");\n// output: a\nstd::puts(\"b\");\n/* OUTPUT: b */",
                    "std::puts(\"a\");\n// Output: a b\nstd::puts(\"b\");\n// Output:",
                    "std::puts(\"a\");\n// Result: b",
                    "std::puts(\"a\");",
                }) + "**Result:**\n\n```\nb\n```\n");
  EXPECT_EQ(docproof().Verdicts, "passed failed:output failed:output failed:assertion passed "
                                 "passed failed:output failed:output failed:output");
}

TEST_F(Sandbox, ABlockOfCThatNeedsNothingOfACxxLibraryIsListed) {
  write(".docproof.yaml", "Blocks: compile\nInclude: [net.h]\nSetup: using namespace net;\n");
  write("a.md", "```c\n#define VERSION 1\n```\n\n```c\nnet_open();\n```\n");
  for (std::string Start : {"", "#include <string>\n"}) {
    write("net.h", Start + "namespace net {}\nvoid net_open();\n");
    Ran Done = docproof("a.md -v");
    EXPECT_EQ(Done.Verdicts, "failed:compile") << Done.Output;
    EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: it is C, and compiles only without"));
  }
}

TEST_F(Sandbox, AnIncludedProgramIsComparedWithItsRecordedOutput) {
  write("a.cpp", "#include <cstdio>\nint main() { std::puts(\"new\"); }\n");
  write("a.out", "old\n");
  write("a.rst", ".. literalinclude:: a.cpp\n\n.. literalinclude:: a.out\n");
  EXPECT_EQ(docproof("a.rst").Verdicts, "failed:output");
  write("a.out", "new\n");
  EXPECT_EQ(docproof("a.rst").Verdicts, "passed");
}

TEST_F(Sandbox, UpdateKeepsTheMarginsOfEachFormat) {
  auto Rst = [](const std::string &Output) {
    return "- Item\n\n  .. code:: cpp\n\n     >> 1 + 1\n     " + Output +
           "\n\n.. code:: cpp\n\n   std::puts(\"2\");\n\nOutput::\n\n    " + Output + "\n\nEnd.\n";
  };
  auto AsciiDoc = [](const std::string &Output) {
    return "[source,cpp]\r\n----\r\nstd::puts(\"2\"); // <1>\r\n----\r\n<1> Prints.\r\n\r\n"
           ".Output\r\n....\r\n" +
           Output + "\r\n....\r\n";
  };
  write("a.rst", Rst("3"));
  write("a.adoc", AsciiDoc("3"));
  docproof("--update");
  EXPECT_EQ(read("a.rst"), Rst("2"));
  EXPECT_EQ(read("a.adoc"), AsciiDoc("2"));
}

TEST_F(Sandbox, UncheckedBlocksAreListedAndFailAStrictRun) {
  write("a.md", pageOf({">> 1\n1"}) + "Like so:\n\n    Options options;\n");
  write("b.cu", "/// >> VERSION\n/// 2\n");
  Ran Lenient = docproof();
  EXPECT_EQ(Lenient.Status, 0);
  EXPECT_THAT(Lenient.Output, HasSubstr("2 code blocks unchecked"));
  EXPECT_THAT(read("../report.json"), HasSubstr("\"why\": \"files of this kind are not read\""));
  Ran Strict = docproof("--strict");
  EXPECT_EQ(Strict.Status, 1);
  EXPECT_THAT(Strict.Output, HasSubstr("a.md:8: unchecked: it looks like code"));
}

TEST_F(Sandbox, ABlockThatOnlyShowsDataIsListedUnlessItNamesWhatIsGone) {
  write("net.h", Library);
  write(".docproof.yaml", WithLibrary);
  write("a.md", pageOf({"0x7B 0x7D // {}", "net::Sockets", "net::connect(1 2)"}));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "failed:compile failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: it has no statement"));
}

TEST_F(Sandbox, AHeaderWithoutAnExtensionIsKnownByItsGuard) {
  constexpr StringRef Comment = "/// @code\n/// f();\n/// @endcode\n";
  write("Core", "// Licence.\n#ifndef CORE\n#define CORE\n" + Comment.str() + "#endif\n");
  write("Extra", "#if !defined(EXTRA) || defined(AGAIN)\n" + Comment.str() + "#endif\n");
  write("NOTES", Comment);
  EXPECT_THAT(docproof("--list").Output, HasSubstr("2 code blocks unchecked"));
}

TEST_F(Sandbox, InitSuppliesWhatTheBlocksTakeForGranted) {
  write("include/net/net.h", Library);
  write("include/net/detail/impl.h", "#error not for users\n");
  write("CHANGELOG.md", pageOf({"long_gone(1);"}));
  write("a.md", pageOf({"net::Server server;", "net::Server server;\nserver.listen();"}));
  write("b.md", pageOf({"server.listen(); // -> 1", "server.listen(); // -> 2",
                        "CHECK(net::checksum(1) == 1); // -> 3", "server.stop();"}));
  must("git init -q . && docproof --init");
  std::string Written = read(".docproof.yaml");
  EXPECT_THAT(Written, HasSubstr("\nInclude: [<net/net.h>]\n"));
  EXPECT_THAT(Written, HasSubstr("\n# Marker: [\"->\"]\n"));
  EXPECT_THAT(Written, Not(HasSubstr("Headings")));
  EXPECT_EQ(docproof().Verdicts, "passed passed passed passed passed failed:compile");
}

TEST_P(Documents, InitSetsAsideWhatNeedsAnAbsentDependencyButNoDeadPath) {
  write("include/net/net.h", Library);
  write("include/net/tls.h", "#include <absent_tls.h>\nnamespace net {\n/// @code\n"
                             "/// net::secure();\n/// @endcode\nvoid secure();\n}\n");
  write("a.md", pageOf({"#include <net/tls.h>", "net::secure();", "net::connect(1, 2, 3);",
                        "net::long_gone(1);"}));
  write("b.md", pageOf({"#include <other/lib.h>", "#include <net/gone.h>", "#include <gone.h>",
                        "#include <old/net.h>"}));
  write("c.md", "See https://example.org/them/fastalloc and https://example.org/us/net too.\n\n" +
                    pageOf({"#include <fastalloc.h>", "#include <net.hpp>"}));
  must("git init -q . && docproof --init");
  EXPECT_THAT(read(".docproof.yaml"),
              HasSubstr("OptionalHeaders: [absent_tls.h, fastalloc.h, other/lib.h]\n"));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts,
            "failed:compile failed:compile failed:compile failed:compile failed:compile "
            "failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:6: unchecked: it needs 'absent_tls.h'"));
  EXPECT_THAT(Done.Output, HasSubstr("5 code blocks unchecked"));
  write("include/absent_tls.h", "");
  EXPECT_EQ(docproof("include").Verdicts, "passed");
}

TEST_P(Documents, ANameIsSetAsideOnlyIfEveryHeaderWithItNeedsAnAbsentOne) {
  write("net/net.h", Library);
  write("net/tls/tls.h", "#include <absent_tls.h>\nnamespace net { void secure(), zip(); }\n");
  write("net/zip.h", "namespace net { void zip(); }\n");
  write(".docproof.yaml",
        "Blocks: compile\nInclude: [net/net.h]\nOptionalHeaders: [absent_tls.h]\n");
  write("a.md", pageOf({"net::secure();", "net::zip();"}));
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("a.md:2: unchecked: it needs 'absent_tls.h'"));
  write("include/absent_tls.h", "");
  EXPECT_EQ(docproof("-- -Iinclude").Verdicts, "failed:compile failed:compile");
}

TEST_F(Sandbox, InitKnowsACLibraryWithATestInCxx) {
  write("src/a.h", "/** @code\n char *p = malloc(f());\n @endcode */\nint f(void);\n");
  write("src/a.c", "#include \"a.h\"\nint f(void) { return 1; }\n");
  write("test/as_cxx.cpp", "#include \"../src/a.h\"\n");
  must("git init -q . && docproof --init");
  EXPECT_THAT(read(".docproof.yaml"), Not(HasSubstr("namespace")));
  EXPECT_EQ(docproof().Verdicts, "passed");
}

} // namespace
} // namespace docproof
