// What cannot be checked is listed, whatever its form.

#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// The lines of the entries that are listed as unchecked.
std::string listed(StringRef Text, FileKind Kind = FileKind::Markdown) {
  Config Settings{.Blocks = BlockPolicy::Run};
  Settings.Markers = {"->", "==", "prints"};
  Strings Numbers;
  for (const Remark &Note : extracted(Text, Kind, Settings).Unchecked)
    Numbers.push_back(std::to_string(Note.Where.Line));
  return llvm::join(Numbers, " ");
}

TEST(Unseen, BlocksInAMarkupThatIsNotRead) {
  for (const char *Text : {"<pre><code class=\"language-c\">f();\n</code></pre>",
                           "<pre>\nf();\n</pre>", "{% highlight c %}\nf();\n{% endhighlight %}",
                           "{{< highlight cpp >}}\nf();", ":::{code-block} c\nf();\n:::",
                           "<<< @/a.c", ">> f()\n1\n>> g()\n2", "```c\n--8<--\na.c\n--8<--\n```"})
    EXPECT_EQ(listed(Text), "1") << Text;
  for (const char *Text : {"* - .. code-block:: c\n\n       f();", ".. note:: So::\n\n    f();",
                           ":Use: .. code:: c\n\n    f();", ".. code-block: c\n\n    f();",
                           ".. code-block::c\n\n    f();", ".. testcode:: c\n\n    f();"})
    EXPECT_EQ(listed(Text, FileKind::Rst), "1") << Text;
  for (const char *Text : {"/// <pre>\n/// f();", "/// |[<!-- language=\"C\" -->\n/// f();",
                           "/// Example:\n/// f();", "/// 90` @code f(); @endcode"})
    EXPECT_EQ(listed(Text, FileKind::Header), "1") << Text;
}

TEST(Unseen, BlocksThatAreNotBuilt) {
  for (const char *Text : {"```cuda\nf();\n```", "```c/c++\nf();\n```", "```main.cpp\nf();\n```",
                           "```should_panic\nf();\n```", "```c,no_run\nf();\n```",
                           "```cpp\nexport module mine;\n```", "```\nauto [q, r] = f(7);\n```"})
    EXPECT_EQ(listed(Text), "2") << Text;
}

TEST(Unseen, ProseAndCommentsAreNotListed) {
  for (const char *Text :
       {"Write ```` ```cpp ````.", "<!--\n{% highlight c %}\n-->", "{% highlight ruby %}",
        "```objective-c\nf();\n```", "```c#\nf();\n```",
        "<!-- docproof: skip -->\n{% highlight c %}", "````{c:function} int f()\nText.\n````",
        "```python\nf()\n```\n```output\n1\n```", "```sh\nls\n```\n```output\na\n```"})
    EXPECT_EQ(listed(Text), "") << Text;
  EXPECT_EQ(listed("..\n   .. code:: c\n\n      f();", FileKind::Rst), "");
}

TEST(Unseen, OutputThatNoCodeTakes) {
  EXPECT_EQ(listed("```c\nf();\n```\n```output\n1\n```\n```output\n2\n```"), "7");
  EXPECT_EQ(listed("```c\nf();\n```\n# Run\n```output\n1\n```"), "5");
}

TEST(Unseen, OutputUnderAnotherLabel) {
  auto After = [](const std::string &Text) { return listed("```c\nf();\n```\n\n" + Text); };
  for (std::string Label : {"Expected output:", "This prints:", "That gives the following result:"})
    EXPECT_EQ(After(Label + "\n```text\n1\n```"), "6") << Label;
  EXPECT_EQ(After("```sh\n./a\n```\nIt prints:\n```\n1\n```"), "9");
  for (const char *Text :
       {"The file is:\n```text\n1\n```", "To print it:\n```sh\n./a\n```",
        "# Tools\nIt prints:\n```text\n1\n```", "```text title=\"Output\"\n1\n```",
        "It prints:\n\n<!-- docproof: skip -->\n```text\n1\n```"})
    EXPECT_EQ(After(Text), "") << Text;
}

TEST(Unseen, WhatOnlyAnotherToolCanRead) {
  EXPECT_EQ(listed(".. doctest::\n\n   >> f()\n   1\n", FileKind::Rst), "3");
  EXPECT_EQ(listed("[source,c]\n----\nifdef::a[]\nf();\nendif::[]\n----\n", FileKind::AsciiDoc),
            "2");
  Document Template{"/project/README.md.in", FileKind::Unread, std::make_shared<const Config>(),
                    "```cpp\n>> f()\n1\n```\n"};
  llvm::cantFail(extractExamples(Template, noRunner));
  EXPECT_EQ(Template.Unchecked.size(), 1U);
  EXPECT_TRUE(Template.Examples.empty());
}

TEST(Unseen, ResultsThatCannotBePlaced) {
  for (const char *Code :
       {"if (a)\n  n = 0; // n == 7\nelse\n  n = 1;", "if (a)\n  n = 0; // n == 0",
        "if (a)\n  n = 0; // n -> 0", "int n;\nn = 3 // n == 5",
        "switch (n) {\ncase 4: // n == 5\n  break;\n}", "f();\nint n = 4; /* -> 5 */",
        "f();\n// n*2->9", "f();\n// n == 5 or so it seems", "f();\nint n = 4; // -> 5\n>> n\n4"})
    EXPECT_EQ(listed("```c\n" + std::string(Code) + "\n```"), "3") << Code;
  EXPECT_EQ(listed("```c\nf(); // p->size is kept\n/* ===== */\n// if (n == 5) f();\n```"), "");
}

TEST(Unseen, ResultsInAFormThatIsNotRead) {
  for (const char *Comment :
       {"// Output :\n// b", "// Output\n// b", "// Expected output: b", "/* prints:\n b */",
        "// now n == 7", "// n != 2", "// n < 2", "// this prints 5",
        "// 0 == success, 1 == failure", "// 0 -> success", "// a == {1, 2, 3}", "// a == (1, 2)",
        "// a -> 1, b -> 2", "// a || b == 0", "// a ? b : c == 0", "// a < b == c",
        "// a = b == 1", "// a and b == 0"})
    EXPECT_EQ(listed("```c\nf();\n" + std::string(Comment) + "\n```"), "3") << Comment;
  for (const char *Comment : {"/* A letter.\n Output:\n b */", "/* Then:\n * n == 4 */"})
    EXPECT_EQ(listed("```c\nf();\n" + std::string(Comment) + "\n```"), "4") << Comment;
  for (const char *Comment : {"// Output:\n// a == b c", "// prints:\n// b", "// Output\ng();"})
    EXPECT_EQ(listed("```c\nf();\n" + std::string(Comment) + "\n```"), "") << Comment;
  for (const char *Prose : {"**Output:** `b`", "The output is `b`.", "Output:\n\n`b`"})
    EXPECT_EQ(listed("```c\nf();\n```\n\n" + std::string(Prose)), "5") << Prose;
  EXPECT_EQ(listed("```c\nf();\n```\n\n**Output:**\n\n```\nb\n```"), "");
}

} // namespace
} // namespace docproof
