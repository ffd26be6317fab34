#include "lib/project/Flags.h"

#include "lib/model/Document.h"
#include "lib/support/Files.h"

namespace docproof {
namespace {

/// Options whose value is a path, joined or as the next argument. A longer one
/// stands before any that it starts with.
constexpr std::array<StringRef, 14> PathOptions{"-isystem-after",
                                                "-isystem",
                                                "-iquote",
                                                "-idirafter",
                                                "-isysroot",
                                                "-include-pch",
                                                "-include",
                                                "-imacros",
                                                "--sysroot=",
                                                "--sysroot",
                                                "-I",
                                                "-L",
                                                "-B",
                                                "-F"};

bool takesNextArgument(StringRef Flag) {
  return (llvm::is_contained(PathOptions, Flag) && !Flag.ends_with("=")) ||
         isOneOf(Flag, {"-o",          "-x",           "-D",         "-U",
                        "-l",          "-u",           "-z",         "-T",
                        "-MF",         "-MT",          "-MQ",        "-MJ",
                        "-Xclang",     "-Xlinker",     "-mllvm",     "-Xpreprocessor",
                        "-Xassembler", "-target",      "-arch",      "--param",
                        "-iprefix",    "-iwithprefix", "-framework", "--serialize-diagnostics",
                        "-dumpdir",    "-dumpbase"});
}

/// Calls \p Visit with each option and its separate value, or each input.
template <typename Visitor> void forEachArgument(ArrayRef<std::string> Arguments, Visitor Visit) {
  while (!Arguments.empty()) {
    size_t Count = takesNextArgument(Arguments.front()) ? 2 : 1;
    // `-Xclang -include -Xclang file` is one option too.
    if (Arguments.size() >= 4 && Arguments[0] == "-Xclang" && Arguments[2] == "-Xclang" &&
        takesNextArgument(Arguments[1])) {
      if (StringRef(Arguments[1]).starts_with("-include"))
        Visit(ArrayRef<std::string>({Arguments[1], Arguments[3]}));
      else
        Visit(Arguments.take_front(4));
      Arguments = Arguments.drop_front(4);
      continue;
    }
    Count = std::min(Count, Arguments.size());
    Visit(Arguments.take_front(Count));
    Arguments = Arguments.drop_front(Count);
  }
}

std::string resolveValue(StringRef Option, StringRef Value, StringRef Directory) {
  std::string Path = resolvePath(Directory, Value);
  // A forced include that is not here is looked for on the include path.
  bool IsSearched = isOneOf(Option, {"-include", "-imacros"}) && !isFile(Path);
  return IsSearched || Value.starts_with("=") || Value.empty() ? Value.str() : Path;
}

/// Passes one argument to the linker, which runs in another folder. Which of its options take paths
/// is not known here, so a path is what names a file that is there.
void addLinkerArgument(StringRef Argument, StringRef Directory, Strings &Into) {
  StringRef Before = Into.empty() ? "" : StringRef(Into.back());
  StringRef Value = Argument.starts_with("-") ? Argument.split('=').second : Argument;
  if (Argument.starts_with("-L"))
    Value = Argument.drop_front(2);
  StringRef Option = Argument.drop_back(Value.size());
  StringRef Asker = Option.empty() ? Before : Option;
  std::string Path = resolvePath(Directory, Value);
  bool IsPath = Asker.ends_with("-L") || Asker.contains("-rpath")
                    ? isDirectory(Path)
                    : isFile(Path) && Value.find_first_of("./") != StringRef::npos &&
                          !Asker.contains("soname");
  if (Value.empty() || !IsPath)
    Path = Value.str();
  if (Option == "-L" && !Value.empty())
    Into.push_back("-L" + Path);
  else if (IsPath || Argument.contains(','))
    Into.insert(Into.end(), {"-Xlinker", Option.str() + Path});
  else
    Into.push_back("-Wl," + Argument.str());
}

/// Outputs, side files, warnings, modules and link-time optimisation.
bool isDropped(ArrayRef<std::string> Option) {
  StringRef Flag = Option.front() == "-Xclang" ? Option.back() : Option.front();
  if (Flag.starts_with("-W"))
    return !startsWithOneOf(Flag, {"-Wl,", "-Wa,", "-Wp,", "-Wno-"}) || Flag.starts_with("-Wp,-M");
  return isOneOf(Flag, {"-c", "-w", "-S", "-E", "--", "-v", "-H", "-shared", "-pipe",
                        "-fsyntax-only", "-include-pch", "-emit-pch", "-fno-pch-timestamp",
                        "-fpch-preprocess", "-fmodules-ts", "-Wfatal-errors"}) ||
         startsWithOneOf(Flag, {"-o",
                                "-M",
                                "-x",
                                "-pedantic",
                                "--driver-mode",
                                "-save-temps",
                                "--serialize-diagnostics",
                                "-dump",
                                "-ftime-",
                                "-gsplit-dwarf",
                                "-fdump-",
                                "-fstack-usage",
                                "-fdiagnostics-",
                                "-fcolor-diagnostics",
                                "-fmessage-length",
                                "-fmax-errors",
                                "-ferror-limit",
                                "-fmodule-mapper",
                                "-fmodule-output",
                                "-fdeps-",
                                "-flto",
                                "-ffat-lto",
                                "-fno-fat-lto",
                                "-fwhole-program",
                                "-fprofile-dir",
                                "-fprofile-use",
                                "-fsave-optimization-record",
                                "-fanalyzer"});
}

std::optional<Language> languageNamedBy(ArrayRef<std::string> Option) {
  StringRef Flag = Option.front();
  if (Flag.consume_front("-x")) {
    StringRef Name = Flag.empty() ? StringRef(Option.back()) : Flag;
    if (Name.starts_with("c"))
      return Name.starts_with("c++") ? Language::Cxx : Language::C;
  } else if (Flag.starts_with("-std=") || Flag.starts_with("--std=")) {
    return Flag.contains("++") ? Language::Cxx : Language::C;
  }
  return std::nullopt;
}

} // namespace

static Error expandResponseFiles(ArrayRef<std::string> Arguments, StringRef Directory,
                                 unsigned Depth, Strings &Into) {
  constexpr unsigned MaxDepth = 16;
  for (StringRef Each : Arguments) {
    // CMake's module maps exist only once built, and serve no header.
    if (Each.starts_with("@") && Each.ends_with(".modmap"))
      continue;
    if (!Each.consume_front("@")) {
      Into.push_back(Each.str());
      continue;
    }
    if (Depth == MaxDepth)
      return makeError("the response file " + Each + " includes itself");
    Expected<std::string> Text = readText(resolvePath(Directory, Each));
    if (!Text)
      return makeError("response file: " + toString(Text.takeError()));
    if (Error Failure =
            expandResponseFiles(splitCommand(normalizeText(*Text)), Directory, Depth + 1, Into))
      return Failure;
  }
  return Error::success();
}

Expected<Strings> resolveArguments(ArrayRef<std::string> Arguments, StringRef Directory) {
  Strings Expanded;
  if (Error Failure = expandResponseFiles(Arguments, Directory, 0, Expanded))
    return Failure;
  Strings Resolved;
  forEachArgument(Expanded, [&](ArrayRef<std::string> Option) {
    StringRef Flag = Option.front();
    const auto *Name =
        llvm::find_if(PathOptions, [&](StringRef Each) { return Flag.starts_with(Each); });
    if (!Flag.starts_with("-"))
      Resolved.push_back(resolvePath(Directory, Flag));
    else if (Flag == "-Xlinker")
      addLinkerArgument(Option.back(), Directory, Resolved);
    else if (Flag.consume_front("-Wl,"))
      for (StringRef Each : llvm::split(Flag, ','))
        addLinkerArgument(Each, Directory, Resolved);
    else if (Name == PathOptions.end())
      llvm::append_range(Resolved, Option);
    else if (Option.size() == 2)
      Resolved.insert(Resolved.end(), {Flag.str(), resolveValue(*Name, Option[1], Directory)});
    else
      Resolved.push_back(Name->str() + resolveValue(*Name, Flag.substr(Name->size()), Directory));
  });
  return Resolved;
}

SortedArguments sortArguments(ArrayRef<std::string> Resolved) {
  SortedArguments Sorted;
  forEachArgument(Resolved, [&](ArrayRef<std::string> Option) {
    StringRef Flag = Option.front();
    if (std::optional<Language> Named = languageNamedBy(Option))
      Sorted.Lang = Named;
    if (isDropped(Option))
      return;
    if (!Flag.starts_with("-"))
      (kindOfFile(Flag) == FileKind::Source ? Sorted.Sources : Sorted.Link).push_back(Flag.str());
    else if (startsWithOneOf(Flag, {"-l", "-L", "-Wl,", "-Xlinker", "-static"}) ||
             isOneOf(Flag, {"-rdynamic", "-u", "-z", "-T", "-pie", "-no-pie"}))
      llvm::append_range(Sorted.Link, Option);
    else
      llvm::append_range(Sorted.Compile, Option);
  });
  return Sorted;
}

Strings flagsFor(Language Lang, ArrayRef<std::string> Flags) {
  Strings Kept;
  forEachArgument(Flags, [&](ArrayRef<std::string> Option) {
    if (languageNamedBy(Option).value_or(Lang) == Lang)
      llvm::append_range(Kept, Option);
  });
  return Kept;
}

Strings includeDirectories(ArrayRef<std::string> Flags) {
  Strings Directories;
  forEachArgument(Flags, [&](ArrayRef<std::string> Option) {
    StringRef Flag = Option.front();
    if (Flag.consume_front("-I") || Flag.consume_front("-iquote") || Flag.consume_front("-isystem"))
      Directories.push_back(Flag.empty() ? Option.back() : Flag.str());
  });
  return Directories;
}

Language languageOfSource(StringRef Path) {
  return Path.ends_with(".c") ? Language::C : Language::Cxx;
}

} // namespace docproof
