#include "lib/syntax/Items.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// Each item's kind and names.
std::string sorted(const std::string &Code) {
  static constexpr std::array Kinds{"directive", "expression", "statement", "variable",  "alias",
                                    "using",     "type",       "function",  "namespace", "linkage"};
  std::vector<Token> All = lex(Code);
  Strings Described;
  for (const Item &Piece : splitItems(All))
    Described.push_back(Kinds[static_cast<size_t>(Piece.Kind)] +
                        (Piece.Names.empty() || Piece.Kind == ItemKind::Expression
                             ? ""
                             : " " + llvm::join(Piece.Names, ",")));
  return llvm::join(Described, "; ");
}

TEST(Items, Expressions) {
  for (const char *Code : {"a * b",
                           "char(*it)",
                           "double(*p) / 2",
                           "a < b && b > f(0)",
                           "a < b == b > c",
                           "a & f(x)",
                           "f(x)",
                           "f<int>(x)",
                           "T{1}",
                           "T{1}.x",
                           "int(2.5)",
                           "x = 5",
                           "a < b",
                           "a and b",
                           "x < 5 && y > z",
                           "f(x) && T{1}",
                           "f(x) == T{1}",
                           "sizeof x",
                           "new int",
                           "throw 1",
                           "::f(1)",
                           "*p",
                           "[] { return 1; }()",
                           "p->f()",
                           "f(x)->y",
                           "c ? a : b",
                           "std::cout << x",
                           "delete p",
                           "std::vector<int>{1, 2}",
                           "decltype(x){}",
                           "f(x) ? T{} : U{}",
                           "typeid(x).name()"})
    EXPECT_EQ(sorted(Code), "expression") << Code;
}

TEST(Items, Variables) {
  EXPECT_EQ(sorted("int a = 1, *b, c[2]{}"), "variable a,b,c");
  EXPECT_EQ(sorted("std::map<int, std::vector<int>> m"), "variable m");
  EXPECT_EQ(sorted("T x(1); T *p = &x; T &r{x};"), "variable x; variable p; variable r");
  EXPECT_EQ(sorted("const auto &[a, b] = f();"), "variable a,b");
  EXPECT_EQ(sorted("auto f = [](int) { return 1; };"), "variable f");
  EXPECT_EQ(sorted("void (*f)(int) = g;"), "variable f");
  EXPECT_EQ(sorted("item new = 1, *template;"), "variable new,template");
  EXPECT_EQ(sorted("struct tm when{};"), "variable when");
}

TEST(Items, OfTheNewestStandards) {
  EXPECT_EQ(sorted("template for (auto x : all) { f(x); } g()"), "statement; expression");
  EXPECT_EQ(sorted("template <class... T> T...[0] f(T... t) { return 1; } f(1)"),
            "function f; expression");
  EXPECT_EQ(sorted("contract_assert(n > 0);"), "statement");
  EXPECT_EQ(sorted("consteval { f(); } g()"), "linkage; expression");
  EXPECT_EQ(sorted("typename [:r:] n = 3;"), "variable n");
  EXPECT_EQ(sorted("[:r:] + 1"), "expression");
  EXPECT_EQ(sorted("typeof_unqual(k) a; unsigned _BitInt(9) b;"), "variable a; variable b");
  std::string Splice = "int n = [:r:]";
  EXPECT_FALSE(isUnfinished(lex(Splice)));
}

TEST(Items, Functions) {
  EXPECT_EQ(sorted("int f() { return 1; } f()"), "function f; expression");
  EXPECT_EQ(sorted("auto f(int) noexcept(true) -> std::array<int, 2> { return {}; }"),
            "function f");
  EXPECT_EQ(sorted("bool operator()(T) { return 1; }"), "function operator()");
  EXPECT_EQ(sorted("A::A(int n) : x{n}, y(n) {} int z;"), "function A; variable z");
  EXPECT_EQ(sorted("A::~A() {} A::A() = default; void f(int) = delete;"),
            "function A; function A; function f");
  EXPECT_EQ(sorted("template <class... T> A(T...) -> A<T...>;"), "function A");
  EXPECT_EQ(sorted("int (*f(int n))(int) { return g; } T (&h())[2] { return a; } f(*p(1))(2)"),
            "function f; function h; expression");
  EXPECT_EQ(sorted("int f(a, b) char *b; int a; { return a; } f()"), "function f; expression");
  EXPECT_EQ(sorted("API const char *f(void) { return 0; }"), "function f");
  EXPECT_EQ(sorted("template <class T> void f(T) requires requires { T::x; } {}"), "function f");
  EXPECT_EQ(sorted("[[nodiscard]] int f() try { return 1; } catch (...) { return 0; }"),
            "function f");
}

TEST(Items, OtherDefinitions) {
  EXPECT_EQ(sorted("struct A final : B<1> { int x; };"), "type A");
  EXPECT_EQ(sorted("enum E { A = f(1, 2), B }; enum class F : char { C };"), "type E,A,B; type F");
  EXPECT_EQ(sorted("typedef struct { int x; } P;"), "type P");
  EXPECT_EQ(sorted("using T = int; using a::b; using namespace c;"), "alias T; alias b; using");
  EXPECT_EQ(sorted("namespace a::b { int x; } namespace c = a;"), "namespace a; alias c");
  EXPECT_EQ(sorted("template <class T> concept C = requires { T{}; };"), "alias C");
  EXPECT_EQ(sorted("extern \"C\" int f() { return 1; } g();"), "linkage; expression");
}

TEST(Items, StatementsEndWhereTheyShould) {
  EXPECT_EQ(sorted("if (a) b(); else if (c) { d(); } else e(); f()"), "statement; expression");
  EXPECT_EQ(sorted("do { a(); } while (b); c"), "statement; expression");
  EXPECT_EQ(sorted("try { a(); } catch (E) {} catch (...) {} b"), "statement; expression");
  EXPECT_EQ(sorted("#define X \\\n 1 // why\nX"), "directive; expression");
}

} // namespace
} // namespace docproof
