#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

std::string oneLine(const Lines &Text) {
  return llvm::join(llvm::map_range(Text, [](const Line &Row) { return Row.trimmed(); }), "/");
}

/// `code => output` for each step, with `|` between examples.
std::string steps(StringRef Text, FileKind Kind = FileKind::Header, const Config &Settings = {}) {
  Strings Examples;
  for (const Example &Subject : extracted(Text, Kind, Settings).Examples) {
    EXPECT_TRUE(mayHoldExamples(Text, Kind, Settings));
    Strings Steps;
    for (const Step &Part : Subject.Steps)
      Steps.push_back(StringRef(oneLine(Part.Code)).trim('/').str() +
                      (Part.Stated == Notation::Unstated ? "" : " => " + oneLine(Part.Output)));
    Examples.push_back(Subject.Malformed ? Subject.Malformed->Message : llvm::join(Steps, ", "));
  }
  return llvm::join(Examples, " | ");
}

std::string markdown(StringRef Text) { return steps(Text, FileKind::Markdown); }

TEST(Comments, EveryStyle) {
  for (const char *Text :
       {"/// >> f()\n/// 1", "//// >> f()\n//// 1", "/**\n *>> f()\n *1\n */",
        "// Example:\n//   Like so.\n//   >> f()\n//   1",
        "/// ```text\n/// >> f()\n/// 1\n/// ```", "//! >> f()\n//! 1", "//>> f()\n//1",
        "/** >> f()\n * 1 */", "/*\n>> f()\n1\n*/", "/*\n** >> f()\n** 1\n*/",
        "int x; ///< >> f()\n       ///< 1", "\xef\xbb\xbf/// >> f()\r\n/// 1\r\n",
        "\t///\t>>\tf()\n\t///\t1", "#define X 1 /**< >> f()\n 1 */", "/// >> f()\r/// 1\r"})
    EXPECT_EQ(steps(Text), "f() => 1") << Text;
}

TEST(Comments, NotEverythingIsOne) {
  EXPECT_EQ(steps("auto s = R\"(\n/// >> f()\n)\";"), "");
  EXPECT_EQ(steps("int x; // >> f()"), "");
  EXPECT_EQ(steps("/// >> f()\n/// 1\n// NOLINTNEXTLINE\nint f();"), "f() => 1");
}

TEST(Comments, MarginIsRemovedOnce) {
  EXPECT_EQ(steps("/**\n * >> f()\n * * a\n * *** b\n */"), "f() => * a/*** b");
  EXPECT_EQ(steps("/* >> f()\n   *** b */"), "f() => *** b");
}

TEST(Comments, AnUnderlineIsNoFence) {
  EXPECT_EQ(steps("// Title\n// ~~~~~\n// Words.\n// >> a\n//\n// Next\n// ~~~~~\n// More."),
            "a => ");
  EXPECT_EQ(extracted("//\n// ~~~~~~~~\n// Words.").Warnings.size(), 0U);
}

TEST(Transcripts, CodeContinues) {
  EXPECT_EQ(steps("/// >> f(1,\n///\n///   2)\n/// .. + 3\n/// 4"), "f(1,//2)/+ 3 => 4");
  EXPECT_EQ(steps("/// >> f(\")\")\n/// 1"), "f(\")\") => 1");
  EXPECT_EQ(steps("/// >> R\"(a\n/// >> b)\"\n/// 1"), "R\"(a/>> b)\" => 1");
}

TEST(Transcripts, ExpectationEnds) {
  EXPECT_EQ(steps("/// >> a\n/// 1\n///\n/// prose\n/// >> b\n/// \\param x"), "a => 1, b => ");
  EXPECT_EQ(steps("/// ```\n/// >> a\n/// 1\n///\n/// @b\n/// ```"), "a => 1//@b");
}

TEST(Transcripts, Endings) {
  auto EndOf = [](const std::string &Text) {
    return extracted("/* >> f()\n" + Text + "*/").Examples[0].Steps[0].End;
  };
  EXPECT_EQ(EndOf("throws a::b<c::d>: x: y\nz").Type, "a::b<c::d>");
  EXPECT_EQ(EndOf("throws a::b<c::d>: x: y\nz").Text, "x: y\nz");
  EXPECT_EQ(EndOf("out\nexits 3").Status, 3);
  EXPECT_EQ(EndOf("aborts\nand more").Kind, EndingKind::Normal);
  EXPECT_EQ(steps("/// >> f()\n/// aborts\n/// >> g()"), "only the last step can end the process");
}

TEST(Transcripts, NearMissesWarnAndBannersDoNot) {
  EXPECT_EQ(extracted("// >>f(1)\n\n// >>> f(1)\n").Warnings.size(), 2U);
  EXPECT_EQ(extracted("// >>>>>>>>\n// >>>> part two <<<<\n// >>> part <<<\n").Warnings.size(), 0U);
  EXPECT_EQ(extracted("/// ```\n/// f(a;\n/// >> f()\n/// ```").Warnings.size(), 1U);
}

