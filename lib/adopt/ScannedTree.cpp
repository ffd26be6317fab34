#include "lib/adopt/ScannedTree.h"

#include "lib/adopt/Aliases.h"
#include "lib/extract/Extract.h"
#include "lib/parse/ScopeTracker.h"
#include "lib/project/Includes.h"
#include "lib/project/Project.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"
#include "lib/syntax/Keywords.h"

#include <re2/re2.h>

namespace docproof {

static bool isForeign(StringRef Folder) {
  static const RE2 Name(
      "(?i)(third|3rd)[-_]?party|vendor(ed)?|extern(al)?|deps|subprojects|node_modules|"
      "single[-_]?(include|header)|amalgamat\\w+|releases|release[-_]?notes|changelogs?|"
      "(googletest|gtest|catch2|doctest)([-_]?[0-9.]+)?");
  return RE2::FullMatch(filename(Folder).str(), Name);
}

/// Its code is meant to be out of date.
static bool isChangeLog(StringRef Path) {
  static const RE2 Name(
      R"((?i)(change[-_ ]?logs?|changes|news|history|releases?([-_ ]?(notes|v?\d[\d.]*))?)\.\w+)");
  return !isCode(kindOfFile(Path).value_or(FileKind::Header)) &&
         RE2::FullMatch(filename(Path).str(), Name);
}

static bool isAside(StringRef Path, StringRef Root) {
  static const RE2 Aside(
      R"((?i)(^|/)(\w*tests?|testing|examples?|samples?|demos?|bench\w*|fuzz\w*|docs?|doxygen|sandbox|tools?|misc|scripts)/)");
  return RE2::PartialMatch(relativePath(Path, Root), Aside);
}

/// `a::b` for `a::b::detail::c`.
static std::string publicNamespace(ArrayRef<std::string> Namespaces) {
  static const RE2 Private(R"(|details?|impl|internal|priv(ate_?)?|_\w*)");
  return llvm::join(
      Namespaces.take_until([](const std::string &Name) { return RE2::FullMatch(Name, Private); }),
      "::");
}

static std::map<std::string, std::string> findOuterNames(const std::string &Text) {
  std::map<std::string, std::string> Names;
  ScopeTracker Scopes;
  std::vector<Token> All = lex(Text);
  for (auto [I, Next] : llvm::enumerate(All)) {
    if (Next.isDirective()) {
      if (DirectiveParts Parts(Next.Text); Parts.Name == "define")
        Names.emplace(Parts.macro(), "");
      continue;
    }
    if (Scopes.isOuter() && Next.isWord() && !isKeyword(Next.Text) && I > 0 && I + 1 < All.size() &&
        (!Scopes.isAfter("::") || (All[I + 1].is("(") && I > 1 && !All[I - 2].is("std"))) &&
        !Scopes.isAfter("namespace") && All[I + 1].isAny({"(", "{", ":", "=", ";", "final"}))
      Names.emplace(Next.Text, publicNamespace(Scopes.scope()));
    Scopes.see(Next);
  }
  return Names;
}

/// The blocks in a test's comments are notes, and cannot be compiled without its framework.
static void excludeTests(ScannedTree &Into) {
  static const RE2 Tests(R"((?i)^((?:.*/)?(?:unit|fail)?tests?)/)");
  std::map<std::string, bool> HasPrompts;
  for (const auto &[Path, File] : Into.Files)
    if (std::string Folder;
        !File.Examples.empty() && RE2::PartialMatch(relativePath(Path, Into.Root), Tests, &Folder))
      HasPrompts[Folder] |= !std::ranges::all_of(File.Examples, &Example::IsPlain);
  for (const auto &[Folder, IsKept] : HasPrompts)
    if (!IsKept) {
      std::erase_if(Into.Files, [&](const auto &Entry) {
        return isInside(Entry.first, Into.Root + "/" + Folder);
      });
      std::erase_if(Into.Excluded, [&](StringRef Path) { return Path.starts_with(Folder + "/"); });
      Into.Excluded.push_back(Folder);
    }
}

static void addHeaders(ScannedTree &Into) {
  std::string Public = Into.Root + "/include";
  Strings Folders = Into.includeFolders();
  WrittenIncludes Includes;
  for (const auto &[Path, File] : Into.Files)
    if (File.Kind == FileKind::Header &&
        (isDirectory(Public) ? isInside(Path, Public) : !isAside(Path, Into.Root))) {
      const std::set<StringRef> &Reached = Includes.closureOf(Path, Folders);
      ScannedHeader &New =
          Into.Headers[Path] = {{Reached.begin(), Reached.end()}, findOuterNames(File.Text)};
      New.Reached.insert(realPath(Path));
    }
}

/// A C library may well have a test or a wrapper in C++.
static Language findLanguage(const ScannedTree &Tree) {
  int Balance = 0;
  for (const auto &[Path, File] : Tree.Files)
    if (isCode(File.Kind) && !isAside(Path, Tree.Root))
      Balance += StringRef(Path).ends_with(".c") - isCxxOnly(Path);
  bool HasNamespace = llvm::any_of(Tree.Headers, [](const auto &Header) {
    return !isCxxOnly(Header.first) && llvm::any_of(Header.second.Declared, [](const auto &Name) {
      return !Name.second.empty();
    });
  });
  bool HasTagsForC = llvm::any_of(
      Tree.examples(), [](const Example *Subject) { return Subject->Lang == Language::C; });
  return !HasNamespace && (Balance > 0 || (Balance == 0 && HasTagsForC)) ? Language::C
                                                                         : Language::Cxx;
}

std::vector<const Example *> ScannedTree::examples() const {
  std::vector<const Example *> All;
  for (const auto &[Path, File] : Files)
    for (const Example &Subject : File.Examples)
      if (!Subject.Malformed && !Subject.Asks.Skip)
        All.push_back(&Subject);
  return All;
}

Expected<ScannedTree> scanTree(StringRef Root) {
  ScannedTree Result{.Root = Root.str(),
                     .Settings = std::make_shared<Config>(Config{.Blocks = BlockPolicy::Compile})};
  auto IsWanted = [&](StringRef Path, bool IsLeftOut) {
    if (IsLeftOut)
      Result.Excluded.push_back(relativePath(Path, Root));
    return !IsLeftOut;
  };
  Expected<Strings> Paths =
      walkDirectory(Root, [&](StringRef Folder) { return IsWanted(Folder, isForeign(Folder)); });
  if (!Paths)
    return Paths.takeError();
  for (const std::string &Path : *Paths)
    if (auto Text = IsWanted(Path, isChangeLog(Path)) ? llvm::expectedToStdOptional(readText(Path))
                                                      : std::nullopt)
      Result.Files[Path] = {Path, kindOfFile(Path).value_or(FileKind::Header), Result.Settings,
                            std::move(*Text)};
  llvm::sort(Result.Excluded);
  findAliases(Root, Result.Files, *Result.Settings);

  Project Tree({});
  for (auto &[Path, File] : Result.Files)
    if (mayHoldExamples(File.Text, File.Kind, *Result.Settings)) {
      File.Renderer = Tree.rendererFor(Path, File.Kind);
      llvm::consumeError(extractExamples(File, [](StringRef) { return ""; }));
    }
  excludeTests(Result);
  addHeaders(Result);
  Result.Lang = findLanguage(Result);
  return Result;
}

} // namespace docproof
