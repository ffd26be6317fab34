#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Markers);

TEST_P(Markers, BetweenBracesCheckTheirOwnStatement) {
  write(".docproof.yaml", "Marker: '->'\n");
  const std::string Right = R"--(
# passed_program
```cpp
#include <iostream>
int main() {
  std::cout << "not stated\n";
  std::cout << 1; // -> 1
  int two = (std::cout << 2, 2); // -> 2
  for (int n : {1, 2}) {
    std::cout << n << " "; // -> 1 2
  }
  switch (two) {
  case 2: two + 1; // -> 3
  }
}
```
# passed_in_c
```c
{
  int n = 4;
  n * n // -> 16
  puts("a"); // -> a
  puts("rest");
}
// Output: rest
```
)--";
  expectAsNamed(Right, "", "a.md");
  expectAsNamed(R"--(
# output_misplaced
```cpp
{
  std::cout << "1 2\n"; // -> 1
  std::cout << ""; // -> 2
}
```
# output_never_reached
```cpp
std::cout << 1;
if (false) {
  std::cout << 1; // -> 1
}
```
)--",
                "", "b.md");
  must("sed -i 's/-> 2$/-> 9/; s/-> 3$/-> 0/' a.md; docproof --update a.md");
  EXPECT_EQ("\n" + read("a.md"), Right);
}

TEST_P(Markers, EndWithTheirStatementHoweverItEnds) {
  expectAsNamed(R"--(
# output_thrown
```cpp
try {
  std::cout << std::stoi("zz"); // -> 42
} catch (const std::exception &) { std::cout << 42; }
```
# output_thrown_by_declaration
```cpp
try {
  int n = std::stoi("zz"); // -> 42
} catch (const std::exception &) { std::cout << 42; }
```
# output_continued
```c
for (int i = 1; i < 3; ++i) {
  printf("%d", i);
  if (i == 1) continue; // -> 2
}
```
# output_long_jump
```c
jmp_buf back;
if (!setjmp(back)) {
  longjmp(back, 1); // -> later
}
puts("later");
```
# passed_returned
```c
int say(void) {
  return puts("a"); // -> a
}
say(); puts("other");
```
# passed_nested
```cpp
void hello() {
  std::puts("hi"); // -> hi
}
{
  hello(), std::puts("there"); // -> hi
  // -> there
}
```
)--",
                "--config='{Marker: \"->\"}'", "a.md");
}

TEST_P(Markers, CheckOnlyTheBranchThatTheyFollow) {
  expectAsNamed(R"--(
# output_not_taken
```cpp
{
  if (false)
    std::puts("y"); // -> n
  else
    std::puts("n");
}
```
# output_not_taken_at_top
```cpp
if (false)
  std::puts("y"); // -> n
else
  std::puts("n");
```
# output_other_branch_taken
```cpp
if (true) std::puts("y");
else std::puts("n"); // -> y
```
# passed_last_branch
```cpp
for (int i : {1, 2}) {
  if (i == 1)
    std::puts("odd");
  else
    std::puts("even"); // -> even
}
```
# passed_each_branch
```c
puts("not stated");
for (int i = 0; i < 3; ++i)
  if (i == 0)
    puts("zero"); // -> zero
  else if (i == 1)
    puts("one"); // -> one
  else
    puts("two"); // -> two
puts("after"); // -> after
```
# passed_handler
```cpp
{
  try { std::puts("a"); throw 1; } // -> a
  catch (int) { std::puts("b"); } // -> b
  std::puts("c"); // -> c
  do std::puts("d"); // -> d
  while (false);
  for (int i : {1, 2})
    i * 2 // -> 2 4
}
```
# passed_across_lines
```cpp
{
  std::puts("not stated");
  std::cout << "1 " // -> 1
            << "2"; // -> 2
  std::printf("%d %d", 3, // -> 3 4
              4);
}
```
# passed_whole_output_too
```cpp
{
  std::puts("a"); // -> a
  std::puts("b");
}
// Output: a b
```
)--",
                "--config='{Marker: \"->\"}'", "a.md");
}

TEST_F(Sandbox, UpdateLeavesEachOutputWithItsCode) {
  write("a.md", "```c\nputs(\"a\"); // Output: x\nputs(\"b\\nc\"); // Output: b\nputs(\"d\");\n"
                "// Output:\n// c\n// d\n```\n");
  must("docproof --update");
  EXPECT_EQ(read("a.md"), "```c\nputs(\"a\"); // Output: a\nputs(\"b\\nc\"); // Output: b\n// c\n"
                          "puts(\"d\");\n// Output:\n// d\n```\n");
}

TEST_P(Markers, ChangeNothingInTheCodeAroundThem) {
  expectAsNamed(R"--(
# passed_declared_by_macros
```cpp
#define SAID(name) int name = std::puts("said")
#define TYPE(T) T
{
  SAID(a); // -> said
  TYPE(int) b = std::puts("b"); // -> b
  assert(a >= 0 && b >= 0);
}
```
# passed_jumped_over
```c
{
  if (rand() < 0) goto done;
  int n = puts("a"); // -> a
  switch (n * 0) {
  case 0: puts("b"); // -> b
  case 1: puts("c"); // -> c
  }
done:;
}
```
# passed_after_pragma
```c
{
#pragma GCC unroll 2
  for (int i = 0; i < 2; ++i) printf("%d", i); // -> 01
}
```
# passed_in_namespace
```cpp
#include <cstdio>
namespace first {
int said = 1; // ->
void say() {
  std::puts("a"); // -> a
}
}
int main() { first::say(); }
```
# passed_in_child
```c
#include <sys/wait.h>
#include <unistd.h>
if (fork() == 0) {
  puts("child"); // -> child
  _exit(0);
} else {
  wait(0);
}
```
)--",
                "--config='{Marker: \"->\"}'", "a.md");
}

TEST_F(Sandbox, UpdateMendsEachMarkerApart) {
  auto Page = [](const std::string &Inner, const std::string &Outer) {
    return "```c\n{\n  printf(\"%d\", rand()); // -> ***\n  puts(\"a\\nb\"); // -> " + Inner +
           "\n  printf(\"c %d\", rand()); // -> c ***\n}\nputs(\"d\\ne\"); // -> " + Outer +
           "\nputs(\"f\"); // -> f\n```\n";
  };
  write(".docproof.yaml", "Marker: '->'\n");
  write("a.md", Page("x", "y"));
  must("docproof --update");
  EXPECT_EQ(read("a.md"), Page("a\n  // -> b", "d\n// -> e"));
}

} // namespace
} // namespace docproof
