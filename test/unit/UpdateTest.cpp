#include "lib/report/Update.h"
#include "lib/run/Mismatch.h"
#include "lib/syntax/Tokens.h"
#include "test/unit/Documents.h"

#include <gtest/gtest.h>
#include <random>

namespace docproof {
namespace {

Printed valueOf(const std::string &Text) {
  return {Text, std::string(Text.size() + 1, matchers::Plain)};
}

/// \p Text once updated as if its first step had printed \p Actual.
std::string updated(StringRef Text, const std::string &Actual, FileKind Kind = FileKind::Header) {
  Document File = extracted(Text, Kind);
  const Example &Subject = File.Examples.at(0);
  if (meetsExpectation(Subject.Steps[0], valueOf(Actual)))
    return Text.str();
  Result Failed{Subject, explainMismatch(Subject, 0, valueOf(Actual))};
  return planUpdate(File, {&Failed}, noRunner).revised();
}

TEST(Update, KeepsTheMargin) {
  EXPECT_EQ(updated("  //! >> f()\r\n", "1\n2"), "  //! >> f()\r\n  //! 1\r\n  //! 2\r\n");
  EXPECT_EQ(updated("/** >> f()\n * 0 */", "1"), "/** >> f()\n * 1 */");
  EXPECT_EQ(updated("/* >> f() */", "1"), "/* >> f()\n   1 */");
  EXPECT_EQ(updated("/// >> f()\n/// 0\n/// >> g()", ""), "/// >> f()\n/// >> g()");
  EXPECT_EQ(updated("/// >> f()\n/// ans = 0", "1"), "/// >> f()\n/// ans = 1");
  EXPECT_EQ(updated("> ```\n> >> f()\n> ```", "1\n\n2", FileKind::Markdown),
            "> ```\n> >> f()\n> 1\n>\n> 2\n> ```");
}

TEST(Update, KeepsEndingsAndDropsBlankLinesOutsideBlocks) {
  EXPECT_EQ(updated("/// >> f()\n/// throws E", "1\n\n2"),
            "/// >> f()\n/// 1\n/// 2\n/// throws E");
}

TEST(Update, RewritesStatedOutput) {
  EXPECT_EQ(updated("/// ```\n/// f(); // Output: 0\n/// ```", "1\n2"),
            "/// ```\n/// f(); // Output: 1\n/// // 2\n/// ```");
  EXPECT_EQ(updated("```c\nf();\n// Output:\n// 0\n```", "1", FileKind::Markdown),
            "```c\nf();\n// Output:\n// 1\n```");
  EXPECT_EQ(updated("```c\nf();\n```\n```output\n```", "1", FileKind::Markdown),
            "```c\nf();\n```\n```output\n1\n```");
}

TEST(Update, LeavesWhatMayBeTheAuthorsOwnText) {
  for (std::string Body :
       {"f(); // Output: 4  // docproof: tolerance=1e-3", "f(); // Output: 5 (the sum)",
        "f();\n// Output: b\n// Now clean up the resources.", "f();\n// Output: b\n// cleanup",
        "f();\n```\n```output\n$ ./a.out\nb", ">> f()\n3\n// Now the next one"}) {
    std::string Page = "```c\n" + Body + "\n```";
    EXPECT_EQ(updated(Page, "1", FileKind::Markdown), Page);
  }
  EXPECT_EQ(updated("```c\nf(); // Output: a\n```", "", FileKind::Markdown),
            "```c\nf(); // Output: a\n```");
}

TEST(Update, LeavesAShortNoteAfterAnExpectation) {
  for (std::string Note :
       {"Deprecated.", "Complexity: O(1)", "https://example.org", "thread-safe"}) {
    std::string Comment = "/// >> f()\n/// 1\n/// " + Note;
    EXPECT_EQ(updated(Comment, "1"), Comment);
  }
  EXPECT_EQ(updated("/// >> f()\n/// 1\n/// 2", "1"), "/// >> f()\n/// 1");
}

TEST(Update, KeepsAnsWithTheValue) {
  EXPECT_EQ(updated("/// >> f()\n/// said\n/// ans = 0", "said\nmore\n1\n"),
            "/// >> f()\n/// said\n/// more\n/// ans = 1");
  EXPECT_EQ(updated("/// >> f()\n/// ans =\n///   0", "1\n"), "/// >> f()\n/// ans =\n///   1");
  EXPECT_EQ(updated("/// >> f()\n/// ans = [***, 2]", "[1, 3]\n"),
            "/// >> f()\n/// ans = [***, 3]");
}

std::vector<std::string> codeOf(const std::string &Text) {
  std::vector<std::string> Spellings;
  for (const Token &Next : lex(Text))
    Spellings.push_back(Next.Text.str());
  return Spellings;
}

TEST(Update, NeverDamagesAFile) {
  struct Style {
    std::string Open, Margin, Close;
    FileKind Kind = FileKind::Header;
  };
  const std::vector<Style> Styles{{"", "/// ", ""},
                                  {"", "\t//\t", ""},
                                  {"/**\n", " * ", " */\n"},
                                  {"/*!\n", "    ", "*/\n"},
                                  {"/// @code\n", "/// ", "/// @endcode\n"},
                                  {"// Example:\n", "//     ", ""},
                                  {"- item\n\n  ```cpp\n", "  ", "  ```\n\n", FileKind::Markdown}};
  const Strings Awkward{"a",   "b c",  "\n",   "\n",       " ",      "\t",     "é",
                        "*",   "* ",   "*/",   "/*",       "\\",     "?\?/",   ">> ",
                        ".. ", "***",  "```",  "@endcode", "@param", "aborts", "throws E",
                        "\r",  "\x1b", "\xff", "\"",       "("};
  std::mt19937 Random(7);
  unsigned Changed = 0;
  for (int Round = 0; Round < 3000; ++Round) {
    const Style &How = Styles[Random() % Styles.size()];
    std::string Text = How.Open + How.Margin + ">> f()\n";
    for (unsigned Count = Random() % 3; Count > 0; --Count)
      Text += How.Margin + (Random() % 2 ? "old\n" : "a *** c\n");
    Text += How.Margin + ">> g()\n" + How.Margin + "2\n" + How.Close + "int f();\n";
    if (Random() % 2)
      Text = llvm::join(llvm::split(Text, '\n'), "\r\n");
    std::string Actual;
    for (unsigned Count = Random() % 5; Count > 0; --Count)
      Actual += Awkward[Random() % Awkward.size()];
    SCOPED_TRACE(Text + "<- " + Actual);

    std::string After = updated(Text, Actual, How.Kind);
    if (After == Text)
      continue;
    ++Changed;
    const std::vector<Step> Steps = extracted(After, How.Kind).Examples.at(0).Steps;
    ASSERT_EQ(Steps.size(), 2U);
    ASSERT_TRUE(meetsExpectation(Steps[0], valueOf(Actual)) &&
                Steps[0].End.Kind == EndingKind::Normal);
    ASSERT_EQ(textOf(Steps[1].Output), "2\n");
    ASSERT_TRUE(How.Kind == FileKind::Markdown || codeOf(After) == codeOf(Text));
    ASSERT_EQ(StringRef(After).count('\r'),
              StringRef(Text).contains('\r') ? StringRef(After).count('\n') : 0);
    ASSERT_EQ(updated(After, Actual, How.Kind), After);
  }
  EXPECT_GT(Changed, 1000U);
}

} // namespace
} // namespace docproof
