#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Meaning);

TEST_P(Meaning, VariablesBeforeADefinitionAreWhatTheyWouldBeWithoutIt) {
  expectAsNamed(R"--(
inline int &made() { static int n; return n; }
inline int factor = 1;
#define LOCAL_COPY(name) [=] { return name; }
/// >> struct Part { Part() { ++made(); std::puts("made"); } };
/// >> std::puts("first");
/// first
/// >> Part part;
/// made
/// >> struct Whole { static inline Part one; };
/// made
/// >> made()
/// 2
void passed_at_their_step();
/// >> made()
/// 0
void passed_neighbour();
/// >> int n = 1, &same = n;
/// >> auto copy = [n] { return n; }; auto all = [=] { return same; }; auto live = [&] { return n; };
/// >> int sum() { return 100 * copy() + 10 * all() + live(); }
/// >> n = 2; auto later = [=] { return n; }; n = 3;
/// >> std::tuple(sum(), later(), std::is_same_v<decltype(n), int>)
/// (113, 2, true)
void passed_captures();
/// >> int n = 1;
/// >> int get() { return n; }
/// >> auto copy = LOCAL_COPY(n);
void syntax_capture_in_macro();
/// >> int n = std::rand() % 2 + 1; int cells[n];
/// >> int get() { return n; }
void syntax_variable_length();
/// >> int n = std::stoi("x");
/// >> int get() { return n; }
void exception_in_initialiser();
/// >> int n = std::rand(); if (n >= 0) return;
/// >> int get() { return n; }
void exit_before_the_definition();
/// >> int(factor); factor = 5;
/// >> struct Log { void operator&(int) { std::puts("logged"); } } out;
/// >> out & factor;
/// logged
/// >> int get() { return factor; }
/// >> get() + ::factor * 0
/// 5
void passed_doubtful_items();
/// >> std::string *text
/// >> text = nullptr
/// nullptr
void passed_doubtful_last_item();
/// >> int twin = 1; void f() {} int twin = 2;
void compile_declared_twice();
)--");
}

TEST_P(Meaning, NothingIsVisibleBeforeItsStep) {
  write("late.inc", "inline int late() { return 1; }\n");
  expectAsNamed(R"--(
namespace lib {
struct Key {};
template <class T> int describe(T) { return 0; }
template <class T> int call(T value) { return describe(value); }
template <class T> struct Trait { static const int id = 0; };
/// >> late()
/// 1
/// >> #include "late.inc"
void compile_include();
/// >> int n = 1;
/// >> #include "late.inc"
/// >> late() + n
/// 2
void passed_include();
/// >> Trait<Key>::id + 0
/// 0
/// >> template <> struct Trait<Key> { static const int id = 1; };
void compile_specialised_after_use();
/// >> int describe(Key) { return 1; }
/// >> call(Key())
/// 1
void passed_found_by_the_library();
/// >> enum class Fruit {}; std::string(typeid(Fruit).name())
/// "N3lib5FruitE"
void passed_own_name();
}
)--");
}

TEST_P(Meaning, InCAFunctionUsesAnyEarlierVariable) {
  expectAsNamed(R"--(
static int next(void) { static int n; return ++n; }
struct buffer;
void release(struct buffer *);
/* >> const int first = next(), pair[2] = {first, next()};
 * >> int *cells = (int[]){next(), 0};
 * >> int sum(void) { return first + pair[1] + *cells; }
 * >> sum()
 * 6
 */
void passed_computed(void);
/* >> #if 0
 * >> next();
 * >> int get(void) { return 0; }
 * >> #else
 * >> int get(void) { return next(); }
 * >> #endif
 * >> get()
 * 1
 */
void passed_conditional(void);
/* >> if (0) gone(); */
void compile_undeclared_function(void);
/* >> if (0) release(42); */
void compile_integer_for_pointer(void);
/* >> int n; if (0) release(&n); */
void compile_unrelated_pointer(void);
/* @code
 * struct pair { int a, b; } p = {1, 2};
 * if (!p.a) return &p;
 * return p;
 * @endcode */
void passed_returns_anything(void);
)--",
                "--blocks=run", "a.c");
}

TEST_P(Meaning, AProgramIsItsText) {
  expectAsNamed(R"--(
# exit_after_a_macro
```cpp
#define DECLARE(name) int name();
DECLARE(f)
int main() { return 1; }
```
# compile_used_before_its_include
```cpp
int two() { return atoi("2"); }
#include <stdlib.h>
int main() { return two() - 2; }
```
# compile_unfinished
```cpp
int main() {}
struct Last {}
```
# compile_comma_in_assert
```cpp
#include <cassert>
int main() { assert(true, "why"); }
```
# passed_friend_and_branches
```cpp
#include <cstdio>
class Secret { static const int n = 3; friend int main(); };
#ifdef NEVER
int main() { return 1; }
#else
int main() { std::printf("%d", Secret::n); }
#endif
// Output: 3
```
# passed_initialiser_and_streams
```cpp
#include <iostream>
#include <string>
std::string s = "a";
int main() { std::cout << s; }
```
# exit_old_parameters
```c
int main(argc, argv) int argc; char **argv; { return 3; }
```
# exit_brace_in_branches
```cpp
#ifdef _WIN32
int wmain() {
#else
int main() {
#endif
  return 3;
}
```
# compile_narrowing
```cpp
#include <vector>
int main() { std::vector<int> v{1.5}; }
```
)--",
                "--blocks=run", "a.md");
}

