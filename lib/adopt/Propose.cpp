#include "lib/adopt/Propose.h"

#include "lib/adopt/Aliases.h"
#include "lib/adopt/Dependencies.h"
#include "lib/adopt/Headers.h"
#include "lib/adopt/Setup.h"
#include "lib/extract/Block.h"
#include "lib/generate/Program.h"
#include "lib/generate/StandardHeaders.h"

#include "lib/parse/Preprocessed.h"
#include "llvm/Support/YAMLParser.h"

#include <re2/re2.h>

namespace docproof {
namespace {

std::string yamlList(ArrayRef<std::string> Items) {
  static const RE2 Plain(R"([\w<./][\w<>./=+-]*|-\w[\w./=+-]*)");
  Strings Written;
  for (const std::string &Entry : Items)
    Written.push_back(RE2::FullMatch(Entry, Plain) ? Entry : '"' + llvm::yaml::escape(Entry) + '"');
  return "[" + llvm::join(Written, ", ") + "]";
}

std::string yamlPairs(const CommandPairs &Pairs) {
  Strings Written;
  for (const auto &[Begin, End] : Pairs)
    Written.push_back(yamlList({Begin, End}));
  return "[" + llvm::join(Written, ", ") + "]";
}

std::string entryFor(const std::string &Header, StringRef Root) {
  std::string Path = relativePath(Header, Root);
  return Path.starts_with("include/") ? "<" + Path.substr(Path.find('/') + 1) + ">" : Path;
}

Expected<Compiler> compilerFor(const ScannedTree &Tree, const ProjectOptions &Given) {
  Document Page{Tree.Root + "/README.md", FileKind::Markdown, Tree.Settings};
  // The tree is not yet the root of a project, which would put these on the path.
  Strings Folders = Tree.includeFolders();
  for (std::string &Folder : Folders)
    Folder.insert(0, "-I");
  Expected<Toolchain> Tools = Project(Given).toolchainFor(Page, {Folders, Tree.Lang});
  if (!Tools)
    return Tools.takeError();
  return Tools->With;
}

Expected<Strings> keepThoseThatParse(Strings Lines, const ScannedTree &Tree, const Strings &Headers,
                                     const Probe &Compiler) {
  constexpr size_t MostParses = 10;
  std::string Before;
  for (const std::string &Path : Headers)
    Before += includeOf(Path);
  Before +=
      includeIfPresent(Tree.Lang == Language::C ? Strings() : Strings{"<chrono>", "<string>"});
  Example Proposed{.Steps = {{.Code = linesOf(llvm::join(Lines, "\n"))}}};
  Before += includeIfPresent(standardHeadersFor(chunksOf(Proposed), Tree.Lang, VisibleNames()));
  for (size_t Parse = 1; !Lines.empty(); ++Parse) {
    Expected<std::optional<size_t>> Fault = Compiler.findFault(Before, Lines);
    if (!Fault)
      return Fault.takeError();
    if (!*Fault)
      break;
    auto Wrong = Lines.begin() + static_cast<ptrdiff_t>(**Fault);
    Lines.erase(Wrong, Parse < MostParses ? Wrong + 1 : Lines.end());
  }
  return Lines;
}

std::string format(const ScannedTree &Tree, const Strings &Flags, Strings Headers,
                   const Strings &Setup, const Strings &Absent) {
  std::string Text =
      "# docproof's settings for this folder and those below it.\n\n"
      "# Plain code blocks are compiled. With 'run' they are run as well, with your\n"
      "# rights, so read them first.\nBlocks: compile\n";
  auto Add = [&](bool IsWanted, StringRef Comment, const Twine &Entry) {
    if (IsWanted)
      Text += ("\n# " + Comment + "\n" + Entry + "\n").str();
  };
  std::string Listed;
  for (std::string &Path : Headers)
    Listed +=
        "\n  - " +
        StringRef(yamlList({Path = entryFor(Path, Tree.Root)})).drop_front().drop_back().str();
  constexpr size_t MostOnOneLine = 3;
  Add(!Headers.empty(), "Every example sees these headers first.",
      "Include:" + (Headers.size() > MostOnOneLine ? Listed : " " + yamlList(Headers)));
  Add(!Flags.empty(), "Added to the compiler's flags.", "Flags: " + yamlList(Flags));
  Add(true, "Code that comes before every example, for what they take for granted.",
      Setup.empty()
          ? std::string("# Setup: |\n#   ") +
                (Tree.Lang == Language::C ? "int fd = 0;" : "using namespace std::literals;")
          : "Setup: |\n  " + llvm::join(Setup, "\n  "));
  Add(!Absent.empty(),
      "These are not installed here. Until they are, plain blocks that need them are\n# listed as "
      "unchecked.",
      "OptionalHeaders: " + yamlList(Absent));
  const Config &Found = *Tree.Settings;
  Add(!Found.CodeCommands.empty(), "Doxygen aliases that enclose code.",
      "CodeCommands: " + yamlPairs(Found.CodeCommands));
  Add(!Found.OutputCommands.empty(),
      "Doxygen aliases that enclose output. A block that states its output is run.",
      "OutputCommands: " + yamlPairs(Found.OutputCommands));
  Add(!Tree.Excluded.empty(), "Other people's code, copies, change logs and tests.",
      "Exclude: " + yamlList(Tree.Excluded));
  Strings Markers = findMarkers(Tree.examples());
  Add(!Markers.empty(),
      "Comments seem to state results with these. A block that states one is run.",
      "# Marker: " + yamlList(Markers));
  Strings Labels = findOutputLabels(Tree.Files);
  Add(!Labels.empty(), "These seem to announce output.", "# OutputLabels: " + yamlList(Labels));
  return Text;
}

} // namespace

Expected<std::string> proposeConfig(StringRef Root, const ProjectOptions &Given) {
  Expected<ScannedTree> Tree = scanTree(Root);
  if (!Tree)
    return Tree.takeError();
  Strings Flags = Given.Arguments;
  llvm::append_range(Flags, Given.ExtraArguments);
  if (std::optional<Language> Asked = sortArguments(Flags).Lang)
    Tree->Lang = *Asked;
  else if (Tree->Lang == Language::C)
    Flags.emplace_back("-xc");

  Expected<Compiler> With = compilerFor(*Tree, Given);
  if (!With)
    return With.takeError();
  auto Folder = Scratch::create();
  if (!Folder)
    return Folder.takeError();
  Cache NoCache("", "");
  Journal Log;
  Workers Pool(1);
  BuildServices Services{{**Folder, Log}, NoCache, Pool};
  Probe Compiler(Services, *With);
  Expected<Strings> Headers = chooseHeaders(*Tree, Compiler);
  Expected<Strings> Setup = Headers
                                ? keepThoseThatParse(proposeSetup(*Tree), *Tree, *Headers, Compiler)
                                : Headers.takeError();
  if (!Setup)
    return Setup.takeError();
  Expected<Strings> Absent = findAbsentHeaders(*Tree, *Headers, Compiler);
  if (!Absent)
    return Absent.takeError();
  return format(*Tree, Flags, *Headers, *Setup, *Absent);
}

} // namespace docproof
