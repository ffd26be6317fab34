// --watch. It polls, which works on every file system and with every editor's
// way of saving.

#include "lib/project/ConfigFile.h"
#include "lib/report/Baseline.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include "tool/Commands.h"
#include "tool/Terminal.h"

#include "lib/support/Console.h"
#include "llvm/Support/FileSystem.h"

#include <thread>

namespace docproof {
namespace {

using namespace std::chrono_literals;

class Watcher {
public:
  explicit Watcher(const Options &Given) : Given(Given) {}

  /// Checks \p Files, or everything if there are none.
  int run(const std::set<std::string> &Files) {
    Options Round = Given;
    const Selection &Wanted = Given.Check.Wanted;
    // A selection that matches nothing in a few files would be an error.
    if (!Files.empty() && !Wanted.Filter && Wanted.Lines.empty() && Wanted.Sections.empty() &&
        Wanted.Tests.empty())
      Round.Check.Paths = {Files.begin(), Files.end()};
    Since = changeTimeNow();
    findFiles();
    Expected<Outcome> Done = checkAndReport(Round);
    if (!Done) {
      std::string Problem = toString(Done.takeError());
      if (!interruptingSignal())
        printError(Problem);
      return 2;
    }
    for (const auto &[Path, Lists] : Done->Inputs) {
      Failing.erase(Path);
      for (const auto &List : Lists)
        for (const std::string &Input : *List)
          Readers[Input].insert(Path);
    }
    auto NoteIfPresent = [&](const std::string &Path) {
      if (changeTime(Path))
        Present.insert(Path);
    };
    llvm::for_each(Settings, NoteIfPresent);
    llvm::for_each(llvm::make_first_range(Readers), NoteIfPresent);
    for (const Result &Checked : Done->Findings.Results)
      if (Checked.Outcome.failed())
        Failing.insert(Checked.Subject.Where.File);
    return std::max<int>(Done->Findings.exitStatus(), !Failing.empty());
  }

  /// The files to check again: empty for all, nothing if there is no change.
  std::optional<std::set<std::string>> poll() {
    std::set<std::string> Affected;
    bool HasNews = false;
    auto Changed = [&](const std::string &Path) {
      bool HasChanged = changeTime(Path) ? latestChangeIn(Path) >= Since : Present.erase(Path) > 0;
      if (HasChanged)
        Causes.push_back(displayPath(Path));
      return HasChanged;
    };
    if (llvm::any_of(Settings, Changed))
      return Affected;
    if (llvm::any_of(Folders,
                     [&](const auto &Entry) { return changeTime(Entry.first) != Entry.second; }))
      HasNews = findFiles();
    for (const auto &[Input, Files] : Readers)
      if (Changed(Input))
        Affected.insert(Files.begin(), Files.end());
    if (Affected.empty() && !HasNews)
      return std::nullopt;
    // What failed may have lacked a file that is there now.
    Affected.insert(Failing.begin(), Failing.end());
    std::erase_if(Affected, [](const std::string &Path) { return !isFile(Path); });
    return Affected;
  }

  /// A line that parts this run from the last, and says why it has come.
  std::string takeHeading() {
    Strings Names = std::exchange(Causes, {});
    if (Names.empty())
      return "\n---- checking again ----\n";
    std::string Others = Names.size() > 1 ? " and " + counted(Names.size() - 1, "other") : "";
    return "\n---- " + Names.front() + Others + " changed ----\n";
  }

private:
  static int64_t latestChangeIn(const std::string &Path) {
    int64_t Latest = changeTime(Path).value_or(0);
    std::error_code Failure;
    for (llvm::sys::fs::recursive_directory_iterator
             Entry(Path, Failure, /*follow_symlinks=*/false),
         End;
         !Failure && Entry != End; Entry.increment(Failure))
      Latest = std::max(Latest, changeTime(Entry->path()).value_or(0));
    return Latest;
  }

  /// Returns whether a file has come or gone.
  bool findFiles() {
    Strings Found =
        llvm::expectedToStdOptional(Project(Given.Check.Project).findFiles(Given.Check.Paths))
            .value_or(LastFound);
    std::set<StringRef> Holders(Given.Check.Paths.begin(), Given.Check.Paths.end());
    for (const std::string &Path : Found) {
      Readers[Path].insert(Path);
      Holders.insert(parent_path(Path));
    }
    for (StringRef Holder : Holders)
      for (StringRef Folder : ancestors(Holder)) {
        if (llvm::any_of(Given.Check.Paths, [&](StringRef Path) { return isInside(Folder, Path); }))
          Folders[Folder.str()] = changeTime(Folder.str());
        for (StringRef Name :
             {ConfigFileName, BaselineFileName, StringRef("compile_flags.txt"),
              StringRef("compile_commands.json"), StringRef("build/compile_commands.json")})
          Settings.insert(resolvePath(Folder, Name));
      }
    Settings.insert(
        {Given.Check.Project.ConfigFile, Given.Check.Project.BuildDir + "/compile_commands.json"});
    return std::exchange(LastFound, Found) != Found;
  }

  const Options &Given;
  /// When the last run started.
  int64_t Since = 0;
  /// What the last walk found.
  Strings LastFound;
  /// The changes that the next heading names.
  Strings Causes;
  /// The inputs that were there after the last run, so that a removal counts as a change.
  std::set<std::string> Present;
  /// For each file, the checked files whose verdicts rest on it.
  std::map<std::string, std::set<std::string>> Readers;
  std::set<std::string> Failing;
  /// A change to one of these checks everything again. They need not exist.
  std::set<std::string> Settings;
  /// With the time of their last change, which shows that a file has come or gone.
  std::map<std::string, std::optional<int64_t>> Folders;
};

} // namespace

int watch(const Options &Given) {
  std::shared_ptr<void> KeyMode = readSingleKeys();
  Watcher Files(Given);
  int Status = 0;
  for (std::optional<std::set<std::string>> Due(std::in_place); !interruptingSignal();) {
    if (Due) {
      // Editors save in several steps.
      std::this_thread::sleep_for(20ms);
      Status = Files.run(*Due);
      printNotice("watching; press q to quit, or any other key to run everything again");
    }
    std::optional<std::string> Input = readInput(100ms);
    if (!Input)
      std::this_thread::sleep_for(100ms);
    std::string Typed = Input.value_or("");
    if (Typed.find_first_of("qQ\x04") != std::string::npos)
      break;
    Due = Typed.empty() ? Files.poll() : std::set<std::string>();
    if (Due)
      llvm::consumeError(printOutput(printable(Files.takeHeading())));
  }
  return Status;
}

} // namespace docproof
