// Verdicts on made-up observations.

#include "lib/run/Judge.h"
#include "test/unit/Documents.h"

#include <csignal>
#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::StartsWith;

/// A run that printed \p Outputs, one for each step, and then ended well.
Observation finishedRun(const Strings &Outputs) {
  Observation Run{.Finished = true, .How = Exit()};
  for (auto [Index, Output] : llvm::enumerate(Outputs))
    Run.Steps[static_cast<int>(Index)].Output = Output;
  return Run;
}

Observation endedInStep(int Index, Exit How) { return {.Current = Index, .How = How}; }

std::string verdictOn(StringRef Steps, const Observation &Run) {
  Document File = extracted("```\n" + Steps.str() + "\n```\n", FileKind::Markdown);
  return debugString(judge(File.Examples.at(0), Run, {}, 0));
}

TEST(Judge, EachStepAnswersForItsOwnOutput) {
  EXPECT_EQ(verdictOn(">> a()\n1\n>> b()\n2", finishedRun({"1", "2"})), "passed");
  EXPECT_THAT(verdictOn(">> a()\n1\n>> b()\n2", finishedRun({"1 2", ""})),
              StartsWith("failed:output at line 3"));
}

TEST(Judge, StatusZeroIsNoPassUnlessTheLastStepFinished) {
  EXPECT_THAT(verdictOn(">> a();\n>> b();", endedInStep(1, {})),
              StartsWith("failed:exit at line 3"));
  Observation Returned = endedInStep(0, {});
  Returned.Returned = true;
  EXPECT_THAT(verdictOn(">> a();\nexits 0", Returned), StartsWith("failed:exit"));
  EXPECT_THAT(verdictOn(">> a();", {}), StartsWith("failed:crash"));
}

TEST(Judge, AnEndingMustComeInItsOwnStep) {
  StringRef Steps = ">> a();\n>> b();\naborts";
  EXPECT_EQ(verdictOn(Steps, endedInStep(1, {.Signal = SIGABRT})), "passed");
  EXPECT_THAT(verdictOn(Steps, endedInStep(0, {.Signal = SIGABRT})),
              StartsWith("failed:crash at line 2"));
  EXPECT_THAT(verdictOn(Steps, endedInStep(1, {.Signal = SIGSEGV})), StartsWith("failed:crash"));
  EXPECT_THAT(verdictOn(Steps, finishedRun({})), StartsWith("failed:output at line 4"));
  EXPECT_THAT(verdictOn(">> a();\nexits 3", endedInStep(0, {.Status = 4})),
              StartsWith("failed:exit"));
}

TEST(Judge, AFaultAfterTheLastStepStillCounts) {
  Observation Run = finishedRun({});
  Run.How = {.Signal = SIGSEGV};
  EXPECT_THAT(verdictOn(">> a();", Run), StartsWith("failed:crash"));
  Run = finishedRun({});
  Run.Finding = {-1, "SUMMARY: a leak"};
  EXPECT_THAT(verdictOn(">> a();", Run), StartsWith("failed:crash"));
}

TEST(Judge, AnExceptionNeedsItsMessage) {
  Observation Run = finishedRun({});
  EXPECT_THAT(verdictOn(">> a();\nthrows E: bad", Run), StartsWith("failed:output"));
  Run.Steps[0].Caught = Thrown{"E", "bad"};
  EXPECT_EQ(verdictOn(">> a();\nthrows E: bad", Run), "passed");
  EXPECT_THAT(verdictOn(">> a();\nthrows E: worse", Run), StartsWith("failed:output"));
}

TEST(Judge, OnlyAPlainMismatchIsOfferedToUpdate) {
  Document File = extracted("/// >> a()\n/// 1\n/// >> b();\n");
  const Example &Subject = File.Examples.at(0);
  EXPECT_EQ(judge(Subject, finishedRun({"2"}), {}, 0).Differences.size(), 1U)
      << debugString(Subject);
  EXPECT_TRUE(judge(Subject, endedInStep(1, {.Signal = SIGSEGV}), {}, 0).Differences.empty());
}

} // namespace
} // namespace docproof
