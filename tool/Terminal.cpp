#include "tool/Terminal.h"

#include "lib/support/Process.h"

#include "lib/support/Console.h"
#include "llvm/Support/Format.h"

namespace docproof {
using namespace std::chrono_literals;

static bool ShowsProgress = false;

/// There is nowhere to say that standard error has failed.
static void writeMessage(StringRef Text) { std::ignore = writeTo(Stream::Messages, Text); }

bool wantsColor() {
  return isCapableTerminal(Stream::Output) && StringRef(getenv("NO_COLOR")).empty();
}

Error printOutput(StringRef Text) {
  if (std::error_code Failure = writeTo(Stream::Output, Text))
    return makeError("cannot write the report: " + Failure.message());
  return Error::success();
}

void clearProgress() {
  if (std::exchange(ShowsProgress, false))
    writeMessage("\r\033[K");
}

void printNotice(const Twine &Message) {
  clearProgress();
  writeMessage("docproof: " + withoutLogCommands(printable(Message.str())) + "\n");
}

void printError(const Twine &Message) { printNotice("error: " + Message); }

int exitStatusOf(Expected<int> Status) {
  // Everything has been cleaned up, so the caller may now see the signal.
  dieOfInterrupt();
  if (Status)
    return *Status;
  printError(toString(Status.takeError()));
  return 2;
}

void attachToTerminal(Journal &Log, bool Verbose) {
  if (Verbose)
    Log.OnRemark = [](StringRef Message) { printNotice(Message); };
  if (!isCapableTerminal(Stream::Messages))
    return;
  Log.OnProgress = [Last = std::chrono::steady_clock::time_point()](size_t Done,
                                                                    size_t All) mutable {
    auto Now = std::chrono::steady_clock::now();
    if (All == 0 || Now - Last < 50ms)
      return;
    Last = Now;
    ShowsProgress = true;
    writeMessage(
        ("\r\033[K[" + Twine(Done) + "/" + Twine(All) + "] " + (Done ? "checking" : "building"))
            .str());
  };
}

void printTimeReport(const Journal &Log, Duration Elapsed) {
  std::vector<std::pair<std::string, Journal::Total>> Rows(Log.totals().begin(),
                                                           Log.totals().end());
  std::ranges::sort(Rows, std::greater(), [](const auto &Row) { return Row.second.Time; });
  Rows.push_back({"elapsed; the rows above overlap", {Elapsed, 1}});
  std::string Text = "seconds  times  activity\n";
  llvm::raw_string_ostream Out(Text);
  for (const auto &[Activity, Sum] : Rows)
    Out << llvm::format("%7.3f %6u  ", std::chrono::duration<double>(Sum.Time).count(), Sum.Count)
        << Activity << "\n";
  writeMessage(Text);
}

} // namespace docproof
