// One small library, under each build system that docproof reads.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

struct BuildSystem {
  const char *Name;
  const char *Configure;
  const char *Build;
};

class BuildSystems : public Sandbox, public testing::WithParamInterface<BuildSystem> {
protected:
  BuildSystems() {
    write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 3.21)
project(calc C)
configure_file(made.in made.h)
add_library(base base/base.c)
add_library(calc src/calc.c)
target_include_directories(calc PUBLIC include ${CMAKE_BINARY_DIR})
target_compile_definitions(calc PRIVATE FLAG=1000)
target_link_libraries(calc PRIVATE base)
add_executable(check check/main.c)
target_link_libraries(check calc)
)--");
    write("meson.build", R"--(
project('calc', 'c')
configure_file(input: 'made.in', output: 'made.h', copy: true)
base = static_library('base', 'base/base.c')
calc = library('calc', 'src/calc.c', include_directories: 'include', c_args: '-DFLAG=1000', link_with: base)
executable('check', 'check/main.c', link_with: calc)
)--");
    write("made.in", "#define MADE 100\n");
    write("base/base.c", "int base(void) { return 1; }\n");
    write("include/calc.h", "#define HEADER 10\n/// >> total()\n/// 1111\nint total(void);\n");
    write("src/calc.c", R"--(
#include "calc.h"
#include "made.h"
int base(void), absent(void);
int total(void) { return FLAG + MADE + HEADER + base(); }
)--");
    write("check/main.c", "int absent(void) { return 0; }\nint main(void) {}\n");
    must(GetParam().Configure);
  }
};

#define CMAKE "cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -S . "
INSTANTIATE_TEST_SUITE_P(
    , BuildSystems,
    testing::Values(BuildSystem{"Ninja", CMAKE "-B build/debug -G Ninja", "ninja -C build/debug"},
                    BuildSystem{"Make", CMAKE "-B cmake-build-x", "make -C cmake-build-x"},
                    BuildSystem{"Meson", "meson setup builddir", "ninja -C builddir"}),
    [](const auto &Info) { return Info.param.Name; });

TEST_P(BuildSystems, TheirObjectsAreUsedOnlyWhileCurrent) {
  EXPECT_EQ(docproof("--no-cache").Verdicts, "passed");
  must(std::string("sleep 0.1; ") + GetParam().Build);
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, HasSubstr("the library is the targets "));
  EXPECT_THAT(Done.Output, Not(HasSubstr("/base.c -o")));
  EXPECT_THAT(Done.Output, Not(HasSubstr("/calc.c -o")));

  auto ExpectNoticed = [&](const std::string &Files, const std::string &Old,
                           const std::string &New) {
    must(std::string(GetParam().Build) + "; docproof");
    auto Replace = [&](const std::string &From, const std::string &To) {
      must("for f in " + Files + "; do cp -p $f ../was; sed -i 's/" + From + "/" + To +
           "/' $f; touch -r ../was $f; done");
    };
    Replace(Old, New);
    EXPECT_EQ(docproof().Verdicts, "failed:output") << Files;
    EXPECT_EQ(docproof("--no-cache").Verdicts, "failed:output") << Files;
    Replace(New, Old);
  };
  ExpectNoticed("$(find . -name compile_commands.json)", "FLAG=1000", "FLAG=2000");
  ExpectNoticed("include/calc.h", "HEADER 10", "HEADER 20");
  ExpectNoticed("base/base.c", "return 1", "return 2");
  ExpectNoticed("$(find . -name made.h)", "MADE 100", "MADE 200");
}

TEST_P(BuildSystems, OneThatIsOutOfDateIsNotBelieved) {
  must("sleep 0.1; sed -i s/FLAG=1000/FLAG=2000/ CMakeLists.txt meson.build");
  Ran Done = docproof();
  EXPECT_EQ(Done.Status, 2);
  EXPECT_THAT(Done.Output, HasSubstr("has changed since"));
  must(GetParam().Build);
  EXPECT_EQ(docproof().Verdicts, "failed:output");
  must("rm base/base.c");
  EXPECT_THAT(docproof().Output, HasSubstr("base/base.c is in "));
}

