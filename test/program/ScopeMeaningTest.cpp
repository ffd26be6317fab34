// Steps before a definition are compiled at namespace scope, which must not change their meaning.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(ScopeMeaning);

TEST_P(ScopeMeaning, NoTemplateFindsALaterDefinition) {
  expectAsNamed(R"--(
struct Pt { int x, y; };
template <class T> int call(T value) { return describe(value); }
template <class T> struct Trait { static const int id = 0; };
template <class T> int use() { return Trait<T>::id; }
/// >> Pt{1, 2}
/// <1>
/// >> std::ostream &operator<<(std::ostream &o, Pt p) { return o << '<' << p.x << '>'; }
void syntax_printer();
/// >> assert_eq(Pt{1, 2}, Pt{1, 2});
/// >> bool operator==(Pt a, Pt b) { return a.x == b.x; }
void compile_equality();
/// >> std::set<Pt> all{{1, 2}, {3, 4}};
/// >> bool operator<(Pt a, Pt b) { return a.x < b.x; }
void compile_order();
/// >> use<Pt>()
/// 1
/// >> template <> struct Trait<Pt> { static const int id = 1; };
void syntax_specialisation();
/// >> call(Pt())
/// 1
/// >> int describe(Pt) { return 1; }
void compile_function();
template <class T> int doubled(T value) { return 2 * score(value); }
/// >> doubled(Pt());
/// >> int score(Pt) { return 1; }
void compile_function_in_an_operand();
/// >> template <class T> int relay(T value) { return later(value); }
/// >> relay(Pt());
/// >> int later(Pt) { return 1; }
void compile_function_for_own_template();
/// >> use<Pt>();
/// >> namespace std { template <> struct hash<Pt> {}; }
void passed_unaffected();
/// >> use<Pt>();
/// >> struct Own { int n; };
/// >> Own a{1}, b = {.n = 2};
/// >> int operator+(Own a, Own b) { return a.n + b.n; }
/// >> namespace std { template <> struct hash<Own> {}; }
/// >> a + b
/// 3
/// >> int count(Pt p) { return p.x; }
void passed_out_of_reach();
)--");
}

TEST_P(ScopeMeaning, ALambdaCapturesAsItWouldWithoutADefinition) {
  expectAsNamed(R"--(
inline int one() { return 1; }
enum class Hue { Red };
/// >> int n = 1;
/// >> struct S {};
/// >> auto f = [] { return n; };
void compile_not_captured();
/// >> int n = 1;
/// >> struct S {};
/// >> if (n) [n]() mutable { ++n; }();
/// >> n
/// 1
void passed_after_a_condition();
inline int level = 5;
/// >> int level(one());
/// >> struct S {};
/// >> level
/// 1
void passed_variable_that_looks_like_a_function();
/// >> const int n = one();
/// >> auto f = [] { return n; };
/// >> struct S {};
void compile_no_constant();
/// >> const std::size_t n = 2; const Hue hue = Hue::Red; constexpr double half = 0.5;
/// >> static int calls; int other = 3;
/// >> auto early = [] { return std::array<int, n>().size(); };
/// >> struct S {};
/// >> [](int other) { ++calls; return std::array<int, n + int(hue)>().size() * half + other; }(early())
/// 3***
void passed_constants();
/// >> const auto p = std::make_shared<int>(1);
/// >> struct S {};
/// >> auto f = [=] { return *p; };
/// >> p.use_count()
/// 2
void passed_copied();
/// >> std::vector<int> v{1};
/// >> void g() {}
/// >> [&] { decltype(v) c = v; c.push_back(2); }();
/// >> v
/// [1]
void passed_own_type();
/// >> int n = 1;
/// >> void g() {}
/// >> [n] { decltype(n) c = 2; return c; }();
void syntax_type_of_a_copy();
)--");
}

TEST_P(ScopeMeaning, WhatNamespaceScopeWouldChangeIsKeptOrRefused) {
  expectAsNamed(R"--(
struct Pt { int x, y; };
/// >> thread_local std::string text = "a";
/// >> struct S {};
void syntax_thread_local();
/// >> struct Q {};
/// >> struct Q { int x; };
/// >> std::puts(typeid(Q).name());
/// ***
void syntax_generated_name();
/// >> using std::abs;
/// >> Pt abs(Pt p) { return p; }
/// >> abs(-1) + abs(Pt{2, 3}).x
/// 3
void passed_overloads_a_using();
)--");
}

TEST_P(ScopeMeaning, InCWhatFileScopeWouldChangeIsRefused) {
  expectAsNamed(R"--(
static int level = 1;
struct pt { int x, y; };
/* >> int n; int n;
 * >> int f(void) { return n; } */
void syntax_twice(void);
/* >> int n = 1;
 * >> int f(void) { return n; }
 * >> static int *p = &n; */
void syntax_address(void);
/* >> struct cfg { int level; } c = {3};
 * >> int level = 2;
 * >> int f(void) { return c.level; } */
void syntax_member(void);
/* >> register int i = 1;
 * >> void f(void) {} */
void syntax_register(void);
/* >> __auto_type a = level;
 * >> void f(void) {} */
void syntax_deduced(void);
/* >> struct ptt *p = 0;
 * >> p->x
 * does not compile */
void compile_tag(void);
/* >> pt p;
 * does not compile */
void compile_no_tag(void);
/* >> static int n = 1, *p = &n;
 * >> int level = 2;
 * >> struct cfg { int level; } c = {3};
 * >> int f(void) { return c.level + level + *p; }
 * >> f()
 * 6 */
void passed_all_the_same(void);
)--",
                "", "a.c");
}

} // namespace

} // namespace docproof
