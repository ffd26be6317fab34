#include "lib/project/Flags.h"

#include "lib/model/Document.h"
#include "lib/support/Files.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VirtualFileSystem.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
using clang::getDriverOptTable;
#else
#include "clang/Driver/Options.h"
using clang::driver::getDriverOptTable;
#endif

namespace docproof {
namespace {

/// An option with its values, or an input.
struct Argument {
  /// The option's usual name, such as `-I` for `--include-directory`. An unknown one is as written.
  std::string Name;
  Strings Values;
  Strings Written;

  bool isInput() const { return Name.empty(); }
  StringRef value() const { return Values.empty() ? "" : StringRef(Values.back()); }
};

std::vector<Argument> parse(ArrayRef<std::string> Words) {
  std::vector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  llvm::opt::InputArgList List(Pointers.data(), Pointers.data() + Pointers.size());
  std::vector<Argument> All;
  for (unsigned Index = 0; Index < Words.size();) {
    unsigned First = Index;
    std::unique_ptr<llvm::opt::Arg> Next;
    if (Words[First].starts_with('-') && Words[First] != "--")
      Next = getDriverOptTable().ParseOneArg(List, Index,
                                             llvm::opt::Visibility(llvm::opt::DefaultVis));
    // Of GCC's options that take a value, Clang lacks these.
    Index = std::clamp<size_t>(
        Index,
        First + 1 + isOneOf(Words[First], {"-aux-info", "-dumpbase", "-dumpbase-ext", "-wrapper"}),
        Words.size() + 1);
    Argument &New =
        All.emplace_back(Argument{.Written = Words.take_front(Index).drop_front(First).vec()});
    if (Next && Next->getOption().getKind() > llvm::opt::Option::UnknownClass) {
      New.Name = Next->getOption().getPrefixedName();
      New.Values.assign(Next->getValues().begin(), Next->getValues().end());
    } else if (StringRef Word = Words[First]; Word.starts_with("-")) {
      New.Name = Word.take_front(Word.contains('=') ? Word.find('=') + 1 : Word.size());
      New.Values = {Word.drop_front(New.Name.size()).str()};
    }
  }
  return All;
}

/// Makes the options that are passed through to the compiler's front end ordinary ones, where that
/// means the same, so that the rules below see them.
Strings unwrap(ArrayRef<std::string> Words) {
  Strings Plain;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Inner = I + 1 < Words.size() && isOneOf(Words[I], {"-Xclang", "-Xpreprocessor"})
                          ? StringRef(Words[I + 1])
                          : "";
    bool HasValue =
        I + 3 < Words.size() && Words[I + 2] == Words[I] && !Words[I + 3].starts_with('-');
    if (!startsWithOneOf(
            Inner, {"-include", "-M", "-dependency-file", "-emit-pch", "-fno-pch-timestamp"})) {
      Plain.push_back(Words[I]);
      continue;
    }
    if (Inner == "-include" && HasValue)
      Plain.insert(Plain.end(), {Inner.str(), Words[I + 3]});
    I += HasValue ? 3 : 1;
  }
  return Plain;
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
  bool IsLibrary =
      Argument.starts_with("-l") ||
      (IsPath && Option.empty() && isOneOf(llvm::sys::path::extension(Path), {".a", ".so", ".o"}));
  if (IsLibrary || (Option == "-L" && !Value.empty()))
    Into.push_back(Option.str() + Path);
  else if (IsPath || Argument.contains(','))
    Into.insert(Into.end(), {"-Xlinker", Option.str() + Path});
  else
    Into.push_back("-Wl," + Argument.str());
}

/// What the value of \p Option stands for in \p Directory. The table does not say which values are
/// paths, so beyond the folders to search, a path is what names something that is there.
std::string resolveValue(const Argument &Option, StringRef Directory) {
  StringRef Value = Option.value();
  if (Value.empty() || Value.starts_with("=") ||
      startsWithOneOf(Option.Name, {"-D", "-U", "-W", "-l", "-m", "-x", "-O", "-std"}))
    return Value.str();
  std::string Path = resolvePath(Directory, Value);
  if (isOneOf(Option.Name, {"-o", "-I", "-L", "-B", "-F", "-iquote", "-isystem", "-isystem-after",
                            "-idirafter", "-isysroot", "--sysroot=", "-resource-dir"}))
    return Path;
  bool MayBePath =
      startsWithOneOf(Option.Name, {"-i", "-T"}) || Value.find_first_of("./") != StringRef::npos;
  return MayBePath && (isFile(Path) || isDirectory(Path)) ? Path + (Value.ends_with("/") ? "/" : "")
                                                          : Value.str();
}

bool writesFiles(const Argument &Option) {
  StringRef Flag = Option.Written.front();
  return isOneOf(Option.Name, {"-o", "-p", "-pg", "-aux-info", "-serialize-diagnostics",
                               "--serialize-diagnostics", "-gen-cdb-fragment-path"}) ||
         startsWithOneOf(Option.Name, {"-M", "-save-", "-dump"}) ||
         startsWithOneOf(Flag,
                         {"-Wp,-M", "-Wl,-Map", "-Wl,--dependency-file", "-ftime-", "-gsplit-dwarf",
                          "-fdump-", "-fstack-usage", "-fopt-info", "-fprofile-dir",
                          "-fprofile-note", "-fsave-optimization-record", "-foptimization-record-",
                          "-fmodules-cache-path", "-fmodule-output", "-fdeps-", "-fcallgraph-info",
                          "-fproc-stat-report", "-fcrash-diagnostics"}) ||
         (isOneOf(Option.Name, {"-Wa,", "-Xassembler"}) &&
          llvm::any_of(Option.Values,
                       [](StringRef Value) { return startsWithOneOf(Value, {"-a", "--MD"}); }));
}

/// What chooses the compiler's job or the look of its messages, and what serves only the build.
bool isForTheBuild(const Argument &Option) {
  StringRef Flag = Option.Written.front();
  return isOneOf(Option.Name, {"-c", "-S", "-E", "--", "-v", "-H", "-x", "-shared", "-pipe",
                               "-fsyntax-only", "-include-pch", "-wrapper"}) ||
         startsWithOneOf(Flag, {"--driver-mode", "-fpch-", "-fmodules-ts", "-fmodule-mapper",
                                "-fmodule-file=", "-fprebuilt-module-path", "--precompile",
                                "-fdiagnostics-", "-fcolor-diagnostics", "-fmessage-length",
                                "-fmax-errors", "-ferror-limit", "-ffat-lto", "-fno-fat-lto",
                                "-fwhole-program", "-fprofile-use", "-fanalyzer"});
}

bool isDroppedWarning(StringRef Flag, FlagSource From) {
  if (From == FlagSource::User && (Flag.starts_with("-Werror=") || Flag == "-pedantic-errors"))
    return false;
  return Flag == "-w" || Flag.starts_with("-pedantic") ||
         (Flag.starts_with("-W") && !startsWithOneOf(Flag, {"-Wl,", "-Wa,", "-Wp,", "-Wno-"}));
}

std::optional<Language> languageNamedBy(const Argument &Option) {
  if ((Option.Name == "-x" && Option.value().starts_with("c")) || Option.Name == "-std=")
    return Option.value().contains("++") ? Language::Cxx : Language::C;
  return std::nullopt;
}

std::optional<TargetFlag> asTargetFlag(const Argument &Option) {
  if (isOneOf(Option.Name, {"-I", "-iquote", "-isystem"}))
    return TargetFlag{true, Option.value().str()};
  if (Option.Name == "-D")
    return TargetFlag{false, "-D" + Option.value().str()};
  // Those left out say how the library is packed, and its sanitizers are wanted in any case.
  StringRef Flag = Option.Written.front();
  if (startsWithOneOf(Flag, {"-f", "-m", "-U", "-include", "-imacros"}) &&
      !startsWithOneOf(Flag.lower(), {"-fpic", "-fvisibility", "-fsanitize", "-fno-sanitize"}))
    return TargetFlag{false, llvm::join(Option.Written, " ")};
  return std::nullopt;
}

} // namespace