TEST_P(BuildSystems, AMissingDefinitionFailsOnlyThoseThatReachIt) {
  must("echo 'int needy(void) { return absent(); }' >>src/calc.c; "
       "printf '/// >> needy();\\nint needy(void);\\n' >>include/calc.h");
  EXPECT_EQ(docproof().Verdicts, "passed failed:link");
  must(std::string("sleep 0.1; ") + GetParam().Build + " || true");
  EXPECT_EQ(docproof("--no-cache").Verdicts, "passed failed:link");
}

TEST_F(Sandbox, ALibraryIsAsItsBuildWouldMakeIt) {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(p C)\nadd_subdirectory(\"my lib\")\n");
  write("my lib/CMakeLists.txt", "add_library(base SHARED base.c)\nadd_library(demo OBJECT "
                                 "top.c)\ntarget_link_libraries(demo base)\n");
  write(
      "my lib/base.c",
      "int base;\n__attribute__((constructor)) static void start(void) { base = __OPTIMIZE__; }\n");
  write("my lib/top.c",
        "#include \"api.h\"\nextern int base;\nint top;\n__attribute__((constructor)) static void "
        "start(void) { top = base + 1; }\n");
  write("my lib/api.h", "/// >> top\n/// 2\nextern int top;\n");
  must(CMAKE "-B build -G Ninja -DCMAKE_BUILD_TYPE=Release");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_F(Sandbox, ABuildSystemWithoutADatabaseIsNamed) {
  write("CMakeLists.txt", "project(p C)\n");
  write("a.h", "/// >> 1;\n");
  EXPECT_THAT(docproof().Output, HasSubstr("CMAKE_EXPORT_COMPILE_COMMANDS"));
}

TEST_F(Sandbox, OfSeveralBuildsTheLastBuiltIsTaken) {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(p C)\nadd_library(a a.c)\n");
  write("a.c", "/// >> WHICH\n/// 1\nint a;\n");
  must(CMAKE
       "-B build/one -DCMAKE_C_FLAGS=-DWHICH=1 && " CMAKE
       "-B out/build/two -G 'Ninja Multi-Config' -DCMAKE_C_FLAGS=-DWHICH=2 && make -C build/one");
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, HasSubstr("build/one"));
  must("sleep 0.1; ninja -C out/build/two");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_F(Sandbox, WarningsThatTheUserMakesErrorsSpareGeneratedCode) {
  for (const std::string &Compiler : {Cxx, std::string("g++")})
    expectAsNamed(R"--(
struct Point { int x, y; };
/// >> Point p{1, 2};
/// >> p
/// {.x = 1, .y = 2}
/// >> int twice(int n) { return 2 * n; }
/// >> assert_eq(twice(p.x), 2);
void passed_clean();
/// >> (int)1.5
/// 1
void compile_cast();
)--",
                  "--compiler=" + Compiler +
                      " -- -pedantic-errors -Werror=old-style-cast -Werror=shadow "
                      "-Werror=conversion -Werror=unused-variable -Werror=extra-semi");
}

class Generators : public Sandbox, public testing::WithParamInterface<const char *> {
protected:
  void build(const std::string &Targets) const {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(p C)\n" + Targets);
    must(CMAKE "-B build -G '" + std::string(GetParam()) + "'; cmake --build build");
  }
};
INSTANTIATE_TEST_SUITE_P(, Generators,
                         testing::Values("Ninja", "Ninja Multi-Config", "Unix Makefiles"));

