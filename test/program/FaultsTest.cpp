#include "test/program/Sandbox.h"

namespace docproof {
namespace {

TEST_F(Sandbox, BadRequestsNameTheirCause) {
  write("a.h", "/// >> 1;\n");
  write("wide.md", std::string("\xff\xfe#\0", 4));
  must("mkdir empty; truncate -s 65M large.h; mkfifo pipe.txt");
  for (auto [Arguments, Cause] : std::initializer_list<std::pair<const char *, const char *>>{
           {"gone.h", "gone.h: no such file"},
           {"a.h:9", "no example at a.h:9"},
           {"empty", "no examples found"},
           {"wide.md", "wide.md is UTF-16"},
           {"large.h", "larger than the limit of 64 MiB"},
           {"pipe.txt", "is not a C, C++, Doxygen, Markdown"},
           {"a.h --filter=z", "no example's name matches"},
           {"a.h --filter='('", "not a regular expression"},
           {"a.h --compiler=absent", "cannot find the compiler 'absent'"},
           {"a.h --compiler=true", "is not a working compiler"},
           {"a.h -- -fno-such-flag", "-fno-such-flag"},
           {"a.h --lst", "--list"},
           {"a.h --shard=0/2", "--shard takes I/N"},
           {"a.h --timeout=soon", "Timeout must be a time"},
           {"a.h -p empty", "no compile_commands.json"},
           {"a.h --update --list", "cannot be used together"}}) {
    Ran Done = docproof(Arguments);
    EXPECT_EQ(Done.Status, 2) << Arguments;
    EXPECT_THAT(Done.Output, HasSubstr(Cause));
  }
}

TEST_F(Sandbox, ABadFileCostsNoOtherItsVerdict) {
  write("a.h", "int broken(;\n/// >> 1;\n\n/// >> 2;\n");
  write("b.h", "#error not for you\n/// >> 1;\nvoid named();\n");
  write("Zoë's \"dir\" $x\\/C.HPP", "/// >> __FILE__[0]\n/// '/'\n");
  write("d.md", std::string("\xfe\xff\0#", 4));
  // Overflows libclang's stack, but not GCC's.
  write("e.h", "#include <cstddef>\n/// >> 1;\nint deep = " + std::string(2000, '(') + "1" +
                   std::string(2000, ')') + ";\n");
  Ran Done = docproof("--compiler=g++");
  EXPECT_EQ(Done.Verdicts, "passed failed:compile failed:compile failed:compile passed")
      << Done.Output;
  EXPECT_THAT(Done.Output, HasSubstr("note: the example cannot be built because of this line"));
  EXPECT_THAT(Done.Output, HasSubstr("not for you [named]"));
  EXPECT_EQ(Done.Status, 2);
}

TEST_F(Sandbox, ExamplesAreContained) {
  expectAsNamed(R"--(
#include <unistd.h>
/// >> signal(SIGTERM, SIG_IGN); for (;;) pause();  // docproof: timeout=200ms
void timeout_hangs();
/// >> std::views::iota(0)
void limit_endless_value();
/// >> std::vector<char> held(120 << 20, 1);
void limit_memory();
/// >> std::vector<char> held(60 << 20, 1);
void passed_below_the_limit();
/// >> std::filesystem::create_directories("a/b"); std::filesystem::permissions(".", {});
/// >> if (fork() == 0 && setsid()) execlp("sleep", "sleep", "4711.5", nullptr);
/// >> usleep(50000);
void passed_leaves_a_mess();
/// >> std::tuple(std::filesystem::is_empty("."), std::cin.get(), std::system("pgrep -f 'sleep 4711[.]5'") != 0)
/// (true, -1, true)
void passed_finds_none_of_it();
/// >> kill(getppid(), SIGKILL); pause();
void crash_kills_the_server();
)--",
                "-j1 '--config={MaxMemory: 100MiB, MaxOutput: 1MiB}'");
  EXPECT_EQ(must("ls -A ../tmp"), "");
}

TEST_F(Sandbox, AnInterruptLeavesNothingBehind) {
  write("a.h", "/// >> std::system(\"setsid sleep 4712.5 & touch " + Root + "/started; wait\");\n");
  write("stuck", "#!/bin/sh\ntouch " + Root + "/started; sleep 4712.5\n");
  for (const char *Signal : {"INT", "TERM"})
    for (const char *Stage : {"", "--launcher=./stuck", "--compiler=./stuck"}) {
      EXPECT_EQ(must(std::string("rm -f started; set -m; docproof --no-cache --timeout=1min ") +
                     Stage + " & set +m; until [ -e started ]; do sleep 0.02; done; kill -" +
                     Signal + " $!; wait $! 2>/dev/null || kill -l $?; ls -A ../tmp")
                    .substr(0, 3),
                std::string(Signal).substr(0, 3));
      EXPECT_EQ(shell("ls -A ../tmp; pgrep -x -f 'sleep 4712.5'").Output, "") << Signal << Stage;
    }
}

TEST_F(Sandbox, ACompilerThatCrashesGivesNoPassAndIsNotRemembered) {
  write("a.h", "/// >> 1;\n\n/// >> int n = \"\";\n/// does not compile\n");
  write("crashes", "#!/bin/sh\nkill -SEGV $$\n");
  Ran Done = docproof("--launcher=./crashes");
  EXPECT_EQ(Done.Verdicts, "failed:compile failed:compile");
  EXPECT_THAT(Done.Output, HasSubstr("SIGSEGV"));
  EXPECT_EQ(docproof().Verdicts, "passed passed");
}

TEST_F(Sandbox, FailedWritesAreErrors) {
  write("a.h", "/// >> 1\n/// 2\n//" + std::string(3000000, '.') + "\n");
  std::string Before = read("a.h");
  EXPECT_EQ(shell("docproof >/dev/full").Status, 2);
  EXPECT_EQ(shell("docproof | true; exit ${PIPESTATUS[0]}").Status, 2);
  EXPECT_EQ(shell("ulimit -f 2500; docproof --update").Status, 2);
  EXPECT_EQ(read("a.h"), Before);
  EXPECT_EQ(must("ls -A . ../tmp"), ".:\na.h\n\n../tmp:\n");
}

TEST_F(Sandbox, FailFastSkipsTheRest) {
  write("a.h", "/// >> 1\n\n/// >> 1;\n");
  EXPECT_EQ(docproof("--fail-fast -j1").Verdicts, "failed:output skipped:fail-fast");
}

} // namespace
} // namespace docproof
