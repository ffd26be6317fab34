#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Links);

TEST_P(Links, ASourceStartsUpOnlyForThoseThatNeedIt) {
  write("plugin.h", "int plugin();\n");
  write("plugin.cpp",
        "#include \"a.h\"\nstatic int added = ++registered();\nint plugin() { return added; }\n");
  expectAsNamed(R"--(
#include "plugin.h"
inline int &registered() { static int n; return n; }
/// >> plugin() + registered()
/// 2
void passed_needs_it();
/// >> registered()
/// 0
void passed_does_not();
)--");
}

TEST_P(Links, ALibraryIsWholeForItsUsersAndAbsentForOthers) {
  write("a.h", R"--(
inline int &started() { static int n; return n; }
int direct(), plain(), broken();
extern __thread int local, nowhere_local;
__attribute__((weak)) int hook() { return 0; }
__attribute__((weak)) int optional();
/// >> direct() + local
/// 1
/// >> plain() + started()
/// 1
void passed_with_initialiser();
/// >> started()
/// 0
void passed_without();
/// >> hook()
/// 1
void passed_with_strong_definition();
/// >> optional != nullptr
/// true
void passed_with_optional_function();
/// >> broken();
void link_with_broken_member();
/// >> nowhere_local
/// 0
void link_with_missing_variable();
)--");
  write("direct.cc", "inline int &started() { static int n; return n; }\n__thread int local;\n"
                     "static int order = ++started();\nint direct() { return order; }\n");
  write("plain.cc", "int plain() { return 0; }\n");
  write("overriding.cc", "int hook() { return 1; }\nint optional() { return 0; }\n");
  write("broken.cc", "int nowhere();\nint broken() { return nowhere(); }\n");
  must("$CXX -fPIC -c *.cc; mkdir 'my (libs)'; "
       "ar rc 'my (libs)/libparts.a' *.o; ar rcT thin.a *.o");
  std::string Examples = read("a.h");
  for (const char *Inputs : {"-L'my (libs)' -lparts -lstdc++", "thin.a -fuse-ld=gold"})
    expectAsNamed(Examples, std::string("-- ") + Inputs);
}

TEST_P(Links, ALibraryStartsForItsUsersHoweverItIsNamed) {
  write("a.h", R"--(
int plugin();
/// >> plugin() + (std::getenv("STARTED") != nullptr)
/// 8
void needs();
/// >> std::getenv("STARTED") != nullptr
/// false
void looks();
)--");
  write("plugin.cc", "int plugin() { return 7; }\n");
  write("start.cc", "#include <stdlib.h>\nstatic int done = setenv(\"STARTED\", \"\", 1);\n");
  must("$CXX -fPIC -c *.cc; ar rc libstatic.a *.o; $CXX -shared *.o -o libshared.so");
  for (std::string Inputs :
       {"-L. -Wl,--as-needed -lshared", "libstatic.a", "-Wl,-L.,-lstatic", "*.o", "*.cc"})
    EXPECT_EQ(docproof("a.h -- " + Inputs).Verdicts, "passed passed") << Inputs;
}

TEST_P(Links, WithTheProjectsReplacementsOfSystemFunctions) {
  write("a.cpp", R"--(
#include <stddef.h>
static char arena[1 << 20];
static size_t used;
void *operator new(size_t size) { return arena + (used += 256 + size / 16 * 16); }
void operator delete(void *) noexcept {}
void operator delete(void *, size_t) noexcept {}
#define FIXED(name) extern "C" int name() noexcept { return 4; }
FIXED(rand)
)--");
  expectAsNamed(R"--(
/// >> std::rand()
/// 4
void passed_function();
/// >> char *first = new char, *second = new char;
/// >> second - first
/// 256
void passed_allocator();
)--");
}

