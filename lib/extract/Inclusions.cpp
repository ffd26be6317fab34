#include "lib/extract/Inclusions.h"

#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {
namespace {

using Tool = Inclusion::Tool;

/// Bounds the work, as files that include others several times can make any amount of text.
constexpr size_t MostFiles = 1000;

std::optional<Inclusion> findInclusion(StringRef Text, FileKind Kind) {
  if (Kind == FileKind::AsciiDoc)
    return parseInclusion(Text, Tool::Asciidoctor);
  if (Kind == FileKind::Rst)
    return parseInclusion(Text, Tool::Sphinx);
  if (Kind != FileKind::Markdown)
    return std::nullopt;
  std::optional<Inclusion> Found = parseInclusion(Text, Tool::MkDocs);
  return Found ? Found : parseInclusion(Text, Tool::MdBook);
}

class Resolver {
public:
  Resolver(Document &Page, Block &Subject) : Page(Page), Subject(Subject) {}

  void resolve() {
    auto Written = llvm::count_if(Subject.Body, [](const Line &Row) { return !Row.isBlank(); });
    if (Written == 1 && !Subject.Included)
      for (const Line &Row : Subject.Body)
        if (std::optional<Inclusion> Found = findInclusion(Row.Text, Page.Kind))
          std::tie(Subject.Included, Subject.Opener) = std::pair(Found, Row.unindented());
    if (!Subject.Included) {
      Subject.Body = expand(Subject.Body, Page.Path);
      return;
    }
    Subject.Body = load(*Subject.Included, Page.Path, Subject.File);
    // A header says no more about its language than a file of text does.
    if (StringRef Extension = llvm::sys::path::extension(Subject.Included->Target).ltrim('.');
        Subject.Tag.empty() && Subject.Kind != BlockKind::Page) {
      if (Extension.equals_insensitive("h"))
        Subject.Kind = BlockKind::Command;
      else
        Subject.Tag = isOneOf(Extension, {"out", "output"}) ? "output" : Extension;
    }
  }

private:
  Strings foldersFor(const Inclusion &Wanted, StringRef Includer) const {
    const RendererSettings &Settings = Page.Renderer;
    Strings Beside{parent_path(Includer).str()};
    if (Wanted.By == Tool::Sphinx && Wanted.Target.starts_with("/"))
      return {Settings.SphinxRoot.empty() ? Settings.ProjectRoot : Settings.SphinxRoot};
    if (Wanted.By == Tool::MkDocs) {
      // A site's build often copies its examples in from a folder above.
      Strings Folders = Settings.SnippetFolders;
      for (StringRef Above : ancestors(parent_path(Page.Path)))
        if (isInside(Above, Settings.ProjectRoot))
          Folders.push_back(Above.str());
      return Folders;
    }
    if (Wanted.By != Tool::Doxygen)
      return Beside;
    Strings Folders = Settings.ExampleFolders.value_or(
        Strings{Beside[0], Settings.ProjectRoot + "/examples", Settings.ProjectRoot + "/example"});
    Folders.push_back(Settings.ProjectRoot);
    return Folders;
  }

  /// Empty if there is no such file.
  std::string locate(const Inclusion &Wanted, StringRef Includer) const {
    StringRef Name = Wanted.Target;
    if (Wanted.By == Tool::Doxygen && Name == "this")
      return Includer.str();
    Strings Folders = foldersFor(Wanted, Includer);
    for (const std::string &Folder : Folders)
      if (std::string Path =
              resolvePath(Folder, Wanted.By == Tool::Sphinx ? Name.ltrim('/') : Name);
          isFile(Path))
        return Path;
    // Doxygen takes any file in its folders whose path ends so.
    if (Wanted.By == Tool::Doxygen)
      for (StringRef Depth : {"../", "*/", "*/*/", "*/*/*/"})
        for (const std::string &Folder : ArrayRef(Folders).drop_back())
          for (const std::string &Below : expandGlob(patternUnder(Folder, Depth)))
            if (std::string Path = resolvePath(Below, Name); isFile(Path) && isInside(Path, Folder))
              return Path;
    return {};
  }

  void noteAbsence(const Inclusion &Wanted) {
    StringRef Name = Wanted.Target;
    const RendererSettings &Settings = Page.Renderer;
    bool IsCode = isCode(kindOfFile(Name).value_or(FileKind::Markdown));
    if (Name.contains("://") || Name.find_first_of("{$<") != StringRef::npos)
      Subject.Obstacle = "only its renderer knows where '" + Wanted.Target + "' is";
    else if (Wanted.By == Tool::Doxygen && !Settings.ExampleFolders)
      Subject.Obstacle = "no Doxyfile says where '" + Wanted.Target + "' is";
    else if (Wanted.By == Tool::Doxygen && Settings.HasGeneratedExamples && !IsCode)
      Subject.Obstacle = "'" + Wanted.Target + "' is not there until a build makes it";
    else
      fail("there is no file '" + Name + "' to include");
  }

  void fail(const Twine &Message) {
    if (Subject.Problem.empty())
      Subject.Problem = Message.str() + (Open.empty() ? "" : ", in " + displayPath(Open.back()));
  }

