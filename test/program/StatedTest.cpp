// What a page states must be compared, or listed as unchecked.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Stated);

std::string page(std::initializer_list<std::string> Blocks, const std::string &Tag = "cpp") {
  std::string Text;
  for (const std::string &Block : Blocks)
    Text += ("# " + Twine(Text.size()) + "\n```" + Tag + "\n" + Block + "\n```\n").str();
  return Text;
}

TEST_P(Stated, AnEndingBelongsToItsStatement) {
  write(".docproof.yaml", "Marker: ['->']\n");
  auto Program = [](const std::string &Body) {
    return "#include <cstdlib>\n#include <vector>\nint main() {\nstd::vector<int> v{1};\n" + Body +
           "\n}";
  };
  write("a.md", page({Program("int n = v.at(5); // -> throws std::out_of_range"),
                      Program("v.at(5);\nv.at(0); // -> throws std::out_of_range"),
                      Program("v.at(0); // -> throws std::out_of_range\nv.at(5);"),
                      Program("for (int n : {0, 1})\nif (n) std::abort(); // -> aborts"),
                      Program("v.at(0); // -> aborts\nstd::abort();"),
                      Program("int *p = v; // -> does not compile"),
                      Program("int *p = v;\nv.at(0); // -> does not compile")}));
  EXPECT_EQ(docproof().Verdicts,
            "passed failed:output failed:output passed failed:output passed failed:compile");

  write("a.md",
        page({Program(
            "auto get = [&](int n) {\nreturn v.at(n); // -> throws ***\n};\nget(0); v.at(5);")}));
  EXPECT_THAT(docproof("--strict").Output, HasSubstr("not that this very statement"));
}

TEST_P(Stated, ABlockWithAConditionFollowsAStepThatThrew) {
  write("a.md", "```cpp\n>> int n = 0;\n>> int f() { return n; } ++n; throw 1;\nthrows int\n```\n"
                "```cpp\n>> f()  // docproof: if=1\n1\n```\n");
  EXPECT_EQ(docproof().Verdicts, "passed passed");
}

TEST_P(Stated, AnEndingInAFunctionComesAboutAtItsCall) {
  write(".docproof.yaml", "Marker: ['->']\n");
  std::string Get =
      "int get(std::vector<int> v) {\nint n = v.at(1); // -> throws std::out_of_range\n"
      "return n;\n}\n";
  write("a.md", page({Get + "get({1});", Get + "get({1});\n1 + 1; // -> 2",
                      Get + "get({1});\n1 + 1; // -> 3", Get + "get({1, 2});", Get,
                      Get + "std::vector<int>().at(0);"}));
  EXPECT_EQ(docproof().Verdicts,
            "passed passed failed:output failed:output failed:output failed:output");
}

TEST_F(Sandbox, AssertionsThatNothingCallsAreListed) {
  write("a.md", page({"void test() { assert(1 == 2); }"}));
  EXPECT_THAT(docproof("--blocks=run --strict").Output, HasSubstr("nothing calls 'test'"));
  write("a.md", page({"void test() { assert(1 == 1); }\ntest();",
                      "int half(int n) { assert(n % 2 == 0); return n / 2; }",
                      "void test() { static_assert(1 == 1); }", "int main() { assert(1 == 1); }"}));
  EXPECT_THAT(docproof("--blocks=run --strict").Output, Not(HasSubstr("nothing calls")));
}

TEST_F(Sandbox, ABlockInsideAFalseConditionIsSkipped) {
  write("a.md", page({"#ifdef ABSENT\ngone();\n#endif", "#if 1\ngone(1);\n#endif",
                      "#ifdef ABSENT\ngone();\n#else\nputs(\"\");\n#endif",
                      "#if INT_MAX > 9\ngone(2);\n#endif",
                      "#include <stdio.h>\n#ifdef ABSENT\nint main(void) {}\n#endif"},
                     "c"));
  EXPECT_EQ(docproof("--blocks=run").Verdicts,
            "skipped:directive failed:fragment passed failed:fragment skipped:directive");
}

