#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Blocks);

TEST_F(Sandbox, PlainBlocksNeverRunUnasked) {
  write("a.h", "/// @code\n/// std::ofstream(getenv(\"DOCPROOF_SOURCE_DIR\") + "
               "std::string(\"/ran\"));\n/// @endcode\n");
  Ran Unasked = docproof();
  EXPECT_EQ(Unasked.Status, 2);
  EXPECT_THAT(Unasked.Output, HasSubstr("1 code block unchecked; try --blocks=compile"));
  EXPECT_THAT(docproof("--blocks=compile").Output,
              HasSubstr("1 example compiled only, not run\n1 passed"));
  EXPECT_FALSE(exists("ran"));
  EXPECT_EQ(docproof("--blocks=run").Verdicts, "passed");
  EXPECT_TRUE(exists("ran"));
}

TEST_P(Blocks, InComments) {
  expectAsNamed(R"--(
#include <cstdio>
static int banner = std::puts("not the example's");
/** @code
    struct Loud { Loud() { std::puts("made"); } } global;
    int main() { std::puts("main"); }
    // Output: made main
    @endcode */
void passed_program();
/** @code
    int main() { return 2; }
    @endcode */
void exit_status();
/** @code
    if (std::rand() >= 0) return 1;
    @endcode */
void exit_early();
/** @code
    int a = 1;
    ...
    int a = 2;
    @endcode */
void passed_declared_twice();
/** @code
    std::puts("a");
    return 0;
    @endcode */
void passed_return();
/** @code
    void undefined(); // docproof: no-run
    undefined();
    @endcode */
void passed_not_linked();
)--",
                "--blocks=run");
}

TEST_P(Blocks, ProgramsInMarkdownAreAsWritten) {
  expectAsNamed(R"--(
# passed_first
```cpp
#include <cstdio>
static int helper() { return 1; }
int main() { std::printf("%d", helper()); }
// Output: 1
```
# passed_same_names
```cpp
#include <cstdio>
static int helper() { return 2; }
int main(int count, char **) { std::printf("%d", helper() + count); }
// Output: 3
```
# compile_missing_include
```cpp
#include <cstdio>
int main() { std::vector<int> v; }
```
# compile_no_assert
```cpp
int main() { assert(true); }
```
# assertion_stays_on
```cpp
#include <cassert>
int main() { assert(false); }
```
# compile_ambiguous_as_written
```cpp
#include <algorithm>
using namespace std;
int count = 0;
int main() { return count; }
```
# passed_global
```cpp
#include <cstdio>
int x = 1;
int main() { int x = 2; std::printf("%d %s", ::x + x, __func__); }
// Output: 3 main
```
# compile_void_main
```cpp
void main() {}
```
# passed_in_c
```c
#include <stdio.h>
int main(void) { printf("%zu", sizeof 'a'); }
// Output: 4
```
)--",
                "--blocks=run -- -DNDEBUG", "a.md");
}

TEST_F(Sandbox, SetupAndContinue) {
  write(".docproof.yaml", "Setup: int base = 1;\n");
  expectAsNamed(R"--(
# compile_before_setup
```
>> twice(base)
2
```
<!-- docproof: setup
int twice(int n) { return 2 * n; }
-->
# passed_continued
```cpp
int n = twice(base);
```
<!-- docproof: continue -->
```cpp
std::cout << n;
```
```output
2
```
# passed_redeclared
```
>> auto base = "mine"; base
"mine"
```
)--",
                "", "a.md");
}

TEST_F(Sandbox, DoxygenPagesAreChecked) {
  write("page.dox", "/** @page intro Intro\n@code\nstd::cout << 2; // Output: 3\n@endcode */\n");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_F(Sandbox, InitAndBaselineAdoptALibrary) {
  write("Doxyfile", "ALIASES = \"snip=@code{.cpp}\" \\\n \"endsnip=@endcode\"\n");
  write("include/lib/lib.h", "#include \"a.h\"\n#include \"b.h\"\n");
  write("include/lib/a.h", R"--(
#pragma once
/// @par Example
/// @snip
/// begin_work();
/// @endsnip
/// @par Example
/// @code
/// rotten();
/// @endcode
void a();
)--");
  write("include/lib/b.h", "#pragma once\nvoid begin_work();\n");
  write("test/helper.h", "");
  write("test/googletest-1.16.0/y.h", "/// >> 1\n");
  write("third_party/x.h", "/// >> 1\n");
  must("docproof --init");
  EXPECT_EQ(docproof("--init").Status, 2);
  EXPECT_EQ(docproof().Verdicts, "passed failed:fragment");
  EXPECT_EQ(docproof("--write-baseline").Status, 0);
  std::string Baseline = read(".docproof-baseline");
  must("docproof --write-baseline include/lib/b.h; sed -i '1a\\\\' include/lib/a.h");
  EXPECT_EQ(read(".docproof-baseline"), Baseline);
  EXPECT_EQ(docproof().Verdicts, "passed known:fragment");
  must("sed -i 's/ begin_work();/ rotten();/' include/lib/a.h");
  EXPECT_EQ(docproof().Verdicts, "failed:fragment known:fragment");
  write("include/lib/b.h", "#pragma once\nvoid rotten();\n");
  EXPECT_THAT(docproof().Output, HasSubstr("in the baseline but passes now"));
}

TEST_F(Sandbox, FailuresWithOneCauseAreShownOnce) {
  write("a.h", "/// >> db.a();\n\n/// >> db.b();\n\n/// >> db.c();\n");
  EXPECT_THAT(docproof().Output, HasSubstr("the same at a.h:3, a.h:5"));
}

TEST_P(Blocks, AreHeldToWhatTheySay) {
  expectAsNamed(R"--(
# passed_program_throws
```cpp
#include <stdexcept>
int main() { throw std::runtime_error("boom"); }
// Output: throws std::runtime_error: boom
```
# output_program_returns
```cpp
#include <stdexcept>
int main() {}
// Output: throws std::runtime_error
```
# compile_c_program_lacks_include
```c
#include <stdio.h>
int main(void) { printf("%g", sqrt(4.0)); }
// Output: 2
```
# property_printed
```cpp
>> std::cout << docproof::forall([](int x) { return x < 5; });
***
```
# passed_both_languages
```c
>> int n = 2;
```
```cpp
>> std::string(n, 'a')
"aa"
```
# passed_variable_length
```c
>> int n = 2, v[n][n]; v[0][0] = v[0][1] = v[1][0] = 1, v[1][1] = 2;
>> v
[[1, 1], [1, 2]]
```
# output_in_admonition
!!! note "Indented"

    ```cpp
    >> 1
    2
    ```
# passed_not_an_admonition
```cpp
>> std::puts("!!! look\n    here");
!!! look
    here
```
)--",
                "", "a.md");
}

} // namespace
} // namespace docproof
