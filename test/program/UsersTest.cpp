// An example must get no more of its library than the reader would.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

class Users : public Sandbox, public testing::WithParamInterface<const char *> {
protected:
  void configure(const std::string &Targets) const {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 4.4)\nproject(p C)\n"
                            "set(CMAKE_POSITION_INDEPENDENT_CODE ON)\n" +
                                Targets);
    must("cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -S . -B build -G '" + std::string(GetParam()) +
         "'");
  }
};
INSTANTIATE_TEST_SUITE_P(, Users, testing::Values("Ninja", "Unix Makefiles"));

TEST_P(Users, APageLacksThePrivateFlags) {
  write("include/a.h", "#ifdef SECRET\nint secret(void);\n#endif\n");
  write("src/own.h", "");
  write("src/a.c", "#include <a.h>\nint secret(void) { return 1; }\n");
  write("test/main.c", "#include <a.h>\nint main(void) {}\n");
  write("README.md", "# Open\n```c\n#include <a.h>\n>> OPEN\n1\n```\n"
                     "# Macro\n```c\n#include <a.h>\n>> secret()\n1\n```\n"
                     "# Folder\n```c\n#include <own.h>\n>> 1\n1\n```\n");
  const std::string Targets = "add_library(a src/a.c)\nadd_executable(main test/main.c)\n"
                              "target_link_libraries(main a)\n"
                              "target_compile_definitions(a PUBLIC OPEN PRIVATE SECRET)\n";
  configure(Targets + "target_include_directories(a PUBLIC include PRIVATE src)\n");
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed failed:compile failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("without the private -DSECRET -Isrc"));
  EXPECT_EQ(docproof("--extra-arg=-Isrc --extra-arg=-DSECRET").Verdicts, "passed passed passed");

  // A user that spells the path out says nothing against the folder.
  write("test/main.c", "#include \"../include/a.h\"\nint main(void) {}\n");
  configure(Targets + "target_include_directories(a PRIVATE include src)\n");
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile failed:compile");
}

TEST_P(Users, APageLacksThePrivateOptions) {
  write("include/a.h", "");
  write("a.c", "#include <a.h>\n");
  write("main.c", "#include <a.h>\nint main(void) {}\n");
  write("README.md", "```c\n>> enum { Small } e;\n>> sizeof e\n1\n```\n");
  for (auto [Scope, Verdict] : {std::pair("PUBLIC", "passed"), {"PRIVATE", "failed:output"}}) {
    configure("add_library(a a.c)\nadd_executable(main main.c)\ntarget_link_libraries(main a)\n"
              "target_include_directories(a PUBLIC include)\ntarget_compile_options(a " +
              std::string(Scope) + " -fshort-enums)\n");
    EXPECT_EQ(docproof().Verdicts, Verdict);
  }
}

TEST_P(Users, AnInstalledHeaderIsPublicWhereverItLies) {
  write("lib/a.h", "/// >> forgotten();\nvoid forgotten(void);\n");
  write("lib/own.h", "/// >> own();\nvoid own(void);\n");
  write("lib/a.c",
        "#include \"a.h\"\n#include \"own.h\"\nvoid forgotten(void) {}\nvoid own(void) {}\n");
  write("lib/CMakeLists.txt", "add_library(a SHARED a.c)\ninstall(FILES a.h TYPE INCLUDE)\n");
  configure("set(CMAKE_C_VISIBILITY_PRESET hidden)\nadd_subdirectory(lib)\n");
  EXPECT_EQ(docproof().Verdicts, "failed:link passed");
  for (std::string Filter : {"FILES_MATCHING PATTERN a*.h", "PATTERN own* EXCLUDE"}) {
    write("lib/CMakeLists.txt",
          "add_library(a SHARED a.c)\ninstall(DIRECTORY . TYPE INCLUDE " + Filter + ")\n");
    must("cmake build");
    EXPECT_EQ(docproof().Verdicts, "failed:link passed") << Filter;
  }
}

TEST_P(Users, AFlagThatOneUserHasIsNotPrivate) {
  write("include/a.h", "/// >> WIDE\n/// 1\nint wide;\n/// >> SECRET\n/// 1\nint secret;\n");
  write("src/own.h", "");
  write("src/a.c", "#include <a.h>\n");
  write("main.c", "#include <a.h>\nint main(void) {}\n");
  write("own.md", "```c\n#include <own.h>\n>> 1;\n```\n");
  const std::string Targets = R"--(
add_library(a src/a.c)
target_include_directories(a PUBLIC include PRIVATE src)
target_compile_definitions(a PRIVATE WIDE SECRET)
foreach(user tool check)
  add_executable(${user} main.c)
  target_link_libraries(${user} a)
endforeach()
target_compile_definitions(check PRIVATE WIDE)
target_include_directories(check PRIVATE src)
)--";
  configure(Targets);
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile failed:compile");
  const std::string ForAll = Targets + "target_include_directories(tool PRIVATE src)\n";
  configure(ForAll);
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile passed");
  configure(ForAll + "install(DIRECTORY include/ TYPE INCLUDE)\n");
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile failed:compile");
}