TEST_P(Generators, GeneratedCodeThatIsOutOfDateIsRefused) {
  write("a.h", "/// >> one()\n/// 1\nint one(void);\n");
  write("a.c", "#include \"a.def\"\n");
  write("a.in", "int one(void) { return 1; }\n");
  build("add_custom_command(OUTPUT middle DEPENDS a.in COMMAND cmake -E copy_if_different "
        "${CMAKE_SOURCE_DIR}/a.in middle)\n"
        "add_custom_command(OUTPUT a.def DEPENDS middle COMMAND cmake -E copy middle a.def)\n"
        "add_library(a a.c a.def)\ntarget_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})\n");
  must("sleep 0.02; touch a.in; cmake --build build");
  EXPECT_EQ(docproof().Verdicts, "passed");
  must("sleep 0.02; sed -i s/1/2/ a.in; cmake -B build");
  Ran Done = docproof();
  EXPECT_EQ(Done.Status, 2);
  EXPECT_THAT(Done.Output, HasSubstr("a.in has changed since build/a.def was generated"));
  must("cmake --build build");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_P(Generators, WhatAGeneratorReadsCounts) {
  write("a.h", "/// >> one()\n/// 1\nint one(void);\n");
  write("a.c", "#include \"a.def\"\n");
  write("gen.c", "#include <stdio.h>\n#include \"gen.h\"\nint main(void) { puts(TEXT); }\n");
  write("gen.h", "#define TEXT \"int one(void) { return 1; }\"\n");
  write("more.txt", "");
  build("add_executable(gen gen.c)\n"
        "add_custom_command(OUTPUT a.def DEPENDS gen DEPFILE a.dep COMMAND gen > a.def\n"
        "  COMMAND echo a.def: ${CMAKE_SOURCE_DIR}/more.txt > a.dep)\n"
        "add_library(a a.c a.def)\ntarget_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})\n");
  for (std::string Input : {"gen.h", "more.txt"}) {
    EXPECT_EQ(docproof("--affected-by " + Input).Verdicts, "passed");
    must("sleep 0.02; touch " + Input);
    EXPECT_THAT(docproof().Output, HasSubstr(Input + " has changed since build/a.def"));
    must("cmake --build build");
  }
}

TEST_P(Generators, WhatTheBuildIsConfiguredFromCounts) {
  write("a.h", "/// >> one()\n/// 1\nint one(void);\n");
  write("a.c", "int one(void) { return ONE; }\n");
  write("pch.h", "#include \"one.h\"\n");
  write("one.h", "#define ONE 1\n");
  write("share/cmake/flags", "");
  build("include(share/cmake/flags)\nadd_library(a a.c)\n"
        "target_precompile_headers(a PRIVATE pch.h)\n");
  for (std::string Input : {"one.h", "share/cmake/flags"})
    EXPECT_EQ(docproof("--affected-by " + Input).Verdicts, "passed");
  must("sleep 0.02; touch share/cmake/flags");
  EXPECT_THAT(docproof().Output, HasSubstr("flags has changed since build was configured"));
}

TEST_F(Sandbox, ABuildInTheSourceTreeGoesOutOfDateToo) {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(p C)\nadd_library(a a.c)\n");
  write("a.c", "/// >> 1;\nvoid a(void) {}\n");
  must(CMAKE "-G Ninja .; cmake --build .");
  EXPECT_EQ(docproof("a.c").Verdicts, "passed");
  must("sleep 0.02; touch CMakeLists.txt");
  EXPECT_THAT(docproof("a.c").Output, HasSubstr("CMakeLists.txt has changed"));
}

TEST_F(Sandbox, AnObjectIsUsedThoughItsSourceWasSearchedForModules) {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 4.4)\nproject(p CXX)\n"
                          "set(CMAKE_CXX_STANDARD 23)\nadd_library(a a.cpp)\n");
  write("a.h", "/// >> one()\n/// 1\nint one();\n");
  write("a.cpp", "int one() { return 1; }\n");
  must("CXX=g++ " CMAKE "-B build -G Ninja; cmake --build build; touch build/*/a.dir/*.modmap");
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, Not(HasSubstr("/a.cpp -o")));
}

TEST_F(Sandbox, ASourceThatAGlobWouldAddIsNoticed) {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(p C)\n"
                          "file(GLOB all CONFIGURE_DEPENDS *.c)\nadd_library(a ${all})\n");
  write("a.c", "/// >> 1;\nvoid a(void) {}\n");
  must(CMAKE "-B build");
  EXPECT_EQ(docproof().Verdicts, "passed");
  write("b.c", "");
  EXPECT_THAT(docproof().Output, HasSubstr("files that a glob matches has changed"));
}

