#include "lib/check/Survey.h"

#include "lib/extract/Extract.h"
#include "lib/generate/Chunks.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/YAMLParser.h"

#include <re2/re2.h>
#include <set>

namespace docproof {
namespace {

std::string yamlList(ArrayRef<std::string> Items) {
  static const RE2 Plain(R"([\w<./-][\w<>./=+-]*)");
  Strings Written;
  for (const std::string &Each : Items)
    Written.push_back(RE2::FullMatch(Each, Plain) ? Each : '"' + llvm::yaml::escape(Each) + '"');
  return "[" + llvm::join(Written, ", ") + "]";
}

std::string yamlPairs(const CommandPairs &Pairs) {
  Strings Written;
  for (const auto &[Begin, End] : Pairs)
    Written.push_back(yamlList({Begin, End}));
  return "[" + llvm::join(Written, ", ") + "]";
}

bool isForeign(StringRef Folder) {
  static const RE2 Name(
      "(?i)(third|3rd)[-_]?party|vendor(ed)?|extern(al)?|deps|subprojects|node_modules|"
      "(googletest|gtest|catch2|doctest)([-_]?[0-9.]+)?");
  return RE2::FullMatch(filename(Folder).str(), Name);
}

class Surveyor {
public:
  explicit Surveyor(StringRef Root) : Root(Root) {}

  Error read() {
    Expected<Strings> Paths = walkDirectory(Root, [&](StringRef Folder) {
      if (isForeign(Folder))
        Excluded.push_back(relativePath(Folder, Root));
      return !isForeign(Folder);
    });
    if (!Paths)
      return Paths.takeError();
    llvm::sort(Excluded);
    for (const std::string &Path : *Paths)
      if (auto Text = llvm::expectedToStdOptional(readText(Path)))
        Texts[Path] = std::move(*Text);
    findAliases();
    return Error::success();
  }

  std::string propose(Strings Flags) {
    Settings.Blocks = BlockPolicy::Compile;
    Census Blocks = countBlocks();
    // Examples that name their own headers should be held to that.
    bool NeedsUmbrella = Blocks.WithIncludes * 2 <= Blocks.Total;
    Strings Headings = chooseHeadings(Blocks.Total);
    if (isWrittenInC() && !sortArguments(Flags).Lang)
      Flags.emplace_back("-xc");
    std::string Umbrella = NeedsUmbrella ? findUmbrella(Blocks.ByFile) : "";

    std::string Text =
        "# docproof's settings for this folder and those below it.\n\n"
        "# Plain code blocks are compiled. With 'run' they are run as well, with your\n"
        "# rights, so read them first.\nBlocks: compile\n";
    auto Add = [&](bool IsWanted, StringRef Comment, const Twine &Entry) {
      if (IsWanted)
        Text += ("\n# " + Comment + "\n" + Entry + "\n").str();
    };
    Add(!Headings.empty(), "Blocks under other headings are not examples.",
        "Headings: " + yamlList(Headings));
    Add(!Umbrella.empty(), "Every example sees this header first.",
        "Include: " + yamlList({Umbrella}));
    Add(!Flags.empty(), "Added to the compiler's flags.", "Flags: " + yamlList(Flags));
    Add(!Settings.CodeCommands.empty(), "Doxygen aliases that enclose code.",
        "CodeCommands: " + yamlPairs(Settings.CodeCommands));
    Add(!Settings.OutputCommands.empty(),
        "Doxygen aliases that enclose output. A block that states its output is run.",
        "OutputCommands: " + yamlPairs(Settings.OutputCommands));
    Add(!Excluded.empty(), "Other people's code.", "Exclude: " + yamlList(Excluded));
    Add(true, "Code that comes before every example, for what they all take for granted.",
        "# Setup: |\n#   using namespace std::literals;");
    return Text;
  }

private:
  /// The examples in headers.
  struct Census {
    std::map<std::string, size_t> ByFile;
    size_t Total = 0;
    size_t WithIncludes = 0;
  };

  Census countBlocks() const {
    auto Shared = std::make_shared<const Config>(Settings);
    Census Counts;
    for (const auto &[Path, Text] : Texts) {
      if (kindOfFile(Path) != FileKind::Header ||
          !mayHoldExamples(Text, FileKind::Header, Settings))
        continue;
      Document File{Path, FileKind::Header, Shared, Text};
      llvm::consumeError(extractExamples(File, [](StringRef) { return ""; }));
      for (const Example &Each : File.Examples) {
        ++Counts.ByFile[Path];
        ++Counts.Total;
        Counts.WithIncludes += !Each.Malformed && !preambleOf(Each).empty();
      }
    }
    return Counts;
  }

  /// Only where many blocks have such a heading, and some have not.
  Strings chooseHeadings(size_t All) {
    Settings.Headings = {"Example", "Examples"};
    size_t Headed = countBlocks().Total;
    return Headed * 4 > All && Headed < All ? Settings.Headings : Strings();
  }

  bool isWrittenInC() const {
    size_t Sources = 0;
    for (const auto &[Path, Text] : Texts) {
      StringRef Name = Path;
      Sources += Name.ends_with(".c");
      if (isCode(kindOfFile(Path).value_or(FileKind::Markdown)) && !Name.ends_with(".c") &&
          !Name.ends_with(".h"))
        return false;
    }
    return Sources > 0;
  }

  std::string doxygenSettings() const {
    std::string All;
    for (StringRef Folder : {"", "doc", "docs", "doxygen", "documentation", "cmake"}) {
      std::error_code Failure;
      for (llvm::sys::fs::directory_iterator Entry(resolvePath(Root, Folder), Failure);
           !Failure && Entry != llvm::sys::fs::directory_iterator(); Entry.increment(Failure))
        if (filename(Entry->path()).contains_insensitive("doxy"))
          All += llvm::expectedToStdOptional(readText(Entry->path())).value_or("") + "\n";
    }
    return All;
  }

