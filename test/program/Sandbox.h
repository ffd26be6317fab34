// A temporary project in which a test runs docproof and other programs.

#ifndef DOCPROOF_TEST_PROGRAM_SANDBOX_H
#define DOCPROOF_TEST_PROGRAM_SANDBOX_H

#include "lib/support/Files.h"

#include <gmock/gmock.h>

namespace docproof {

using testing::HasSubstr;
using testing::Not;

struct Ran {
  int Status = 0;
  /// Standard output and error.
  std::string Output;
  /// From the JSON report: `passed failed:output`, and `a | b`.
  std::string Verdicts;
  std::string Names;
};

class Sandbox : public testing::Test {
protected:
  Sandbox();

  /// Drops one leading newline. A file that starts with `#!` is executable.
  void write(StringRef Path, StringRef Text) const;
  std::string read(StringRef Path) const;
  bool exists(StringRef Path) const;

  /// Runs bash in the project, with docproof on the PATH and a cache of its own.
  Ran shell(const std::string &Command) const;
  /// The same, failing the test unless the status is 0. Returns the output.
  std::string must(const std::string &Command) const;
  Ran docproof(const std::string &Arguments = "") const;

  /// Checks examples that are named after the verdict they deserve:
  /// `passed_anything`, or the reason for failing, as in `output_anything`.
  Ran expectAsNamed(StringRef Text, const std::string &Arguments = "",
                    StringRef File = "a.h") const;

  std::unique_ptr<Scratch> Folder;
  std::string Root;
  std::string Cxx = LLVM_BIN "/clang++";
  std::string Cc = LLVM_BIN "/clang";
};

/// For behaviour that the compiler has a part in.
class WithEachCompiler : public Sandbox, public testing::WithParamInterface<const char *> {
protected:
  WithEachCompiler();
};

#define WITH_EACH_COMPILER(Suite)                                                                  \
  using Suite = WithEachCompiler; /* NOLINT(bugprone-macro-parentheses) */                         \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("Clang", "GCC"),                               \
                           [](const auto &Info) { return Info.param; })

} // namespace docproof

#endif