TEST(Directives, BadOnesAreNamed) {
  auto With = [](const std::string &Words) { return steps("/// >> f() // docproof: " + Words); };
  EXPECT_EQ(With("exatc"), "unknown directive 'exatc'; did you mean 'exact'?");
  EXPECT_EQ(With("frequency=0"), "'frequency' needs a number in (0, 1], not '0'");
  EXPECT_EQ(With("max-time=5"),
            "'max-time' needs a time with a unit (ns, us, ms, s or min), not '5'");
  EXPECT_EQ(With("exact=1"), "'exact' takes no value");
}

TEST(Directives, NeverGoUnheard) {
  EXPECT_EQ(markdown("<!-- docproof: run -->\n```sh\nls\n```"),
            "this block has a directive, but there is no runners/sh to take it");
  Document Stray = extracted("/// <!-- docproof: skip -->\n/// Prose.\n/// >> f()");
  EXPECT_FALSE(Stray.Examples[0].Asks.Skip);
  EXPECT_EQ(Stray.Warnings.size(), 1U);
}

TEST(Directives, ValuesMayHaveCommas) {
  Demands Asks = extracted("/// >> f() // docproof: flags=-Wl,-z,now -DX, skip=slow, and noisy")
                     .Examples[0]
                     .Asks;
  EXPECT_EQ(Asks.Flags, (Strings{"-Wl,-z,now", "-DX"}));
  EXPECT_EQ(Asks.Skip, "slow, and noisy");
}

TEST(PlainBlocks, AreCountedUntilAskedFor) {
  constexpr StringRef Text =
      "/// @code\n/// f();\n/// @endcode\n/// @verbatim\n/// prose\n/// @endverbatim";
  EXPECT_EQ(extracted(Text).Unchecked.size(), 1U);
  EXPECT_EQ(steps(Text, FileKind::Header, {.Blocks = BlockPolicy::Run}), "f();");
}

TEST(PlainBlocks, StateOutput) {
  EXPECT_EQ(markdown("```\n>> f();\n```\n```output\n1\n```"), "f(); => 1");
  EXPECT_EQ(markdown("```cpp\nf();\n```\n**Output:**\n```\n1\n```"), "f(); => 1");
  EXPECT_EQ(markdown("```cpp\nf();\n```\nIt prints:\n```output\n1\n```"), "f(); => 1");
  EXPECT_EQ(steps("// Words.\n//\n//     f(); // Output: 1"), "f(); // Output: 1 => 1");
  EXPECT_EQ(extracted("// Example:\n//   f();\n// And then:\n//   g();").Unchecked.size(), 2U);
  EXPECT_EQ(steps("// Example:\n//   f();\n// Output:\n//   1"), "f(); => 1");
  EXPECT_EQ(steps("/** @code\nint a;\na // -> 1\nb\n// -> 2\nc();\n@endcode */", FileKind::Header,
                  {.Markers = {"->"}}),
            "int a;, a // -> 1 => 1, b/// -> 2 => 2, c();");
}

TEST(Markdown, PromptsCountOnlyInOurBlocks) {
  EXPECT_EQ(markdown(">> quoted\n\n```py\n>> 1\n```\n\n    >> a\n    1\n\n> ```C++\n> >> b\n> ```"),
            "a => 1, b => ");
}

TEST(Markdown, AdmonitionsAndTabsHoldBlocks) {
  for (std::string Opener :
       {"!!! note", "!!!note", "???+ tip \"T\"", "=== \"A\"", "===+ \"A\"", "===! \"A\""})
    for (std::string Indent : {"    ", "\t"}) {
      std::string Text = Opener + "\n\n";
      for (const char *Character : {"```cpp\n", ">> 1\n", "```\n"})
        Text.append(Indent).append(Character);
      std::string WithReturns = "# Title\n\n" + Text;
      std::ranges::replace(WithReturns, '\n', '\r');
      for (const std::string &Saved : {Text, "\xef\xbb\xbf" + Text, WithReturns})
        EXPECT_EQ(extracted(Saved, FileKind::Markdown).Examples.size(), 1U) << Saved;
    }
}

TEST(Markdown, HeadingsSeparateExamples) {
  EXPECT_EQ(markdown("---\ntitle: x\n---\n```\n>> a\n```\n# H\n```{.cpp}\n>> b\n```"),
            "a =>  | b => ");
}

