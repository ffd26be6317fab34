// A block's claims are checked where they stand, or listed as unchecked.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Claims);

constexpr StringRef Settings = "Blocks: run\nMarker: ['->', '==']\n";

TEST_P(Claims, AreCheckedInEveryForm) {
  write(".docproof.yaml", Settings);
  expectAsNamed(R"--(
# exit_real_dots
```cpp
template <class T> static long test(...);
int main() { return 1; }
```
# output_real_dots
```c
typedef int level;
int log_at(level, ...);
puts("right"); // Output: wrong
```
# passed_omitted_lines_are_not_run
```c
int *p = 0;
...
abort();
```
# passed_range_hole
```cpp
for (auto x : ...) { }
```
# output_after_commands
```c
puts("right");
```
```sh
./a.out
```
```output
wrong
```
# output_checkpoint_beside_marker
```c
#include <stdio.h>
int main(void) {
  int n = 1; // -> 1
  puts("a");
  // Output: a b
  puts("b\nc");
  // Output: c
}
```
# passed_checkpoint_beside_marker
```c
#include <stdio.h>
int main(void) {
  puts("a"); // -> a
  puts("b");
  // Output: a b
  puts("c"); // -> c
  puts("d");
  // Output: d
}
```
# assertion_block_comment
```c
int n = 4; /* n == 5 */
```
# assertion_list_with_remark
```c
int n = 4; // n == 4, n != 4 (rounded up)
```
# output_documentation_comment
```c
int n = 4; ///< -> 5
```
# passed_chain_and_text_in_c
```c
char text[] = "abc";
int a = 5, b = 5; // a == b == 5 && text == "abc"
```
# passed_text
```cpp
char text[] = "abc";
std::string copy = text; // text == "abc", "abc" == copy
```
# assertion_text
```cpp
const char *text = "abc"; // text == "abd"
```
# passed_in_constant_expression
```cpp
constexpr int twice(int n) {
  // n == 2
  return 2 * n;
}
static_assert(twice(2) == 4);
```
# syntax_marker_in_constant_expression
```cpp
constexpr int twice(int n) {
  n *= 2; // -> 4
  return n;
}
static_assert(twice(2) == 4);
```
)--",
                "", "a.md");
}

TEST_P(Claims, MeanWhatAReaderTakesThemFor) {
  write(".docproof.yaml", "Marker: ['->', '==', prints, returns]\n");
  expectAsNamed(R"--(
# assertion_bits
```c
int r = 1, w = 2; // r | w == 7
```
# assertion_bits_in_a_choice
```c
int mode = 0x13; // mode == 0 || (mode & 0xF0 == 0xF0)
```
# assertion_range
```c
int n = 50, k = 1; // k == 1, 0 <= n < 10
```
# passed_bits_and_range
```c
int r = 1, w = 2; // r | w == 3, r ^ r == 0, 3 > w > r, r < 2 && w > 1
```
# output_continued_but_not_reached
```c
if (rand() < 0) {
  puts("big"); // prints:
  // big
}
```
# passed_continued
```c
{
  puts("a\nb"); // prints:
  // a
  // b
  abs(-1); // -> 1
  abs(-2); // returns 2
}
puts("c");
// prints:
// c
```
# output_value_is_not_printed
```c
fflush(stdout); // prints 0
```
# output_inner_value_is_not_printed
```c
{
  fflush(stdout); // prints 0
}
```
)--",
                "", "a.md");
}

TEST_P(Claims, ThatAPassDoesNotCoverAreListed) {
  write(".docproof.yaml", Settings);
  write("a.md", "```c\nvoid demo(int n) {\n  // n == 4\n}\nint k = 1; // k == 1\n```\n"
                "```c\nFILE *f = fopen(..., \"r\");\n```\n");
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed passed");
  EXPECT_THAT(Done.Output, testing::ContainsRegex("a.md:3:[^\n]*never gets to"));
  EXPECT_THAT(Done.Output, Not(testing::ContainsRegex("a.md:5:[^\n]*never gets to")));
  EXPECT_THAT(Done.Output, testing::ContainsRegex("a.md:8:[^\n]*stands for a value"));
}