TEST_P(Links, AnExampleThatUsesNoLibraryWaitsForNone) {
  write("a.cpp", "#include <stdio.h>\nint used() { return puts(\"\") + broken; }\n");
  Ran Done = expectAsNamed(R"--(
/// >> used();
int link_uses(), used();
/// >> std::puts(std::string(40, 'a').substr(39).c_str());
/// a
void passed_does_not();
)--");
  EXPECT_THAT(Done.Output, HasSubstr("source a.cpp does not compile: a.cpp:2:"));
  EXPECT_THAT(docproof("-v a.h:3").Output, Not(HasSubstr("a.cpp")));
}

TEST_P(Links, AProgramThatLacksADefinitionFailsToLink) {
  expectAsNamed("# link_program\n```cpp\nint helper();\nint main() { return helper(); }\n```\n",
                "--blocks=run", "a.md");
}

TEST_P(Links, WithLibraries) {
  write("a.h", "/// >> answer()\n/// 42\nint answer();\n/// >> 1\n/// 1\n");
  write("impl.cc", "int inner();\nint answer() { return inner(); }\n");
  write("inner.cc", "int inner() { return 42; }\n");
  must("mkdir out; $CXX -fPIC -c impl.cc inner.cc; ar rc out/libpart.a impl.o; $CXX -shared *.o -o "
       "out/libwhole.so");
  EXPECT_EQ(docproof("a.h -- -Lout -lwhole").Verdicts, "passed passed");
  EXPECT_EQ(docproof("a.h -- impl.cc inner.o").Verdicts, "passed passed");
  EXPECT_EQ(docproof("a.h -- out/libpart.a").Verdicts, "failed:link passed");
  EXPECT_THAT(docproof("a.h -- -labsent").Output, HasSubstr("-labsent"));
  for (std::string Absent : {"-- -labsent", "-- -fuse-ld=absent", "--launcher=absent"})
    EXPECT_EQ(docproof("--no-cache a.h " + Absent).Status, 2) << Absent;
  EXPECT_EQ(docproof("a.h -- absent.a").Status, 2);
}

TEST_P(Links, ArchivesInAnyOrder) {
  write("first.cc", "int limit = 5;\nint first() { return 1; }\n");
  write("second.cc", "extern int limit;\nint second() { return limit; }\n");
  must("$CXX -c *.cc; ar rc libfirst.a first.o; ar rc libsecond.a second.o");
  for (const char *Inputs : {"libfirst.a libsecond.a", "-Wl,-L.,-lfirst -Xlinker libsecond.a",
                             "-Wl,--start-group,libfirst.a,--end-group -Wl,-L,. -lsecond"})
    expectAsNamed(R"--(
int first(), second();
/// >> first()
/// 1
void passed_first();
/// >> second()
/// 5
void passed_second();
/// >> second() != 5
/// true
void output_second();
)--",
                  std::string("--isolate -- ") + Inputs);
}

TEST_P(Links, NothingThatALibraryDefinesTwice) {
  write("one.cc", "int shared = 1;\nint one() { return shared; }\n");
  write("two.cc", "int shared = 2;\nint two() { return shared; }\n");
  write("app.cc", "int main() {}\nint app() { return 3; }\n");
  must("$CXX -c *.cc; ar rc parts.a one.o two.o");
  Ran Done = expectAsNamed(R"--(
int one(), two(), app();
/// >> one() == two()
/// true
void link_both();
/// >> app()
/// 3
void link_either();
/// >> 1;
void passed_neither();
)--",
                           "-- app.o parts.a");
  EXPECT_THAT(Done.Output,
              HasSubstr("'shared' is defined twice, in parts.a(one.o) and in parts.a(two.o)"));
}