TEST_P(Meaning, NoSlipSatisfiesDoesNotCompile) {
  expectAsNamed(R"--(
struct Widget { int size; };
int take(int);
struct Base { virtual int run() const; };
/// >> struct Mine : Base { int rnu() const override { return 2; } };
/// does not compile
void compile_override();
/// >> struct Mine : Base { int run() override { return 2; } };
/// does not compile: override
void passed_override();
/// >> int Base::rnu() const { return 2; }
/// does not compile
void compile_member_definition();
/// >> std::vector<int all;
/// does not compile
void compile_open_angle();
/// >> namespace geo { int area(int); }
/// >> int geo::aera(int) { return 1; }
/// does not compile
void compile_qualified_definition();
/// >> struct Mine { Mien() {} };
/// does not compile
void compile_constructor();
/// >> auto f = [](auto w) { return w.sise; };
/// >> f(Widget());
/// does not compile
void compile_earlier_step();
/// >> template <> struct std::hsah<Widget> {};
/// does not compile
void compile_standard_template();
/// >> template <> struct Traitz<int> {};
/// does not compile
void compile_template();
/// >> struct Holdr<int> h;
/// does not compile
void compile_template_with_tag();
/// >> struct Mine : Widgit {};
/// does not compile
void compile_base();
/// >> Widget{.sise = 1};
/// does not compile
void compile_designator();
/// >> [](auto w) { return w.sise; }(Widget());
/// does not compile
void compile_dependent_member();
/// >> goto nowhere;
/// does not compile
void compile_label();
/// >> take(1_km);
/// does not compile
void compile_literal();
/// >> take(1 +);
/// does not compile
void compile_syntax();
/// >> for (int n : {1, 2}) take(n);
/// does not compile
void output_only_lacks_a_header();
/// >> take("text");
/// does not compile
void passed_conversion();
/// >> int n{1.5};
/// does not compile: narrow
void passed_narrowing();
)--");
}

TEST_P(Meaning, SpacesCountInsideAPrintedString) {
  Ran Done = expectAsNamed(R"--(
/// >> std::pair(std::string(" 7"), ' ')
/// ( " 7",' ' )
/// >> std::string("one two  three")
/// "one
///  ***  three"
void passed_laid_out();
/// >> std::string(" 7")
/// "   7"
void output_padded();
/// >> std::filesystem::path("a  b")
/// "a b"
void output_path();
/// >> std::cout << "[1, 2]";
/// [1,2]
void output_not_a_value();
)--");
  EXPECT_THAT(Done.Output, HasSubstr("spaces count"));
  must("docproof --update a.h:8");
  EXPECT_THAT(read("a.h"), HasSubstr("/// \" 7\"\nvoid output_padded"));
}

TEST_P(Meaning, AnEndingNeedsNoAssertionMessageAndKeepsItsBudget) {
  expectAsNamed(R"--(
#include <cassert>
inline void refuse() { assert(false); }
/// >> std::printf("before"); refuse();
/// before
/// aborts
void passed_aborts();
/// >> std::puts("unstated"); refuse();
/// aborts
void output_other_text();
/// >> while (std::clock() < CLOCKS_PER_SEC / 200) {} std::abort();  // docproof: max-time=1ms
/// aborts
void budget_spent();
)--");
}

TEST_F(Sandbox, UpdateKeepsWhatMayBeCode) {
  const char *Text = "/// >> std::cout << \"a\"\n/// \"b\";\nvoid f();\n";
  write("a.h", Text);
  EXPECT_THAT(docproof("--update a.h").Output, HasSubstr("looks like code"));
  EXPECT_EQ(read("a.h"), Text);
}

TEST_F(Sandbox, ATagSaysTheLanguageInAnyFile) {
  expectAsNamed(R"--(
template <class T> struct Box {};
/// @code{.c}
/// >> sizeof 'a'
/// 4
/// @endcode
void passed_as_c();
)--",
                "", "a.hpp");
}

TEST_F(Sandbox, AGateFailsClosed) {
  write("a.h", "/// Documented.\nint twice(auto n);\n");
  EXPECT_THAT(docproof("--require=examples").Output, HasSubstr("'twice' has no passing example"));
  write("a.h",
        "/// >> 1;  // docproof: skip\nvoid f();\n/// >> 2;  // docproof: skip\nvoid f();\n");
  for (const char *Shard : {"1/9", "2/9"})
    EXPECT_EQ(docproof(std::string("--require=examples --shard=") + Shard).Status, 1);
  for (const char *Unreadable : {"#include <gone.h>\n", "int + 1 /// Documented.\nint f();\n"}) {
    write("a.h", Unreadable);
    EXPECT_EQ(docproof("--require=examples").Status, 2) << Unreadable;
  }
}

TEST_F(Sandbox, AnOddParentChangesNoVerdict) {
  write("a.h", "/// >> 1\n/// 1\n");
  write("a.md", "```sh\nexit 1\n```\n");
  write("runners/sh", "#!/bin/sh\nsh \"$1\"\n");
  EXPECT_EQ(shell("env --ignore-signal=CHLD docproof a.md").Status, 1);
  must("ulimit -n 64; docproof a.h; docproof a.h <&- 2>&-");
}

TEST_F(Sandbox, WrittenFilesKeepTheirIdentityAndOthersAreLeftAlone) {
  write("a.h", "/// >> 1 + 1\n/// 3\nint f();\n");
  must("ln a.h twin; docproof --update a.h; cmp a.h twin");
  must("docproof --emit=out a.h; docproof --emit=out a.h; echo // mine >>out/example_f.cpp");
  EXPECT_EQ(docproof("--emit=out a.h").Status, 2);
  EXPECT_THAT(read("out/example_f.cpp"), HasSubstr("// mine"));
}

} // namespace

} // namespace docproof
