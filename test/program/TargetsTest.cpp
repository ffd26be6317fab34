// Examples that are built for another processor or C library.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

constexpr StringRef PowerPc = "Compiler: powerpc-linux-gnu-g++\n"
                              "Emulator: qemu-ppc -L /usr/powerpc-linux-gnu\n";

class CrossBuild : public Sandbox {
protected:
  CrossBuild() {
    write("l.h", "/// >> half()\n/// 0.5\n/// >> std::is_signed_v<char>\n/// false\n"
                 "long double half();\n/// >> sizeof(void*)\n/// 4\nvoid wrong();\n");
    write("l.cpp", "#include \"l.h\"\nlong double half() { return 0.5L; }\n");
  }
};

TEST_F(CrossBuild, RunsUnderTheEmulatorOfItsToolchainFile) {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(p CXX)\n"
                          "add_library(l l.cpp)\nenable_testing()\nfind_package(docproof)\n"
                          "docproof_add_tests(TARGET l PATHS l.h)\n");
  write("arm.cmake", R"(
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${TARGET_ROOT})
)");
  must("cmake --install " BUILD_DIR " --prefix ../prefix; cmake -B build --toolchain arm.cmake "
       "-DTARGET_ROOT=/usr/aarch64-linux-gnu -DCMAKE_PREFIX_PATH=$PWD/../prefix "
       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON; cmake --build build");
  EXPECT_EQ(docproof().Verdicts, "passed failed:output");
  EXPECT_THAT(shell("ctest --test-dir build").Output, HasSubstr("1 tests failed out of 2"));
}

TEST_F(CrossBuild, RunsUnderMesonsWrapper) {
  write("meson.build",
        "project('p', 'cpp', default_options: ['cpp_std=c++17'])\nstatic_library('l', 'l.cpp')\n");
  write("arm.ini", R"(
[binaries]
cpp = 'aarch64-linux-gnu-g++'
ar = 'aarch64-linux-gnu-ar'
exe_wrapper = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu']
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
)");
  must("meson setup builddir --cross-file arm.ini");
  EXPECT_EQ(docproof().Verdicts, "passed failed:output");
}

TEST_F(CrossBuild, WithoutAWorkingEmulatorIsOnlyBuilt) {
  write(".docproof.yaml", "Compiler: aarch64-linux-gnu-g++\n");
  for (const char *Arguments : {"", "--config='Emulator: \"true\"'", "--config='Emulator: absent'",
                                "--config='Emulator: qemu-aarch64'"}) {
    Ran Done = docproof(Arguments);
    EXPECT_EQ(Done.Status, 2) << Arguments;
    EXPECT_THAT(Done.Output, testing::AllOf(HasSubstr("Emulator"), HasSubstr("--no-run")));
  }
  write("m.h", "/// >> undefined()\nint undefined();\n");
  Ran Done = docproof("--no-run");
  EXPECT_EQ(Done.Verdicts, "passed passed failed:link");
  EXPECT_THAT(Done.Output, HasSubstr("2 examples compiled only"));
  EXPECT_EQ(docproof("--no-run --write-baseline").Status, 2);
}

TEST_F(Sandbox, NumbersAreThoseOfA32BitBigEndianTarget) {
  write(".docproof.yaml", PowerPc);
  write("a.cpp", "int elsewhere() { return 258; }\n");
  expectAsNamed(R"--(
enum class Level : short { Low = -2, High = 300 };
struct Reading { Level level; float value; };
/// >> std::tuple{sizeof(long), -1L, 1ULL << 40, 0.1F, 0.1, 0.25L, 'x', std::string(5000, 'a')}
/// (4, -1, 1099511627776, 0.1, 0.1, 0.25, 'x', "aaa***")
/// >> Reading{Level::Low, 2.5}
/// {.level = Level::Low, .value = 2.5}
void passed_values();
/// >> elsewhere()
/// 258
void passed_library();
int elsewhere();
/// >> nowhere()
void link_undefined();
int nowhere();
/// >> std::exit(3);
/// exits 3
void passed_exit();
/// >> std::abort();
/// aborts
void passed_abort();
/// >> *(volatile int *)0 = 1;
void crash_null();
)--");
  expectAsNamed(R"--(
enum { Word = sizeof(long) };
struct Bytes { short all[sizeof(long)]; } bytes = {{1, 2, 3, 4}};
/// >> bytes
/// {.all = [1, 2, 3, 4]}
void passed_sizes(void);
)--",
                "", "b.c");
}

TEST_F(Sandbox, MuslRunsExamples) {
  write("a.c", "#include <assert.h>\nint ready;\nvoid refuse(void) { assert(!ready); }\n"
               "__attribute__((constructor)) static void start(void) { ready = 1; }\n");
  for (const char *Linking : {"", " -- -static"})
    expectAsNamed(R"--(
extern int ready;
void refuse(void);
/// >> ready
/// 1
/// >> 1e-7L
/// 1e-07
void passed_values(void);
/// >> refuse();
/// aborts
void passed_assertion(void);
/// >> *(volatile int *)0 = 1;
void crash_null(void);
)--",
                  std::string("--compiler=musl-gcc --extra-arg=-xc") + Linking);
}

TEST_F(Sandbox, ALongDoublePrintsAsTheShortestTextThatReadsBack) {
  expectAsNamed(R"--(
/// >> std::vector{0.L, -0.L, 1.L, 0.1L, 1e4L, 1e5L, 123456.L, 1e-4L, 1e300L, 1 / 0.L, 0 / 0.L}
/// [0, -0, 1, 0.1, 10000, 1e+05, 123456, 1e-04, 1e+300, inf, nan]
void passed_long_doubles();
)--");
}

} // namespace
} // namespace docproof
