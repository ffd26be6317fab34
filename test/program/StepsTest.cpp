#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Steps);

TEST_P(Steps, MixDefinitionsWithStatements) {
  write("extra.inc", "inline int extra() { return EXTRA; }\n");
  expectAsNamed(R"--(
#define REQUIRE(x) do { if (!(x)) throw 1; } while (0)
#define DEFINE_GETTER(name) int name() { return 9; }
#define REPEAT(n) for (int i = 0; i < n; ++i)
namespace lib {
template <class T> struct trait { static const int id = 0; };
struct Key { int k; };
inline const char *pick(int) { return "library"; }
/// >> using Count = long;
/// >> const Count size = 2;
/// >> enum { Step = 3 };
/// >> int calls = 0;
/// >> Count scaled(Count n) { ++calls; return n * size + Step; }
/// >> scaled(1) + scaled(1)
/// 10
/// >> calls
/// 2
void passed_uses_earlier();
/// >> pick(1)
/// "library"
/// >> const char *pick(double) { return "double"; }
/// >> pick(1)
/// "double"
/// >> const char *pick(int) { return "int"; }
/// >> std::pair(pick(1), pick(1.0))
/// ("int", "double")
/// >> const char *pick(int) { return "again"; }
/// >> pick(1)
/// "again"
void passed_hides_in_order();
/// >> later(1)
/// 1
/// >> int later(int n) { return n; }
void compile_used_too_soon();
/// >> constexpr int k = 1;
/// >> int first() { return k; }
/// >> constexpr int k = 2;
/// >> int second() { return k; }
/// >> std::tuple(first(), second(), k)
/// (1, 2, 2)
void passed_constant_again();
/// >> bool odd(int n);
/// >> bool even(int n) { return n == 0 || odd(n - 1); }
/// >> bool odd(int n) { return n != 0 && even(n - 1); }
/// >> odd(3)
/// true
void passed_prototype();
/// >> struct Mine { static int made; Mine(); };
/// >> int Mine::made = 0;
/// >> Mine::Mine() { ++made; }
/// >> template <> struct trait<Mine> { static const int id = 1; };
/// >> namespace std { template <> struct hash<Mine> { size_t operator()(Mine) const { return 4; } }; }
/// >> namespace util { int three() { return 3; } }
/// >> Mine m; std::hash<Mine>{}(m) + trait<Mine>::id + util::three()
/// 8
void passed_specialisations();
/// >> bool operator<(Key a, Key b) { return a.k < b.k; }
/// >> std::set<Key>{{2}, {1}}
/// {{.k = 1}, {.k = 2}}
void passed_foreign_operator();
/// >> std::set<Key>{{2}, {1}}.size()
/// 2
void compile_operator_stays_there();
/// >> #include "a.h"
/// >> REQUIRE(true)
/// >> DEFINE_GETTER(nine)
/// >> REPEAT(2) { std::cout << nine(); }
/// 99
void passed_macros();
/// >> #define EXTRA 5
/// >> #include "extra.inc"
/// >> #if EXTRA > 9
/// >> int chosen() { return 0; }
/// >> #else
/// >> int chosen() { return extra(); }
/// >> #endif
/// >> #undef EXTRA
/// >> #define EXTRA 6
/// >> chosen() + EXTRA
/// 11
void passed_directives();
/// >> using namespace std;
/// >> string shout(string s) { return s + "!"; }
/// >> auto text = R"(a
///   b)"s
/// >> shout(text)
/// "a\n  b!"
/// >> this_thread::sleep_for(1ms); getpid() > 0 && M_PI > 3
/// true
void passed_standard_library();
/// >> struct Noisy { int n; ~Noisy() { std::cout << n; } };
/// >> Noisy a{1}; Noisy b{2};
/// >> { Noisy c{3}; }
/// 3
/// >> __LINE__
/// 94
void passed_lifetimes();
}
)--");
}

