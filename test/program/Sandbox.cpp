#include "test/program/Sandbox.h"

#include "lib/support/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

#include <re2/re2.h>

namespace docproof {

Sandbox::Sandbox() : Folder(llvm::cantFail(Scratch::create())), Root(Folder->path() + "/project") {
  for (const std::string &Path : {Root, Folder->path() + "/tmp"})
    llvm::cantFail(makeDirectories(Path));
}

WithEachCompiler::WithEachCompiler() {
  if (StringRef(GetParam()) == "GCC")
    std::tie(Cxx, Cc) = std::pair("g++", "gcc");
}

void Sandbox::write(StringRef Path, StringRef Text) const {
  std::string Full = resolvePath(Root, Path);
  Text.consume_front("\n");
  llvm::cantFail(makeDirectories(parent_path(Full)));
  llvm::cantFail(writeFile(Full, Text, Text.starts_with("#!") ? 0755 : 0644));
}

std::string Sandbox::read(StringRef Path) const {
  return llvm::expectedToStdOptional(readBytes(resolvePath(Root, Path))).value_or("");
}

bool Sandbox::exists(StringRef Path) const {
  return llvm::sys::fs::exists(resolvePath(Root, Path));
}

Ran Sandbox::shell(const std::string &Command) const {
  Completion Done = llvm::cantFail(runToEnd(
      {.Arguments = {"bash", "-c", Command},
       .Directory = Root,
       .Environment = {("PATH=" BUILD_DIR "/bin:" + StringRef(getenv("PATH"))).str(), "CXX=" + Cxx,
                       "CC=" + Cc, "DOCPROOF_CACHE_DIR=" + Folder->path() + "/cache",
                       "XDG_CACHE_HOME=" + Folder->path(), "TMPDIR=" + Folder->path() + "/tmp"}},
      std::chrono::minutes(20)));
  return {.Status = Done.How.Signal ? 128 + Done.How.Signal : Done.How.Status,
          .Output = Done.Output};
}

std::string Sandbox::must(const std::string &Command) const {
  Ran Done = shell("set -e; " + Command);
  EXPECT_EQ(Done.Status, 0) << Command << "\n" << Done.Output;
  return Done.Output;
}

Ran Sandbox::docproof(const std::string &Arguments) const {
  removeTree(Folder->path() + "/report.json");
  Ran Done = shell("docproof --report=json:../report.json " + Arguments);
  auto Report = llvm::expectedToStdOptional(llvm::json::parse(read("../report.json")));
  if (!Report)
    return Done;
  Strings Verdicts;
  Strings Names;
  for (const llvm::json::Value &Element : *Report->getAsObject()->getArray("examples")) {
    auto Field = [&](StringRef Key) {
      return Element.getAsObject()->getString(Key).value_or("").str();
    };
    Verdicts.push_back(Field("status") + (Field("reason").empty() ? "" : ":" + Field("reason")));
    Names.push_back(Field("name"));
  }
  Done.Verdicts = llvm::join(Verdicts, " ");
  Done.Names = llvm::join(Names, " | ");
  return Done;
}

Ran Sandbox::expectAsNamed(StringRef Text, const std::string &Arguments, StringRef File) const {
  write(File, Text);
  Ran Done = docproof(File.str() + " " + Arguments);
  EXPECT_FALSE(Done.Verdicts.empty()) << Done.Output;
  // A name that is in the text and not in the report is an example that was missed.
  static const RE2 Named(
      R"((?:void |# )((?:passed|output|compile|link|exception|assertion|crash|exit|timeout|limit|syntax|property|budget)_\w+))");
  re2::StringPiece Rest(Text.data(), Text.size());
  for (std::string Name; RE2::FindAndConsume(&Rest, Named, &Name);)
    EXPECT_THAT(Done.Names + " ", HasSubstr(Name + " ")) << Done.Output;
  bool AllRight = true;
  StringRef Verdicts = Done.Verdicts;
  for (StringRef Name : llvm::split(Done.Names, " | ")) {
    StringRef Verdict;
    std::tie(Verdict, Verdicts) = Verdicts.split(' ');
    StringRef Wanted = Name.substr(Name.find_last_of(":/") + 1).split('_').first;
    StringRef Got = Verdict.substr(Verdict.find(':') + 1);
    EXPECT_EQ(Got.str(), Wanted.str()) << Name.str();
    AllRight &= Got == Wanted;
  }
  EXPECT_TRUE(AllRight) << Done.Output;
  EXPECT_EQ(Done.Status, StringRef(Done.Verdicts).contains("failed"));
  return Done;
}

} // namespace docproof
