#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Caching);

TEST_P(Caching, AnEditRebuildsOnlyItsExample) {
  write("a.h", "/// >> one()\n/// 1\ninline int one() { return 1; }\n/// >> assert(one() == "
               "2);\nvoid two();\n/// >> nope\n");
  EXPECT_THAT(docproof("-v").Output, HasSubstr("0 of 3 units found"));
  EXPECT_THAT(docproof("-v").Output, Not(HasSubstr("building")));
  must("sed -i '1i /// >> 5;' a.h");
  Ran Edited = docproof("-v --filter='one|two'");
  EXPECT_THAT(Edited.Output, HasSubstr("1 of 2 units found"));
  EXPECT_THAT(Edited.Output, HasSubstr("a.h:5:8: error: failed: assert"));
  EXPECT_THAT(docproof().Output, HasSubstr("a.h:7:8: error:"));
}

TEST_P(Caching, CodeThatSeesLinesIsNeverStale) {
  write("a.h", "#define HERE __LINE__\n/// >> HERE\n/// 2\n");
  write("b.h", "inline int at(int n = __builtin_LINE()) { return n; }\n/// >> at()\n/// 2\n");
  EXPECT_EQ(docproof().Verdicts, "passed passed");
  must("sed -i '1a\\\\' a.h b.h");
  EXPECT_EQ(docproof().Verdicts, "failed:output failed:output");
}

TEST_P(Caching, ASourceIsKeptWhenCodeMovesUnlessItHasTheLine) {
  write("a.cpp", "#include \"a.h\"\nint value() { return half(4); }\n");
  auto MoveAndCheck = [&](const std::string &Half, const std::string &Expected) {
    write("a.h", "#include <assert.h>\n#define TEXT(x) #x\n#define SPELL(x) TEXT(x)\n" + Half +
                     "\nint value();\n/// >> value()\n/// " + Expected + "\n");
    EXPECT_EQ(docproof("a.h").Verdicts, "passed") << Half;
    must("sed -i '3a// A comment.' a.h");
    return docproof("-v a.h");
  };
  Ran Done = MoveAndCheck("inline void unused(int n) { assert(n); }\n"
                          "inline int half(int n) { return n / 2; }",
                          "2");
  EXPECT_EQ(Done.Verdicts, "passed");
  EXPECT_THAT(Done.Output, Not(HasSubstr("-pipe -c -g1")));
  for (std::string Line : {"__LINE__", "SPELL(__LINE__)[0] - '0'", "__builtin_LINE()"})
    EXPECT_EQ(MoveAndCheck("inline int half(int) { return " + Line + "; }", "4").Verdicts,
              "failed:output");
  EXPECT_EQ(
      MoveAndCheck("inline int half(int n) { assert(!n); return 0; }", "***a.h:4:***\n/// aborts")
          .Verdicts,
      "failed:output");
  // A crash is placed by line tables that are current.
  write("a.cpp", "#include \"a.h\"\nint value() {\n  return *(volatile int *)nullptr;\n}\n");
  EXPECT_THAT(docproof("a.h").Output, HasSubstr("a.cpp:3:"));
  must("sed -i '1a// A comment.' a.cpp");
  EXPECT_THAT(docproof("a.h").Output, HasSubstr("a.cpp:4:"));
}

