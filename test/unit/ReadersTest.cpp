// What each reader finds in a page: reStructuredText, AsciiDoc, MyST, Doxygen and included files.

#include "lib/project/Renderers.h"
#include "lib/support/Files.h"
#include "test/unit/Documents.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::HasSubstr;

std::string joined(const Lines &Text) {
  Strings Rows;
  for (const Line &Row : Text)
    if (!Row.isBlank())
      Rows.push_back(Row.trimmed().str());
  return llvm::join(Rows, "/");
}

/// `LINE: code => output` for each example, then `LINE? why` for each unchecked block. A malformed
/// example is `LINE! why`.
std::string summaryOf(const Document &Page) {
  Strings Parts;
  for (const Example &Subject : Page.Examples) {
    Strings Steps;
    for (const Step &Part : Subject.Steps)
      Steps.push_back(joined(Part.Code) +
                      (Part.Stated == Notation::Unstated ? "" : " => " + joined(Part.Output)));
    Parts.push_back(Subject.Malformed
                        ? std::to_string(Subject.Malformed->Where.Line) + "! " +
                              Subject.Malformed->Message
                        : std::to_string(Subject.Where.Line) + ": " +
                              (Subject.Asks.Skip ? "skipped" : llvm::join(Steps, ", ")));
  }
  for (const Remark &Note : Page.Unchecked)
    Parts.push_back(std::to_string(Note.Where.Line) + "? " + Note.Message);
  return llvm::join(Parts, " | ");
}

/// Also checks that the page reads the same as Windows saves it.
std::string found(StringRef Text, FileKind Kind) {
  Config Settings{.Blocks = BlockPolicy::Compile};
  std::string Summary = summaryOf(extracted(Text, Kind, Settings));
  std::string Saved = "\xef\xbb\xbf" + llvm::join(llvm::split(Text, '\n'), "\r\n");
  EXPECT_EQ(summaryOf(extracted(Saved, Kind, Settings)), Summary) << "with CRLF and a BOM";
  return Summary;
}

std::string rst(StringRef Text) { return found(Text, FileKind::Rst); }
std::string asciiDoc(StringRef Text) { return found(Text, FileKind::AsciiDoc); }
std::string markdown(StringRef Text) { return found(Text, FileKind::Markdown); }
std::string doxygen(StringRef Text) { return found(Text, FileKind::Doxygen); }

TEST(AsciiDoc, AParagraphEndsWithWhatHoldsIt) {
  EXPECT_EQ(asciiDoc("====\n[source,cpp]\nf();\n====\n"), "3: f();");
}

TEST(Markdown, ATagMayHaveAPrefixAndOutputATitle) {
  EXPECT_EQ(markdown("```language-cpp\nf();\n```\n```text title=\"Output\"\n1\n```\n"),
            "2: f(); => 1");
}

TEST(Rst, EveryCodeDirective) {
  for (const char *Opener : {".. code-block:: cpp", ".. code:: c++", ".. sourcecode:: C",
                             ".. CODE-BLOCK:: cpp", ".. code-block ::  cpp "})
    EXPECT_EQ(rst(Opener + std::string("\n\n   f();\n\n   g();\n\nh();\n")), "3: f();/g();")
        << Opener;
  EXPECT_EQ(rst(".. code-block:: python\n\n   f();\n"), "");
}

TEST(Rst, OptionsAreNoCode) {
  EXPECT_EQ(rst(".. code:: cpp\n   :caption: Long\n      title\n   :linenos:\n\n   ::f();\n"),
            "6: ::f();");
}

TEST(Rst, TabsIndent) {
  EXPECT_EQ(rst(".. code:: cpp\n\n\tf();\n        g();\nText.\n"), "3: f();/g();");
}

TEST(Rst, LiteralBlocksFollowHighlight) {
  EXPECT_EQ(rst("So::\n\n  f();\n\n.. highlight:: cpp\n\nSo::\n\n  g();\n\n"
                ".. highlight:: sh\n\n::\n\n  h();\n"),
            "9: g(); | 3? it looks like code, but is not tagged as C or C++");
  EXPECT_EQ(rst(".. highlight:: cpp\n\nRun::\n\n  make install\n"),
            "5? it names no language, and does not look like code");
  EXPECT_EQ(rst(".. highlight:: cpp\n\nAdd::\n\n  find_package(net REQUIRED)\n"),
            "5? it names no language, and does not look like code");
  EXPECT_EQ(rst(".. highlight:: cpp\n\nCall::\n\n  find_package(name);\n"),
            "5: find_package(name);");
}

