#include "lib/check/OptionalParts.h"

#include "lib/model/Document.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

/// Those that hold the headers which \p Base reads, but for the system's and those inside another.
static Strings outermostFolders(const Context &Base, const CompilerFacts &Facts) {
  std::set<StringRef> All;
  for (const std::string &Path : *Base.Dependencies)
    if (!Facts.isSystemFile(Path))
      All.insert(parent_path(Path));
  Strings Outermost;
  for (StringRef Folder : All)
    if (llvm::none_of(Outermost, [&](StringRef Outer) { return isInside(Folder, Outer); }))
      Outermost.emplace_back(Folder);
  return Outermost;
}

const std::map<std::string, std::string> &OptionalParts::headersBelow(const std::string &Folder) {
  return Headers.get(Folder, [&] {
    std::map<std::string, std::string> Texts;
    auto Paths = llvm::expectedToStdOptional(walkDirectory(Folder, [](StringRef) { return true; }));
    for (const std::string &Path : Paths.value_or(Strings()))
      if (kindOfFile(Path).value_or(FileKind::Header) == FileKind::Header)
        Texts[Path] = readIfPresent(Path);
    return Texts;
  });
}

std::string OptionalParts::findAbsentInclude(const std::string &Path, const CompilerFacts &Facts,
                                             ArrayRef<std::string> Optional) const {
  Strings Folders;
  llvm::copy_if(Facts.SearchPath, std::back_inserter(Folders),
                [&](const std::string &Folder) { return !Facts.isSystemFile(Folder + "/"); });
  std::set<StringRef> Reached = Includes.closureOf(Path, Folders);
  Reached.insert(Path);
  for (StringRef File : Reached)
    for (const std::string &Operand : findIncludeOperands(readIfPresent(File)))
      if (llvm::is_contained(Optional, Operand.substr(1)) &&
          !findHeader(Operand, File, Facts.SearchPath))
        return Operand.substr(1);
  return {};
}

/// With a directive's parts, and without a comma that ends a list.
static Strings spellingsIn(const std::string &Text) {
  Strings All;
  for (const Token &Next : lex(Text))
    if (Next.isDirective())
      llvm::append_range(All, spellingsIn(Next.Text.drop_front().str()));
    else if (Next.is("}") && !All.empty() && All.back() == ",")
      All.back() = "}";
    else
      All.emplace_back(Next.Text);
  return All;
}

bool OptionalParts::isInAHeader(StringRef Code, const Context &Base) {
  Strings Wanted = spellingsIn(Code.str());
  for (const std::string &Folder : outermostFolders(Base, *Base.Facts))
    for (const auto &[Path, Text] : headersBelow(Folder))
      if (llvm::all_of(Wanted, [&](const std::string &Part) { return Text.contains(Part); }) &&
          std::ranges::contains_subrange(spellingsIn(Text), Wanted))
        return true;
  return false;
}

std::string OptionalParts::findNeededHeader(StringRef Name, const Context &Base,
                                            ArrayRef<std::string> Optional) {
  if (Optional.empty())
    return {};
  const CompilerFacts &Facts = Services.Inputs.factsOf(Base.Tools.With);
  std::string Needed;
  for (const std::string &Folder : outermostFolders(Base, Facts))
    for (const auto &[Path, Text] : headersBelow(Folder)) {
      if (!Text.contains(Name) || !mentions(lex(Text), Name))
        continue;
      Needed = llvm::is_contained(*Base.Dependencies, Path)
                   ? ""
                   : findAbsentInclude(Path, Facts, Optional);
      if (Needed.empty())
        return {};
    }
  return Needed;
}

} // namespace docproof
