#include "lib/project/Installed.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"

#include "llvm/Support/JSON.h"

#include <re2/re2.h>

namespace docproof {

InstalledFiles::InstalledFiles(StringRef Folder) {
  readScript(resolvePath(Folder, "cmake_install.cmake"));
  auto Listed = llvm::expectedToStdOptional(
      llvm::json::parse(readIfPresent(resolvePath(Folder, "meson-info/intro-installed.json"))));
  if (const llvm::json::Object *BySource = Listed ? Listed->getAsObject() : nullptr)
    for (const auto &[Source, Destination] : *BySource)
      Rules.emplace(realPath(resolvePath(Folder, Source.str())), Filter());
}

void InstalledFiles::readScript(const std::string &Path) {
  static const RE2 Rule(R"re(file\(INSTALL [^\n]*? FILES((?:\s+"[^"]*")+)(.*))re", RE2::Latin1);
  static const RE2 Inner(R"re(include\("([^"]+/cmake_install\.cmake)"\))re", RE2::Latin1);
  if (!Scripts.insert(Path).second)
    return;
  std::string Text = readIfPresent(Path);
  re2::StringPiece Rest(Text);
  for (std::string Files, Options; RE2::FindAndConsume(&Rest, Rule, &Files, &Options);) {
    Filter Taken;
    Strings Words = splitCommand(StringRef(Options).rtrim(")\r"));
    for (size_t I = 0; I + 1 < Words.size(); ++I)
      if (Words[I] == "REGEX" && I + 2 < Words.size() && Words[I + 2] == "EXCLUDE")
        Taken.Excluded.push_back(Words[I + 1]);
      else if (Words[I] == "REGEX" && llvm::is_contained(Words, "FILES_MATCHING"))
        Taken.Wanted.push_back(Words[I + 1]);
    for (const std::string &File : splitCommand(Files))
      Rules.emplace(realPath(resolvePath("/", File)), Taken);
  }
  Rest = Text;
  for (std::string Script; RE2::FindAndConsume(&Rest, Inner, &Script);)
    readScript(Script);
}

bool InstalledFiles::contains(StringRef Path) const {
  auto MatchesAny = [](StringRef Text, const Strings &Patterns) {
    return llvm::any_of(Patterns, [&](const std::string &Pattern) {
      return RE2::PartialMatch(Text.str(), RE2(Pattern, RE2::Quiet));
    });
  };
  std::string Real = realPath(Path);
  std::vector<StringRef> Levels = ancestors(Real);
  for (auto [Depth, Above] : llvm::enumerate(Levels))
    for (const auto &[Folder, Taken] : llvm::make_range(Rules.equal_range(Above)))
      if ((Taken.Wanted.empty() || MatchesAny(Real, Taken.Wanted)) &&
          llvm::none_of(ArrayRef(Levels).take_front(Depth),
                        [&](StringRef Level) { return MatchesAny(Level, Taken.Excluded); }))
        return true;
  return false;
}

bool InstalledFiles::takesFrom(StringRef Folder) const {
  std::string Real = realPath(Folder);
  return llvm::any_of(llvm::make_first_range(Rules),
                      [&](StringRef Path) { return isInside(Path, Real) || isInside(Real, Path); });
}

} // namespace docproof
