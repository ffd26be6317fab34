#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Properties);

TEST_P(Properties, ShrinkToAMinimalCase) {
  Ran Done = expectAsNamed(R"--(
#include <map>
#include <optional>
#include <string>
#include <vector>
enum class Mode { Off = 1, On = 4096 };
struct Job { Mode mode; int sizes[2]; std::optional<char> tag; };
class Even { public: explicit Even(int half) : n(2 * half) {} int n; };
class Opaque { int n; };
/// >> docproof::forall([](int a, int b) { return a - 0L == b - 0L || a == 0 || b != 0; })
/// Falsifiable, after *** tests: [1, 0]
/// >> docproof::forall([](std::vector<int> v) { return v.size() < 2 || v.back() > -5; })
/// Falsifiable, after *** tests: [[0, -5]]
/// >> docproof::forall([](Job job) { return job.mode == Mode::Off; })
/// Falsifiable, after *** tests: [{.mode = Mode::On, .sizes = [0, 0], .tag = nullopt}]
/// >> docproof::forall([](std::map<std::string, bool> m, double x) { return m.empty() || x < 2; })
/// Falsifiable, after *** tests: [{"": false}, 2]
/// >> docproof::forall([](long n) { return n != std::numeric_limits<long>::min(); }) ? 0 : 1
/// ***
/// >> docproof::forall(2000, [](int n) { return n != std::numeric_limits<int>::min(); })
/// Falsifiable, after *** tests: [-2147483648]
void passed_shrinks();
/// >> template <> struct docproof::Arbitrary<Even> {
///      static Even generate(docproof::Source &from) { return Even(from.between(-5, 5)); }
///    };
/// >> int calls = 0;
/// >> docproof::forall(7, [&](const std::vector<Even> &all) { ++calls; return all.empty() || all[0].n % 2 == 0; })
/// OK, passed 7 tests.
/// >> calls
/// 7
void passed_own_generator();
/// >> docproof::forall([](unsigned n) { return n < 17; })
/// ***
void property_wildcard();
/// >> bool held = docproof::forall([](unsigned n) { return n < 18 || *(volatile bool *)0; });
void property_crashes();
/// >> docproof::forall([](unsigned n) { if (n >= 19) throw 1; return true; });
void property_throws();
/// >> docproof::forall([](unsigned n) { assert(n < 20); return true; })
/// Falsifiable***
void property_asserts();
/// >> assert(docproof::forall([](unsigned n) { return n < 21; }));
void assertion_tested();
/// >> docproof::forall([](int) { docproof::assume(false); return true; })
/// ***
void property_discards();
/// >> docproof::forall([](int n) { return n; });
void compile_not_bool();
/// >> docproof::forall([](Opaque) { return true; });
void compile_no_generator();
)--");
  for (const char *Text :
       {"[17]", "[18]", "[19]", "[20]", "[21]",
        "replay with: docproof --seed=0 a.h:", "specialise docproof::Arbitrary<Opaque>"})
    EXPECT_THAT(Done.Output, HasSubstr(Text));
}

TEST_F(Sandbox, SeedsRepeat) {
  write("a.h", "/// >> docproof::forall(3, [](long n) { std::cout << n; return true; });\n");
  EXPECT_EQ(docproof().Output, docproof("-j1 --no-cache").Output);
  EXPECT_NE(docproof().Output, docproof("--seed=1").Output);
}

TEST_F(Sandbox, Budgets) {
  expectAsNamed(R"--(
inline int run();
/// >> // only code counts; docproof: is not a directive here
/// .. int a;  // docproof: max-lines=1
void passed_lines();
/// >> f(1,  // docproof: max-lines=1
///      2);
void budget_lines();
/// >> __OPTIMIZE__ + 0  // docproof: max-time=1min
/// 1
void passed_optimised();
/// >> for (auto t = std::clock(); std::clock() == t;) {}  // docproof: max-time=1ns
void budget_time();
/// >> assert(atoi(getenv("DOCPROOF_RUN")) != 2);  // docproof: repeat=3
void assertion_once();
/// >> assert(atoi(getenv("DOCPROOF_RUN")) >= 3);  // docproof: repeat=10, frequency=0.7
void passed_often_enough();
)--",
                "-- -O2");
}

TEST_F(Sandbox, RunnersTakeOtherLanguages) {
  must("mkdir runners; cp " SOURCE_DIR "/utils/runners/* runners");
  write("runners/stuck", "#!/bin/sh\nsleep 100\n");
  write("runners/unusable", "not a program");
  Ran Done = expectAsNamed(R"--(
# Shell
## passed_in_order
```sh
echo 4 >note
```
```py
print(int(open("note").read()) + 1)
```
Output:
```
5
```
## runner_fails
```sh
seq 100 120 >&2; false; true
```
# Faults
## timeout_hangs
<!-- docproof: timeout=100ms -->
```stuck
x
```
## runner_cannot_start
```unusable
x
```
```ruby
has no runner
```
)--",
                           "", "a.md");
  EXPECT_THAT(Done.Output, testing::AllOf(HasSubstr("| 109"), Not(HasSubstr("| 110")),
                                          HasSubstr("Permission denied")));
  EXPECT_THAT(docproof("-v -trunner_fails").Output, HasSubstr("| 120"));
  EXPECT_THAT(docproof("-q -sShell").Output, Not(HasSubstr("| 100")));
  EXPECT_EQ(docproof("-sFaults --test=passed_in_order").Status, 2);
  EXPECT_EQ(must("ls -A"), "a.md\nnote\nrunners\n");
}