TEST_F(Sandbox, AnIncludeInsideAStepIsAnInputToo) {
  write("table.inc", "1");
  write("a.h", "/// >> int t[] = {\n/// #include \"table.inc\"\n/// }; t\n/// [1]\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
  must("touch -r table.inc ../stamp; echo 2 >table.inc; touch -r ../stamp table.inc");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_F(Sandbox, AFileThatAppearsIsNoticed) {
  write("a.h", "/// >> #if __has_include(<new.inc>)\n/// >> assert(false);\n/// >> #endif\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
  write("new.inc", "");
  EXPECT_EQ(docproof().Verdicts, "failed:assertion");
}

TEST_P(Caching, ALinkedSourceIsReadAgainOnlyIfItCouldDiffer) {
  write("a.h", "int value();\n/// >> value()\n/// 1\n");
  write("a.cpp", R"--(
#include <cstdio>
#include "parts/value.inc"
#define HAS(name) __has_include(name)
#if 1 < 2 && (HAS("extra.inc") || HAS(OPTIONAL))
int value() { return 2; }
#else
int value() { return VALUE; }
#endif
)--");
  write("one.inc", "#define VALUE 1\n");
  write("two.inc", "#define VALUE 2\n");
  must("mkdir -p late/parts; ln -s ../../one.inc late/parts/value.inc");
  const std::string Arguments = "-v -- -Iearly -Ilate '-DOPTIONAL=<optional.inc>'";
  auto ExpectNoticed = [&](const std::string &Change, const std::string &Undo) {
    EXPECT_EQ(docproof(Arguments).Verdicts, "passed");
    EXPECT_THAT(docproof(Arguments).Output, Not(HasSubstr("/a.cpp -o")));
    must(Change);
    EXPECT_EQ(docproof(Arguments).Verdicts, "failed:output") << Change;
    must(Undo);
  };
  ExpectNoticed("sed -i s/1/2/ one.inc; touch -r a.h one.inc", "sed -i s/2/1/ one.inc");
  ExpectNoticed("touch late/extra.inc", "rm late/extra.inc");
  ExpectNoticed("mkdir -p early/parts; cp two.inc early/parts/value.inc", "rm -r early/parts");
  ExpectNoticed("touch late/optional.inc", "rm late/optional.inc");
  ExpectNoticed("mkdir parts; cp two.inc parts/value.inc", "rm -r parts");
  ExpectNoticed("ln -sf ../../two.inc late/parts/value.inc",
                "ln -sf ../../one.inc late/parts/value.inc");
  write("../elsewhere/extra.inc", "");
  EXPECT_EQ(shell("CPATH=$PWD/../elsewhere docproof " + Arguments).Status, 1);
}

TEST_F(Sandbox, AHeaderThatAMacroNamesMayAppear) {
  write("a.h", "/// >> value()\n/// 1\nint value();\n");
  write("a.cpp", "#define TEXT(x) #x\n#define NAME TEXT(extra.h)\n#if __has_include(NAME)\nint "
                 "value() { return 2; }\n#else\nint value() { return 1; }\n#endif\n");
  EXPECT_EQ(docproof().Verdicts, "passed");
  write("extra.h", "");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_F(Sandbox, AFileEditedDuringARunPoisonsNothing) {
  write("a.h", "/// >> N\n/// 2\n#define N 1\n");
  write("edits", "#!/bin/sh\nsed -i 's/N 1/N 2/' " + Root + "/a.h; exec \"$@\"\n");
  docproof("--launcher=./edits");
  must("sed -i 's/N 2/N 1/' a.h");
  EXPECT_EQ(docproof().Verdicts, "failed:output");
}

TEST_F(Sandbox, TheCacheIsPrivateBoundedAndSurvivesDamage) {
  write("a.h", "/// >> 1\n/// 1\n");
  must("seq 3 | xargs -P3 -I{} docproof");
  EXPECT_EQ(must("stat -c %a ../cache ../cache/llvmcache-* | sort -u"), "600\n700\n");
  must("for f in ../cache/llvmcache-*; do printf XXXX | dd of=$f bs=1 seek=20 conv=notrunc; done");
  EXPECT_EQ(docproof("--cache-size=1KiB").Verdicts, "passed");
  EXPECT_LE(std::stoi(must("cat ../cache/* | wc -c")), 1024);
}

TEST_F(Sandbox, ShardsCoverEachExampleOnce) {
  std::string Text;
  for (int I = 0; I < 30; ++I)
    Text += "/// >> 1;\nvoid f" + std::to_string(I) + "();\n";
  write("a.h", Text);
  EXPECT_EQ(must("for i in 1 2 3; do docproof --list --shard=$i/3 >share; grep -c a.h share >&3; "
                 "cat share; "
                 "done 3>/dev/null | grep a.h | sort -t: -k2n"),
            must("docproof --list | grep a.h"));
  EXPECT_EQ(docproof("--shard=1/100000").Status, 0);
}

TEST_F(Sandbox, CompilesReachDistccAndCcache) {
  write("a.h", "/// >> 1\n/// 1\n");
  must(
      R"(port=$((20000 + $$ % 10000)); export DISTCC_DIR=$TMPDIR DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0
    chmod 755 ..; TMPDIR=/tmp distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port $port \
      --enable-tcp-insecure --log-stderr 2>log &
    for i in $(seq 100); do (: </dev/tcp/127.0.0.1/$port) 2>/dev/null && break; sleep 0.1; done
    docproof --no-cache --compiler=g++ --launcher=distcc
    for i in $(seq 100); do grep -q COMPILE_OK log && break; sleep 0.1; done)");
  EXPECT_THAT(read("log"), HasSubstr("COMPILE_OK"));
  EXPECT_THAT(must("docproof --no-cache --launcher=ccache; ccache --print-stats"),
              HasSubstr("cache_miss\t1"));
  // The second run finds the server that the first one started. On a busy machine sccache 0.4 at
  // times misses its own server's start, with or without docproof.
  must(R"(export SCCACHE_DIR=$PWD/../sccache SCCACHE_SERVER_PORT=$((10000 + $$ % 10000))
    trap 'sccache --stop-server' EXIT
    for try in 1 2 3 4; do
      docproof --no-cache --launcher=sccache --compiler=g++ >first || true
      grep -q 'waiting for server startup' first || break
    done
    cat first; grep -q '^1 passed' first
    docproof --no-cache --launcher=sccache)");
}

TEST_F(Sandbox, WatchRunsWhatIsAffected) {
  write("dep.inc", "#define N 1\n");
  write("a.h", "#include \"dep.inc\"\n/// >> N\n/// 1\n");
  write("b.h", "/// >> 1\n/// 1\n");
  must(R"(mkfifo ../keys; docproof --watch -q <../keys >../log 2>&1 & exec 3>../keys
    await() { for i in $(seq 600); do [ $(grep -c watching ../log) = $1 ] && return; sleep 0.1; done; false; }
    await 1; echo '#define N 2' >dep.inc; await 2; printf r >&3; await 3; printf q >&3; ! wait $!)");
  EXPECT_EQ(must("grep passed ../log"),
            "2 passed, 0 failed, 0 skipped\n0 passed, 1 failed, 0 skipped\n"
            "1 passed, 1 failed, 0 skipped\n");
}

} // namespace
} // namespace docproof