TEST(Rst, BlocksNestInListsAndDirectivesButNotInComments) {
  EXPECT_EQ(rst(".. note::\n\n   .. code:: cpp\n\n      f();\n\n   Prose.\n"), "5: f();");
  EXPECT_EQ(rst("- .. code:: cpp\n\n     f();\n\n  Prose.\n"), "3: f();");
  EXPECT_EQ(rst(".. Old:\n\n   .. code:: cpp\n\n      f();\n"), "");
}

TEST(Rst, OutputAndDirectives) {
  EXPECT_EQ(rst(".. code:: cpp\n\n   f();\n\nOutput::\n\n   1\n"), "3: f(); => 1");
  EXPECT_EQ(rst(".. docproof: skip\n\n.. code:: cpp\n\n   f();\n"), "5: skipped");
}

TEST(Rst, ASectionCalledOutputMayHoldCode) {
  constexpr StringRef Before = ".. code:: cpp\n\n   f();\n\nOutput\n------\n\n.. code:: cpp\n\n";
  EXPECT_EQ(rst(Before.str() + "   print(1);\n"), "3: f(); | 10: print(1);");
  EXPECT_EQ(rst(Before.str() + "   {1, 2}\n"), "3: f(); => {1, 2}");
}

TEST(Rst, HeadingsNestInTheOrderOfTheirStyles) {
  Document Page = extracted("===\nTop\n===\n\nOne\n~~~\n\nTwo\n~~~\n\n.. code:: cpp\n\n   >> 1\n",
                            FileKind::Rst);
  ASSERT_EQ(Page.Examples.size(), 1U);
  EXPECT_EQ(Page.Examples[0].Outline, (Strings{"Top", "Two"}));
}

TEST(Rst, WhatCannotBeReadIsListed) {
  EXPECT_EQ(rst("+---------------+\n| .. code:: cpp |\n+---------------+\n"),
            "2? code seems to start here, in a form or a place that is not read");
  EXPECT_EQ(rst(">> f()\n1\n"), "1? this prompt is in no block");
}

TEST(AsciiDoc, EverySourceBlock) {
  for (const char *Text :
       {"[source,cpp]\n----\nf();\n----\n", "[source, c++, linenums]\n------\nf();\n------\n",
        "[,cpp]\n----\nf();\n----\n", "[source#id,c]\n....\nf();\n....\n",
        "[source,cpp]\n--\nf();\n--\n", "[source,cpp]\n.Title\nf();\n\ng();\n",
        "\n```cpp\nf();\n```\n", ":source-language: cpp\n----\nf();\n----\n"})
    EXPECT_EQ(asciiDoc(Text), "3: f();") << Text;
  EXPECT_EQ(asciiDoc(":source-language: cpp\n[source,sh]\n----\nf();\n----\n"), "");
  EXPECT_EQ(asciiDoc("////\n[source,cpp]\n----\nf();\n----\n////\n"), "");
}

TEST(AsciiDoc, CalloutsAreNoCodeButTemplateArgumentsAre) {
  EXPECT_EQ(asciiDoc("[source,cpp]\n----\nf(); <1>\nusing A = B<1>\n;\n----\n<1> A call.\n"),
            "3: f();/using A = B<1>/;");
}

TEST(AsciiDoc, OutputAndDirectives) {
  EXPECT_EQ(asciiDoc("[source,cpp]\n----\nf();\n----\n\n.Output\n....\n1\n....\n"), "3: f(); => 1");
  EXPECT_EQ(asciiDoc("// docproof: skip\n[source,cpp]\n----\nf();\n----\n"), "4: skipped");
}

TEST(AsciiDoc, AnUnclosedBlockCostsOnlyItself) {
  EXPECT_EQ(asciiDoc("[source,cpp]\n-----\nf();\n\n[source,cpp]\n----\ng();\n----\n"),
            "2! this block is never closed | 7: g();");
}

TEST(Markdown, OtherSpellingsOfAFence) {
  for (const char *Opener : {"```{code-block} cpp", "```{code} c", "```c++20", "``` {#id .cpp}",
                             "```cpp title=\"a.cpp\"", "```cpp,ignore"})
    EXPECT_EQ(markdown(Opener + std::string("\nf();\n```\n")), "2: f();") << Opener;
  EXPECT_EQ(markdown("@code{.cpp}\nf();\n\ng();\n@endcode\n"), "2: f();/g();");
}

TEST(Markdown, MystNestsAndHasOptions) {
  EXPECT_EQ(markdown("````{note}\n```{code-block} cpp\n:linenos:\n\nf();\n```\n````\n"), "5: f();");
  EXPECT_EQ(markdown("```{eval-rst}\n.. code:: cpp\n\n   f();\n```\n"), "4: f();");
  EXPECT_EQ(markdown("% docproof: skip\n\n```cpp\nf();\n```\n"), "4: skipped");
}

TEST(Markdown, UntaggedCodeIsListed) {
  EXPECT_EQ(markdown("```\nf();\n```\n\n```\nmake install\n```\n"),
            "2? it looks like code, but is not tagged as C or C++");
}

