// Which files can change an example without being among those that a compiler has listed for it.

#include "lib/project/Project.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {

const IncludeLines &Project::directivesOf(const std::string &Path) const {
  return Directives.get(Path, [&] {
    std::string Text = readIfPresent(Path);
    IncludeLines Found = readIncludeLines(Text);
    Found.Embeds |= Text.contains(".incbin");
    return Found;
  });
}

bool Project::asksFor(const std::string &Path, const std::set<std::string> &Files) const {
  return llvm::any_of(directivesOf(Path).Tested, [&](StringRef Name) {
    return llvm::any_of(Files, [&](StringRef File) { return filename(File) == filename(Name); });
  });
}

bool Project::isSettingOf(const Document &File, StringRef Path) const {
  RE2 ResponseFile("@[^@\\n]*" + RE2::QuoteMeta(filename(Path).str()), RE2::Latin1);
  auto Mentions = [&](const std::string &Text) { return RE2::PartialMatch(Text, ResponseFile); };
  return llvm::any_of(
             File.Settings->Origins,
             [&](StringRef Origin) { return Origin == Path || Mentions(readIfPresent(Origin)); }) ||
         llvm::any_of(llvm::concat<const std::string>(Options.Arguments, Options.ExtraArguments),
                      Mentions);
}

bool Project::mayRead(const LibrarySource &Source, ArrayRef<std::string> SearchPath,
                      const std::set<std::string> &Files) const {
  auto IsAmongFiles = [&](const std::string &Path) { return Files.contains(Path); };
  if (IsAmongFiles(Source.Path) || llvm::any_of(Source.VersionScripts, IsAmongFiles))
    return true;
  if (llvm::all_of(Files, [](StringRef Path) {
        return isPage(kindOfFile(Path).value_or(FileKind::Header));
      }))
    return false;
  Strings Folders = includeDirectories(Source.With.Flags);
  // The system's own folders would take long to follow.
  llvm::copy_if(SearchPath, std::back_inserter(Folders), [&](const std::string &Folder) {
    return !llvm::is_contained(Folders, Folder) &&
           llvm::any_of(Files, [&](StringRef Path) { return isInside(Path, realPath(Folder)); });
  });
  Strings Starts{Source.Path};
  const Strings &Flags = Source.With.Flags;
  for (size_t I = 1; I < Flags.size(); ++I)
    if (isOneOf(Flags[I - 1], {"-include", "-imacros"}))
      if (std::optional<std::string> Forced = findHeader("\"" + Flags[I], Source.Path, Folders))
        Starts.push_back(*Forced);
  std::set<StringRef> Read(Starts.begin(), Starts.end());
  for (const std::string &Start : Starts) {
    const std::set<StringRef> &Reached = Includes.closureOf(Start, Folders);
    Read.insert(Reached.begin(), Reached.end());
  }
  return llvm::any_of(Flags, IsAmongFiles) || llvm::any_of(Read, [&](StringRef Path) {
           const IncludeLines &Found = directivesOf(Path.str());
           return Files.contains(Path.str()) || Found.ComputesNames || Found.Embeds ||
                  asksFor(Path.str(), Files);
         });
}

} // namespace docproof
