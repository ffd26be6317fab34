#include "lib/project/Renderers.h"

#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {

static std::vector<StringRef> foldersUpTo(StringRef Root, StringRef Folder) {
  std::vector<StringRef> All = ancestors(Folder);
  std::erase_if(All, [&](StringRef Above) { return Above != Folder && !isInside(Above, Root); });
  return All;
}

Strings findDoxyfiles(StringRef Folder, StringRef Root) {
  Strings Found;
  for (StringRef Above : foldersUpTo(Root, Folder))
    for (StringRef Below : {"", "[Dd]oc*/", "[Dd]oxygen/", "cmake/", "[Dd]oc*/[Dd]oxygen/"})
      for (std::string &Path : expandGlob(patternUnder(Above, Below.str() + "*[Dd]oxy*")))
        if (isFile(Path) && !llvm::is_contained(Found, Path))
          Found.push_back(std::move(Path));
  static const RE2 Settings(R"((?i)doxyfile[^/]*$|\.(cfg|conf|config|doxy|doxygen|in)$)");
  std::erase_if(Found, [](const std::string &Path) { return !RE2::PartialMatch(Path, Settings); });
  return Found;
}

Strings readDoxygenSetting(StringRef Doxyfile, StringRef Key) {
  static const RE2 Word(R"re(((?:"(?:\\"|[^"])*"|[^\s"])+))re", RE2::Latin1);
  RE2 Setting("(?m)^[ \\t]*" + Key.str() + R"([ \t]*(\+?)=((?:.*\\[ \t]*\n)*.*))", RE2::Latin1);
  std::string Text = normalizeText(Doxyfile);
  re2::StringPiece Rest(Text);
  Strings Words;
  for (std::string Adds, Value; RE2::FindAndConsume(&Rest, Setting, &Adds, &Value);) {
    if (Adds.empty())
      Words.clear();
    re2::StringPiece Values(Value);
    for (std::string Next; RE2::FindAndConsume(&Values, Word, &Next);)
      if (std::erase(Next, '"'); Next != "\\")
        Words.push_back(Next);
  }
  return Words;
}

/// Doxygen may be run from any folder above its file, and CMake's variables name one of those too.
static void addExampleFolders(const std::string &Doxyfile, RendererSettings &Into) {
  static const RE2 Variable(R"(^(\$\{\w+\}|\$\(\w+\)|@\w+@)/?)");
  Strings &Folders = Into.ExampleFolders ? *Into.ExampleFolders : Into.ExampleFolders.emplace();
  for (std::string Path : readDoxygenSetting(readIfPresent(Doxyfile), "EXAMPLE_PATH")) {
    bool IsBuilt = Path.contains("BINARY") || Path.contains("BUILD");
    RE2::Replace(&Path, Variable, "./");
    std::vector<StringRef> Bases = foldersUpTo(Into.ProjectRoot, parent_path(Doxyfile));
    auto Base = llvm::find_if(Bases, [&](StringRef Folder) {
      return isDirectory(resolvePath(Folder, Path)) || isFile(resolvePath(Folder, Path));
    });
    if (IsBuilt || Base == Bases.end())
      Into.HasGeneratedExamples = true;
    else if (std::string Found = resolvePath(*Base, Path); isFile(Found))
      Folders.push_back(parent_path(Found).str());
    else
      Folders.push_back(Found);
  }
}

static void addSnippetFolders(StringRef Folder, const std::string &Yaml, RendererSettings &Into) {
  // MkDocs' files have Python's tags, so only this one setting is read.
  static const RE2 Setting(R"((?m)^( +)base_path:(.*(?:\n +- [^:\n]*$)*))", RE2::Latin1);
  static const RE2 Item(R"((!relative +\$\w+|[^\s,\[\]'"-][^\s,\[\]'"]*))", RE2::Latin1);
  std::string Indent;
  std::string Value;
  RE2::PartialMatch(normalizeText(Yaml), Setting, &Indent, &Value);
  re2::StringPiece Rest(Value);
  for (std::string Path; RE2::FindAndConsume(&Rest, Item, &Path);)
    Into.SnippetFolders.push_back(resolvePath(Folder, !Path.starts_with("!")       ? Path
                                                      : Path.ends_with("docs_dir") ? "docs"
                                                                                   : "."));
  if (Into.SnippetFolders.empty())
    Into.SnippetFolders = {Folder.str()};
}

RendererSettings readRendererSettings(StringRef Folder, StringRef Root, FileKind Kind) {
  static const RE2 Highlight(R"((?m)^highlight_language\s*=\s*['"]([^'"]+))", RE2::Latin1);
  static const RE2 SourceLanguage(R"((?m)^:source-language: *(\S+))", RE2::Latin1);
  RendererSettings Result{Root.str()};
  for (StringRef Above : foldersUpTo(Root, Folder)) {
    if (Result.SphinxRoot.empty() && Kind != FileKind::AsciiDoc && isFile(Above + "/conf.py")) {
      Result.SphinxRoot = Above;
      RE2::PartialMatch(readIfPresent(resolvePath(Above, "conf.py")), Highlight,
                        &Result.DefaultLanguage);
    }
    for (StringRef Name : {"mkdocs.yml", "mkdocs.yaml"})
      if (Result.SnippetFolders.empty() && Kind == FileKind::Markdown && isFile(Above + "/" + Name))
        addSnippetFolders(Above, readIfPresent(resolvePath(Above, Name)), Result);
    // A chapter gets its attributes from the book that includes it.
    for (const std::string &Book :
         Kind == FileKind::AsciiDoc ? expandGlob(patternUnder(Above, "*.adoc")) : Strings())
      if (std::string Text = readIfPresent(Book);
          Result.DefaultLanguage.empty() && Text.contains("include::"))
        RE2::PartialMatch(Text, SourceLanguage, &Result.DefaultLanguage);
  }
  if (Kind != FileKind::Rst && Kind != FileKind::AsciiDoc)
    for (const std::string &Doxyfile : findDoxyfiles(Folder, Root))
      addExampleFolders(Doxyfile, Result);
  return Result;
}

} // namespace docproof
