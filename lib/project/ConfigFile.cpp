#include "lib/project/ConfigFile.h"

#include "lib/project/Flags.h"
#include "lib/support/Files.h"
#include "lib/support/Yaml.h"

namespace docproof {
namespace {

constexpr std::array<StringRef, 26> Keys{"Flags",          "Link",           "Compiler",
                                         "BuildDir",       "Include",        "Setup",
                                         "Exclude",        "Prompt",         "Blocks",
                                         "Headings",       "Marker",         "CodeCommands",
                                         "OutputCommands", "Timeout",        "WorkingDirectory",
                                         "MaxOutput",      "MaxMemory",      "MaxLines",
                                         "MaxTime",        "Require",        "OutputLabels",
                                         "Strict",         "Files",          "InheritParentConfig",
                                         "Emulator",       "OptionalHeaders"};

/// `**` stands for any number of folders, up to a depth that no tree reaches.
Strings findFiles(StringRef Pattern) {
  constexpr int MaxDepth = 12;
  auto [Above, Below] = Pattern.split("**/");
  Strings Paths;
  std::string Folders = Above.str();
  for (int Depth = 0; Depth <= (Below.empty() ? 0 : MaxDepth); ++Depth) {
    llvm::append_range(Paths, expandGlob(Folders + Below.str()));
    Folders += "*/";
  }
  std::erase_if(Paths, [](const std::string &Path) { return !isFile(Path); });
  llvm::sort(Paths);
  return Paths;
}

class ConfigReader {
public:
  ConfigReader(StringRef Yaml, StringRef Origin, StringRef Directory, Config Base)
      : Yaml(normalizeText(Yaml)), Origin(Origin), Directory(Directory), Result(std::move(Base)),
        Inherits(inheritsParent(Yaml)) {}

  Expected<Config> read() {
    Expected<YamlNode> Root = parseYaml(Yaml, displayPath(Origin));
    if (!Root)
      return Root.takeError();
    if (Root->Kind != YamlKind::Map && Root->Kind != YamlKind::Null)
      reject(Root->Line, "expected keys and values, such as 'Blocks: compile'");
    else
      for (const YamlNode &Entry : Root->Children)
        readEntry(Entry);
    if (!Result.Files.empty() && !Result.WorkingDirectory.empty())
      reject(Root->Line,
             "Files are copied into an empty directory, so WorkingDirectory cannot be set too");
    if (!Problem.empty())
      return makeError(Problem);
    return std::move(Result);
  }

private:
  void reject(unsigned Line, const Twine &Message) {
    if (Problem.empty())
      Problem = (displayPath(Origin) + ":" + Twine(Line) + ": " + Message).str();
  }

  void rejectValue(const YamlNode &Entry, const Twine &Wanted) {
    reject(Entry.KeyLine, Entry.Key + " must be " + Wanted +
                              (Entry.Text.empty() ? "" : ", not '" + Entry.Text + "'"));
  }

  template <typename T> void set(std::vector<T> &List, const std::vector<T> &Given) const {
    if (!Inherits)
      List.clear();
    llvm::append_range(List, Given);
  }

  std::string text(const YamlNode &Entry) {
    if (Entry.Kind != YamlKind::Scalar)
      rejectValue(Entry, "a text");
    return Entry.Text;
  }

  Strings list(const YamlNode &Entry) {
    if (Entry.Kind == YamlKind::Scalar)
      return {Entry.Text};
    Strings All;
    for (const YamlNode &Child : Entry.Children) {
      if (Entry.Kind != YamlKind::List || Child.Text.empty())
        rejectValue(Entry, "a list of texts");
      All.push_back(Child.Text);
    }
    return All;
  }

  Strings words(const YamlNode &Entry) {
    return Entry.Kind == YamlKind::Scalar ? splitCommand(Entry.Text) : list(Entry);
  }

  /// It is started in another folder, so the words that name something here are made absolute.
  Strings command(const YamlNode &Entry) {
    Strings Words = words(Entry);
    for (std::string &Word : Words)
      if (std::string Path = resolvePath(Directory, Word);
          (&Word != Words.data() || Word.contains('/')) && (isFile(Path) || isDirectory(Path)))
        Word = Path;
    return Words;
  }

  Strings flags(const YamlNode &Entry) {
    Expected<Strings> Resolved = resolveArguments(words(Entry), Directory);
    if (Resolved)
      return *Resolved;
    reject(Entry.KeyLine, toString(Resolved.takeError()));
    return {};
  }

