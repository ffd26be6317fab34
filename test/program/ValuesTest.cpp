#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Values);

TEST_P(Values, InWrappersUnionsAndFractions) {
  expectAsNamed(R"--(
# passed_anonymous_union
```c
>> struct v { int tag; union { int i; float f; }; int b; };
>> (struct v){1, {2}, 5}
{.tag = 1, .i = 2, .b = 5}
```
# passed_reference_and_time
```cpp
>> std::string s = "a";
>> std::ref(s)
"a"
>> using Seconds = std::chrono::duration<double>;
>> std::chrono::sys_time<Seconds>(Seconds(1.5))
1970-01-01 00:00:01.5
>> std::chrono::sys_time<Seconds>(Seconds(-0.25))
1969-12-31 23:59:59.75
>> int *p = nullptr;
>> assert_eq(p, 0); assert_eq(NULL, p); assert_eq(1 <=> 1, 0);
```
# assertion_not_null
```cpp
>> int n = 0;
>> assert_eq(&n, 0);
```
)--",
                "", "a.md");
}

TEST_P(Values, OfTheLanguageAndTheLibrary) {
  expectAsNamed(R"--(
/// >> std::make_tuple(true, 'a', '\n', std::int8_t{-3}, std::uint8_t{200}, ~0ULL, L'é')
/// (true, 'a', '\n', -3, 200, 18446744073709551615, 'é')
/// >> std::array{0.1, 2.0, 0.1 + 0.2, 1e100, -0.0, 1 / 0.0}
/// [0.1, 2, 0.30000000000000004, 1e+100, -0, inf]
/// >> std::pair(0.1f, 0.5L)
/// (0.1, 0.5)
/// >> -(__int128{1} << 70)
/// -1180591620717411303424
void passed_scalars();
/// >> std::string("né\t\"\\\0x", 8)
/// "né\t\"\\\x00x"
/// >> char full[2] = {'a', 'b'}; full
/// "ab"
/// >> std::pair(std::u16string(u"a😀"), std::string_view("view"))
/// ("a😀", "view")
/// >> (const char *)nullptr
/// nullptr
/// >> std::string(5000, 'x') + "é"
/// "x***xé"
void passed_strings();
/// >> int grid[2][2] = {{1, 2}, {3, 4}}; grid
/// [[1, 2], [3, 4]]
/// >> std::vector<bool> bits{true, false}; bits
/// [true, false]
/// >> bits[0]
/// true
/// >> std::map<std::string, std::set<int>>{{"a", {2, 1}}}
/// {"a": {1, 2}}
/// >> std::views::iota(1, 6) | std::views::filter([](int n) { return n % 2; })
/// [1, 3, 5]
void passed_ranges();
/// >> std::vector<std::optional<std::variant<int, std::string>>>{{}, 1, "a"}
/// [nullopt, optional(1), optional("a")]
/// >> std::tuple(std::shared_ptr<int>(), (int *)nullptr, nullptr)
/// (nullptr, nullptr, nullptr)
/// >> std::make_unique<int>(1)
/// 0x***
/// >> std::tuple(std::filesystem::path("a/b"), std::bitset<3>(5), std::complex(1.0, 2.0))
/// ("a/b", 101, (1,2))
void passed_wrappers();
/// >> std::cout << std::hex << std::setprecision(2) << std::noboolalpha
/// >> std::tuple(255, 1.2345, true)
/// (255, 1.2345, true)
/// >> std::printf("own")
/// own 3
/// >> std::cout << "first\n", 2
/// first
/// ans = 2
/// >> void()
void passed_streams();
/// >> std::cout << "1";
/// ans = 1
void output_ans_is_only_for_values();
)--");
}

