#include "lib/generate/Runtime.h"

#include "lib/support/Files.h"

namespace docproof {

ArrayRef<RuntimeFile> runtimeFiles() {
  static const std::vector<RuntimeFile> Files{
#include "RuntimeFiles.inc"
  };
  return Files;
}

Error writeRuntime(StringRef Directory) {
  std::string Folder = resolvePath(Directory, RuntimeFolder);
  if (Error Failure = makeDirectories(Folder))
    return Failure;
  for (const RuntimeFile &File : runtimeFiles())
    if (Error Failure = writeFile(resolvePath(Folder, File.Name), File.Text))
      return Failure;
  return Error::success();
}

std::string runtimeSource(bool IsStandalone) {
  std::string Include = ("#include \"" + RuntimeFolder + "/").str();
  return "#undef _GNU_SOURCE\n#define _GNU_SOURCE\n" + Include + "Support.c\"\n" + Include +
         (IsStandalone ? "Standalone.c\"\n" : "Server.c\"\n");
}

Strings macrosClashingWithRuntime(const VisibleNames &Visible) {
  static const llvm::StringSet<> Words = [] {
    llvm::StringSet<> All;
    for (const RuntimeFile &File : runtimeFiles())
      if (std::string Text = File.Text.str(); File.Name.ends_with(".h"))
        for (const Token &Word : lex(Text))
          if (Word.isWord() && !Word.Text.starts_with("_"))
            All.insert(Word.Text);
    return All;
  }();
  Strings Clashing;
  for (StringRef Name : Visible.UserMacros)
    if (Words.contains(Name))
      Clashing.push_back(Name.str());
  llvm::sort(Clashing);
  return Clashing;
}

Strings standardHeadersOfRuntime() {
  Strings Headers;
  for (const RuntimeFile &File : runtimeFiles())
    if (std::string Text = File.Text.str();
        File.Name.ends_with(".h") && !File.Name.ends_with("C.h"))
      for (const Token &Next : lex(Text))
        if (DirectiveParts Parts(Next.Text);
            Next.isDirective() && Parts.isInclude() && Parts.Rest.starts_with("<"))
          Headers.push_back(Parts.Rest.str());
  return Headers;
}

} // namespace docproof