  /// \p Arguments have had their paths made absolute.
  Strings withoutGlobs(const YamlNode &Entry, const Strings &Arguments) {
    Strings Expanded;
    for (const std::string &Argument : Arguments) {
      std::string Written = Argument.starts_with("/") ? relativePath(Argument, Directory) : "";
      bool IsGlob = Written.find_first_of("*?[") != std::string::npos && !isFile(Argument);
      Strings Paths = IsGlob ? findFiles(patternUnder(Directory, Written)) : Strings{Argument};
      if (Paths.empty())
        reject(Entry.KeyLine, "no file matches '" + Written + "'");
      llvm::append_range(Expanded, Paths);
    }
    return Expanded;
  }

  std::vector<std::pair<std::string, std::string>> files(const YamlNode &Entry) {
    std::vector<std::pair<std::string, std::string>> All;
    for (const std::string &Word : list(Entry)) {
      Strings Paths = Word.contains("**") ? findFiles(patternUnder(Directory, Word))
                                          : expandGlob(patternUnder(Directory, Word));
      if (Paths.empty())
        reject(Entry.KeyLine, "no file or folder matches '" + Word + "'");
      for (const std::string &Found : Paths) {
        std::string Path = resolvePath("/", StringRef(Found).rtrim('/'));
        All.emplace_back(Path, isInside(Path, Directory) ? relativePath(Path, Directory)
                                                         : filename(Path).str());
      }
    }
    return All;
  }

  CommandPairs pairs(const YamlNode &Entry) {
    CommandPairs All;
    for (const YamlNode &Child : Entry.Children)
      if (Strings Pair = Child.Kind == YamlKind::List ? list(Child) : Strings(); Pair.size() == 2)
        All.emplace_back(StringRef(Pair[0]).ltrim("@\\"), StringRef(Pair[1]).ltrim("@\\"));
    if (Entry.Kind != YamlKind::List || All.size() != Entry.Children.size() ||
        llvm::any_of(All,
                     [](const auto &Pair) { return Pair.first.empty() || Pair.second.empty(); }))
      rejectValue(Entry, "a list of pairs, such as [[cpp, ecpp]]");
    return All;
  }

  template <typename Value>
  Value parsed(const YamlNode &Entry, std::optional<Value> Parsed, const Twine &Wanted) {
    if (!Parsed)
      rejectValue(Entry, Wanted);
    return Parsed.value_or(Value());
  }

  Duration time(const YamlNode &Entry) {
    return parsed(Entry, parseDuration(Entry.Text), "a time with a unit, such as 10s or 5ms");
  }

  uint64_t size(const YamlNode &Entry) {
    return parsed(Entry, parseSize(Entry.Text), "a size with a unit, such as 64MiB");
  }

  template <typename Enum>
  Enum choice(const YamlNode &Entry, StringRef Text, ArrayRef<StringRef> Names) {
    const StringRef *Found = llvm::find(Names, Text.lower());
    if (Found != Names.end())
      return static_cast<Enum>(Found - Names.begin());
    reject(Entry.KeyLine,
           Entry.Key + " cannot be '" + Text + "'; choose from " + llvm::join(Names, ", "));
    return {};
  }

  std::string folder(const YamlNode &Entry) {
    std::string Path = resolvePath(Directory, text(Entry));
    if (!isDirectory(Path))
      rejectValue(Entry, "a folder that exists");
    return Path;
  }

  Strings includes(const YamlNode &Entry) {
    Strings Operands;
    for (StringRef Word : list(Entry)) {
      if (Word.starts_with("<") && Word.ends_with(">")) {
        Operands.push_back(Word.str());
        continue;
      }
      Strings Paths = findFiles(patternUnder(Directory, Word));
      if (Paths.empty())
        reject(Entry.KeyLine, "no file matches '" + Word + "'; write <" + Word +
                                  "> for a header on the include path");
      for (const std::string &Path : Paths)
        Operands.push_back('"' + Path + '"');
    }
    return Operands;
  }

  std::shared_ptr<const Snippet> setup(const YamlNode &Entry) {
    std::string Code = llvm::join(list(Entry), "\n");
    // Diagnostics point at the value, which starts below the key after `|`.
    StringRef KeyLine = *std::next(llvm::split(Yaml, '\n').begin(), Entry.KeyLine - 1);
    unsigned Number = Entry.KeyLine + KeyLine.rtrim(" +-").ends_with("|");
    Snippet Setup{.File = Origin.str()};
    for (StringRef Text : llvm::split(Code, '\n'))
      Setup.Code.push_back({Text.str(), Number++});
    return std::make_shared<Snippet>(std::move(Setup));
  }

  void readEntry(const YamlNode &Entry) {
    StringRef Key = Entry.Key;
    if (!llvm::is_contained(Keys, Key))
      reject(Entry.KeyLine, "unknown key '" + Key + "'" + suggestNearest(Key, Keys));
    else if (Entry.Kind != YamlKind::Null && !readBuildKey(Key, Entry) &&
             !readSyntaxKey(Key, Entry))
      readRunKey(Key, Entry);
  }