  Lines load(const Inclusion &Wanted, StringRef Includer, std::string &Path) {
    Path = locate(Wanted, Includer);
    if (Path.empty()) {
      noteAbsence(Wanted);
      return {};
    }
    Page.Included.push_back(Path);
    Expected<std::string> Text = readText(Path);
    if (!Text) {
      fail(toString(Text.takeError()));
      return {};
    }
    for (const auto &[Pattern, Name] : Wanted.Markers)
      if (!RE2::PartialMatch(*Text, RE2(Pattern, RE2::Latin1)))
        fail(displayPath(Path) + " has no marker " + Name);
    if (Wanted.LastStart > LineTable(*Text).size())
      fail(displayPath(Path) + " has no line " + Twine(Wanted.LastStart));
    // A file may show a part of itself.
    bool IsOpen = realPath(Path) == realPath(Page.Path) || llvm::is_contained(Open, realPath(Path));
    if (IsOpen && !Wanted.IsPartial && Wanted.By != Tool::Doxygen)
      fail(displayPath(Path) + " includes itself");
    else if (++Loaded > MostFiles)
      fail("this includes more than " + counted(MostFiles, "file"));
    if (IsOpen && Wanted.By == Tool::Doxygen && isCode(Page.Kind))
      Subject.Obstacle = "it shows a part of its own file";
    if (IsOpen || !Subject.Problem.empty())
      return {};
    Open.push_back(realPath(Path));
    Lines Body = expand(linesOf(*Text), Path);
    Open.pop_back();
    return Body;
  }

  /// Included lines take the place of their reference.
  Lines expand(ArrayRef<Line> Body, StringRef File) {
    Lines Result;
    for (const Line &Row : Body) {
      // Sphinx follows no reference in code.
      std::optional<Inclusion> Inner = Page.Kind == FileKind::Rst && Subject.Kind != BlockKind::Page
                                           ? std::nullopt
                                           : findInclusion(Row.Text, Page.Kind);
      if (!Inner) {
        Result.push_back(Row);
        continue;
      }
      if (Inner->IsPartial && Subject.Kind != BlockKind::Page)
        Subject.Obstacle = "it joins a part of a file to other text";
      std::string Path;
      for (Line &Added : load(*Inner, File, Path))
        if (Subject.Kind != BlockKind::Page)
          Result.push_back({std::move(Added.Text), Row.Number});
    }
    return Result;
  }

  Document &Page;
  Block &Subject;
  /// The files that are being included, outermost first.
  Strings Open;
  size_t Loaded = 0;
};

} // namespace

std::optional<Inclusion> parseInclusion(StringRef Text, Tool By) {
  static const RE2 Asciidoctor(R"(include::([^\[]+)\[(.*)\]\s*)", RE2::Latin1);
  static const RE2 Tags(R"re(tags?=("[^"]*|[^,]*))re", RE2::Latin1);
  static const RE2 Ranges(R"re(lines=("[^"]*|[^,]*))re", RE2::Latin1);
  static const RE2 Sphinx(R"(\s*\.\. +include:: +(\S.*?)()\s*)", RE2::Latin1);
  static const RE2 MkDocs(R"re(\s*-+8<-+\s+["'](.+?)(?::([\w:,-]*))?["']\s*)re", RE2::Latin1);
  static const RE2 MdBook(
      R"(\s*\{\{\s*#(?:rustdoc_)?include\s+([^:}\s]+)(?::([\w:-]*))?\s*\}\}\s*)", RE2::Latin1);
  Inclusion Result{By};
  std::string Part;
  if ((!Text.contains("include") && !Text.contains("8<")) ||
      !RE2::FullMatch(Text.str(),
                      By == Tool::Asciidoctor ? Asciidoctor
                      : By == Tool::Sphinx    ? Sphinx
                      : By == Tool::MkDocs    ? MkDocs
                                              : MdBook,
                      &Result.Target, &Part))
    return std::nullopt;
  if (By == Tool::Asciidoctor) {
    std::string Names;
    RE2::PartialMatch(Part, Tags, &Names);
    std::ranges::replace(Names, ',', ';');
    for (StringRef Name : llvm::split(Names, ';')) {
      if (Name = Name.trim("\" "); Name.empty() || Name.find_first_of("!*") != StringRef::npos)
        continue;
      std::string Rest = "::" + RE2::QuoteMeta(Name.str()) + R"(\[\])";
      Result.Markers.emplace_back("tag" + Rest, "'" + Name.str() + "'");
      Result.addPair("tag" + Rest, "end" + Rest, Name.str());
    }
    if (std::string Numbers; RE2::PartialMatch(Part, Ranges, &Numbers))
      Result.addLines(StringRef(Numbers).ltrim('"'));
    Result.IsPartial = !Names.empty() || Part.contains("lines=");
    return Result;
  }
  Result.IsPartial = !Part.empty();
  if (Part.find_first_not_of("0123456789:,-") == std::string::npos)
    Result.addLines(Part);
  else
    Result.Markers.emplace_back(By == Tool::MkDocs ? R"(\[\s*start\s*:\s*)" + Part + R"(\s*\])"
                                                   : R"(ANCHOR:\s*)" + Part + R"((\s|$))",
                                "'" + Part + "'");
  return Result;
}

void resolveInclusions(std::vector<Block> &Blocks, Document &Page) {
  static const RE2 List(R"(\s*-+8<-+\s*)", RE2::Latin1);
  for (Block &Piece : Blocks)
    if (Page.Kind == FileKind::Markdown &&
        llvm::any_of(Piece.Body, [](const Line &Text) { return RE2::FullMatch(Text.Text, List); }))
      Piece.Obstacle = "it includes a list of files; give each a '--8<-- \"file\"' of its own";
    else if (Piece.Included ||
             (isPage(Page.Kind) && llvm::any_of(Piece.Body, [&](const Line &Text) {
                return findInclusion(Text.Text, Page.Kind).has_value();
              })))
      Resolver(Page, Piece).resolve();
}

} // namespace docproof