TEST_F(Sandbox, AConditionalBlockGetsTheInputButNoCodeThatMustNotRun) {
  write("a.md", "```c\n>> int n; scanf(\"%d\", &n); // docproof: stdin=5\n```\n"
                "```c\n>> n = 9; // docproof: no-run\n```\n"
                "```c\n>> n // docproof: if=1\n5\n```\n");
  EXPECT_EQ(docproof().Verdicts, "passed passed passed");
}

TEST_F(Sandbox, TheBaselineNoticesAnotherStepFailing) {
  write("a.md", "```c\n#include \"l.h\"\n>> A\n1\n>> B\n2\n>> C\n3\n```\n");
  write("l.h", "enum { A = 1, B = 0, C = 3 };\n");
  must("docproof --write-baseline");
  EXPECT_THAT(read(".docproof-baseline"), HasSubstr("\toutput:3\t"));
  EXPECT_EQ(docproof().Verdicts, "known:output");
  for (const char *Values : {"A = 0, B = 0, C = 3", "A = 1, B = 0, C = 0"}) {
    write("l.h", "enum { " + std::string(Values) + " };\n");
    EXPECT_EQ(docproof().Verdicts, "failed:output") << Values;
  }
}

TEST_F(Sandbox, ASkippedReferenceDoesNotStandForTheNext) {
  write("a.c", "int main(void) { return 1; }\n");
  write("a.rst", ".. docproof: skip\n.. literalinclude:: a.c\n\n.. literalinclude:: a.c\n");
  EXPECT_EQ(docproof("--blocks=run a.rst").Verdicts, "skipped:directive failed:exit");
}

TEST_F(Sandbox, ASynopsisOfAnotherClassIsListed) {
  write("l.h", "#pragma once\nstruct Box { int width(); };\nstruct Disc { void scale(int); };\n");
  write("a.md", "```cpp\n#include \"l.h\"\nvoid Box::scale(int k);\n```\n");
  EXPECT_THAT(docproof("--blocks=compile -v a.md").Output, HasSubstr("no 'scale' in 'Box'"));
}

TEST_F(Sandbox, NotationAndNewerHeadersAreUnchecked) {
  write("a.md",
        "```cpp\nint n;\nstd::is_void<int>::value -> false\n```\n```cpp\nnamespace a {\n```\n"
        "```cpp\n#include <optional>\nstd::optional<int> n;\n```\n```cpp\nif (true) { f();\n```\n");
  EXPECT_EQ(docproof("--blocks=compile a.md -- -std=c++14").Verdicts, "failed:syntax");
}

TEST_P(Claims, ErrorsInAddedCodeSpeakOfTheUsersOwn) {
  write("a.md", "# a\n```cpp\n>> struct S { int a : 3; };\n>> docproof::forall([](S s) { return "
                "true; })\n```\n"
                "# b\n```cpp\n>> union U { int a; } u;\n>> u\n```\n");
  std::string Report = docproof().Output;
  EXPECT_THAT(Report, HasSubstr("cannot generate"));
  EXPECT_THAT(Report, HasSubstr("a.md:9:4:"));
}

TEST_F(Sandbox, AKnownFailureHidesNoOtherInItsExample) {
  write("a.h", R"(
/// >> 1
/// 2
/// >> stop()
/// 2
int a();
/// >> 1
/// 2
/// >> take("a");
/// does not compile
int b();
/// >> 1
/// does not compile
/// >> three()
/// 3
int c();
inline int stop() { return 1; }
inline void take(int) {}
inline int three() { return 3; }
)");
  must("docproof --write-baseline");
  EXPECT_EQ(docproof().Status, 0);
  must("sed -i 's/return 1/__builtin_abort()/; s/take(int/take(auto/; s/return 3/return 4/' a.h");
  EXPECT_EQ(docproof().Verdicts, "failed:output failed:output failed:output");
}

} // namespace
} // namespace docproof