TEST_F(Sandbox, Manifests) {
  write("throws.txt", "throw std::domain_error(\"spilt\");\n");
  write("tests.json", "\xef\xbb\xbf[\r\n"
                      "\t{\"code\": \"throws.txt\", \"type\": [\"lossReason\",], \"lossReason\": "
                      "\"domain_error\"},\r\n"
                      "\t{\"code\":\"throws.txt\"},\r\n"
                      "\t{\"code\": \"gone.txt\"},\r\n"
                      "\t{\"code\": \"throws.txt\", \"type\": [\"sped\"]},\r\n"
                      "\t{\"code\": \"throws.txt\",\r\n\"frequency\": 2},\r\n]");
  Ran Done = docproof("tests.json");
  EXPECT_EQ(Done.Verdicts, "passed failed:exception failed:syntax failed:syntax failed:syntax");
  EXPECT_THAT(Done.Output, HasSubstr("tests.json:3:1: error: unexpected exception"));
  EXPECT_THAT(Done.Output, HasSubstr("tests.json:4:1: error: cannot read gone.txt"));
  EXPECT_THAT(Done.Output, HasSubstr("did you mean 'speed'"));
  EXPECT_THAT(Done.Output, HasSubstr("tests.json:7:1: error: 'frequency' needs"));
}

TEST_F(Sandbox, CoverageAndGates) {
  write("a.h", R"--(
#pragma once
namespace lib {
struct Box;
/// >> Box b;
struct Box {
  /// >> Box b;
  Box() {}
  /// Documented.
  Box(int);
  int field;
private:
  /// Private.
  void hidden();
};
/// Its example is at the definition.
/// @throws std::range_error always.
/// @throws std::bad_alloc at times.
void elsewhere();
/// >> same(1);
template <class T> void same(T) {}
void same(int, int);
namespace detail { void inner(); }
/// Documented.
#define MACRO 1
}
)--");
  write("a.cpp", R"--(
#include "a.h"
#include <stdexcept>
/// >> lib::elsewhere();
/// throws std::range_error
void lib::elsewhere() { throw std::range_error(""); }
/// Not public.
static void local() {}
)--");
  EXPECT_EQ(docproof("--coverage").Output, R"(Public declarations with an example:
    4 of 7      57%  a.h
                       line 9: lib::Box::Box has none
                       line 21: lib::same has none
                       line 24: MACRO has none
    4 of 7      57%  in all
4 passed, 0 failed, 0 skipped
)");
  Ran Gated = docproof("-q --require=examples,throws");
  EXPECT_EQ(Gated.Status, 1);
  EXPECT_EQ(Gated.Output, R"(a.h:9:1: error: 'lib::Box::Box' has no passing example
a.h:18:1: error: 'lib::elsewhere' has no passing example that throws std::bad_alloc
a.h:24:1: error: 'MACRO' has no passing example
4 passed, 0 failed, 0 skipped
)");
  EXPECT_THAT(docproof("--require=speed").Output,
              HasSubstr("'lib::same' has no passing example with a max-time"));
}

TEST_F(Sandbox, AGateTellsExceptionsOfOneNameApart) {
  write("a.h", R"--(
namespace lib {
struct error {};
namespace io { struct error {}; }
/// @throws lib::io::error
/// >> other();
/// throws error
inline void other() { throw error(); }
/// @throws lib::io::error
/// >> same();
/// throws io::error
inline void same() { throw io::error(); }
}
)--");
  EXPECT_EQ(docproof("-q --require=throws").Output,
            "a.h:7:1: error: 'lib::other' has no passing example that throws lib::io::error\n"
            "2 passed, 0 failed, 0 skipped\n");
}

TEST_F(Sandbox, AManifestKeyThatNoTypeAsksForIsPointedOut) {
  write("code.txt", "int n = 0;\n");
  write("tests.json", R"([{"code": "code.txt", "lossReason": "boom"}])");
  EXPECT_THAT(docproof("tests.json").Output, HasSubstr("warning: 'lossReason' has no effect"));
}

TEST_F(Sandbox, AFileNamedTwiceIsUpdatedOnce) {
  write("real.h", "/// >> 1\n/// 2\n");
  must("ln -s real.h link.h; docproof --update link.h real.h");
  EXPECT_EQ(read("real.h"), "/// >> 1\n/// 1\n");
}

} // namespace
} // namespace docproof