TEST_F(Sandbox, ABlocksOutputMayShowItsDestructors) {
  const std::string Code = "struct G { ~G() { puts(\"bye\"); } } g;\nputs(\"hi\");\n// Output: hi";
  write("a.md", page({Code, Code + " bye", Code + " ciao", Code + " bye\nint later;"}));
  EXPECT_EQ(docproof().Verdicts, "passed passed failed:output failed:output");
}

TEST_F(Sandbox, AFalsePropertyThatNothingFollowsFails) {
  const std::string False = ">> bool holds = docproof::forall([](int n) { return n < 5; });";
  write("a.md", page({False, False + "\n>> holds\nfalse", False + "\n>> 1\n1"}));
  EXPECT_EQ(docproof().Verdicts, "failed:property passed failed:property");
}

TEST_F(Sandbox, AQuotedDefinitionThatDiffersIsListed) {
  write(".docproof.yaml", "Blocks: compile\nInclude: [lib.h]\nStrict: true\n");
  write("lib.h", "#define LIB_MAX  64 /* bytes */\ntypedef enum { LIB_OK, LIB_EIO } lib_err;\n"
                 "namespace lib { struct Options { int depth; }; }\n");
  write("a.md",
        page({"#define LIB_MAX 64", "typedef enum {\n LIB_OK, // good\n LIB_EIO\n} lib_err;",
              "namespace lib { struct Options { int depth; }; }", "struct Mine { int n; };"}));
  EXPECT_EQ(docproof().Status, 0);
  write("a.md", page({"#define LIB_MAX 128", "typedef enum { LIB_EIO, LIB_OK } lib_err;",
                      "namespace lib { struct Options { int depth; bool gone; }; }",
                      "extern \"C\" { typedef int (*lib_err)(int); }"}));
  EXPECT_EQ(StringRef(docproof().Output).count("but not as a header does"), 4U);
}

TEST_F(Sandbox, OutputInAnyUsualFormIsComparedOrListed) {
  for (std::string After :
       {"```console\n$ ./a.out\n2\n```", "This prints:\n\n```json\n2\n```",
        "You should see:\n\n```text\n2\n```", "Output:\n2", "Output:\n\n> 2",
        "Output:\n\n<pre>\n2\n</pre>", "This will print `2`.", "The program prints 2.",
        "This prints:\n\n> 2", "=== \"Output\"\n\n    ```\n    2\n    ```"}) {
    write("a.md", "```c\nputs(\"1\");\n```\n\n" + After + "\n");
    EXPECT_EQ(docproof("--blocks=run --strict").Status, 1) << After;
  }
  for (std::string Comment : {"always returns false", "this returns EXIT_FAILURE", "so (=> 4)"}) {
    write("a.md", "```c\nabs(-3); // " + Comment + "\n```\n");
    EXPECT_EQ(docproof("--blocks=run --strict --config='Marker: [returns, \"=>\"]'").Status, 1)
        << Comment;
  }
}

TEST_F(Sandbox, TheGateSeesEveryDocumentedException) {
  for (std::string Form :
       {"@throws A, B on bad input", "@throws A if zero. @throws B otherwise", "@throws\n///  B",
        "@throws A if it is empty,\n///  and FullError if it is full", "@throws \\ref B",
        "@throws <tt>B</tt>", "<exception cref=\"B\">always</exception>"}) {
    write("a.h", "struct A {};\n/// " + Form +
                     "\n/// @code\n/// >> throw A();\n/// throws A\n/// @endcode\nvoid f();\n");
    Ran Done = docproof("--require=throws");
    EXPECT_EQ(Done.Status, 1) << Form;
    EXPECT_EQ(Done.Verdicts, "passed") << Form;
  }
}

TEST_P(Stated, OutputCoversWhatCameBeforeAMarker) {
  write(".docproof.yaml", "Marker: ['->', prints]\n");
  std::string Code = "puts(\"a\");\nint n = 3; // -> 3\n// n * 2 -> 6\nputs(\"b\"); // prints b\n"
                     "puts(\"c\");\n";
  for (const auto &[Output, Verdict] : {std::pair<std::string, std::string>("a b c", "passed"),
                                        {"a c", "passed"},
                                        {"c", "failed:output"},
                                        {"a 6 b c", "failed:output"}}) {
    write("a.md", page({Code + "// Output: " + Output, Code + "```\n```output\n" + Output,
                        Code + "n; // -> 3\n// Output: " + Output,
                        Code + "n; // -> 3\n```\n```output\n" + Output}));
    EXPECT_EQ(docproof().Verdicts, llvm::join(Strings(4, Verdict), " ")) << Output;
  }
  docproof("--update");
  EXPECT_EQ(docproof().Verdicts, "passed passed passed passed");
}