TEST_P(Links, AndRunsTheSameSharedLibrary) {
  write("a.h", "/// >> version()\n/// 2\nint version();\n");
  write("version.cc", "int version() { return VERSION; }\n");
  must("mkdir old new; make() { $CXX -shared -fPIC version.cc -Wl,-soname,libv.so.1 \"$@\"; };"
       "make -DVERSION=1 -o old/libv.so.1; make -DVERSION=2 -o new/libv.so.1;"
       "ln -s libv.so.1 new/libv.so");
  EXPECT_EQ(docproof("a.h -- -Lold new/libv.so").Verdicts, "passed");
  EXPECT_EQ(docproof("a.h -- -Lold -Lnew -lv").Verdicts, "passed");
}

TEST_P(Links, ASourceFilesExamplesWithALibraryThatHasTheFile) {
  write("names.cc", R"--(
#include <string>
#include <vector>
int add(), count();
std::vector<std::string> names{"too long for the buffer inside a string"};
static int added = add();
/// >> names.size()
/// 1
void sized() {}
/// >> count()
/// 1
void counted() {}
)--");
  write("count.cc", "static int n;\nint add() { return ++n; }\nint count() { return n; }\n");
  must("$CXX -fPIC -c *.cc; $CXX -shared *.o -o libboth.so");
  EXPECT_EQ(docproof("names.cc -- names.o count.o").Verdicts, "passed passed");
  must("ar rc both.a *.o");
  EXPECT_EQ(docproof("names.cc -- both.a").Verdicts, "passed passed");
  EXPECT_EQ(docproof("names.cc:6 -- ./libboth.so").Verdicts, "passed");
}

TEST_P(Links, WhatAnExampleDeclaresForItself) {
  write("seven.cc",
        "struct Key {};\nint level = 2;\nint seven() { return 7; }\nint use(Key) { return 1; }\n"
        "#include <stddef.h>\n#include <vector>\nint sum(size_t a, size_t b) { return a + b; }\n"
        "int count(std::vector<int> &v) { return v.size(); }\nint same(int n) { return n; }\n");
  must("$CXX -c seven.cc");
  expectAsNamed(R"--(
# passed_program
```cpp
struct Key {};
int seven();
int use(Key key);
int main() { return seven() - 6 - use({}); }
// Output:
```
# passed_steps
```cpp
>> int seven(); extern int level;
>> seven() + level
9
```
# passed_prototypes
```cpp
>> int sum(size_t, size_t); int count(std::vector<int> &v); int same(int n = 4);
>> std::vector<int> one{0};
>> sum(1, 2) + count(one) + same()
8
```
)--",
                "-- seven.o", "a.md");
}

TEST_P(Links, WithObjectsThatShareAnInlineFunction) {
  write("api.cc", "#include \"a.h\"\nint api() { return twice() + 1; }\n");
  write("table.cc",
        "int make() { return 20; }\nint table = make();\nint lookup() { return table; }\n");
  write("a.h", R"--(
int lookup(), api();
inline int twice() { return 2 * lookup(); }
/// >> api()
/// 41
void passed_through_the_object();
/// >> twice()
/// 40
void passed_directly();
)--");
  must("$CXX -c *.cc; ar rc libtable.a table.o; ar rc libapi.a api.o");
  for (std::string Api : {"api.o", "-Wl,--whole-archive,libapi.a,--no-whole-archive"})
    EXPECT_EQ(docproof("a.h -j1 -- " + Api + " libtable.a").Verdicts, "passed passed") << Api;
}

TEST_P(Links, WithoutWhatOnlyASharedLibraryLinks) {
  write("inner.c", "int inner(void) { return 1; }\n");
  write("outer.c", "int inner(void);\nint outer(void) { return inner() + 1; }\n");
  must("$CC -fPIC -shared inner.c -o libinner.so; "
       "$CC -fPIC -shared outer.c -L. -linner -Wl,-rpath,$PWD -o libouter.so; rm *.c");
  expectAsNamed(R"--(
extern "C" int inner(), outer();
/// >> inner()
/// 1
void link_inner();
/// >> outer()
/// 2
void passed_outer();
/// >> 1;
void passed_neither();
)--",
                "-j1 -- libouter.so");
}

} // namespace
} // namespace docproof