  /// Pairs such as `cpp` and `ecpp`: those that a Doxyfile defines as code, and
  /// those in use whose names say what they are.
  void findAliases() {
    static const RE2 Alias(
        R"re((\w+)\s*=\s*"?[^"=\n]*[@\\](code(?:\{[^}]*\})?|verbatim|endcode|endverbatim))re",
        RE2::Latin1);
    static const RE2 Closer(R"([@\\]((?:e|end)(cpp|cxx|out|output))\b)", RE2::Latin1);
    std::map<std::pair<std::string, std::string>, bool> IsCode;
    std::string Doxyfile = doxygenSettings();
    re2::StringPiece Rest(Doxyfile);
    std::vector<std::pair<std::string, std::string>> Openers;
    Strings Closers;
    for (std::string Name, Command; RE2::FindAndConsume(&Rest, Alias, &Name, &Command);)
      Command.starts_with("end") ? Closers.push_back(Name)
                                 : void(Openers.emplace_back(Name, Command));
    for (const auto &[Name, Command] : Openers) {
      std::string Tag =
          tagOf(StringRef(Command).drop_front(std::min(Command.find('{'), Command.size())));
      bool IsOutput = StringRef(Name).contains_insensitive("out") ||
                      StringRef(Name).contains_insensitive("result");
      auto End = llvm::find_if(Closers, [&](StringRef Each) { return Each.contains(Name); });
      if (IsOutput || (Command.starts_with("code") && (Tag.empty() || languageOfTag(Tag))))
        IsCode[{Name, End != Closers.end()    ? *End
                      : Command == "verbatim" ? "endverbatim"
                                              : "endcode"}] = !IsOutput;
    }
    for (const auto &[Path, Text] : Texts) {
      Rest = Text;
      for (std::string End, Begin; RE2::FindAndConsume(&Rest, Closer, &End, &Begin);)
        IsCode.try_emplace({Begin, End}, !Begin.starts_with("out"));
    }
    for (const auto &[Pair, Code] : IsCode)
      (Code ? Settings.CodeCommands : Settings.OutputCommands).push_back(Pair);
  }

  /// The tree's files that \p Path includes, under any condition.
  Strings includesOf(const std::string &Path) const {
    Strings Found;
    for (const Token &Each : lex(Texts.at(Path)))
      if (Each.isDirective() && DirectiveParts(Each.Text).isInclude())
        for (const std::string &Folder : {parent_path(Path).str(), Root.str(),
                                          (Root + "/include").str(), (Root + "/src").str()})
          if (std::string Target = resolvePath(Folder, DirectiveParts(Each.Text).Rest.trim("<>\""));
              Texts.contains(Target))
            Found.push_back(Target);
    return Found;
  }

  bool isPublicHeader(const std::string &Path) const {
    static const RE2 Aside("(?i)(^|/)(tests?|examples?|samples?|bench(marks?)?)/");
    return kindOfFile(Path) == FileKind::Header &&
           (HasIncludeFolder ? isInside(Path, (Root + "/include").str())
                             : !RE2::PartialMatch(relativePath(Path, Root), Aside));
  }

  /// A header that brings in most of the others and their examples. Of those that come near
  /// the best, the one highest in the tree.
  std::string findUmbrella(const std::map<std::string, size_t> &Blocks) const {
    std::map<std::string, Strings> Includes;
    for (const auto &[Path, Text] : Texts)
      if (isPublicHeader(Path))
        Includes[Path] = includesOf(Path);
    struct Candidate {
      std::string Path;
      size_t Score;
      size_t Reach;
    };
    std::vector<Candidate> Candidates;
    size_t Best = 0;
    size_t All = 0;
    auto WeightOf = [&](const std::string &Path) {
      return Includes.count(Path) + (Blocks.contains(Path) ? Blocks.at(Path) : 0);
    };
    for (const auto &[Path, Direct] : Includes) {
      std::set<std::string> Reached{Path};
      for (Strings Pending = Direct; !Pending.empty();) {
        std::string Next = std::move(Pending.back());
        Pending.pop_back();
        if (Reached.insert(Next).second && Includes.contains(Next))
          llvm::append_range(Pending, Includes.at(Next));
      }
      size_t Score = 0;
      for (const std::string &Each : Reached)
        Score += WeightOf(Each);
      Candidates.push_back({Path, Score, Reached.size()});
      Best = std::max(Best, Score);
      All += WeightOf(Path);
    }
    std::erase_if(Candidates, [&](const auto &Each) {
      return Each.Score * 10 < Best * 9 || Each.Score * 3 < All * 2;
    });
    if (Candidates.empty())
      return {};
    std::string Chosen = relativePath(
        std::ranges::min(Candidates, {},
                         [](const auto &Each) {
                           return std::pair(StringRef(Each.Path).count('/'), SIZE_MAX - Each.Reach);
                         })
            .Path,
        Root);
    return Chosen.starts_with("include/") ? "<" + Chosen.substr(Chosen.find('/') + 1) + ">"
                                          : Chosen;
  }

  StringRef Root;
  bool HasIncludeFolder = isDirectory(Root + "/include");
  std::map<std::string, std::string> Texts;
  Strings Excluded;
  Config Settings;
};

} // namespace

Expected<std::string> proposeConfig(StringRef Root, ArrayRef<std::string> Flags) {
  Surveyor Survey(Root);
  if (Error Failure = Survey.read())
    return Failure;
  return Survey.propose(Flags.vec());
}

} // namespace docproof