TEST(Doxygen, CodeCountsWhereverItIsRendered) {
  EXPECT_EQ(doxygen("/** <tr><td>\\code f(); \\endcode</td><td>@code g(); @endcode</td> */"),
            "1: f(); | 1: g();");
  EXPECT_EQ(doxygen("/** Write `\\code` or \\\\code, or to a@code.org. */"), "");
  EXPECT_EQ(doxygen("/** \\code{.py}\nf();\n\\endcode */"), "");
}

TEST(Doxygen, CommentsNestInAPagesCode) {
  EXPECT_EQ(doxygen("/** \\code\nf(/*n=*/1);\n\\endcode\n\\code\ng();\n\\endcode */"),
            "2: f(/*n=*/1); | 5: g();");
}

TEST(Doxygen, AListingLosesItsLineNumbers) {
  EXPECT_EQ(doxygen("/** \\code\n 9: f(1,\n      2);\n10: g();\n\\endcode */"), "2: f(1,/2);/g();");
  EXPECT_EQ(doxygen("/** \\code\nf(a ?\n1: 2);\n\\endcode */"), "2: f(a ?/1: 2);");
}

TEST(Doxygen, BreatheEmbedsRst) {
  EXPECT_EQ(found("/**\n * \\verbatim embed:rst:leading-asterisk\n * .. code:: cpp\n *\n"
                  " *    f();\n * \\endverbatim\n */",
                  FileKind::Header),
            "5: f();");
}

TEST(Doxygen, AnUnclosedBlockCostsOnlyItsComment) {
  EXPECT_EQ(found("/// @code\n/// f();\nint f();\n/// @code g(); @endcode\n", FileKind::Header),
            "1! this block is never closed | 4: g();");
}

class Inclusions : public testing::Test {
protected:
  void write(StringRef Name, StringRef Text) const {
    std::string Path = resolvePath(Folder->path(), Name);
    llvm::cantFail(makeDirectories(parent_path(Path)));
    llvm::cantFail(writeFile(Path, Text));
  }

  std::string page(StringRef Name, StringRef Text) const {
    write(Name, Text);
    std::string Path = resolvePath(Folder->path(), Name);
    FileKind Kind = kindOfFile(Name).value_or(FileKind::Header);
    Document Page{Path, Kind, std::make_shared<Config>(Config{.Blocks = BlockPolicy::Compile}),
                  Text.str(), readRendererSettings(parent_path(Path), Folder->path(), Kind)};
    llvm::cantFail(extractExamples(Page, noRunner));
    return summaryOf(Page);
  }

  std::unique_ptr<Scratch> Folder = llvm::cantFail(Scratch::create());
};

TEST_F(Inclusions, EachToolFindsItsFilesByItsOwnSettings) {
  write("code/a.cpp", "\xef\xbb\xbf"
                      "f();\r\n");
  write("Doxyfile", "EXAMPLE_PATH = other \\\n  \"code\"\n");
  write("mkdocs.yml", "markdown_extensions:\n  - pymdownx.snippets:\n      base_path: [code]\n");
  write("conf.py", "");
  EXPECT_EQ(page("doc/a.dox", "/** \\include a.cpp */"), "1: f();");
  EXPECT_EQ(page("doc/a.rst", ".. literalinclude:: ../code/a.cpp\n"), "1: f();");
  EXPECT_EQ(page("doc/a.rst", ".. literalinclude:: /code/a.cpp\n"), "1: f();");
  EXPECT_EQ(page("doc/a.adoc", ":d: ../code\n[source,cpp]\n----\ninclude::{d}/a.cpp[]\n----\n"),
            "4: f();");
  EXPECT_EQ(page("doc/a.md", "```cpp\n--8<-- \"a.cpp\"\n```\n"), "2: f();");
  EXPECT_EQ(page("doc/a.md", "```cpp\n{{#include ../code/a.cpp}}\n```\n"), "2: f();");
}

TEST_F(Inclusions, TheWholeFileIsCheckedOnce) {
  write("Doxyfile", "EXAMPLE_PATH = .\n");
  write("a.cpp", "//! [f]\nf();\n//! [f]\n//! [g]\ng();\n//! [g]\n");
  EXPECT_EQ(page("a.dox", "/** \\snippet a.cpp f\n\\snippet a.cpp g\n*/"),
            "1: //! [f]/f();///! [f]///! [g]/g();///! [g]");
}

TEST_F(Inclusions, AnIncludedOutputIsStated) {
  write("Doxyfile", "EXAMPLE_PATH = .\n");
  write("a.cpp", "f();\n");
  write("a.out", "1\n");
  EXPECT_EQ(page("a.dox", "/** \\include a.cpp\n\\verbinclude a.out\n*/"), "1: f(); => 1");
}

