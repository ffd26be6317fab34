// The part of docproof that CTest starts for each example. It is a program of its
// own because it starts in a tenth of the time without LLVM's shared library.
//
//     docproof-ctest FILE     runs a PreparedTest

#include "lib/report/Diagnostic.h"
#include "lib/run/Prepared.h"
#include "lib/run/Run.h"
#include "lib/support/Serial.h"
#include "tool/Terminal.h"

using namespace docproof;

/// What CTest is told to count as skipped.
constexpr int SkipStatus = 77;

static Expected<Verdict> decide(PreparedTest &Test) {
  if (Test.Settled)
    return *Test.Settled;
  if (!Test.Subject.Runner.empty())
    return runWithRunner(Test.Subject, Test.Under, /*Keep=*/false);
  auto Folder = Scratch::create();
  if (!Folder)
    return Folder.takeError();
  Test.Entry.Program = std::make_shared<Executable>(Test.Program);
  Session Server(**Folder);
  return runExample(Test.Subject, Test.Entry, Test.Under, Server);
}

static Expected<int> runTest(StringRef Path) {
  auto Test = decode<PreparedTest>(llvm::expectedToStdOptional(readBytes(Path)));
  if (!Test)
    return makeError("cannot read " + Path + "; run ctest again");
  Expected<Verdict> Outcome = decide(*Test);
  if (!Outcome)
    return Outcome.takeError();
  bool IsSkipped = Outcome->State == Status::Skipped ||
                   (Outcome->failed() && isExcused(*Outcome, Test->KnownFailures));
  std::string Text = Outcome->failed() ? DiagnosticPrinter({}).failure({Test->Subject, *Outcome})
                     : IsSkipped       ? "skipped: " + oneLine(Outcome->Message) + "\n"
                     : Test->Subject.Asks.CompileOnly ? "compiled only, not run\n"
                                                      : "";
  if (Error Failure =
          printOutput(withoutLogCommands(Text) +
                      (IsSkipped && Outcome->failed() ? "this failure is in the baseline\n" : "")))
    return Failure;
  return IsSkipped ? SkipStatus : Outcome->failed();
}

static Expected<int> run(ArrayRef<char *> Arguments) {
  if (Arguments.size() != 2)
    return makeError("this program is for docproof_add_tests");
  if (Error Failure = takeOverSignals())
    return Failure;
  return runTest(Arguments[1]);
}

int main(int Count, char **Arguments) {
  return exitStatusOf(run({Arguments, static_cast<size_t>(Count)}));
}