Expected<Strings> resolveArguments(ArrayRef<std::string> Arguments, StringRef Directory) {
  llvm::SmallVector<const char *> Words;
  for (const std::string &Word : Arguments)
    // CMake's module maps exist only once built. Modules.h reads them.
    if (!Word.starts_with('@') || !Word.ends_with(".modmap"))
      Words.push_back(Word.c_str());
  llvm::BumpPtrAllocator Arena;
  if (Error Failure = llvm::cl::ExpansionContext(Arena, llvm::cl::TokenizeGNUCommandLine)
                          .setCurrentDir(Directory)
                          .expandResponseFiles(Words))
    return makeError("response file: " + toString(std::move(Failure)));
  Strings Resolved;
  for (const Argument &Next : parse(unwrap(Strings(Words.begin(), Words.end())))) {
    StringRef Last = Next.Written.back();
    if (Next.isInput() && Last.starts_with("@"))
      return makeError("cannot read the response file " +
                       displayPath(resolvePath(Directory, Last.drop_front())));
    if (Next.isInput()) {
      if (!Last.empty())
        Resolved.push_back(resolvePath(Directory, Last));
    } else if (isOneOf(Next.Name, {"-Wl,", "-Xlinker"}) && !writesFiles(Next)) {
      for (const std::string &Value : Next.Values)
        addLinkerArgument(Value, Directory, Resolved);
    } else if (isOneOf(Next.Name, {"-l", "-L"})) {
      Resolved.push_back(Next.Name + resolveValue(Next, Directory));
    } else {
      llvm::append_range(Resolved, Next.Written);
      if (Last.ends_with(Next.value()))
        Resolved.back() = Last.drop_back(Next.value().size()).str() + resolveValue(Next, Directory);
    }
  }
  return Resolved;
}