TEST(Markdown, ColumnsAreTheFiles) {
  const Example Found =
      extracted("1. x\n\n   ```\n   >> a\n   ```", FileKind::Markdown).Examples[0];
  EXPECT_EQ(Found.Where.Line, 4U);
  EXPECT_EQ(Found.Steps[0].Code[0].Column, 7U);
}

TEST(Blocks, AnUnclosedOneCannotHideAnExample) {
  EXPECT_EQ(markdown("```text\nwords\n>> f()"), "this block is never closed");
  EXPECT_EQ(markdown("<!-- docproof: setup\nint x;\n"), "this block is never closed");
  EXPECT_EQ(steps("/// @code\n/// >> f()"), "this block is never closed");
}

/// How many lines of code each step of the first example has.
std::vector<size_t> stepLengths(StringRef Block) {
  std::vector<size_t> Lengths;
  Document File = extracted(("```\n" + Block + "\n```\n").str(), FileKind::Markdown);
  for (const Step &Part : File.Examples.at(0).Steps)
    Lengths.push_back(Part.Code.size());
  return Lengths;
}

TEST(Transcripts, AnUnfinishedStatementGoesOn) {
  for (const char *Block : {">> if (a)\n>> f();",
                            ">> for (;;)\n f();",
                            ">> if (a) f();\n>> else g();",
                            ">> template <class T>\nstruct A {};",
                            ">> int f(int n)\n{ return n; }",
                            ">> struct A\n{};",
                            ">> a +\n>> b",
                            ">> out << 1\n       << 2;",
                            ">> a\n     .f()",
                            ">> do f();\n>> while (a);",
                            ">> n\n     %= 2;",
                            ">> n\n     <<= 2;",
                            ">> int n = 1\n     and false;",
                            ">> std::vector<int> v\n   {1, 2};",
                            ">> out << \"a\"\n     \"b\";",
                            ">> int x = 2 *\n  3;",
                            ">> a <\n2",
                            ">> n +=\n2;",
                            ">> a ? b :\nc",
                            ">> auto f = [](int n) -> int\n>> { return n; };",
                            ">> std::vector<int>\n   make() { return {}; }",
                            ">> [[nodiscard]]\n>> int f() { return 1; }",
                            ">> int A::f()\n>>   const { return 1; }"})
    EXPECT_EQ(stepLengths(Block), std::vector<size_t>{2}) << Block;
  for (const char *Block :
       {">> f(1)\n{1, 2}", ">> a * f(b)\n{1, 2}", ">> f()\n-1", ">> f();\n     -1",
        ">> f()\n     ***", ">> do f(); while (a)\n1", ">> same<A, B>\ntrue", ">> i++\n1",
        ">> \"a\"\n     \"a\"", ">> v\n     {1, 2}"})
    EXPECT_EQ(stepLengths(Block), std::vector<size_t>{1}) << Block;
  for (const char *Block :
       {">> a::f()\n>> const P p{1};", ">> x\n>> int f() {}", ">> x\n>> f(1)", ">> done:\n>> f();"})
    EXPECT_EQ(stepLengths(Block), (std::vector<size_t>{1, 1})) << Block;
}

TEST(Transcripts, MayStartWithCompleteCode) {
  EXPECT_EQ(stepLengths("// Why.\n#include <set>\nint a;\n>> a"), (std::vector<size_t>{3, 1}));
  for (const char *Block : {"in\n>> a;", "Stream{}\n>> a;", "/*\n>> a\n*/", "f(a,\n>> b);"})
    EXPECT_TRUE(
        extracted(std::string("```cpp\n") + Block + "\n```\n", FileKind::Markdown).Examples.empty())
        << Block;
}

TEST(Directives, SkipAndNoRunCoverTheirOwnBlock) {
  Document File = extracted("```\n>> int a;\n```\n<!-- docproof: no-run -->\n```\n>> a\n```\n"
                            "```\n>> b // docproof: skip\n```\n```\n>> c\n```\n",
                            FileKind::Markdown);
  ASSERT_EQ(File.Examples.size(), 3U);
  EXPECT_EQ(File.Examples[0].Steps.size(), 2U);
  EXPECT_FALSE(File.Examples[0].Asks.CompileOnly || File.Examples[0].Asks.Skip);
  EXPECT_EQ(File.Examples[1].Setup.at(0)->Code.at(0).Text, "int a;");
}

TEST(Comments, ABannerIsNoText) {
  for (const char *Text :
       {"/********\n * >> 1\n * 1\n********/", "/*******//**\n * >> 1\n * 1\n *******/",
        "/**\n * >> 1\n * 1\n **********\n */", "//**********\n// >> 1\n// 1\n//**********\n",
        "int a; /** >> 1\n 1 ****/"})
    EXPECT_EQ(StringRef(textOf(extracted(Text).Examples.at(0).Steps.at(0).Output)).trim(), "1")
        << Text;
}

} // namespace
} // namespace docproof
