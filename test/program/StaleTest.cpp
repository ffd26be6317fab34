// A build that is old, or another folder's, must not make an example pass.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

class Stale : public Sandbox {
protected:
  Stale() {
    write("include/calc.h", "/// >> calc()\n/// 1\nint calc(void);\n");
    write("src/calc.c", "#include <calc.h>\n#if __has_include(\"v.h\")\n#include \"v.h\"\n#endif\n"
                        "#ifndef V\n#define V 1\n#endif\nint calc(void) { return V; }\n");
  }

  void writeProject(const std::string &More = "") const {
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 4.4)\nproject(p C)\nadd_library(calc src/calc.c)\n"
          "target_include_directories(calc PUBLIC include ${CMAKE_BINARY_DIR})\n" +
              More);
  }

  void build(const std::string &Generator, const std::string &More = "") const {
    writeProject(More);
    must("rm -rf build; cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -B build -G '" + Generator +
         "'; cmake --build build; sleep 0.1");
    EXPECT_EQ(docproof().Status, 0) << More;
  }

  void expectRefusal(const std::string &Why, const std::string &Arguments = "") const {
    Ran Done = docproof(Arguments);
    EXPECT_EQ(Done.Status, 2);
    EXPECT_THAT(Done.Output, HasSubstr(Why));
  }
};

TEST_F(Stale, AnotherCheckoutsBuildSuppliesNothing) {
  build("Ninja");
  must("cp -a . ../copy; mkdir -p v2 .trees/one/.git; cp -r include src v2; cp -r include src "
       ".trees/one; sed -i 's/V 1/V 2/' {../copy,v2,.trees/one}/src/calc.c");
  EXPECT_THAT(shell("cd ../copy; docproof").Output, HasSubstr("was made for another folder"));
  EXPECT_THAT(shell("cd .trees/one; docproof -p ../../build").Output, HasSubstr("another folder"));
  EXPECT_THAT(shell("cd .trees/one; docproof -- -xc").Output, HasSubstr("the output differs"));
  EXPECT_THAT(shell("cd .trees/one; docproof").Output, HasSubstr("0 passed, 1 failed"));
  EXPECT_EQ(docproof("v2").Verdicts, "failed:link");
}

TEST_F(Stale, AConfigureThatFailsMendsNothing) {
  for (const char *Generator : {"Ninja", "Unix Makefiles"}) {
    build(Generator);
    writeProject("find_package(Absent REQUIRED)\n");
    EXPECT_NE(shell("cmake --build build").Status, 0);
    expectRefusal("CMakeLists.txt has changed");
  }
}

TEST_F(Stale, TheDatabaseMustBeAsNewAsTheConfiguration) {
  build("Ninja");
  must("cp build/compile_commands.json .; sleep 0.1; cmake build -DCMAKE_C_FLAGS=-DV=2");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
  must("sleep 0.1; cmake build -DCMAKE_EXPORT_COMPILE_COMMANDS=OFF");
  expectRefusal("is older than the configuration of build");
  must("sleep 0.02; touch build/CMakeCache.txt");
  expectRefusal("CMakeCache.txt has changed");
}

TEST_F(Stale, AnOptionThatMesonHasNotAppliedIsNoticed) {
  write("meson.build",
        "project('p', 'c')\nlibrary('c', 'src/calc.c', include_directories: 'include')");
  must("meson setup builddir");
  EXPECT_EQ(docproof().Verdicts, "passed");
  must("sleep 0.02; meson configure builddir -Dc_args=-DV=2");
  expectRefusal("coredata.dat has changed");
}

TEST_F(Stale, ADatabaseMustBeAsNewAsItsMakefile) {
  write("Makefile", "CFLAGS = -Iinclude\nall: src/calc.o\n-include config.mk\n");
  must("bear -- make");
  EXPECT_EQ(docproof().Verdicts, "passed");
  must("sleep 0.1; echo 'CFLAGS += -DV=2' > config.mk");
  expectRefusal("is older than config.mk");
  must("touch Makefile");
  expectRefusal("is older than Makefile");
}

