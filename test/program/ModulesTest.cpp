// C++20 modules in a build that is typed by hand. test/modules/check has real CMake builds.

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Modules);

TEST_P(Modules, AreUsedOnlyWhileTheyAreCurrent) {
  write("m.cppm", "export module m;\nnamespace n {\n/// >> twice(2)\n/// 4\n"
                  "export int twice(int x) { return 2 * x; }\n}\n");
  write("a.md", "# A\n```\n>> import m;\n>> n::twice(3)\n6\n```\n"
                "# B\n```\n>> n::twice(3);\n>> import m;\n```\n"
                "# C\n```\n>> import absent;\n```\n");
  std::string Command = Cxx + " -std=c++20 -c -o m.o " +
                        (Cxx == "g++" ? "-fmodules-ts -x c++" : "-fmodule-output=m.pcm") +
                        " m.cppm";
  write("compile_commands.json",
        R"([{"directory": ".", "file": "m.cppm", "command": ")" + Command + "\"}]");
  auto ExpectRefusal = [&](const char *Cause) {
    Ran Done = docproof();
    EXPECT_EQ(Done.Status, 2);
    EXPECT_THAT(Done.Output, testing::AllOf(HasSubstr(Cause), HasSubstr("build first")));
  };
  ExpectRefusal("no module file");
  must(Command);
  EXPECT_EQ(docproof().Verdicts, "passed failed:compile failed:compile passed");
  must("sed -i 's/2 \\* x/3 * x/' m.cppm");
  ExpectRefusal("m.cppm has changed");
  must(Command);
  EXPECT_EQ(docproof("a.md:3").Verdicts, "failed:output");
}

} // namespace
} // namespace docproof