TEST_P(Steps, KeepTheirOrderWhateverIsDefinedLater) {
  Ran Done = expectAsNamed(R"--(
#include <cstdio>
namespace lib {
namespace detail { inline int one() { return 1; } }
struct Loud { int n; explicit Loud(int n) : n(n) { std::printf("made %d", n); } };
struct Lazy { explicit operator bool() { return true; } };
inline int level = 0;
constexpr int fixed = 2;
/// >> std::vector<int> v{1};
/// >> v.push_back(2);
/// >> const auto items = v;
/// >> struct Bag { std::vector<int> items; Bag *v; friend bool operator!(Bag) { return true; } };
/// >> int sum(Bag bag) { int n = 0; for (auto &items : bag.items) n += items; return n; }
/// >> sum({items, nullptr})
/// 3
void passed_same_words();
/// >> int n = 1;
/// >> n = 5;
/// >> const int level = n;
/// >> int get() { return level; }
/// >> get()
/// 5
/// >> std::ofstream("f") << 7;
/// >> std::ifstream in("f");
/// >> auto text = std::to_string(n);
/// >> std::vector all{n, level};
/// >> std::string read() { std::string word; in >> word; return word + text + std::to_string(all.size()); }
/// >> [&text] { return read() + text; }()
/// "7525"
/// >> const int size = lib::fixed + 1;
/// >> struct Row { int cells[size]; };
/// >> Row{}
/// {.cells = [0, 0, 0]}
void passed_computed();
/// >> auto [level, other] = std::pair(std::rand(), 2);
/// >> int get() { return level; }
void compile_out_of_reach();
/// >> auto [level, other] = std::pair(std::rand(), 2);
/// >> template <class T> struct Reader { int get() { return level; } };
/// >> Reader<int>().get()
/// 0
void compile_out_of_a_templates_reach();
/// >> ++lib::level;
/// >> const int copy = lib::level;
/// >> int get() { return copy; }
/// >> get()
/// 0
void compile_not_constant();
/// >> Loud first(1);
/// made 1
/// >> Loud second(2);
/// made 2
/// >> int get() { return second.n; }
/// >> get()
/// 2
/// >> const double pi = std::acos(-1);
/// >> #define TAU (2 * pi)
/// >> int turn() { return TAU; }
/// >> int(turn())
/// 6
/// >> int calls = 0; void call() { ++calls; } std::is_same_v<decltype(calls), int>
/// true
void passed_variables();
/// >> using std::vector, std::string;
/// >> template <class... T> struct Overloaded : T... { using T::operator()...; };
/// >> template <class... T> Overloaded(T...) -> Overloaded<T...>;
/// >> namespace detail { int two() { return one() + int(string("a").size()); } }
/// >> struct Less { template <class T> bool operator()(T a, T b) { return a < b; } } less;
/// >> int f(int a) { return a; }
/// >> Overloaded{[](int n) { return n; }}(f(detail::two()))
/// 2
/// >> int f(int b) { return -b; }
/// >> union { int i; char c; }; i = f(1); bool(i) && less(i, 0)
/// true
/// >> Lazy lazy; assert(lazy); assert_eq((int *)nullptr, NULL);
void passed_idioms();
/// >> int n = 1, *p = &n; int(*p)
void output_cast_is_a_value();
}
)--");
  EXPECT_THAT(Done.Output, HasSubstr("a function cannot use the earlier variable 'level'"));
}

TEST_P(Steps, SeeTheStandardLibraryWhateverTheirNeighboursUse) {
  constexpr StringRef Text = R"--(
/// >> std::vector v{2, 1}; std::sort(v.begin(), v.end()); std::sqrt(4);
void passed_neighbour();
/// >> std::vector v{2, 1}; rotate(v.begin(), v.begin() + 1, v.end()); v
/// [1, 2]
void passed_by_lookup();
/// >> constexpr int M_E = 3; M_E
/// 3
void passed_macro_name();
)--";
  expectAsNamed(Text);
  expectAsNamed(Text, "--isolate");
}

TEST_P(Steps, EndAsTheySay) {
  expectAsNamed(R"--(
#include <cassert>
#include <stdexcept>
struct Odd { const char *what() const { return "odd one"; } };
inline void checked(int n) { assert(n > 0); }
/// >> throw Odd();
/// throws Odd: odd ***
/// >> throw std::string("any");
/// throws ***: any
/// >> throw "text";
/// throws const char *: text
/// >> throw std::range_error("two\nlines")
/// throws std::exception: two
/// lines
void passed_throws();
/// >> throw std::range_error("x");
/// throws std::range_error: y
void output_message();
/// >> throw 1;
/// throws long
void exception_type();
/// >> 1
/// 1
/// throws ***
void output_no_throw();
/// >> checked(0);
/// ***
/// aborts
void passed_library_assert();
/// >> std::thread([] { throw 1; }).join();
/// ***
/// aborts
void exception_in_thread();
/// >> std::set_terminate([] { std::abort(); }); std::thread([] { throw 1; }).join();
/// aborts
void exception_past_handler();
/// >> if (true) return;
/// exits 0
void exit_return_is_none();
/// >> struct Leaves { ~Leaves() { std::exit(4); } } last;
/// exits 4
void exit_after_the_step();
/// >> std::exit(1);
/// exits 2
void exit_status();
/// >> std::exit(0);
/// exits 0
void passed_exits();
/// >> 1;
/// exits 0
void output_no_exit();
/// >> if (fork() != 0) { sleep(1); _exit(0); }
/// >> 1
/// 1
void exit_child_cannot_stand_in();
/// >> for (int fd = 0; fd < 1024; ++fd) close(fd);
void exit_unobserved();
/// >> std::thread([] { assert_eq(std::string("a"), "b", "why"); }).join();
void assertion_in_thread();
/// >> assert(std::is_same<std::pair<int, int>, std::pair<int, int>>::value, "commas");
/// >> assert_eq(std::vector<int>{1, 2}, std::vector<int>{1, 2});
/// >> char copy[] = "a"; assert_eq(copy, "a"); assert(std::make_unique<int>());
void passed_assertions();
/// >> std::ios::sync_with_stdio(false); std::cout << "a";
/// a
/// >> std::system("echo b >/dev/stderr");
/// b
void passed_buffers();
)--");
}