TEST_P(Generators, ATargetThatIsOnlyBuiltFirstSuppliesNothing) {
  write("a.h", "/// >> lost();\nvoid lost(void);\n");
  write("a.c", "#include \"a.h\"\n");
  write("tool.c", "void lost(void) {}\n");
  write("main.c", "int main(void) {}\n");
  for (std::string Kind : {"STATIC", "SHARED"}) {
    build("add_library(a " + Kind +
          " a.c)\nadd_library(tool tool.c)\nadd_dependencies(a tool)\n"
          "add_executable(main main.c)\ntarget_link_libraries(main a)\n");
    EXPECT_EQ(docproof().Verdicts, "failed:link") << Kind;
  }
}

TEST_F(Sandbox, ASharedLibrarysUsersGetOnlyWhatItExports) {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(p C)\n"
                          "set(CMAKE_C_VISIBILITY_PRESET hidden)\nadd_library(a SHARED src/a.c)\n");
  write("include/simple.h",
        "/// >> offered();\n__attribute__((visibility(\"default\"))) void offered(void);\n"
        "/// >> forgotten();\nvoid forgotten(void);\n");
  write("src/own.h", "/// >> own();\nvoid own(void);\n");
  write("src/a.c", "#include \"../include/simple.h\"\n#include \"own.h\"\nvoid own(void) {}\n"
                   "void offered(void) { own(); }\nvoid forgotten(void) {}\n");
  must(CMAKE "-B build");
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed failed:link passed");
  EXPECT_THAT(Done.Output, HasSubstr("does not export 'forgotten'"));
}

TEST_P(BuildSystems, AVersionScriptDecidesWhatIsExported) {
  write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 3.21)
project(calc C)
add_library(base base/base.c)
set_target_properties(base PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
add_library(calc SHARED src/calc.c)
target_link_libraries(calc PRIVATE base)
target_link_options(calc PRIVATE LINKER:--version-script,${CMAKE_SOURCE_DIR}/calc.map)
)--");
  write("meson.build", R"--(
project('calc', 'c')
base = static_library('base', 'base/base.c', gnu_symbol_visibility: 'hidden')
library('calc', 'src/calc.c', link_with: base,
        link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'calc.map')
)--");
  write("include/calc.h", "/// >> calc_old()\n/// 1\nint calc_old(void);\n"
                          "/// >> calc_new()\n/// 2\nint calc_new(void);\n");
  write("src/calc.c", "#include \"../include/calc.h\"\n"
                      "__attribute__((visibility(\"hidden\"))) int base(void);\n"
                      "int calc_old(void) { return base(); }\nint calc_new(void) { return 2; }\n");
  write("calc.map", "V1 { global: calc_old; local: *; };\n");
  must(std::string("rm -r *build*/; ") + GetParam().Configure);
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed failed:link");
  EXPECT_THAT(Done.Output, HasSubstr("does not export 'calc_new'"));

  write("calc.map", "V1 { global: calc_*; local: *; };\n");
  EXPECT_EQ(docproof("--affected-by calc.map").Verdicts, "passed passed");
  write("calc.map", "V1 { global calc_*; };\n");
  Done = docproof();
  EXPECT_EQ(Done.Status, 2);
  EXPECT_THAT(Done.Output, HasSubstr("version script calc.map"));
}

TEST_F(Sandbox, TargetsAreKnownInFoldersWithShortNames) {
  write("CMakeLists.txt", R"--(
cmake_minimum_required(VERSION 4.2)
project(calc C)
add_library(base base.c)
add_library(calc calc.c)
add_library(other other.c)
target_link_libraries(calc base)
)--");
  write("calc.h",
        "/// >> calc()\n/// 1\nint calc(void);\n/// >> other()\n/// 2\nint other(void);\n");
  write("calc.c", "#include \"calc.h\"\nint base(void);\nint calc(void) { return base(); }\n");
  write("base.c", "int base(void) { return 1; }\n");
  write("other.c", "int other(void) { return 2; }\n");
  for (std::string Generator : {"Ninja", "Unix Makefiles"}) {
    must("rm -rf build; " CMAKE "-B build -DCMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT -G '" +
         Generator + "'");
    Ran Done = docproof("-v");
    EXPECT_EQ(Done.Verdicts, "passed failed:link") << Generator;
    EXPECT_THAT(Done.Output, HasSubstr("the targets calc, base:")) << Generator;
  }
}

} // namespace
} // namespace docproof