TEST_P(Values, OfTheProject) {
  Ran Done = expectAsNamed(R"--(
#include <optional>
#include <ostream>
#include <string>
#include <vector>
#define Value 1
namespace lib { inline namespace v1 {
enum class Big : long { Far = 1L << 40, Minus = -1 };
enum Plain : unsigned char { One = 1 };
enum class Own { A };
inline std::ostream &operator<<(std::ostream &os, Own) { return os << "own"; }
typedef struct { int x; } Unnamed;
template <class T> struct Box { T held; };
template <> struct Box<char> { int code; };
struct Nested { int cells[2]; std::string text; std::optional<Plain> tag; unsigned bits : 3; };
struct Converts { int n; operator int() const { return 0; } };
struct Refers { const int &to; };
struct Base { virtual ~Base() = default; };
inline std::ostream &operator<<(std::ostream &os, const Base &) { return os << "base"; }
struct Derived : Base {};
struct Bag { int *begin() { return a; } int *end() { return a + 2; } private: int a[2]{1, 2}; };
class Handle { int id = 0; };
/// >> std::tuple(Big::Far, Big::Minus, Big{7}, One, Own::A, std::errc::invalid_argument)
/// (Big::Far, Big::Minus, Big(7), Plain::One, own, errc::invalid_argument)
/// >> struct Kind { enum value { Seq }; enum { Bare = 2 }; }; std::pair(Kind::Seq, Kind::Bare)
/// (Kind::value::Seq, 2)
void passed_enums();
/// >> Nested n{{1, 2}, "t", One, 5}; n
/// {.cells = [1, 2], .text = "t", .tag = optional(Plain::One), .bits = 5}
/// >> n.bits
/// 5
/// >> std::tuple(Unnamed{1}, Box<Box<int>>{{2}}, Box<char>{3}, Converts{4}, Refers{n.cells[0]})
/// ({.x = 1}, {.held = {.held = 2}}, {.code = 3}, {.n = 4}, {.to = 1})
/// >> std::tuple(Derived{}, Bag{})
/// (base, [1, 2])
void passed_classes();
/// >> struct P { int a; }; enum class E { Here };
/// >> std::pair(P{1}, E::Here)
/// ({.a = 1}, E::Here)
void passed_defined_here();
/// >> int seed = std::rand();
/// >> struct P { decltype(seed) b; }; enum class E { There };
/// >> std::pair(P{1}, E::There)
/// ({.b = 1}, E::There)
void passed_same_names();
/// >> std::ostream &operator<<(std::ostream &os, const Handle &) { return os << "handle"; }
/// >> std::vector<Handle>(1)
/// [handle]
void passed_operator_added();
/// >> std::vector<Handle>(1)
/// ***
void compile_unprintable();
}}
)--");
  EXPECT_THAT(Done.Output,
              testing::ContainsRegex("cannot print a value of type 'lib::(v1::)?Handle'"));
}

TEST_P(Values, OfAggregatesThatBindingsCannotTakeApart) {
  std::string Wide;
  for (int I = 0; I < 40; ++I)
    Wide += "int f" + std::to_string(I) + " = " + std::to_string(I) + ";";
  Ran Done = expectAsNamed("struct Wide {" + Wide + "};" + R"--(
#include <vector>
#define Whole 1
namespace lib {
struct Entity { int id; };
struct Tag {};
template <class T> struct Held { T held; };
template <> struct Held<char> { int code; };
struct Player : Entity, Tag, Held<long> { unsigned lives : 3; };
struct Coded : Held<char> { int more; };
template <class T> struct Team : Entity { std::vector<T> members; };
struct Point {
  union { struct { int x, y; }; int all[2]; };
  bool operator==(const Point &other) const { return x == other.x; }
};
class Secret { int key = 1; };
struct Keeps : Secret { int open; };
struct Counts : Secret { operator int() const { return 5; } int open; };
template <class Base> struct Mixin : Base { int own; };
/// >> Team<Player>{{1}, {{{2}, {}, {3}, 4}}}
/// {.id = 1, .members = [{.id = 2, .held = 3, .lives = 4}]}
/// >> Coded{{1}, 2}
/// {.code = 1, .more = 2}
/// >> Counts{}
/// 5
void passed_bases();
/// >> struct Mine : Entity { bool flag; };
/// >> Mine{{1}, true}
/// {.id = 1, .flag = true}
/// >> docproof::forall([](Mine m) { return m.id < 3; })
/// Falsifiable, after *** [{.id = 3, .flag = false}]
void passed_own_type();
/// >> Point p; p.x = 1, p.y = 2; assert_eq(p, p);
void passed_compared();
/// >> Point p; p.x = 1, p.y = 2; std::pair(p, Entity{3})
/// ({.x = 1, .y = 2}, {.id = 3})
/// >> Wide{}
/// {.f0 = 0, *** .f39 = 39}
void passed_union_and_many_fields();
/// >> Keeps{}
/// ***
void compile_private_base();
/// >> Mixin<Entity>{}
/// {.id = 0, .own = 0}
void passed_base_from_argument();
}
)--");
  EXPECT_THAT(Done.Output, HasSubstr("cannot print a value of type 'lib::Keeps'"));
  must("docproof --emit=out --filter=union a.h; sh out/*.sh; out/*_fields | grep -F '.f39 = 39'");
}

TEST_P(Values, NeverLoseTheFieldsOfABase) {
  expectAsNamed(R"--(
template <class T> struct Pair { T x, y; };
extern template struct Pair<int>;
struct Triple : Pair<int> { int z; };
/// >> Triple{{1, 2}, 3}
/// {.x = 1, .y = 2, .z = 3}
void passed_instantiated_base();
template <class T> struct More : Triple { T w; };
template struct More<int>;
/// >> More<int>{{{1, 2}, 3}, 4}
/// {.x = 1, .y = 2, .z = 3, .w = 4}
void passed_instantiated();
template <int N> struct Storage {};
template <int N> struct Point : Storage<N> { int id; };
template <> struct Storage<1> { int x; };
/// >> Point<1>{{1}, 3}
/// {.x = 1, .id = 3}
void passed_specialised_base();
template <class T> struct Held : Triple {};
template <class T> struct Held<T *> : Triple { int extra; };
/// >> Held<int *>{{{1, 2}, 3}, 4}
/// {.x = 1, .y = 2, .z = 3, .extra = 4}
void passed_specialised();
template <class T> struct Machine { enum class State { Off, On = sizeof(T) }; };
/// >> Machine<short>::State{2}
/// Machine::State::On
/// >> docproof::forall([](Machine<int>::State s) { return int(s) == 0; })
/// Falsifiable, after *** [Machine::State::On]
void passed_dependent_enumerators();
)--");
}