TEST_P(Steps, ThatMustNotCompile) {
  expectAsNamed(R"--(
template <class T> void small() { static_assert(sizeof(T) == 1, "too big"); }
class Sealed { int secret = 0; };
/// >> small<int>();
/// does not compile: too big
/// >> Sealed().secret
/// does not compile: private
/// >> 1
/// 1
void passed_two();
/// >> small<int>();
/// does not compile: too big
void passed_same_instantiation();
template <class T> int length(T all) { return all.size(); }
/// >> length(Sealed())
/// does not compile
void passed_unfit_argument();
/// >> removed_function();
/// does not compile: removed_function
void passed_named();
/// >> Sealed().secert
/// does not compile
void compile_typo();
/// >> small<int>();
/// does not compile: a.h
void compile_path_is_no_message();
/// >> Sealed()
/// does not compile
void output_unprintable_is_not_it();
/// >> std::mutex m; auto copy = m;
/// does not compile: deleted
void passed_standard_type();
)--");
}

TEST_P(Steps, FailAloneAndPointIntoTheComment) {
  Ran Done = expectAsNamed(R"--(
#define OPEN {
namespace lib {
/// >> int n = 1;
/// >>   n + unknown
void compile_name();
/// >> if (true) OPEN
void compile_derails();
/// >> 1
/// 1
void passed_between();
/// >> f(1]
void syntax_bracket();
/// >> "text
void syntax_literal();
/// >> 1 /* more
void syntax_comment();
/// >> #include "absent.h"
void compile_include();
/// >> 1;
/// >> *(volatile int *)0 = 1;
void crash_null();
}
)--");
  EXPECT_THAT(Done.Output, HasSubstr("a.h:4:14: error:"));
  EXPECT_THAT(Done.Output, HasSubstr("a.h:17:8: error:"));
  EXPECT_THAT(Done.Output, HasSubstr("a.h:20:8: error: the example died of SIGSEGV"));
  EXPECT_THAT(Done.Output, Not(HasSubstr("docproof_")));
}

TEST_P(Steps, AreNamedAfterTheirDeclarations) {
  write("a.h", R"--(
/// @file
/// >> 0;
#ifndef A_H
#define A_H
#include <vector>
#define BEGIN namespace outer { namespace {
BEGIN
/// >> 0;
template <class T>
struct [[nodiscard]] Box {
  /// >> 0;
  explicit Box(T);
  /// >> 0;
  std::vector<T> operator[](int);
  /// >> 0;
  operator bool();
  int size; ///< >> 0;
  void body() {
    // >> 0;
  }
};
/// >> 0;
#define MACRO 1
enum Kind {
  /// >> 0;
  First
};
/// >> 0;  // docproof: name=my own
using Alias = int;
}}
#if 0
/// >> broken(
#elif 1
/// >> 0;
#endif
#endif
)--");
  Ran Done = docproof("a.h");
  EXPECT_EQ(
      Done.Names,
      "a.h | outer::Box | outer::Box::Box | outer::Box::operator[] | outer::Box::operator bool | "
      "outer::Box::size | outer::Box::body | MACRO | outer::Kind::First | my own | a.h#2 | a.h#3");
  EXPECT_THAT(Done.Verdicts, testing::EndsWith("passed skipped:inactive passed"));
}

TEST_P(Steps, SanitizerFindingsAlwaysFail) {
  Ran Done = expectAsNamed(R"--(
/// >> int *p = new int; delete p; *(volatile int *)p
/// ***
/// exits 1
void crash_use_after_free();
/// >> volatile int shift = 40; 1 << shift
/// ***
void crash_undefined();
/// >> for (int i = 0; i < 20; ++i) new char[64];
void crash_leak();
/// >> std::abort();
/// aborts
void passed_abort();
)--",
                           "-- -fsanitize=address,undefined");
  EXPECT_THAT(Done.Output, HasSubstr("heap-use-after-free"));
}

} // namespace
} // namespace docproof