TEST_F(Stale, BuildingAnotherTargetMendsNothing) {
  write("v.txt", "#define V 1\n");
  write("other.c", "int main(void) {}\n");
  build("Unix Makefiles",
        "add_custom_command(OUTPUT v.h COMMAND cp ${CMAKE_SOURCE_DIR}/v.txt v.h DEPENDS v.txt)\n"
        "target_sources(calc PRIVATE v.h)\nadd_executable(other other.c)\n");
  must("sed -i s/1/2/ v.txt; cmake --build build --target other");
  expectRefusal("v.txt has changed since build/v.h");
}

TEST_F(Stale, WhatACustomTargetNamesCounts) {
  for (const char *Generator : {"Ninja", "Unix Makefiles"})
    for (std::string Command : {"copy_if_different ${CMAKE_SOURCE_DIR}/in/v.h v.h BYPRODUCTS v.h",
                                "copy_directory ${CMAKE_SOURCE_DIR}/in ."}) {
      write("in/v.h", "#define V 1\n");
      build(Generator, "add_custom_target(made COMMAND ${CMAKE_COMMAND} -E " + Command +
                           ")\nadd_dependencies(calc made)\n");
      write("in/v.h", "#define V 2\n");
      expectRefusal("in/v.h has changed since build/v.h", "--affected-by in/v.h");
      must("cmake --build build");
      EXPECT_EQ(docproof().Verdicts, "failed:output") << Generator << Command;
    }
}

