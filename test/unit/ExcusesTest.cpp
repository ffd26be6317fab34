// Which failures of a plain block show no fault of its page.

#include "lib/check/Excuses.h"

#include "lib/extract/Holes.h"
#include "test/unit/Documents.h"

#include <csignal>
#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::HasSubstr;

/// \p Code starts on line 4.
Example blockOf(StringRef Code, StringRef Prose = "Like this:") {
  return extracted((Prose + "\n\n```cpp\n" + Code + "\n```\n").str(), FileKind::Markdown,
                   {.Blocks = BlockPolicy::Compile})
      .Examples.at(0);
}

std::string excuseAt(unsigned Number, const Example &Subject, StringRef Message = "no match",
                     bool BuildHasModules = false) {
  return findExcuse(Subject,
                    Verdict::failure(Reason::Compile, {Subject.codeFile(), Number}, Message),
                    BuildHasModules);
}

TEST(Excuses, ACommentForetellsOnlyTheErrorOfItsOwnLine) {
  for (StringRef Comment : {"// error: no such overload", "// Compile-time error",
                            "// ILLEGAL:", "// won't compile", "// ill-formed"})
    EXPECT_NE(excuseAt(4, blockOf("f(); " + Comment.str())), "") << Comment.str();
  for (StringRef Comment : {"// error handling", "// returns an error", "// no compile error",
                            "// cast to avoid a compile error", "puts(\"// error:\");"})
    EXPECT_EQ(excuseAt(4, blockOf("f(); " + Comment.str())), "") << Comment.str();
  EXPECT_NE(excuseAt(5, blockOf("// does not compile:\nf();")), "");
  EXPECT_EQ(excuseAt(5, blockOf("g(); // does not compile\nf();")), "");
}

TEST(Excuses, ARemarkOnOtherCodeOrOtherTimesForetellsNothing) {
  for (StringRef Code :
       {"// g(); // compile error\nf();", "// g(1);  does not compile\nf();",
        "g();\nf(); // fixes the compile error", "g();\nf(); // does not compile before C++17"})
    EXPECT_EQ(excuseAt(5, blockOf(Code)), "") << Code.str();
}

TEST(Excuses, CommentsNarrowWhatTheProseForetells) {
  EXPECT_EQ(excuseAt(4, blockOf("f(); // OK\ng();", "This won't compile:")), "");
  Example Marked = blockOf("f();\ng(); // error", "This won't compile:");
  EXPECT_EQ(excuseAt(4, Marked), "");
  EXPECT_NE(excuseAt(5, Marked), "");
}

TEST(Excuses, AnArrowIsFoundInATableToo) {
  std::optional<Example> Table = separateListing(blockOf("f(1) -> 2\nf(2) -> 3"));
  EXPECT_THAT(excuseAt(4, Table.value_or(Example())), HasSubstr("after '->'"));
}

TEST(Excuses, ProseForetellsNoSlip) {
  Example Announced = blockOf("f();", "So this won't compile:");
  EXPECT_THAT(excuseAt(4, Announced), HasSubstr("as its text says"));
  EXPECT_EQ(excuseAt(4, Announced, "expected ';'"), "");
  EXPECT_EQ(excuseAt(4, Announced, "no member named 'f' in 'S'"), "");
  EXPECT_EQ(excuseAt(4, blockOf("f();", "If that does not compile:")), "");
  EXPECT_EQ(excuseAt(4, blockOf("f();", "That does not compile, so write:")), "");
}

TEST(Excuses, AnImportFailsOnceTheBuildHasModules) {
  Example Importer = blockOf("import net;\nf();");
  EXPECT_THAT(excuseAt(4, Importer, "module 'net' not found"), HasSubstr("it imports 'net'"));
  EXPECT_EQ(excuseAt(4, Importer, "module 'net' not found", /*BuildHasModules=*/true), "");
  EXPECT_EQ(excuseAt(5, Importer), "");
}

TEST(Excuses, OnlyAnAbortFitsAnAssertionsMessage) {
  Example Subject = blockOf("f();\n// Output: a.c:3: f: Assertion `ready' failed.");
  Verdict Death = Verdict::failure(Reason::Crash, Subject.Where, "died");
  Death.Signal = SIGABRT;
  EXPECT_THAT(findExcuse(Subject, Death, false), HasSubstr("state 'aborts'"));
  EXPECT_EQ(findExcuse(blockOf("f();\n// Output: ready"), Death, false), "");
  Death.Signal = SIGSEGV;
  EXPECT_EQ(findExcuse(Subject, Death, false), "");
}

TEST(Excuses, AListingHasNoDeclarationAndNoSemicolon) {
  auto Separated = [](StringRef Code) {
    std::optional<Example> Copy = separateListing(blockOf(Code));
    return Copy ? textOf(Copy->Steps.front().Code) : "";
  };
  EXPECT_EQ(Separated("a > b   f(a)  // one\na +\n  b\ng(a,\n  b)"),
            "a > b;  f(a); // one\na +\n  b;\ng(a,\n  b)\n");
  for (StringRef Code : {"f(a)", "f(a)\ng(b);", "T a = f()\ng(a)", "auto  a = f()\ng(a)",
                         "T<int> a = f()\ng(a)", "T* a = f()\ng(a)"})
    EXPECT_EQ(Separated(Code), "") << Code.str();
}

} // namespace
} // namespace docproof