TEST_P(Values, ByFmtFormatter) {
  expectAsNamed(R"--(
#include <fmt/format.h>
struct Id { int n; };
template <> struct fmt::formatter<Id> : fmt::formatter<int> {
  auto format(Id id, format_context &out) const { return fmt::format_to(out.out(), "#{}", id.n); }
};
/// >> std::vector<Id>{{1}}
/// [#1]
/// >> std::vector<int> v{1, 2}; fmt::join(v, "+")
/// 1+2
void passed_formatter();
)--",
                "-- -DFMT_HEADER_ONLY");
}

TEST_F(Sandbox, ValuesByStdFormatterWithLibcxx) {
  expectAsNamed(R"--(
/// >> struct Id { int n; };
/// >> template <> struct std::formatter<Id> : std::formatter<int> {
///      auto format(Id id, auto &out) const { return std::format_to(out.out(), "#{}", id.n); }
///    };
/// >> std::map<char, std::optional<Id>>{{'a', Id{1}}}
/// {'a': optional(#1)}
/// >> std::vector<bool>{true}
/// [true]
/// >> std::vector<int>().at(1)
/// throws std::out_of_range
void passed_formatter();
)--",
                "-- -std=c++23 -stdlib=libc++ -nostdinc++ -isystem " LIBCXX_DIR
                "/include/c++/v1 -L" LIBCXX_DIR "/lib");
}

TEST_P(Values, InEveryDialect) {
  for (const char *Flags :
       {"-std=c++11 -pedantic-errors", "-std=c++14 -fno-exceptions -fno-rtti -Wall -Werror",
        "-std=c++2b --coverage"})
    expectAsNamed(R"--(
enum class Color { Red };
struct Pixel { Color c; int at[2]; };
/// >> std::vector<std::pair<Pixel, std::string>>{{{Color::Red, {1, 2}}, "a"}}
/// [({.c = Color::Red, .at = [1, 2]}, "a")]
/// >> docproof::forall([](int n, Color c) { docproof::assume(n > 0); return c == Color::Red; })
/// OK, passed 100 tests.
void passed_value();
/// >> assert_eq(1, 2);
void assertion_fails();
)--",
                  std::string("-- ") + Flags);
  EXPECT_EQ(must("ls -A"), "a.h\n");
}

TEST_P(Values, InC) {
  Ran Done = expectAsNamed(R"--(
enum color { RED, GREEN };
typedef struct { int x; double y[2]; const char *name; enum color c; unsigned bits : 2; } item;
union either { int i; float f; };
static void nothing(void) {}
/* >> item new = {1, {0.5, 2}, "a", GREEN, 3};
 * >> new
 * {.x = 1, .y = [0.5, 2], .name = "a", .c = GREEN, .bits = 3}
 * >> new.y
 * [0.5, 2]
 * >> (bool)2
 * true
 * >> strchr("abc", 'z')
 * nullptr
 * >> nothing()
 * >> static int twice(int n) { return 2 * n; }
 * >> twice(new.bits)
 * 6
 * >> assert_eq(new.name, "a"); assert_eq(new.bits, 3); assert(&new, "never null");
 * >> assert_eq((item){1, {2, 3}}.y[1], (int[]){0, 3}[1], "braces hold commas");
 */
void passed_values(void);
static int own(void) { return 1; }
/* >> own()
 * 1
 * >> struct { int n; } log = {2};
 * >> static int own(void) { return log.n; }
 * >> own()
 * 2
 */
void passed_hides(void);
/* >> assert_eq(40 + 1, 42); */
void assertion_equal(void);
/* >> (union either){1}
 * ***
 */
void compile_union(void);
/* >> abort()
 * aborts
 */
void passed_aborts(void);
struct opaque;
/* >> struct opaque o;
 * does not compile
 */
void passed_opaque(void);
/* >> struct opaqeu o;
 * does not compile
 */
void compile_misspelt_tag(void);
/* >> missing + 1 */
void compile_missing(void);
)--",
                           "-- -std=c99", "a.c");
  EXPECT_THAT(Done.Output, HasSubstr("left: 41"));
}

TEST_P(Values, PrintWhateverMacrosTheFlagsDefine) {
  for (std::string Language : {"-xc", "-xc++"})
    expectAsNamed("/// >> A + Size + Value\n/// 3\nvoid passed_with_macros(void);\n",
                  "-- -DA -DSize -DValue " + Language);
}

} // namespace
} // namespace docproof
