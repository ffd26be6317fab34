#include "lib/project/Database.h"

#include "lib/model/Document.h"
#include "lib/project/Includes.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

#include "llvm/Support/JSON.h"

#include <re2/re2.h>

namespace docproof {
namespace {
namespace json = llvm::json;

using Commands = std::vector<CompileCommand>;

/// Every entry's line, which the JSON parser does not keep.
std::vector<unsigned> linesOfEntries(const std::string &Text) {
  std::vector<Token> All = lex(Text);
  LineTable Table(Text);
  std::vector<unsigned> Lines;
  for (size_t At = 1; At < All.size(); At = skipBrackets(All, At))
    if (At == 1 || All[At - 1].is(","))
      Lines.push_back(Table.lineOf(All[At].Text.begin()));
  return Lines;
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

void setFlags(SortedArguments Sorted, Language ByName, CompileCommand &Into) {
  Into.IncludeFolders = includeDirectories(Sorted.Compile);
  Into.Flags = std::move(Sorted.Compile);
  Into.Lang = Sorted.Lang.value_or(ByName);
  Into.Output = Sorted.Output;
  Into.HasOwnObject = !Sorted.OptimizesAtLink;
}

Error readEntry(const json::Value &Value, StringRef DatabaseFolder, CompileCommand &Into) {
  const json::Object *Fields = Value.getAsObject();
  auto File = Fields ? Fields->getString("file") : std::nullopt;
  auto Folder = Fields ? Fields->getString("directory") : std::nullopt;
  Into.Directory = realPath(resolvePath(DatabaseFolder, Folder.value_or(".")));
  Into.Source = File ? realPath(resolvePath(Into.Directory, *File)) : "";
  if (!File || !Folder)
    return makeError("an entry needs \"directory\" and \"file\"");
  Into.Lang = languageOfSource(*File);
  Expected<Strings> Words = commandOf(*Fields);
  if (!Words)
    return Words.takeError();
  // `ninja -t compdb` lists the steps that have no command too.
  if (Words->empty())
    Into.Source.clear();
  // CMake 3.25's Ninja generator does not quote a space in an object's path.
  if (auto Output = llvm::find(*Words, "-o");
      Words->end() - Output > 4 && Words->end()[-2] == "-c" && Words->end()[-3].ends_with(".o"))
    while (Words->end() - Output > 4 && !Output[1].ends_with(".o")) {
      Output[1] += " " + Output[2];
      Words->erase(Output + 2);
    }
  ArrayRef<std::string> Command = ArrayRef(*Words).drop_while(isLauncher);
  // `ccache -c x.c` has no other compiler than the launcher's default.
  if (Command.empty() || Command.front().starts_with("-"))
    return makeError("the command names no compiler");
  StringRef Compiler = Command.front();
  Into.Compiler = Compiler.contains('/') ? resolvePath(Into.Directory, Compiler) : Compiler.str();
  // So that its target is known even if its flags are not.
  if (const std::string *Output = llvm::find(Command, "-o"); Output + 1 < Command.end())
    Into.Output = resolvePath(Into.Directory, Output[1]);
  llvm::copy_if(Command, std::back_inserter(Into.ModuleArguments), [](StringRef Word) {
    return startsWithOneOf(Word, {"-fmodule", "-fprebuilt-module-path", "--precompile"}) ||
           Word.ends_with(".modmap");
  });
  Expected<Strings> Resolved = resolveArguments(Command.drop_front(), Into.Directory);
  if (!Resolved)
    return Resolved.takeError();
  setFlags(sortArguments(*Resolved, FlagSource::Build),
           filename(Compiler).contains("++") ? Language::Cxx : Into.Lang, Into);
  return Error::success();
}

/// Meson names its precompiled header without a folder, and compiles it in an entry of its own.
void findPrecompiledHeaders(Commands &All) {
  llvm::StringMap<std::string> ByOutput;
  for (const CompileCommand &Command : All)
    if (StringRef Output = Command.Output;
        Output.consume_back(".gch") || Output.consume_back(".pch"))
      ByOutput[Output] = Command.Source;
  for (CompileCommand &Command : All) {
    for (auto [Flag, Header] :
         llvm::zip(Command.Flags, llvm::drop_begin(Command.Flags, !Command.Flags.empty())))
      if (Flag != "-include")
        continue;
      else if (auto Found = ByOutput.find(resolvePath(parent_path(Command.Output), Header));
               filename(Header).starts_with("cmake_pch"))
        Command.PrecompiledHeader = Header;
      else if (Found != ByOutput.end())
        Command.PrecompiledHeader = Header = Found->second;
  }
}

/// A unity build lists only files of its own, which include the real sources.
void splitUnitySources(Commands &All) {
  static const RE2 Unity(R"(/Unity/unity_[^/]*$|\.p/[^/]*-unity\d*\.[^/]*$)", RE2::Latin1);
  for (size_t I = 0, Count = All.size(); I < Count; ++I) {
    if (!RE2::PartialMatch(All[I].Source, Unity))
      continue;
    std::string File = std::exchange(All[I].Source, {});
    All[I].HasOwnObject = false;
    for (const std::string &Operand : findIncludeOperands(readIfPresent(File))) {
      All.push_back(All[I]);
      All.back().Source = realPath(resolvePath(parent_path(File), Operand.substr(1)));
    }
  }
}

/// Of a build with several configurations, keeps \p Wanted, or the one that was built last, or the first.
void keepOneConfiguration(Commands &All, StringRef Wanted) {
  auto ConfigurationOf = [](const CompileCommand &Command) {
    auto Found = llvm::find_if(Command.Flags,
                               [](StringRef Flag) { return Flag.starts_with("-DCMAKE_INTDIR="); });
    return Found == Command.Flags.end() ? "" : *Found;
  };
  std::pair<int64_t, std::string> Latest{-1, ""};
  for (const CompileCommand &Command : All)
    if (std::string Name = ConfigurationOf(Command);
        StringRef(Name).split('=').second.trim('"').equals_insensitive(Wanted) && !Name.empty())
      Latest = {INT64_MAX, Name};
    else if (!Name.empty() && writeTime(Command.Output).value_or(0) > Latest.first)
      Latest = {writeTime(Command.Output).value_or(0), Name};
  std::erase_if(All, [&](const CompileCommand &Command) {
    return !isOneOf(ConfigurationOf(Command), {"", Latest.second});
  });
}

Expected<Commands> readCommands(StringRef Path, const std::string &Text, StringRef Configuration) {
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
  Commands Read(All->size());
  std::vector<unsigned> Lines;
  for (auto [Index, Value, Command] : llvm::enumerate(*All, Read))
    if (Error Failure = readEntry(Value, parent_path(Path), Command)) {
      if (Lines.empty())
        (Lines = linesOfEntries(Text)).resize(Read.size(), 1);
      Command.Problem = displayPath(Path) + ":" + std::to_string(Lines[Index]) + ": " +
                        toString(std::move(Failure));
    }
  if (!Read.empty() && llvm::all_of(Read, [](const CompileCommand &Command) {
        return Command.Source.empty() && !Command.Problem.empty();
      }))
    return makeError(Read.front().Problem);
  findPrecompiledHeaders(Read);
  splitUnitySources(Read);
  std::erase_if(Read, [](const CompileCommand &Command) {
    return (kindOfFile(Command.Source) != FileKind::Source && !isAssembly(Command.Source)) ||
           filename(Command.Source).starts_with("cmake_pch");
  });
  keepOneConfiguration(Read, Configuration);
  std::ranges::stable_sort(Read, {}, &CompileCommand::Source);
  return Read;
}

Expected<Commands> readFlags(StringRef Path, StringRef Text) {
  Strings Flags;
  for (StringRef Row : llvm::split(Text, '\n'))
    if (!Row.trim().empty())
      Flags.push_back(Row.trim().str());
  Expected<Strings> Resolved = resolveArguments(Flags, parent_path(Path));
  if (!Resolved)
    return makeError(displayPath(Path) + ": " + toString(Resolved.takeError()));
  Commands Only(1);
  setFlags(sortArguments(*Resolved, FlagSource::Build), Language::Cxx, Only.front());
  return Only;
}

} // namespace

bool Database::concerns(StringRef Folder) const {
  std::string Real = realPath(Folder);
  return llvm::any_of(Commands, [&](const CompileCommand &Command) {
    return isInside(Command.Source, Real) || isInside(Command.Directory, Real) ||
           llvm::any_of(Command.IncludeFolders,
                        [&](StringRef Searched) { return isInside(realPath(Searched), Real); });
  });
}

int64_t Database::lastBuilt() const {
  int64_t Latest = 0;
  for (const CompileCommand &Command : Commands)
    Latest = std::max(Latest, writeTime(Command.Output).value_or(0));
  return Latest;
}

Expected<std::shared_ptr<const Database>> loadDatabase(StringRef Directory,
                                                       StringRef Configuration) {
  Database Result{resolvePath(Directory, "compile_commands.json")};
  bool HasCommands = isFile(Result.Path);
  if (!HasCommands)
    Result.Path = resolvePath(Directory, "compile_flags.txt");
  if (!HasCommands && !isFile(Result.Path))
    return nullptr;
  Expected<std::string> Bytes = readBytes(Result.Path);
  if (!Bytes)
    return Bytes.takeError();
  std::string Text = normalizeText(*Bytes);
  if (Error Failure = (HasCommands ? readCommands(Result.Path, Text, Configuration)
                                   : readFlags(Result.Path, Text))
                          .moveInto(Result.Commands))
    return Failure;
  return std::make_shared<const Database>(std::move(Result));
}

} // namespace docproof
