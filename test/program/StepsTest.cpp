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
  expectAsNamed(R"--(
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
/// >> int get() { return other; }
/// >> template <class T> struct Reader { int get() { return other + (level < 0); } };
/// >> Reader<int>().get() + get()
/// 4
void passed_bindings();
/// >> ++lib::level;
/// >> const int copy = lib::level;
/// >> int get() { return copy; }
/// >> get()
/// 1
void passed_not_constant();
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

TEST_P(Steps, DefineFunctionsThatHideThoseFoundByTheirArguments) {
  expectAsNamed(R"--(
namespace lib {
struct Shape { int area() const { return 1; } };
inline int area(Shape) { return 2; }
inline int sides(Shape) { return 4; }
/// >> area(Shape())
/// 2
/// >> int area(Shape s) { return s.area() + lib::area(s); }
/// >> int twice(Shape s) { return 2 * area(s); }
/// >> assert_eq(area(Shape()), 3); twice(Shape())
/// 6
/// >> std::string quoted(const std::string &s) { return "<" + s + ">"; }
/// >> std::cout << std::setw(0); const std::string word = "a"; quoted(word)
/// "<a>"
void passed_same_parameters();
/// >> int sides(int n) { return n; }
/// >> sides(1) + sides(Shape())
/// 5
void passed_overload();
/// >> int area(Shape) { return 0; }
/// >> int f(long) { return 0; } int f(char) { return 0; }
/// >> area(Shape()) + f(1)
/// 0
void compile_ambiguous_anyway();
}
)--");
}

TEST_P(Steps, RunTheMainThatTheyDefine) {
  constexpr StringRef Text = R"--(
/// >> int main() { puts("run"); }
/// run
/// >> int (*pick(int n))(const char *) { return n ? puts : 0; }
/// >> pick(1)("after");
/// after
void passed_once();
/// >> int main(int argc, char **argv) { return argc + 1; }
/// >> main(3, 0)
/// 4
void passed_called_later();
/// >> int main() { assert(0); }
void assertion_inside();
/// >> int main() { return 3; }
void exit_status();
)--";
  expectAsNamed(Text);
  expectAsNamed(Text, "", "a.c");
}

TEST_P(Steps, LeaveMembersNamedMainAlone) {
  expectAsNamed(R"--(
struct App { int main() { return 1; } };
/// >> App().main()
/// 1
void passed_of_the_file();
/// >> struct Window { int main = 2; };
/// >> int main() { std::cout << Window().main + App().main(); }
/// 3
/// >> int main() { std::cout << "again"; }
/// again
void passed_beside_its_own();
int main() { return 1; }
)--",
                "", "a.cpp");
}

TEST_F(Sandbox, AFunctionWithoutANameIsACompileError) {
  expectAsNamed("/// >> std :: ::() { }\nvoid compile_nameless();\n/// >> a ::::() { }\nvoid "
                "compile_too();\n");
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

} // namespace
} // namespace docproof
