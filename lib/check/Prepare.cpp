#include "lib/check/Execute.h"
#include "lib/check/Export.h"
#include "lib/report/Report.h"
#include "lib/run/Prepared.h"
#include "lib/support/Serial.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

static std::string quoteForCMake(StringRef Text) {
  std::string Quoted = "\"";
  for (char C : Text) {
    if (StringRef("\"\\$@").contains(C))
      Quoted += '\\';
    Quoted += C;
  }
  return Quoted + '"';
}

/// CTest keeps names in lists, where these characters have a meaning.
static std::string testName(const Example &Subject) {
  std::string Name = printable(displayPath(Subject.Where.File) + ":" + Subject.Name);
  std::ranges::replace_if(Name, [](char C) { return StringRef(";[]\n\t").contains(C); }, '_');
  return Name;
}

namespace {

/// Files are named by their content, so most are there from the last time.
class TestFolder {
public:
  explicit TestFolder(StringRef Path) : Path(Path) {}

  Expected<std::string> add(StringRef Bytes, unsigned Mode) {
    std::string File = resolvePath(Path, digestOf(Bytes) + Extension);
    if (Current.insert(File).second && llvm::expectedToStdOptional(readBytes(File)) != Bytes)
      if (Error Failure = replaceFile(File, Bytes, Mode))
        return Failure;
    return File;
  }

  void removeOthers() const {
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator Entry(Path, Failure);
         !Failure && Entry != llvm::sys::fs::directory_iterator(); Entry.increment(Failure))
      if (StringRef(Entry->path()).ends_with(Extension) && !Current.contains(Entry->path()))
        removeTree(Entry->path());
  }

private:
  static constexpr StringRef Extension = ".docproof-test";
  StringRef Path;
  llvm::StringSet<> Current;
};

} // namespace

Error prepareTests(const CaseFiles &Files, const Request &Asked, const Project &Tree) {
  if (Error Failure = makeDirectories(Asked.OutputFolder))
    return Failure;
  TestFolder Folder(Asked.OutputFolder);
  std::map<const Executable *, std::string> Programs;
  std::string Script;
  auto Add = [&](const PreparedTest &Test) -> Error {
    Expected<std::string> Path = Folder.add(encode(Test), 0666);
    if (!Path)
      return Path.takeError();
    Script += "docproof_example(" + quoteForCMake(testName(Test.Subject)) + " " +
              quoteForCMake(*Path) + (Test.Subject.Runner.empty() ? " FALSE)\n" : " TRUE)\n");
    return Error::success();
  };
  for (const CaseFile &File : Files) {
    if (std::vector<Remark> Faults = File.strictFaults(); !Faults.empty()) {
      Result Strict = asFailedTest(Faults);
      if (Error Failure = Add({Strict.Subject, Strict.Outcome}))
        return Failure;
    }
    for (const Case &Checked : File.Cases) {
      if (!Checked.IsSelected)
        continue;
      const Example &Subject = *Checked.TheExample;
      PreparedTest Test{Subject, verdictOf(Checked), Checked.KnownFailures};
      if (Error Failure = conditionsFor(Subject, File.Doc, Asked, Tree).moveInto(Test.Under))
        return Failure;
      Test.Subject.Asks.CompileOnly |= Checked.BorrowsNames;
      if ((Checked.Entry && !Test.Settled->failed()) ||
          (!Subject.Runner.empty() && !Checked.Settled))
        Test.Settled.reset();
      if (Checked.Entry) {
        std::string &Copy = Programs[Checked.Entry->Program.get()];
        if (Copy.empty()) {
          Expected<std::string> Bytes = readBytes(Checked.Entry->Program->Path);
          if (!Bytes)
            return Bytes.takeError();
          if (Error Failure = Folder.add(*Bytes, 0777).moveInto(Copy))
            return Failure;
        }
        Test.Entry = *Checked.Entry;
        Test.Program = {Copy, Checked.Entry->Program->Types, Checked.Entry->Program->HasLibraries};
      }
      if (Error Failure = Add(Test))
        return Failure;
    }
  }
  Folder.removeOthers();
  return replaceFile(resolvePath(Asked.OutputFolder, "tests.cmake"), Script);
}

} // namespace docproof
