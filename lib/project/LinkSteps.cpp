#include "lib/project/LinkSteps.h"

#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {
namespace {

Error addArguments(ArrayRef<std::string> Arguments, StringRef Directory, LinkStep &Into) {
  Expected<Strings> Resolved = resolveArguments(Arguments, Directory);
  if (!Resolved)
    return Resolved.takeError();
  llvm::append_range(Into.Inputs, sortArguments(*Resolved, FlagSource::Build).Link);
  return Error::success();
}

/// \p Arguments are a compiler's.
void addLinkerSettings(ArrayRef<std::string> Arguments, StringRef Directory, LinkerSettings &Into) {
  std::vector<StringRef> Passed;
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("-Wl,"))
      llvm::append_range(Passed, llvm::split(Argument, ','));
    else if (Argument != "-Xlinker")
      Passed.push_back(Argument);
  for (auto [Index, Word] : llvm::enumerate(Passed)) {
    auto [Option, Value] = Word.split('=');
    if (Value.empty() && Index + 1 < Passed.size())
      Value = Passed[Index + 1];
    if (!Option.starts_with("-") || Value.empty())
      continue;
    if (Option.ltrim('-') == "version-script")
      Into.VersionScripts.push_back(resolvePath(Directory, Value));
    else if (Option.ltrim('-') == "wrap")
      Into.Wrapped.emplace_back(Value);
    else if (Option.ltrim('-') == "exclude-libs")
      for (StringRef Names : llvm::split(Value, ':'))
        for (StringRef Name : llvm::split(Names, ','))
          Into.HiddenArchives.emplace_back(Name);
  }
}

Error readNinjaFile(const std::string &Path, StringRef Folder, std::vector<LinkStep> &Into) {
  static const RE2 Escape(R"(\$([ :$]))");
  Expected<std::string> Text = readBytes(Path);
  if (!Text)
    return Text.takeError();
  bool IsInStep = false;
  for (StringRef Row : llvm::split(*Text, '\n')) {
    auto [Variable, Written] = Row.trim().split(" = ");
    IsInStep &= Row.starts_with(" ");
    if (IsInStep) {
      std::string Value = Written.str();
      RE2::GlobalReplace(&Value, Escape, "\\1");
      if (Variable == "OBJECT_DIR" && !splitCommand(Value).empty())
        Into.back().ObjectFolder = resolvePath(Folder, splitCommand(Value).front());
      if (Variable == "LINK_ARGS" && llvm::is_contained(splitCommand(Value), "-shared"))
        Into.back().Kind = TargetKind::Shared;
      if (Variable.starts_with("LINK_"))
        addLinkerSettings(splitCommand(Value), Folder, Into.back().Linker);
      if (isOneOf(Variable, {"LINK_LIBRARIES", "LINK_PATH"}) ||
          (Variable == "LINK_ARGS" && Into.back().Kind != TargetKind::Archive))
        if (Error Failure = addArguments(splitCommand(Value), Folder, Into.back()))
          return Failure;
    }
    if (!Row.consume_front("build ") ||
        (!Row.contains("_LINKER") && !Row.contains("CMAKE_SYMLINK_LIBRARY")))
      continue;
    Strings Words = splitNinjaPaths(Row.split(" || ").first);
    Strings Earlier = splitNinjaPaths(Row.split(" || ").second);
    auto Colon = llvm::find(Words, ":");
    if (Colon == Words.begin() || Words.end() - Colon < 3)
      continue;
    auto Resolved = [&](auto Begin, auto End) {
      Strings Paths;
      for (const std::string &Word : llvm::make_range(Begin, End))
        Paths.push_back(resolvePath(Folder, Word));
      return Paths;
    };
    StringRef Rule = Colon[1];
    // A versioned library's other names follow the step that makes it.
    if (Rule.starts_with("CMAKE_SYMLINK") && !Into.empty())
      llvm::append_range(Into.back().Outputs, Resolved(Words.begin(), Colon));
    if ((IsInStep = Rule.contains("_LINKER")))
      Into.push_back({resolvePath(Folder, Words.front() + ".p"),
                      Rule.contains("STATIC_L")          ? TargetKind::Archive
                      : Rule.contains("_LIBRARY_LINKER") ? TargetKind::Shared
                                                         : TargetKind::Program,
                      Resolved(Words.begin(), Colon), Resolved(Colon + 2, Words.end()),
                      Resolved(Earlier.begin(), Earlier.end())});
  }
  return Error::success();
}