TEST_F(Inclusions, WhatIsGoneFailsInItsPlace) {
  write("a.cpp", "// tag::there[]\nf();\n");
  EXPECT_EQ(page("a.rst", "Text.\n\n.. literalinclude:: gone.cpp\n\n.. code:: cpp\n\n   g();\n"),
            "3! there is no file 'gone.cpp' to include | 7: g();");
  EXPECT_THAT(page("a.adoc", "[source,cpp]\n----\ninclude::a.cpp[tag=gone]\n----\n"),
              testing::MatchesRegex("3! .*a.cpp has no marker 'gone'"));
}

TEST_F(Inclusions, APartMustBeThereToItsEnd) {
  write("Doxyfile", "EXAMPLE_PATH = .\n");
  write("a.cpp", "// stop\n// tag::a[] [a] start\nf();\n");
  auto Shown = [](const std::string &Options) {
    return "[source,cpp]\n----\ninclude::a.cpp[" + Options + "]\n----\n";
  };
  EXPECT_THAT(page("a.adoc", Shown("tag=a")), HasSubstr("no marker that ends 'a'"));
  EXPECT_THAT(page("a.adoc", Shown("tags=\"!a,b\"")), HasSubstr("no marker 'b'"));
  EXPECT_THAT(page("a.adoc", Shown("lines=1..2;7..9")), HasSubstr("no line 7"));
  EXPECT_THAT(page("a.dox", "/** \\snippet a.cpp a\n*/"), HasSubstr("no marker that ends 'a'"));
  EXPECT_THAT(page("a.dox", "/** \\dontinclude a.cpp\n\\skip f(\n\\until g(\n*/"),
              HasSubstr("no marker 'g('"));
  EXPECT_THAT(
      page("a.rst", ".. literalinclude:: a.cpp\n   :start-after: start\n   :end-before: stop\n"),
      HasSubstr("no marker that ends 'start'"));
  EXPECT_THAT(page("a.rst", ".. literalinclude:: a.cpp\n   :lines: 7-9\n"), HasSubstr("no line 7"));
  EXPECT_THAT(page("a.rst", ".. literalinclude:: a.cpp\n   :diff: gone.cpp\n"),
              HasSubstr("1? it shows how two files differ"));
  EXPECT_THAT(page("a.md", "```cpp\n{{#include a.cpp:7:9}}\n```\n"), HasSubstr("no line 7"));
  EXPECT_THAT(page("a.md", "```cpp\n{{#include a.cpp:2nd}}\n```\n"), HasSubstr("no marker '2nd'"));
  EXPECT_THAT(page("a.md", "```cpp\n{{#include a.cpp:3:9}}\n```\n"), HasSubstr("f();"));
}

TEST_F(Inclusions, AFileThatIsCheckedInAnotherWayIsCheckedAgain) {
  write("a.h", "f();\n");
  std::string Shown = "\n{{#include a.h}}\n```\n";
  EXPECT_EQ(
      page("a.md", "<!-- docproof: no-run -->\n```cpp" + Shown + "```cpp" + Shown + "```c" + Shown),
      "3: f(); | 6: f(); | 9: f();");
}

TEST_F(Inclusions, ACircleFails) {
  write("b.adoc", "include::a.adoc[]\n");
  EXPECT_THAT(page("a.adoc", "= A\n\ninclude::b.adoc[]\n"),
              testing::MatchesRegex("3! .*a.adoc includes itself, in .*b.adoc"));
}

TEST_F(Inclusions, TheWorkIsBounded) {
  constexpr int Depth = 30;
  for (int I = 0; I < Depth; ++I) {
    std::string Next = "{{#include " + std::to_string(I + 1) + ".cpp}}\n";
    write(std::to_string(I) + ".cpp", Next + Next);
  }
  write(std::to_string(Depth) + ".cpp", "f();\n");
  EXPECT_THAT(page("a.md", "```cpp\n{{#include 0.cpp}}\n```\n"), HasSubstr("more than 1000 files"));
}

TEST_F(Inclusions, WhatOnlyABuildCanFindIsListed) {
  EXPECT_EQ(page("a.dox", "/** \\include a.cpp */"), "1? no Doxyfile says where 'a.cpp' is");
  write("Doxyfile.in", "EXAMPLE_PATH = ${PROJECT_BINARY_DIR}/doc\n");
  EXPECT_EQ(page("a.dox", "/** \\verbinclude a.out */"),
            "1? 'a.out' is not there until a build makes it");
  EXPECT_EQ(page("a.adoc", "[source,cpp]\n----\ninclude::{unset}/a.cpp[]\n----\n"),
            "3? only its renderer knows where '{unset}/a.cpp' is");
}

} // namespace
} // namespace docproof