TEST_P(Stated, TheLastOutputCommentEndsWhereItStands) {
  write("a.md", page({"puts(\"a\"); // Output: a\nputs(\"b\");",
                      "puts(\"a\"); // Output: a b\nputs(\"b\");",
                      "int n = 1;\n// Output: 1\nprintf(\"%d\", n);",
                      "int n = 1;\n// Output: 2\nprintf(\"%d\", n);",
                      "puts(\"a\"); // Output: a\n```\n```output\na",
                      "puts(\"a\"); // Output: a\n```\n```output\nb"}));
  EXPECT_EQ(docproof().Verdicts, "passed failed:output passed failed:output passed failed:output");
}

TEST_F(Sandbox, AMarkerIsReadOnlyWhereItHasOneMeaning) {
  write(".docproof.yaml", "Marker: ['->', '==', returns]\nBlocks: run\n");
  write("a.md",
        page({"// === Set-up ===\nint n = 1;\n// == More ==\nn; // -> 1",
              "std::string(\"pear\"); // returns pear", "std::string(\"pear\"); // returns plum",
              "int f() {\nreturn 2; // -> 2\n}\nf();", "printf(\"%d %d\",\n1, // -> 1\n2);"}));
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed passed failed:output passed passed");
  EXPECT_THAT(Done.Output, HasSubstr("2 code blocks unchecked"));
}

TEST_P(Stated, BracesWithDotsMayHoldAValue) {
  write("l.h", "struct File { File(int); int read(); };\n"
               "template <class F> bool find(F f) { return f(1) ? true : false; }\n");
  write(".docproof.yaml", "Include: [l.h]\nBlocks: compile\n");
  write("a.md", page({"File f{...};\nf.read();", "File g{...};\ng.reed();",
                      "find([](int n) { ... });", "find([](int n) { ... }, 2);"}));
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile passed failed:compile");
}

TEST_F(Sandbox, AClassThatIsQuotedWithOtherMembersIsListed) {
  write("l.h", "namespace lib { class Stack { int size; public: int limit = 9; int pop(); }; }\n");
  write(".docproof.yaml", "Include: [l.h]\nBlocks: compile\nStrict: true\n");
  for (auto [Code, Status] :
       {std::pair("class Stack { int used; public: int limit; int pop(); };", 0),
        {"int lib::Stack::pop();", 0},
        {"class Stack { public: int most; int pop(); };", 1},
        {"class Stack { public: int limit = 8; int pop(); };", 1},
        {"namespace lib { class Queue { public: int pop(); }; }", 1}}) {
    write("a.md", page({Code}));
    EXPECT_EQ(docproof().Status, Status) << Code;
  }
}

TEST_F(Sandbox, CodeAndOutputInLooserFormsAreListed) {
  for (auto [File, Text] :
       {std::pair("a.h", "// Adds, for instance:\n//\n//   int n = add(1, 2);\nint add();\n"),
        {"a.h", "/* Typical use:\n *   lib::Stack s;\n */\nint add();\n"},
        {"a.h", "/// <example><code>\n/// int n = add(1, 2);\n/// </code></example>\nint add();\n"},
        {"a.md", "```\nlib::add(1, 2) // -> 4\n```\n"},
        {"a.md", "```cpp\nputs(\"3\");\n```\nOutput of a.cpp:\n```\n4\n```\n"},
        {"a.md", "```cpp\nputs(\"3\");\n```\nThis prints:\n```cpp\n4\n```\n"},
        {"a.md", "```cpp\nputs(\"3\");\n// Output (in decimal): 4\n```\n"}}) {
    write(File, Text);
    EXPECT_THAT(docproof(std::string("--blocks=run ") + File).Output,
                HasSubstr("1 code block unchecked"))
        << Text;
  }
}

