// The part of docproof that CTest starts for each example. It is a program of its
// own because it starts in a tenth of the time without LLVM's shared library.
//
//     docproof-ctest run FILE             runs a PreparedTest
//     docproof-ctest record FILE CMD...   notes a command in FILE, then runs it

#include "lib/project/Flags.h"
#include "lib/report/Diagnostic.h"
#include "lib/run/Prepared.h"
#include "lib/run/Run.h"
#include "lib/support/Serial.h"
#include "tool/Terminal.h"

#include <unistd.h>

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
  bool IsSkipped = Outcome->State == Status::Skipped || (Outcome->failed() && Test->IsKnown);
  std::string Text = Outcome->failed() ? DiagnosticPrinter({}).failure({Test->Subject, *Outcome})
                     : IsSkipped       ? "skipped: " + oneLine(Outcome->Message) + "\n"
                     : Test->Subject.Asks.CompileOnly ? "compiled only, not run\n"
                                                      : "";
  if (Error Failure = printOutput(
          Text + (IsSkipped && Outcome->failed() ? "this failure is in the baseline\n" : "")))
    return Failure;
  return IsSkipped ? SkipStatus : Outcome->failed();
}

/// Keeps the flags and libraries of a compile or link command, as a response file.
static Expected<int> record(StringRef Path, ArrayRef<char *> Command) {
  Expected<Strings> Resolved =
      resolveArguments(Strings(Command.begin() + 1, Command.end()), currentDirectory());
  if (!Resolved)
    return Resolved.takeError();
  SortedArguments Sorted = sortArguments(*Resolved);
  Strings Kept = Sorted.Compile;
  for (const std::string &Each : Sorted.Link)
    if (!filename(Each).starts_with("docproof-user.") && !Each.starts_with("-Wl,--dependency-file"))
      Kept.push_back(Each);
  if (Error Failure = replaceFile(Path, quoteForShell(Kept) + "\n"))
    return Failure;
  execvp(Command.front(), Command.data());
  return makeError("cannot start " + Twine(Command.front()));
}

int main(int Count, char **Given) {
  ArrayRef<char *> Arguments(Given, Count);
  StringRef Action = Count > 2 ? Given[1] : "";
  if (Action == "run")
    catchInterrupts();
  Expected<int> Status = Action == "run" ? runTest(Arguments[2])
                         : Action == "record" && Count > 3
                             ? record(Arguments[2], Arguments.drop_front(3))
                             : makeError("this program is for docproof_add_tests");
  dieOfInterrupt();
  if (Status)
    return *Status;
  printError(toString(Status.takeError()));
  return 2;
}
