// The part of docproof that CTest starts for each example. It is a program of its
// own because it starts in a tenth of the time without LLVM's shared library.
//
//     docproof-ctest run FILE                     runs a PreparedTest
//     docproof-ctest record-compile FILE CMD...   notes a command in FILE, then runs it
//     docproof-ctest record-link FILE CMD...

#include "lib/project/Flags.h"
#include "lib/report/Diagnostic.h"
#include "lib/run/Prepared.h"
#include "lib/run/Run.h"
#include "lib/support/Serial.h"
#include "tool/Terminal.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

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

/// As a compilation database.
static std::string describeCompile(const Strings &Command) {
  llvm::json::Value Entries = llvm::json::Array{llvm::json::Object{
      {"directory", currentDirectory()}, {"file", Command.back()}, {"arguments", Command}}};
  return llvm::formatv("{0}\n", Entries);
}

/// As a response file, without the program's own object.
static Expected<std::string> describeLink(const Strings &Command) {
  Expected<Strings> Resolved = resolveArguments(ArrayRef(Command).drop_front(), currentDirectory());
  if (!Resolved)
    return Resolved.takeError();
  std::erase_if(*Resolved, [](StringRef Each) {
    return filename(Each).starts_with("docproof-user.") ||
           Each.starts_with("-Wl,--dependency-file");
  });
  return quoteForShell(*Resolved) + "\n";
}

static Expected<int> run(ArrayRef<char *> Arguments) {
  StringRef Action = Arguments.size() > 2 ? Arguments[1] : "";
  if (Action == "run") {
    if (Error Failure = takeOverSignals())
      return Failure;
    return runTest(Arguments[2]);
  }
  if (!Action.starts_with("record-") || Arguments.size() < 4)
    return makeError("this program is for docproof_add_tests");
  Strings Command(Arguments.begin() + 3, Arguments.end());
  Expected<std::string> Text =
      Action == "record-link" ? describeLink(Command) : describeCompile(Command);
  if (!Text)
    return Text.takeError();
  if (Error Failure = replaceFile(Arguments[2], *Text))
    return Failure;
  execvp(Arguments[3], &Arguments[3]);
  return makeError("cannot start " + Command.front());
}

int main(int Count, char **Arguments) {
  return exitStatusOf(run({Arguments, static_cast<size_t>(Count)}));
}
