#include "tool/Commands.h"

#include "lib/adopt/Propose.h"
#include "lib/generate/Runtime.h"
#include "lib/project/ConfigFile.h"
#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"
#include "tool/Terminal.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

static Error writeOutputFile(const std::string &Path, StringRef Text) {
  if (Error Failure = makeDirectories(parent_path(Path)))
    return Failure;
  // A device or a pipe cannot be replaced.
  return isFile(Path) || !llvm::sys::fs::exists(Path) ? replaceFile(Path, Text)
                                                      : writeFile(Path, Text);
}

/// Returns whether any file has changed.
static bool applyUpdates(ArrayRef<FileUpdate> Updates, Strings &Errors) {
  bool HasChanged = false;
  for (const FileUpdate &File : Updates) {
    if (File.Edits.empty())
      continue;
    if (Error Failure = applyUpdate(File)) {
      Errors.push_back(toString(std::move(Failure)));
      continue;
    }
    HasChanged = true;
    for (const Edit &Revision : File.Edits) {
      std::string Change = formatLocation(Revision.Where) + ": updated";
      for (const std::string &Text : Revision.Removed)
        Change += "\n  - " + Text;
      for (const std::string &Text : Revision.Added)
        Change += "\n  + " + Text;
      printNotice(Change);
    }
  }
  return HasChanged;
}

static Expected<Outcome> checkAndUpdate(const Options &Given, Journal &Log) {
  Expected<Outcome> Done = check(Given.Check, Log);
  if (!Done)
    return Done;
  if (!Given.FixesFile.empty())
    if (Error Failure = writeOutputFile(Given.FixesFile, formatFixes(Done->Updates)))
      return Failure;
  Strings Errors;
  // The report is of the files as they are now.
  if (Given.Update && applyUpdates(Done->Updates, Errors)) {
    Request Again = Given.Check;
    for (const FileUpdate &File : Done->Updates)
      if (auto Lines = Again.Wanted.Lines.find(File.Path); Lines != Again.Wanted.Lines.end())
        for (unsigned &Number : Lines->second)
          Number = File.revisedLine(Number);
    Done = check(Again, Log);
    if (!Done)
      return Done;
  }
  llvm::append_range(Done->Findings.Errors, Errors);
  for (const FileUpdate &File : Done->Updates)
    llvm::append_range(Done->Findings.Warnings, File.Refusals);
  return Done;
}

/// Removes what an earlier run left there, as its counts would be added to this one's.
static Error prepareCoverageFolder(const std::string &Folder) {
  for (const std::string &Path :
       expandGlob(patternUnder(Folder, "docproof-*/" + RuntimeFolder.str())))
    removeTree(parent_path(Path));
  for (const std::string &Path : expandGlob(patternUnder(Folder, "docproof-*.profraw")))
    removeTree(Path);
  // An example's counts are thrown away unless these are set.
  setenv("GCOV_PREFIX", "", /*replace=*/1);
  setenv("LLVM_PROFILE_FILE", (Folder + "/docproof-%m.profraw").c_str(), /*replace=*/1);
  return makeDirectories(Folder);
}

Expected<Outcome> checkAndReport(const Options &Given) {
  if (const std::string &Folder = Given.Check.CoverageFolder; !Folder.empty())
    if (Error Failure = prepareCoverageFolder(Folder))
      return Failure;
  auto Started = std::chrono::steady_clock::now();
  Journal Log;
  attachToTerminal(Log, Given.Style.Verbose);
  Expected<Outcome> Done = checkAndUpdate(Given, Log);
  clearProgress();
  if (!Done)
    return Done;

  Report &Findings = Done->Findings;
  for (const auto &[Kind, Path] : Given.Reports)
    if (Error Failure = writeOutputFile(Path, formatReport(Findings, Kind, Given.Style)))
      Findings.Errors.push_back(toString(std::move(Failure)));
  for (const std::string &Notice : Done->Notices)
    printNotice(Notice);
  for (const std::string &Message : Findings.Errors)
    printError(Message);
  if (Given.TimeReport)
    printTimeReport(Log, std::chrono::steady_clock::now() - Started);
  TextStyle Style = Given.Style;
  Style.Color = wantsColor();
  if (Error Failure = printOutput(formatReport(Findings, Given.Output, Style)))
    return Failure;
  return Done;
}

Error writeInitialConfig(const Options &Given) {
  const Request &Asked = Given.Check;
  if (Asked.Paths.size() != 1 || !isDirectory(Asked.Paths.front()))
    return makeError("--init takes one directory");
  std::string Path = resolvePath(Asked.Paths.front(), ConfigFileName);
  if (llvm::sys::fs::file_status Status; !llvm::sys::fs::status(Path, Status, /*follow=*/false))
    return makeError(displayPath(Path) + " exists already, and is left as it is");
  Expected<std::string> Text = proposeConfig(Asked.Paths.front(), Asked.Project);
  if (!Text)
    return Text.takeError();
  if (Error Failure = replaceFile(Path, *Text))
    return Failure;
  return printOutput("wrote " + oneLine(displayPath(Path)) +
                     "\nnext: 'docproof' shows likely bugs first, and 'docproof "
                     "--write-baseline=fragments' sets the rest aside\n");
}

} // namespace docproof