Strings ninjaFilesIn(StringRef Folder) {
  // With several configurations, each has a file of its own.
  Strings Files = expandGlob(patternUnder(Folder, "CMakeFiles/impl-*.ninja"));
  Files.push_back(resolvePath(Folder, "build.ninja"));
  return Files;
}

} // namespace

Strings splitNinjaPaths(StringRef Text) {
  Strings Words(1);
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '$' && I + 1 < Text.size())
      Words.back() += Text[++I];
    else if (Text[I] == ':')
      Words.insert(Words.end(), {":", ""});
    else
      Text[I] == ' ' ? void(Words.emplace_back()) : Words.back().push_back(Text[I]);
  std::erase_if(Words, [](StringRef Word) { return Word.empty() || Word.starts_with("|"); });
  return Words;
}

std::string findNinjaConfiguration(StringRef Folder, const Database &Listed) {
  // Each has a file of its own, and its name in the paths of its objects.
  for (const std::string &Path : expandGlob(patternUnder(Folder, "CMakeFiles/impl-*.ninja"))) {
    std::string Name = llvm::sys::path::stem(Path).split('-').second.str();
    RE2 Part(R"((\.dir|/\.o/\w+)/)" + RE2::QuoteMeta(Name) + "/", RE2::Latin1);
    if (llvm::any_of(Listed.Commands, [&](const CompileCommand &Command) {
          return RE2::PartialMatch(Command.Output, Part);
        }))
      return Name;
  }
  return {};
}

std::map<std::string, std::string> readTargetNames(StringRef Folder) {
  static const RE2 InNinja(
      R"(# Object build statements for \w+ target (.+)\n(?s:.*?)\n  OBJECT_DIR = (.+))",
      RE2::Latin1);
  static const RE2 InMake(R"((?m)^([^.\s]\S*) ?: (.+)/rule$)", RE2::Latin1);
  std::map<std::string, std::string> Names;
  auto Read = [&](const std::string &Text, const RE2 &Pattern) {
    re2::StringPiece Rest(Text);
    for (std::string Name, Path; RE2::FindAndConsume(&Rest, Pattern, &Name, &Path);)
      Names[resolvePath(Folder, llvm::join(splitCommand(Path), " "))] = Name;
  };
  for (const std::string &Path : ninjaFilesIn(Folder))
    Read(readIfPresent(Path), InNinja);
  Read(readIfPresent(resolvePath(Folder, "CMakeFiles/Makefile2")), InMake);
  return Names;
}

Expected<std::vector<LinkStep>> readNinjaSteps(StringRef Folder) {
  std::vector<LinkStep> Steps;
  for (const std::string &Path : ninjaFilesIn(Folder))
    if (Error Failure = readNinjaFile(Path, Folder, Steps))
      return Failure;
  return Steps;
}

Expected<std::vector<LinkStep>> readMakeSteps(StringRef Folder) {
  static const RE2 Rule(R"((?m)^(.+\.dir|(?:.+/)?\.o/\w+)/all:(?: (.+)/all)?$)", RE2::Latin1);
  Expected<std::string> Text = readBytes(resolvePath(Folder, "CMakeFiles/Makefile2"));
  if (!Text)
    return Text.takeError();
  std::map<std::string, Strings> Prerequisites;
  re2::StringPiece Rest(*Text);
  auto Resolved = [&](StringRef Escaped) {
    return resolvePath(Folder, llvm::join(splitCommand(Escaped), " "));
  };
  for (std::string Own, Other; RE2::FindAndConsume(&Rest, Rule, &Own, &Other);)
    Prerequisites[Resolved(Own)].push_back(Resolved(Other));
  std::vector<LinkStep> Steps;
  for (const auto &[Objects, Others] : Prerequisites) {
    LinkStep &Step = Steps.emplace_back(LinkStep{Objects, TargetKind::Objects, {Objects}});
    StringRef Directory = parent_path(parent_path(Objects));
    Strings Words = splitCommand(StringRef(readIfPresent(Objects + "/link.txt")).split('\n').first);
    auto Option = llvm::find_if(
        Words, [](StringRef Word) { return isOneOf(Word, {"-o", "qc", "cr", "rc", "qcT"}); });
    if (Words.end() - Option > 1) {
      Step.Kind = *Option != "-o"                        ? TargetKind::Archive
                  : llvm::is_contained(Words, "-shared") ? TargetKind::Shared
                                                         : TargetKind::Program;
      Step.Outputs.push_back(resolvePath(Directory, Option[1]));
      addLinkerSettings(Words, Directory, Step.Linker);
      if (Error Failure = addArguments(Strings(Option + 2, Words.end()), Directory, Step))
        return Failure;
    }
    Step.Prerequisites = Others;
  }
  return Steps;
}

} // namespace docproof
