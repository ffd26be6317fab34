// C23 and C++26, which only GCC is new enough to be tried with.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

class Standards : public Sandbox {
protected:
  Standards() { std::tie(Cxx, Cc) = std::pair("g++", "gcc"); }
};

TEST_F(Standards, StepsInCxx26) {
  expectAsNamed(R"--(
/// >> int half(int n)
///      pre(n % 2 == 0)
///    { return n / 2; }
/// >> half(4)
/// 2
void passed_contract();
/// >> constexpr auto type = ^^int;
/// >> typename [:type:] sum = 0;
/// >> template for (auto n : {1, 2})
///      sum += n;
/// >> struct Point;
/// >> consteval { define_aggregate(^^Point, {std::meta::data_member_spec(type, {.name = "x"})}); }
/// >> Point{sum}.x
/// 3
/// >> [:^^sum:]
/// 3
void passed_reflection();
/// >> sizeof(std::float32_t)
/// 4
void passed_header();
/// >> int _ = 1, _ = 2;
/// >> void later() {}
void syntax_placeholder();
)--",
                "-- -std=c++26 -fcontracts -freflection");
}

TEST_F(Standards, CIsTheCompilersDefault) {
  write("word.txt", "hi");
  write("long.txt", std::string(200, 'x'));
  expectAsNamed(R"--(
/// >> [[maybe_unused]] int *none = nullptr;
/// >> bool isNull() { return !none; }
/// >> isNull()
/// true
/// >> nullptr
/// nullptr
/// >> (_Float32)1.5
/// 1.5
/// >> int sum; ckd_add(&sum, 1, 2)
/// false
void passed_keywords();
int noArguments();
/// >> noArguments(1);
void compile_prototype();
/// >> const itn = 3;
/// does not compile
void compile_implicit_int();
/// >> char word[] = {
///    #embed "word.txt"
///    , 0}, all[] = {
///    #embed "long.txt"
///    , '!'};
/// >> word
/// "hi"
/// >> all
/// "xx***xx!"
void passed_embed();
/// >> char gone[] = {
///    #embed "gone.txt"
///    };
void compile_harms_no_neighbour();
)--",
                "", "a.c");
}

TEST_F(Standards, AnEmbeddedFileIsAnInputToItsLastByte) {
  write("a.h", "/// >> url()\n/// \"http://a\"\nconst char *url(void);\n");
  write("a.c", "#include \"a.h\"\nconst char Url[] = {\n#embed \"url.txt\"\n, 0};\n"
               "const char *url(void) { return Url; }\n");
  write("b.h", "static const char Own[] = {\n#embed \"url.txt\"\n};\n"
               "/// >> static_assert(sizeof Own == 9);\n/// does not compile\n");
  write("url.txt", "http://a");
  EXPECT_EQ(docproof("-- -xc").Verdicts, "passed passed");
  write("url.txt", "http://ab");
  EXPECT_EQ(docproof("--affected-by url.txt -- -xc").Verdicts, "failed:output failed:output");
}

TEST_F(Standards, AGeneratedFileThatAHeaderEmbedsMustBeCurrent) {
  write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 4.4)
project(p C)
add_custom_command(OUTPUT data.bin DEPENDS data.in COMMAND cp ${CMAKE_SOURCE_DIR}/data.in data.bin)
add_library(a a.c data.bin)
)--");
  write("a.c", "");
  write("a.h", "static const char Data[] = {\n#embed \"build/data.bin\"\n};\n"
               "/// >> sizeof Data\n/// 2\n");
  write("data.in", "ab");
  must("cmake -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; cmake --build build");
  EXPECT_EQ(docproof().Verdicts, "passed");
  must("sleep 0.02; echo more >> data.in");
  EXPECT_THAT(docproof().Output, HasSubstr("data.in has changed since build/data.bin"));
}

} // namespace
} // namespace docproof
