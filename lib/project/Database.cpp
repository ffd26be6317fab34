#include "lib/project/Database.h"

#include "lib/support/Digest.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

#include "llvm/Support/JSON.h"

#include <re2/re2.h>
#include <set>

namespace docproof {
namespace {
namespace json = llvm::json;

bool isLauncher(StringRef Word) {
  return isOneOf(filename(Word), {"ccache", "sccache", "distcc", "icecc", "env", "buildcache",
                                  "gomacc", "pump", "time"}) ||
         (!Word.starts_with("-") && Word.contains('='));
}

/// Every entry's line, which the JSON parser does not keep.
unsigned lineOfEntry(const std::string &Text, size_t Index) {
  std::vector<Token> All = lex(Text);
  size_t At = 1;
  for (; Index > 0 && At < All.size(); ++At)
    if (All[At].opens())
      At = skipBrackets(All, At) - 1;
    else
      Index -= All[At].is(",");
  return At < All.size() ? LineTable(Text).lineOf(All[At].Text.begin()) : 1;
}

Expected<Strings> commandOf(const json::Object &Fields) {
  if (std::optional<StringRef> Command = Fields.getString("command");
      Command && !Fields.get("arguments"))
    return splitCommand(*Command);
  Strings Words;
  json::Path::Root Where;
  if (const json::Value *Arguments = Fields.get("arguments");
      Arguments && fromJSON(*Arguments, Words, Where))
    return Words;
  return makeError("an entry needs \"command\", or \"arguments\" as an array "
                   "of strings");
}

Expected<Database::Entry> readEntry(const json::Value &Value, StringRef Home) {
  const json::Object *Fields = Value.getAsObject();
  auto File = Fields ? Fields->getString("file") : std::nullopt;
  auto Folder = Fields ? Fields->getString("directory") : std::nullopt;
  if (!File || !Folder)
    return makeError("an entry needs \"directory\" and \"file\"");
  Expected<Strings> Words = commandOf(*Fields);
  if (!Words)
    return Words.takeError();
  ArrayRef<std::string> Command = ArrayRef(*Words).drop_while(isLauncher);
  // `ccache -c x.c` has no other compiler than the launcher's default.
  if (Command.empty() || Command.front().starts_with("-"))
    return makeError("the command names no compiler");

  std::string Directory = resolvePath(Home, *Folder);
  Expected<Strings> Resolved = resolveArguments(Command.drop_front(), Directory);
  if (!Resolved)
    return Resolved.takeError();
  SortedArguments Sorted = sortArguments(*Resolved);
  StringRef Compiler = Command.front();
  Language ByName = filename(Compiler).contains("++") ? Language::Cxx : languageOfSource(*File);
  return Database::Entry{.Source = realPath(resolvePath(Directory, *File)),
                         .Directory = Directory,
                         .Compiler = Compiler.contains('/') ? resolvePath(Directory, Compiler)
                                                            : Compiler.str(),
                         .Flags = std::move(Sorted.Compile),
                         .Lang = Sorted.Lang.value_or(ByName)};
}

Expected<std::vector<Database::Entry>> readCommands(StringRef Path, const std::string &Text) {
  Expected<json::Value> Root = json::parse(Text);
  if (!Root) {
    static const RE2 Position(R"(\[(\d+):\d+, byte=\d+\])");
    std::string Message = toString(Root.takeError());
    RE2::Replace(&Message, Position, "\\1");
    return makeError(displayPath(Path) + ":" + Message);
  }
  const json::Array *All = Root->getAsArray();
  if (!All)
    return makeError(displayPath(Path) + ":1: expected an array of commands");
  std::vector<Database::Entry> Entries;
  for (auto [Index, Value] : llvm::enumerate(*All)) {
    Expected<Database::Entry> Next = readEntry(Value, parent_path(Path));
    if (!Next)
      return makeError(displayPath(Path) + ":" + Twine(lineOfEntry(Text, Index)) + ": " +
                       toString(Next.takeError()));
    if (kindOfFile(Next->Source) == FileKind::Source &&
        !filename(Next->Source).starts_with("cmake_pch"))
      Entries.push_back(std::move(*Next));
  }
  std::ranges::stable_sort(Entries, {}, &Database::Entry::Source);
  return Entries;
}

Expected<std::vector<Database::Entry>> readFlags(StringRef Path, StringRef Text) {
  Strings Flags;
  for (StringRef Each : llvm::split(Text, '\n'))
    if (!Each.trim().empty())
      Flags.push_back(Each.trim().str());
  Expected<Strings> Resolved = resolveArguments(Flags, parent_path(Path));
  if (!Resolved)
    return makeError(displayPath(Path) + ": " + toString(Resolved.takeError()));
  SortedArguments Sorted = sortArguments(*Resolved);
  return std::vector<Database::Entry>{
      {.Flags = std::move(Sorted.Compile), .Lang = Sorted.Lang.value_or(Language::Cxx)}};
}

std::optional<std::string> findHeader(StringRef Name, ArrayRef<std::string> Directories) {
  for (const std::string &Each : Directories)
    if (std::string Path = resolvePath(Each, Name); isFile(Path))
      return Path;
  return std::nullopt;
}

/// What \p File includes under any condition, as far as it can be found.
Strings findIncludes(StringRef File, ArrayRef<std::string> Directories) {
  static const RE2 Include(R"((?m)^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+))", RE2::Latin1);
  std::string Text = normalizeText(llvm::expectedToStdOptional(readText(File)).value_or(""));
  re2::StringPiece Rest(Text);
  Strings Found;
  for (std::string Quote, Name; RE2::FindAndConsume(&Rest, Include, &Quote, &Name);) {
    Strings Search = Directories.vec();
    if (Quote == "\"")
      Search.insert(Search.begin(), parent_path(File).str());
    if (std::optional<std::string> Path = findHeader(Name, Search))
      Found.push_back(realPath(*Path));
  }
  return Found;
}

/// The first of \p Candidates, unless a later one finds more of the headers that the examples of
/// \p File include, and all that it finds.
const Database::Entry *findBestIncludePath(const Document &File,
                                           ArrayRef<const Database::Entry *> Candidates,
                                           ArrayRef<std::string> AddedFlags) {
  static const RE2 Include(R"(\s*#\s*include\s*[<"]([^>"]+).*)", RE2::Latin1);
  std::set<std::string> Headers;
  auto Collect = [&](const Lines &Code) {
    for (const Line &Each : Code)
      if (std::string Name; RE2::FullMatch(Each.Text, Include, &Name))
        Headers.insert(Name);
  };
  for (const Example &Each : File.Examples) {
    for (const auto &Setup : Each.Setup)
      Collect(Setup->Code);
    for (const Step &Part : Each.Steps)
      Collect(Part.Code);
  }
  const Database::Entry *Best = nullptr;
  Strings MostFound;
  std::set<Strings> Tried;
  for (const Database::Entry *Each : Candidates) {
    Strings Search = includeDirectories(Each->Flags);
    llvm::append_range(Search, includeDirectories(AddedFlags));
    Search.push_back(parent_path(File.Path).str());
    if (!Tried.insert(Search).second)
      continue;
    Strings Found;
    llvm::copy_if(Headers, std::back_inserter(Found),
                  [&](StringRef Name) { return findHeader(Name, Search).has_value(); });
    if (!Best || (Found != MostFound && std::ranges::includes(Found, MostFound)))
      std::tie(Best, MostFound) = std::pair(Each, Found);
  }
  return Best;
}

size_t sharedDepth(StringRef A, StringRef B) {
  size_t Length = std::ranges::mismatch(A, B).in1 - A.begin();
  return A.take_front(Length).count('/');
}

} // namespace

Expected<std::unique_ptr<Database>> Database::load(StringRef Directory) {
  auto Result = std::make_unique<Database>();
  Result->Path = resolvePath(Directory, "compile_commands.json");
  bool HasCommands = isFile(Result->Path);
  if (!HasCommands)
    Result->Path = resolvePath(Directory, "compile_flags.txt");
  if (!HasCommands && !isFile(Result->Path))
    return nullptr;
  Expected<std::string> Bytes = readBytes(Result->Path);
  if (!Bytes)
    return Bytes.takeError();
  std::string Text = normalizeText(*Bytes);
  if (Error Failure =
          (HasCommands ? readCommands(Result->Path, Text) : readFlags(Result->Path, Text))
              .moveInto(Result->Entries))
    return Failure;
  return Result;
}

bool Database::includes(const Entry &Source, StringRef Header) const {
  auto Compute = [&] {
    Strings Directories = includeDirectories(Source.Flags);
    Digest SearchKey = digestOfParts(Directories);
    llvm::DenseSet<uint64_t> Seen;
    for (Strings Pending{Source.Source}; !Pending.empty();) {
      std::string File = std::move(Pending.back());
      Pending.pop_back();
      for (const std::string &Next :
           Included.get(SearchKey + File, [&] { return findIncludes(File, Directories); }))
        if (Seen.insert(shortHash(Next) >> 1).second)
          Pending.push_back(Next);
    }
    return Seen;
  };
  return Closures.get(std::to_string(&Source - Entries.data()), Compute)
      .contains(shortHash(Header) >> 1);
}

Database::Choice Database::choose(const Document &Given, std::optional<Language> Wanted,
                                  ArrayRef<std::string> AddedFlags) const {
  if (Entries.empty())
    return {};
  if (Entries.front().Source.empty())
    return {&Entries.front(), displayPath(Path)};
  std::string File = realPath(Given.Path);
  auto Describe = [&](const Entry &Chosen, StringRef Why) {
    return Choice{&Chosen, (displayPath(Chosen.Source) + " in " + displayPath(Path) + Why).str()};
  };
  std::vector<const Entry *> Candidates;
  for (const Entry &Each : Entries) {
    if (Each.Source == File)
      return Describe(Each, "");
    if (Each.Lang == Wanted.value_or(Each.Lang))
      Candidates.push_back(&Each);
  }
  if (Candidates.empty())
    Candidates.push_back(&Entries.front());

  if (kindOfFile(File) == FileKind::Header) {
    using llvm::sys::path::stem;
    for (bool NamedAlike : {true, false})
      for (const Entry *Each : Candidates)
        if ((stem(Each->Source) == stem(File)) == NamedAlike && includes(*Each, File))
          return Describe(*Each, ", which includes it");
  }
  std::ranges::stable_sort(Candidates, std::greater(),
                           [&](const Entry *Each) { return sharedDepth(Each->Source, File); });
  if (!isCode(Given.Kind))
    if (const Entry *Finder = findBestIncludePath(Given, Candidates, AddedFlags);
        Finder != Candidates.front())
      return Describe(*Finder, ", the nearest entry that finds its includes");
  return Describe(*Candidates.front(), ", the nearest entry");
}

} // namespace docproof