TEST_F(Stale, ATargetThatOnlyNamesAFolderMakesNothingFromIt) {
  write("v.h.in", "#define V 1\n");
  build("Ninja",
        "configure_file(v.h.in v.h)\nadd_custom_target(docs COMMAND ls ${CMAKE_SOURCE_DIR}\n"
        "  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})\n");
  write("v.h", "#define V 2\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_F(Sandbox, NinjaIsAskedAboutTheConfigurationInUse) {
  write("a.c", "#include <v.h>\n/// >> 1\n/// 1\nint a;\n");
  write("CMakeLists.txt", R"(
cmake_minimum_required(VERSION 4.4)
project(p C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_custom_command(OUTPUT $<CONFIG>/v.h COMMAND touch $<CONFIG>/v.h)
add_library(a a.c $<CONFIG>/v.h)
target_include_directories(a PRIVATE ${CMAKE_BINARY_DIR}/$<CONFIG>)
)");
  must("cmake -G 'Ninja Multi-Config' -B build && cmake --build build --config Release && cmake "
       "build");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_F(Stale, AChangedCommandAndALostInputCount) {
  auto Rule = [](const std::string &Value) {
    return "add_custom_command(OUTPUT v.h COMMAND echo \"#define V " + Value +
           "\" > v.h DEPENDS v.txt VERBATIM)\ntarget_sources(calc PRIVATE v.h)\n";
  };
  write("v.txt", "");
  build("Ninja", Rule("1"));
  must("cmake build");
  EXPECT_EQ(docproof().Verdicts, "passed");
  writeProject(Rule("2"));
  must("cmake build");
  expectRefusal("the command that generates build/v.h has changed");
  must("echo nonsense >> build/build.ninja");
  expectRefusal("cannot ask Ninja whether build/v.h is current");
  must("cmake build; cmake --build build; rm v.txt");
  expectRefusal("v.txt has changed since build/v.h");
}

TEST_F(Stale, AGeneratedArchiveAndGeneratedDataCount) {
  write("src/calc.c", "#include <calc.h>\nint dep(void);\nint calc(void) { return dep(); }\n");
  write("dep.c", "int dep(void) { return 1; }\n");
  write("main.c", "int main(void) {}\n");
  write("data.in", "");
  build("Ninja", R"--(
add_custom_command(OUTPUT libdep.a DEPENDS dep.c
  COMMAND cc -c ${CMAKE_SOURCE_DIR}/dep.c COMMAND ar rcs libdep.a dep.o)
add_custom_command(OUTPUT data.txt DEPENDS data.in COMMAND touch data.txt)
add_custom_target(made ALL DEPENDS libdep.a data.txt)
target_link_libraries(calc PUBLIC ${CMAKE_BINARY_DIR}/libdep.a)
add_executable(main main.c)
target_link_libraries(main calc)
)--");
  write(".docproof.yaml", "Files: [build/data.txt]\n");
  for (std::string Input : {"dep.c", "data.in"}) {
    must("sleep 0.02; touch " + Input);
    expectRefusal(Input + " has changed since", "--affected-by " + Input);
    must("cmake --build build");
  }
}

TEST_F(Stale, AffectedByKnowsOfFilesThatNoCompilerLists) {
  write("ci.yaml", "Flags: [-xc, '@more.flags', -idirafter, late]\n");
  write("more.flags", "-DA");
  write("late/v.h", "");
  write("other.txt", "");
  write(".gitignore", "");
  for (std::string Path : {"ci.yaml", "more.flags", "late/v.h", ".gitignore"})
    EXPECT_EQ(docproof("--config-file=ci.yaml --affected-by " + Path).Verdicts, "passed") << Path;
  EXPECT_EQ(docproof("--config-file=ci.yaml --affected-by other.txt").Verdicts, "");

  write("include/calc.h", "#if __has_include(\"new.h\")\n/// Has no example.\nint more(void);\n"
                          "#endif\n/// >> 1;\nint calc(void);\n");
  write("include/new.h", "");
  Ran Done = docproof("--require=examples --affected-by include/new.h -- -xc");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, HasSubstr("'more' has no passing example"));
}

TEST_F(Sandbox, AnEntryOfTheBaselineBelongsToOneExample) {
  auto Write = [&](int First, int Second) {
    write("a.h", "namespace a {\n/// >> size()\n/// 0\ninline int size() { return " +
                     std::to_string(First) +
                     "; }\n}\nnamespace b {\n/// >> size()\n/// 0\ninline int size() { return " +
                     std::to_string(Second) + "; }\n}\n");
  };
  Write(0, 1);
  docproof("--write-baseline");
  Write(1, 1);
  EXPECT_EQ(docproof().Verdicts, "failed:output known:output");
  EXPECT_EQ(docproof("a.h:2").Verdicts, "failed:output");
  Write(1, 0);
  EXPECT_EQ(docproof().Verdicts, "failed:output passed");
}

TEST_F(Sandbox, AMakefileAboveTheSourcesOutdatesTheDatabase) {
  write("src/a.c", "/// >> 1\n/// 1\nint a;\n");
  write("src/Makefile", "include $(TOP)/rules.mk\n");
  write("compile_commands.json",
        R"([{"directory": ")" + Root + R"(/src", "command": "gcc -c a.c", "file": "a.c"}])");
  for (std::string Name : {"Makefile", "rules.mk"}) {
    must("touch compile_commands.json");
    EXPECT_EQ(docproof().Verdicts, "passed");
    must("touch -d '1 hour' " + Name);
    EXPECT_THAT(docproof().Output, HasSubstr("is older than " + Name));
    must("rm " + Name);
  }
}

TEST_F(Sandbox, ABuildThatIsUpToDateReplacesOneThatIsNot) {
  write("a.c", "/// >> 1\n/// 1\nint a;\n");
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 4.4)\nproject(p C)\n"
                          "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)\nadd_library(a a.c)\n");
  must("cmake -G Ninja -B build/old && ninja -C build/old && echo >> CMakeLists.txt");
  must("cmake -G Ninja -B build/new");
  Ran Done = docproof();
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, HasSubstr("using build/new"));
}

} // namespace
} // namespace docproof
