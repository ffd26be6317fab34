#include "tool/tidy/Invocation.h"

#include "lib/model/Document.h"
#include "lib/support/Digest.h"
#include "lib/support/Files.h"
#include "lib/support/LineTable.h"
#include "lib/support/Process.h"

#include "lib/support/Host.h"
#include "clang/Tooling/ReplacementsYaml.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"

namespace docproof::tidy {
namespace {

/// clang-tidy changes directory for each file, so this is noted on loading.
const std::string StartDirectory = currentDirectory();

/// A check is not told clang-tidy's options, so they are read from the process.
Strings forwardedOptions() {
  Strings Arguments = commandLineOf(llvm::sys::Process::getProcessId());
  std::vector<StringRef> All(Arguments.begin(), Arguments.end());
  Strings Forwarded;
  for (size_t I = 1; I < All.size(); ++I) {
    if (All[I] == "--") {
      llvm::append_range(Forwarded, ArrayRef(All).drop_front(I));
      break;
    }
    auto [Name, Value] = All[I].ltrim('-').split('=');
    if (!All[I].starts_with("-") || !isOneOf(Name, {"p", "extra-arg", "extra-arg-before"}))
      continue;
    if (!All[I].contains('=') && I + 1 < All.size())
      Value = All[++I];
    Forwarded.push_back((Name == "p" ? "-p=" : "--extra-arg=") + Value.str());
  }
  return Forwarded;
}

std::string programBesideModule() {
  return resolvePath(realPath(resolvePath(StartDirectory, fileThatHolds(&StartDirectory))),
                     "../../bin/docproof");
}

void addFinding(const llvm::json::Object &Holder, const llvm::json::Object &Said, Findings &Into) {
  auto Text = [](const llvm::json::Object &From, StringRef Key) {
    return From.getString(Key).value_or("").str();
  };
  auto Number = [](const llvm::json::Object &From, StringRef Key) {
    return static_cast<unsigned>(From.getInteger(Key).value_or(1));
  };
  Into.Failures.push_back({realPath(resolvePath(StartDirectory, Text(Holder, "file"))),
                           Number(Holder, "line"),
                           Number(Said, "line"),
                           Number(Said, "column"),
                           printable(Text(Said, "message")),
                           Text(Said, "details"),
                           {}});
}

void readReport(const llvm::json::Object &Report, Findings &Into) {
  for (StringRef Key : {"examples", "warnings", "gates"})
    for (const llvm::json::Value &Element : *Report.getArray(Key)) {
      const llvm::json::Object &Entry = *Element.getAsObject();
      if (Key != "examples")
        addFinding(Entry, Entry, Into);
      else if (Entry.getString("status") == "failed")
        addFinding(Entry, *Entry.getObject("failure"), Into);
    }
}

/// An edit belongs to the last failed example that starts before it.
void readFixes(StringRef Yaml, Findings &Into) {
  clang::tooling::TranslationUnitReplacements Fixes;
  llvm::yaml::Input Input(Yaml);
  Input >> Fixes;
  std::map<std::string, std::string> Texts;
  for (const clang::tooling::Replacement &Fix : Fixes.Replacements) {
    std::string Path = realPath(Fix.getFilePath());
    if (!Texts.contains(Path))
      Texts[Path] = llvm::expectedToStdOptional(readBytes(Path)).value_or("");
    StringRef Text = Texts[Path];
    unsigned Number = LineTable(Text).lineOf(Text.take_front(Fix.getOffset()).end());
    Finding *Owner = nullptr;
    for (Finding &Failure : Into.Failures)
      if (Failure.File == Path && Failure.FirstLine <= Number && !Failure.Details.empty() &&
          (!Owner || Owner->FirstLine < Failure.FirstLine))
        Owner = &Failure;
    if (Owner)
      Owner->Fixes.push_back(Fix);
  }
}

Error run(const Strings &Paths, Findings &Into) {
  auto Folder = Scratch::create();
  if (!Folder)
    return Folder.takeError();
  std::string Report = (*Folder)->newPath("report");
  std::string Fixes = (*Folder)->newPath("fixes");
  Strings Command{programBesideModule(), "--quiet", "--report=json:" + Report,
                  "--export-fixes=" + Fixes};
  llvm::append_range(Command, Paths);
  llvm::append_range(Command, forwardedOptions());
  Expected<Completion> Done = runToEnd({Command, StartDirectory}, std::chrono::hours(24));
  if (!Done)
    return Done.takeError();
  if (Done->How.Signal || Done->How.Status > 1)
    return makeError(StringRef(Done->Output).split('\n').first);
  Expected<std::string> Json = readBytes(Report);
  if (!Json)
    return Json.takeError();
  Expected<llvm::json::Value> Parsed = llvm::json::parse(*Json);
  if (!Parsed)
    return Parsed.takeError();
  readReport(*Parsed->getAsObject(), Into);
  readFixes(llvm::expectedToStdOptional(readBytes(Fixes)).value_or(""), Into);
  return Error::success();
}

/// The folder in which the processes of one run-clang-tidy note what they have
/// taken. Those of runs that have ended are removed.
std::string claimsFolder() {
  llvm::SmallString<128> Cache;
  if (!StringRef(quoteForShell(commandLineOf(parentProcessId()))).contains("run-clang-tidy") ||
      !llvm::sys::path::cache_directory(Cache))
    return {};
  Cache += "/docproof/tidy";
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator Entry(Cache, Failure);
       !Failure && Entry != llvm::sys::fs::directory_iterator(); Entry.increment(Failure))
    if (int Id = 0; !llvm::to_integer(filename(Entry->path()).split('-').first, Id) ||
                    filename(Entry->path()) != identityOfProcess(Id))
      removeTree(Entry->path());
  std::string Folder = resolvePath(Cache, identityOfProcess(parentProcessId()));
  return llvm::errorToBool(makeDirectories(Folder, 0700)) ? "" : Folder;
}

} // namespace

Findings runDocproof(const Strings &Paths) {
  Findings Found;
  if (Error Failure = run(Paths, Found))
    Found.Errors.push_back(toString(std::move(Failure)));
  return Found;
}

bool claim(const std::string &Path) {
  static llvm::StringSet<> Taken;
  static const std::string Folder = claimsFolder();
  return kindOfFile(Path) && Taken.insert(Path).second &&
         (Folder.empty() ||
          llvm::sys::fs::create_directory(resolvePath(Folder, digestOf(Path)),
                                          /*IgnoreExisting=*/false) != std::errc::file_exists);
}

} // namespace docproof::tidy