TEST_P(Users, AnArchiveInsideASharedLibraryOffersOnlyWhatThatExports) {
  write("include/a.h", "/// >> inner();\nvoid inner(void);\n");
  write("a.c", "#include \"include/a.h\"\nvoid outer(void) { inner(); }\n");
  write("part.c", "void inner(void) {}\n");
  write("main.c", "int main(void) {}\n");
  const std::string Both = "add_library(part part.c)\nadd_library(a SHARED a.c)\n";
  const std::string Hidden = "set_target_properties(part PROPERTIES C_VISIBILITY_PRESET hidden)\n";
  const std::string Private = Both + "target_link_libraries(a PRIVATE part)\n";
  const std::string User = "add_executable(main main.c)\ntarget_link_libraries(main a)\n";
  for (const auto &[Targets, Verdict] : std::vector<std::pair<std::string, std::string>>{
           {Private, "passed"},
           {Private + Hidden, "failed:link"},
           {Private + Hidden + User, "failed:link"},
           {Private + "target_link_options(a PRIVATE LINKER:--exclude-libs,ALL)\n", "failed:link"},
           {Both + Hidden + User + "target_link_libraries(a PUBLIC part)\n", "passed"}}) {
    configure(Targets);
    EXPECT_EQ(docproof().Verdicts, Verdict) << Targets;
  }

  // The archive owns the header now. Users may get that header with only the shared library.
  write("part.c", "#include \"include/a.h\"\nvoid inner(void) {}\n");
  const std::string Header = "install(FILES include/a.h TYPE INCLUDE)\n";
  configure(Private + Hidden + "install(TARGETS a)\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
  configure(Private + Hidden + Header + "install(TARGETS a)\n");
  EXPECT_EQ(docproof().Verdicts, "failed:link");
  configure(Private + Hidden + Header + "install(TARGETS a part)\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_P(Users, WrappersTakeTheCallsThatTheyWouldForTheReader) {
  write("a.h", "/// >> twice()\n/// 20\nint twice(void);\n/// >> unit()\n/// 1\nint unit(void);\n");
  write("a.c", "#include \"a.h\"\nint twice(void) { return 2 * unit(); }\n");
  write("unit.c", "int unit(void) { return 1; }\n");
  write("wrap.c", "int __real_unit(void);\nint __wrap_unit(void) { return 10 * __real_unit(); }\n");
  write("main.c", "int main(void) {}\n");
  const std::string User = "add_executable(main main.c)\ntarget_link_libraries(main a)\n";
  configure("add_library(a SHARED a.c unit.c wrap.c)\n"
            "target_link_options(a PRIVATE LINKER:--wrap=unit)\n");
  EXPECT_EQ(docproof().Verdicts, "passed passed");
  configure("add_library(a a.c unit.c wrap.c)\n" + User +
            "target_link_options(a INTERFACE LINKER:--wrap,unit)\n");
  EXPECT_EQ(docproof().Verdicts, "passed failed:output");
  configure("add_library(a a.c unit.c)\n" + User + "target_sources(main PRIVATE wrap.c)\n" +
            "target_link_options(main PRIVATE LINKER:--wrap=unit)\n");
  EXPECT_EQ(docproof().Verdicts, "failed:output passed");
}

TEST_P(Users, AByproductThatIsOutOfDateIsRefused) {
  write("a.h", "/// >> one()\n/// 1\nint one(void);\n");
  write("a.c", "#include \"a.def\"\n");
  const std::string Command = "BYPRODUCTS a.def DEPENDS a.in COMMAND cmake -E copy_if_different "
                              "${CMAKE_SOURCE_DIR}/a.in a.def";
  for (const std::string &Maker :
       {"add_custom_target(made " + Command + ")\n",
        "add_custom_command(OUTPUT stamp " + Command +
            " COMMAND touch stamp)\nadd_custom_target(made DEPENDS stamp)\n"}) {
    write("a.in", "int one(void) { return 1; }\n");
    configure(Maker + "add_library(a a.c)\nadd_dependencies(a made)\n"
                      "target_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})\n");
    must("cmake --build build; sleep 0.02; touch a.in; cmake --build build; touch a.c");
    EXPECT_EQ(docproof().Verdicts, "passed") << Maker;
    must("sleep 0.02; sed -i s/1/2/ a.in");
    EXPECT_THAT(docproof().Output, HasSubstr("a.in has changed since build/a.def")) << Maker;
  }
}

TEST_F(Sandbox, AnOldBuildInLinkSuppliesNoOldCode) {
  for (std::string Built : {"libcalc.a", "libcalc.so"}) {
    write("calc.h", "/// >> one()\n/// 1\nint one(void);\n/// >> two()\n/// 2\nint two(void);\n");
    write("calc.c", "int one(void) { return 1; }\n");
    write("more.c", "int two(void) { return 2; }\n");
    must("$CC -fPIC -c *.c; ar rc libcalc.a *.o; $CC -shared *.o -o libcalc.so; sleep 0.02");
    const std::string Arguments = "-- -xc ./" + Built;
    EXPECT_EQ(docproof(Arguments).Verdicts, "passed passed");

    must("touch more.c");
    Ran Done = docproof(Arguments);
    EXPECT_EQ(Done.Status, 2);
    EXPECT_THAT(Done.Output, HasSubstr("more.c has changed since " + Built));
    must("rm more.c");
    EXPECT_EQ(docproof(Arguments).Verdicts, "passed failed:link") << Built;
    must("cp -p " + Built + " old; touch " + Built);
    EXPECT_EQ(docproof(Arguments).Verdicts, "passed failed:link") << Built;
    must("mv old " + Built);
    write("calc.c", "int one(void) { return 11; }\n");
    EXPECT_EQ(docproof(Arguments).Verdicts, "failed:output failed:link") << Built;
  }
}

TEST_F(Sandbox, AnotherProjectsArchiveMayHaveAFileOfTheSameName) {
  must("mkdir v; cd v; echo 'int theirs(void) { return 2; }' > util.c; echo 'int n;' > rest.c;"
       "$CC -c *.c; ar rc ../libv.a *.o; cd ..; rm -r v; sleep 0.02");
  write("util.h", "/// >> ours() + theirs()\n/// 3\nint ours(void), theirs(void);\n");
  write("util.c", "int ours(void) { return 1; }\n");
  EXPECT_EQ(docproof("-- -xc libv.a").Verdicts, "passed");
}

TEST_F(Sandbox, ABuildMayHoldCodeFromOutsideTheProject) {
  write("calc.h", "/// >> calc()\n/// 2\nint calc(void);\n");
  write("calc.c", "int theirs(void);\nint calc(void) { return theirs(); }\n");
  must("echo 'int theirs(void) { return 2; }' > v.c; $CC -fPIC -c *.c; ar rc libcalc.a *.o;"
       "$CC -shared *.o -o libcalc.so; sleep 0.02; rm v.c; touch calc.h");
  for (std::string Built : {"libcalc.a", "libcalc.so"})
    EXPECT_EQ(docproof("-- -xc ./" + Built).Verdicts, "passed") << Built;
}

TEST_F(Sandbox, DeclarationsThatCompileAreStillComparedWithTheLibrary) {
  write(".docproof.yaml", "Blocks: compile\nInclude: [net.h]\n");
  write("net.h", "namespace net {\nint connect(int port);\n"
                 "struct Socket { void send(int); void close(); };\n"
                 "#ifdef ZIP\nvoid zip();\n#endif\n}\n");
  std::string Page;
  for (StringRef Block :
       {"namespace net { int connect(int); }", "namespace net { int connect(); }",
        "namespace net { int gone(); }", "int connect(int, int);",
        "class Socket { void send(int, int); };", "class Socket { void send(int); void shut(); };",
        "class Mine { void send(int, int); };", "void on_event(int);",
        "namespace app { int connect(); }", "namespace net { void zip(); }"})
    Page += ("# " + Twine(Page.size()) + "\n```cpp\n" + Block + "\n```\n").str();
  write("README.md", Page);
  Ran Done = docproof("-v");
  EXPECT_EQ(Done.Verdicts, "passed failed:synopsis failed:synopsis failed:synopsis "
                           "failed:synopsis failed:synopsis passed passed passed passed");
  EXPECT_THAT(Done.Output, HasSubstr("it only declares 'on_event'"));
}

TEST_F(Sandbox, AKnownFailureHidesNoOtherInItsStep) {
  write(".docproof.yaml", "Blocks: run\nInclude: [a.h]\nMarker: ['->']\nFlags: [-xc]\n");
  write("README.md", "# Results\n```c\nA; // -> 1\nB; // -> 1\n```\n"
                     "# Assertions\n```c\nassert(A == 1);\nassert(B == 1);\n```\n"
                     "# Symbols\n```c\nfirst(); second();\n```\n");
  write("a.h", "#define A 1\n#define B 0\nstatic void first(void) {}\nvoid second(void);\n");
  docproof("--write-baseline");
  EXPECT_EQ(docproof().Status, 0);
  write("a.h", "#define A 0\n#define B 0\nvoid first(void), second(void);\n");
  EXPECT_EQ(docproof().Verdicts, "failed:output failed:assertion failed:link");
}

constexpr StringRef ModeHeader =
    "#ifdef FAST\nenum { mode = 2 };\n#else\nenum { mode = 1 };\n#endif\n"
    "int calc(void);\n";

TEST_P(Users, APageGetsTheMacrosOfItsLibrarysUsers) {
  write("include/calc.h", ModeHeader);
  write("src/base.c", "int base;\n");
  write("src/calc.c", "#include <calc.h>\n");
  write("test/main.c", "#include <calc.h>\nint main(void) {}\n");
  write("README.md", "```c\n#include <calc.h>\n>> (int)mode\n2\n```\n");
  for (auto [Scope, Verdict] : {std::pair("calc PUBLIC", "passed"),
                                {"calc INTERFACE", "passed"},
                                {"main PRIVATE", "failed:output"},
                                {"main PUBLIC", "failed:output"},
                                {"options INTERFACE", "failed:output"}}) {
    configure("add_library(options INTERFACE)\ninclude_directories(include)\nadd_library(base "
              "src/base.c)\n"
              "add_library(calc src/calc.c)\nadd_executable(main test/main.c)\n"
              "target_link_libraries(main calc options)\ntarget_compile_definitions(" +
              std::string(Scope) + " FAST)\n");
    EXPECT_EQ(docproof().Verdicts, Verdict) << Scope;
  }
  for (auto [Scope, Verdict] :
       {std::pair("calc INTERFACE", "passed"), {"main PRIVATE", "failed:output"}}) {
    configure("add_library(calc INTERFACE)\ntarget_include_directories(calc INTERFACE include)\n"
              "add_executable(main test/main.c)\ntarget_link_libraries(main calc)\n"
              "target_compile_definitions(" +
              std::string(Scope) + " FAST)\n");
    EXPECT_EQ(docproof().Verdicts, Verdict) << "without sources: " << Scope;
  }
}

TEST_P(Users, AHeaderThatNoTestIncludesLacksThePrivateFlags) {
  write("include/extra.h", "#include <own.h>\n/// >> 1;\nint extra;\n");
  write("src/own.h", "");
  write("src/extra.c", "#include <extra.h>\n");
  write("test/main.c", "int main(void) {}\n");
  configure("add_library(a src/extra.c)\ntarget_include_directories(a PUBLIC include PRIVATE src)\n"
            "add_executable(main test/main.c)\ntarget_link_libraries(main a)\n");
  EXPECT_EQ(docproof().Verdicts, "failed:compile");
}

TEST_P(Users, OfTwinLibrariesTheOneInUseIsTested) {
  write("include/api.h", ModeHeader);
  write("src/api.c", "#include <api.h>\nint calc(void) { return mode; }\n");
  write("test/main.c", "#include <api.h>\nint main(void) {}\n");
  write("README.md", "```c\n#include <api.h>\n>> calc()\n1\n```\n");
  for (std::string Order : {"fast plain", "plain fast"}) {
    configure("include_directories(include)\nforeach(name " + Order +
              ")\nadd_library(${name} src/api.c)\nendforeach()\n"
              "target_compile_definitions(fast PRIVATE FAST)\n"
              "add_executable(main test/main.c)\ntarget_link_libraries(main plain)\n");
    EXPECT_EQ(docproof().Verdicts, "passed") << Order;
  }
}

TEST_P(Users, ADependencysRulesDoNotHideTheSourcesFolder) {
  write("src/calc.h", "int calc(void);\n");
  write("src/calc.c", "#include <calc.h>\n#include <dep.h>\nint calc(void) { return 1; }\n");
  write("vendor/dep.h", "");
  write("vendor/dep.c", "#include <dep.h>\n");
  write("test/main.c", "#include <calc.h>\nint main(void) {}\n");
  write("README.md", "```c\n#include <calc.h>\n>> calc()\n1\n```\n");
  configure("add_library(dep vendor/dep.c)\ntarget_include_directories(dep PUBLIC vendor)\n"
            "install(FILES vendor/dep.h TYPE INCLUDE)\nadd_library(calc src/calc.c)\n"
            "target_include_directories(calc PUBLIC src)\ntarget_link_libraries(calc PRIVATE dep)\n"
            "add_executable(main test/main.c)\ntarget_link_libraries(main calc)\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

TEST_P(Users, APageAboutTwoLibrariesGetsTheMacrosOfBoth) {
  write("include/a.h", "");
  write("include/b.h", "");
  write("a.c", "#include <a.h>\n");
  write("b.c", "#include <b.h>\n");
  write("README.md", "```c\n#include <a.h>\n#include <b.h>\n>> A + B\n2\n```\n");
  configure("include_directories(include)\nadd_library(a a.c)\nadd_library(b b.c)\n"
            "target_compile_definitions(a PUBLIC A)\ntarget_compile_definitions(b PUBLIC B)\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
}

} // namespace
} // namespace docproof