  bool readBuildKey(StringRef Key, const YamlNode &Entry) {
    if (Key == "Flags")
      set(Result.Flags, flags(Entry));
    else if (Key == "Link")
      set(Result.Link, withoutGlobs(Entry, flags(Entry)));
    else if (Key == "Compiler")
      Result.Compiler =
          StringRef(text(Entry)).contains('/') ? resolvePath(Directory, Entry.Text) : Entry.Text;
    else if (Key == "BuildDir")
      Result.BuildDir = resolvePath(Directory, text(Entry));
    else if (Key == "Include")
      set(Result.Include, includes(Entry));
    else if (Key == "Setup")
      set(Result.Setup, {setup(Entry)});
    else
      return false;
    return true;
  }

  bool readSyntaxKey(StringRef Key, const YamlNode &Entry) {
    if (Key == "Exclude") {
      set(Result.Exclude, {});
      for (StringRef Word : list(Entry))
        Result.Exclude.push_back(patternUnder(Directory, Word));
    } else if (Key == "Prompt") {
      Result.Prompt = StringRef(text(Entry)).trim().str();
      if (Result.Prompt.empty())
        rejectValue(Entry, "a marker in quotes, such as '>>>'");
    } else if (Key == "Blocks") {
      Result.Blocks = choice<BlockPolicy>(Entry, text(Entry), {"stated", "compile", "run"});
    } else if (Key == "Headings") {
      set(Result.Headings, list(Entry));
    } else if (Key == "Marker") {
      set(Result.Markers, list(Entry));
      std::erase(Result.Markers, "");
    } else if (Key == "OutputLabels") {
      set(Result.OutputLabels, list(Entry));
    } else if (Key == "OptionalHeaders") {
      set(Result.OptionalHeaders, list(Entry));
    } else if (Key == "Strict") {
      Result.Strict = choice<bool>(Entry, text(Entry), {"false", "true"});
    } else if (Key == "CodeCommands") {
      set(Result.CodeCommands, pairs(Entry));
    } else if (Key == "OutputCommands") {
      set(Result.OutputCommands, pairs(Entry));
    } else {
      return false;
    }
    return true;
  }

  void readRunKey(StringRef Key, const YamlNode &Entry) {
    if (Key == "Timeout") {
      Result.Timeout = time(Entry);
    } else if (Key == "Emulator") {
      Result.Emulator = command(Entry);
    } else if (Key == "WorkingDirectory") {
      Result.WorkingDirectory = folder(Entry);
    } else if (Key == "Files") {
      set(Result.Files, files(Entry));
    } else if (Key == "InheritParentConfig") {
      choice<bool>(Entry, text(Entry), {"false", "true"});
    } else if (Key == "MaxOutput") {
      Result.MaxOutput = size(Entry);
    } else if (Key == "MaxMemory") {
      Result.MaxMemory = size(Entry);
    } else if (Key == "MaxTime") {
      Result.MaxTime = time(Entry);
    } else if (Key == "MaxLines") {
      unsigned Count = 0;
      if (StringRef(Entry.Text).getAsInteger(10, Count) || Count == 0)
        rejectValue(Entry, "a positive whole number");
      Result.MaxLines = Count;
    } else {
      set(Result.Require, {});
      for (const std::string &Word : list(Entry))
        if (auto Next = choice<Gate>(Entry, Word, {"throws", "examples", "speed", "length"});
            !llvm::is_contained(Result.Require, Next))
          Result.Require.push_back(Next);
    }
  }

  std::string Yaml;
  StringRef Origin;
  StringRef Directory;
  Config Result;
  bool Inherits;
  std::string Problem;
};

} // namespace

Expected<Config> parseConfig(StringRef Yaml, StringRef Origin, StringRef Directory, Config Base) {
  return ConfigReader(Yaml, Origin, Directory, std::move(Base)).read();
}

bool inheritsParent(StringRef Yaml) {
  std::optional<YamlNode> Root =
      Yaml.contains("InheritParentConfig")
          ? llvm::expectedToStdOptional(parseYaml(normalizeText(Yaml), ""))
          : std::nullopt;
  return Root && llvm::any_of(Root->Children, [](const YamlNode &Entry) {
           return Entry.Key == "InheritParentConfig" &&
                  StringRef(Entry.Text).equals_insensitive("true");
         });
}

bool isExcluded(StringRef Path, const Config &Settings) {
  return llvm::any_of(Settings.Exclude, [&](StringRef Pattern) {
    // `*` crosses folders already, so `**/` only adds the case of none.
    std::string Shallow = llvm::join(llvm::split(Pattern, "**/"), "");
    return matchesOrIsUnder(Path, Pattern) || matchesOrIsUnder(Path, Shallow);
  });
}

} // namespace docproof