TEST_P(Stated, ClaimsOnTheSameCodeAreJudgedApart) {
  write(".docproof.yaml", "Marker: ['->']\n");
  std::string Block = "\n```\n```output\n";
  for (const auto &[Text, Verdict] :
       {std::pair<std::string, std::string>("a", "passed"), {"b", "failed:output"}}) {
    write("a.md",
          page({"#include <stdio.h>\nint main() {\nputs(\"a\"); // Output: a\n}" + Block + Text,
                "puts(\"a\");\nexit(3); // -> exits 3" + Block + Text,
                "puts(\"a\");\nexit(3); // -> exits 3\n// Output: " + Text,
                "1; // -> 1\nputs(\"a\");\n/* Output:\n" + Text + "\n*/",
                "puts(\"head\");\n// Output: head " + Text + "\nputs(\"a\");",
                "puts(\"-> a\");\n// Output:\n// -> " + Text}));
    EXPECT_EQ(docproof().Verdicts, llvm::join(Strings(6, Verdict), " "));
  }
  docproof("--update");
  EXPECT_THAT(read("a.md"), HasSubstr("// Output: head\n// a\n"));
  write("a.md", page({"puts(\"a\");\nint *p = 1; // -> does not compile" + Block + "b",
                      "if (false) {\nputs(\"a\");\n// Output: a\n}\nputs(\"a\");",
                      "int n = 0; // Output: a\nputs(\"a\");"}));
  EXPECT_EQ(docproof().Verdicts, "failed:output failed:output failed:output");
}

TEST_F(Sandbox, CodeAfterWordsAboutOutputIsStillCode) {
  write("a.md", "It is under this licence:\n\nCopyright &copy; 2020\n");
  write("a.h", "/// @code\n/// puts(\"a\");\n/// @endcode\n/// To print the result:\n/// @code\n"
               "/// puts(\"a\"); // Output: b\n/// @endcode\n"
               "inline void f() {\n  // This is the same as:\n  //   int n = add(1, 2);\n}\n");
  Ran Done = docproof("--blocks=run");
  EXPECT_EQ(Done.Verdicts, "passed failed:output");
  EXPECT_THAT(Done.Output, Not(HasSubstr("unchecked")));
}

TEST_F(Sandbox, UpdateKeepsADescriptionOfAResult) {
  write(".docproof.yaml", "Marker: [returns]\n");
  write("a.md", page({"1 + 2; // returns the sum\n2 + 2; // returns 5"}));
  docproof("--update");
  EXPECT_THAT(read("a.md"), HasSubstr("the sum\n2 + 2; // returns 4"));
}

TEST_F(Sandbox, AProgramInSeveralBlocksStatesOneOutput) {
  write(".docproof.yaml", "Marker: ['->']\n");
  auto Split = [](const std::string &First, const std::string &Directives,
                  const std::string &Rest) {
    return page({"#include <stdio.h>\nint main() {\n" + First + "\n```\n<!-- docproof: continue" +
                 Directives + " -->\n```cpp\n" + Rest});
  };
  write("a.md", Split("puts(\"2\");", "", "int n = 4; // -> 2\n}"));
  EXPECT_THAT(docproof("--strict").Output, HasSubstr("this marker cannot be checked"));
  write("a.md",
        Split("puts(\"100\"); // Output: 101", ", tolerance=0.1", "puts(\"1\"); // Output: 1\n}"));
  EXPECT_EQ(docproof().Verdicts, "failed:syntax");
}

TEST_F(Sandbox, AnOutputBlockMayHaveADirectiveAndRepeatAnEnding) {
  write(".docproof.yaml", "Marker: ['->']\n");
  std::string Exits = "exit(2); // -> exits 2\n```\n```output\n";
  write("a.md", page({"puts(\"a  b\");\n```\n<!-- docproof: exact -->\n```output\na b",
                      Exits + "exits 2", Exits + "exits 3"}));
  EXPECT_EQ(docproof().Verdicts, "failed:output passed failed:output");
}

} // namespace
} // namespace docproof