SortedArguments sortArguments(ArrayRef<std::string> Resolved, FlagSource From) {
  SortedArguments Sorted;
  for (const Argument &Next : parse(Resolved)) {
    StringRef Flag = Next.Written.front();
    if (std::optional<Language> Named = languageNamedBy(Next))
      Sorted.Lang = Named;
    if (Next.Name == "-o")
      Sorted.Output = Next.value();
    Sorted.Optimizes |= Flag.starts_with("-O");
    Sorted.OptimizesAtLink |= Flag.starts_with("-flto");
    if (writesFiles(Next) || isForTheBuild(Next) || isDroppedWarning(Flag, From))
      continue;
    if (Next.isInput())
      (kindOfFile(Flag) == FileKind::Source || isAssembly(Flag) ? Sorted.Sources : Sorted.Link)
          .push_back(Flag.str());
    else if (startsWithOneOf(Flag, {"-static", "-flto"}) ||
             isOneOf(Next.Name, {"-l", "-L", "-Wl,", "-Xlinker", "-rdynamic", "-u", "-z", "-T",
                                 "-pie", "-no-pie"}))
      llvm::append_range(Sorted.Link, Next.Written);
    else
      llvm::append_range(Sorted.Compile, Next.Written);
  }
  return Sorted;
}

Strings flagsFor(Language Lang, ArrayRef<std::string> Flags) {
  Strings Kept;
  for (const Argument &Next : parse(Flags))
    if (languageNamedBy(Next).value_or(Lang) == Lang)
      llvm::append_range(Kept, Next.Written);
  return Kept;
}

Strings includeDirectories(ArrayRef<std::string> Flags) {
  Strings Directories;
  for (TargetFlag &Next : findTargetFlags(Flags))
    if (Next.IsFolder)
      Directories.push_back(std::move(Next.Value));
  return Directories;
}

std::vector<TargetFlag> findTargetFlags(ArrayRef<std::string> Flags) {
  std::vector<TargetFlag> Found;
  for (const Argument &Next : parse(Flags))
    if (std::optional<TargetFlag> Flag = asTargetFlag(Next))
      Found.push_back(std::move(*Flag));
  return Found;
}

Strings withoutTargetFlags(ArrayRef<std::string> Flags, ArrayRef<TargetFlag> Unwanted) {
  Strings Kept;
  for (const Argument &Next : parse(Flags))
    if (!llvm::is_contained(Unwanted, asTargetFlag(Next)))
      llvm::append_range(Kept, Next.Written);
  return Kept;
}

Language languageOfSource(StringRef Path) {
  return Path.ends_with(".c") || isAssembly(Path) ? Language::C : Language::Cxx;
}

bool isAssembly(StringRef Path) {
  return Path.ends_with_insensitive(".s") || Path.ends_with(".sx");
}

bool isLauncher(StringRef Word) {
  return isOneOf(filename(Word), {"ccache", "sccache", "distcc", "icecc", "env", "buildcache",
                                  "gomacc", "pump", "time"}) ||
         (!Word.starts_with("-") && Word.contains('='));
}

} // namespace docproof
