#include "tool/Options.h"

#include "lib/project/ConfigFile.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/YAMLParser.h"

#include <random>
#include <re2/re2.h>

namespace docproof {
namespace {
namespace cl = llvm::cl;

using Text = cl::opt<std::string>;
using Flag = cl::opt<bool>;
using List = cl::list<std::string>;

constexpr StringRef Overview =
    "checks the examples in C and C++ comments and in pages\n\n"
    "A path is a file, a file:line or a directory; the default is '.'. Compiler flags and link\n"
    "inputs go after '--'. The exit status is 0 if nothing failed, 1 if an example or a gate\n"
    "failed, and 2 if docproof could not do its job.\n";

// clang-format off
struct Declared {
  cl::OptionCategory Choosing{"Choosing examples"}, Building{"Building"}, Running{"Running"},
      Reporting{"Reporting"}, Writing{"Writing files"};

  List Paths{cl::Positional, cl::desc("[path...] [-- compiler flags]"), cl::cat(Choosing)};
  Text Filter{"filter", cl::desc("Only examples whose name matches"), cl::value_desc("regex"), cl::cat(Choosing)};
  List Sections{"section", cl::desc("Only these '#' sections of a page (-s)"), cl::value_desc("names"), cl::cat(Choosing)};
  List ShortSections{"s", cl::Prefix, cl::Hidden};
  List Tests{"test", cl::desc("Only these '##' tests of a page (-t)"), cl::value_desc("names"), cl::cat(Choosing)};
  List ShortTests{"t", cl::Prefix, cl::Hidden};
  Text Shard{"shard", cl::desc("Only share I of N, counted from 1"), cl::value_desc("I/N"), cl::cat(Choosing)};
  Flag AffectedBy{"affected-by", cl::desc("Only the examples that the named files can change"), cl::cat(Choosing)};
  Text Blocks{"blocks", cl::desc("Also compile, or run, plain code blocks"), cl::value_desc("compile|run"), cl::cat(Choosing)};
  Flag ListOnly{"list", cl::desc("Name the examples; build and run nothing"), cl::cat(Choosing)};
  List Config{"config", cl::desc("Set configuration keys, as in '{Blocks: run}'"), cl::value_desc("yaml"), cl::cat(Choosing)};
  Text ConfigFile{"config-file", cl::desc("Use this in place of the nearest .docproof.yaml"), cl::value_desc("file"), cl::cat(Choosing)};

  Text BuildDir{"p", cl::desc("The folder with compile_commands.json"), cl::value_desc("dir"), cl::cat(Building)};
  Text Compiler{"compiler", cl::desc("The compiler to build with"), cl::value_desc("program"), cl::cat(Building)};
  List ExtraArguments{"extra-arg", cl::desc("Add to the compiler's flags"), cl::value_desc("flag"), cl::cat(Building)};
  Text Launcher{"launcher", cl::desc("Put this before each compile: ccache, distcc"), cl::value_desc("program"), cl::cat(Building)};
  Text CacheDir{"cache-dir", cl::desc("Where builds are kept"), cl::value_desc("dir"), cl::cat(Building)};
  Text CacheSize{"cache-size", cl::desc("How much is kept (default 1GiB)"), cl::value_desc("size"), cl::cat(Building)};
  Flag NoCache{"no-cache", cl::desc("Neither use nor keep builds"), cl::cat(Building)};
  Flag Isolate{"isolate", cl::desc("Build each example alone; slow, with the same verdicts"), cl::cat(Building)};

  cl::opt<unsigned> Jobs{"j", cl::Prefix, cl::desc("Jobs at a time (default: all cores)"), cl::value_desc("N"), cl::cat(Running)};
  Text Timeout{"timeout", cl::desc("The time for each example (default 10s)"), cl::value_desc("time"), cl::cat(Running)};
  Flag FailFast{"fail-fast", cl::desc("Stop at the first failure"), cl::cat(Running)};
  Flag NoRun{"no-run", cl::desc("Build and link the examples, but run none"), cl::cat(Running)};
  Text Seed{"seed", cl::desc("The seed for properties"), cl::value_desc("N|random"), cl::init("0"), cl::cat(Running)};
  Flag Watch{"watch", cl::desc("Run again on a change or a key press"), cl::cat(Running)};
  Flag Lsp{"lsp", cl::desc("Serve an editor, on standard input and output"), cl::cat(Running)};
  Flag Keep{"keep", cl::desc("Keep temporary files (-k)"), cl::cat(Running)};
  cl::alias ShortKeep{"k", cl::aliasopt(Keep), cl::Grouping};

  Text Output{"format", cl::desc("text, tree, json, junit, sarif or github"), cl::value_desc("format"), cl::init("text"), cl::cat(Reporting)};
  List Reports{"report", cl::desc("Write a report to a file as well"), cl::value_desc("format:file"), cl::cat(Reporting)};
  Flag Coverage{"coverage", cl::desc("Show which public declarations have an example"), cl::cat(Reporting)};
  Text Gcov{"gcov", cl::desc("Leave line coverage for gcov in this folder"), cl::value_desc("dir"), cl::cat(Reporting)};
  Text LlvmCov{"llvm-cov", cl::desc("Leave line coverage for llvm-cov in this folder"), cl::value_desc("dir"), cl::cat(Reporting)};
  List Require{"require", cl::CommaSeparated, cl::desc("Fail without: examples, throws, speed, length"), cl::value_desc("gates"), cl::cat(Reporting)};
  Flag Strict{"strict", cl::desc("Fail on any warning or unchecked block"), cl::cat(Reporting)};
  Flag Quiet{"quiet", cl::desc("One line for each failure (-q)"), cl::cat(Reporting)};
  cl::alias ShortQuiet{"q", cl::aliasopt(Quiet), cl::Grouping};
  Flag Verbose{"verbose", cl::desc("Show every result, command and line of output (-v)"), cl::cat(Reporting)};
  cl::alias ShortVerbose{"v", cl::aliasopt(Verbose), cl::Grouping};
  Flag TimeReport{"time-report", cl::desc("Show where the time went"), cl::cat(Reporting)};

  Flag Update{"update", cl::desc("Rewrite the expectations that differ"), cl::cat(Writing)};
  Text Fixes{"export-fixes", cl::desc("Write those edits for clang-apply-replacements"), cl::value_desc("file"), cl::cat(Writing)};
  Flag Init{"init", cl::desc("Write a .docproof.yaml that fits the project"), cl::cat(Writing)};
  Text WriteBaseline{"write-baseline", cl::ValueOptional, cl::desc("Record today's failures as known, or only the fragments"), cl::value_desc("fragments"), cl::cat(Writing)};
  Text Emit{"emit", cl::desc("Write each example as a program, for a debugger"), cl::value_desc("dir"), cl::cat(Writing)};
  /// For the CMake package.
  Text PrepareTests{"prepare-tests", cl::Hidden};
  Text UserProgram{"user-program", cl::Hidden};
  Text BuildConfig{"build-config", cl::Hidden};
};
// clang-format on

std::string absolute(StringRef Path) {
  return Path.empty() ? "" : resolvePath(currentDirectory(), Path);
}

Expected<Format> parseFormat(StringRef Name) {
  static constexpr std::array<StringRef, 7> Names{"text",  "tree",   "json",  "junit",
                                                  "sarif", "github", "fields"};
  const auto *Found = llvm::find(Names, Name.lower());
  if (Found == Names.end())
    return makeError("unknown format '" + Name +
                     "'; choose from text, tree, json, junit, sarif and github");
  return static_cast<Format>(Found - Names.begin());
}

Error readSelection(const Declared &Given, Request &Into) {
  Selection &Wanted = Into.Wanted;
  Strings Whole;
  if (Given.Paths.empty() || Given.AffectedBy)
    Whole.push_back(currentDirectory());
  if (Given.AffectedBy)
    llvm::append_range(Wanted.Changed.emplace(), llvm::map_range(Given.Paths, absolute));
  for (StringRef Typed :
       Given.AffectedBy ? ArrayRef<std::string>() : ArrayRef<std::string>(Given.Paths)) {
    static const RE2 Placed(R"((.+?):(\d+)(?::\d+)?:?)", RE2::Latin1);
    std::string File;
    unsigned Number = 0;
    if (Typed.empty())
      return makeError("a path is empty");
    if (llvm::sys::fs::exists(Typed) || !RE2::FullMatch(Typed.str(), Placed, &File, &Number))
      Whole.push_back(absolute(Typed));
    else
      Wanted.Lines[absolute(File)].push_back(Number);
  }
  std::erase_if(Wanted.Lines, [&](const auto &Entry) {
    return llvm::any_of(Whole, [&](StringRef Path) { return isInside(Entry.first, Path); });
  });
  Into.Paths = Whole;
  llvm::append_range(Into.Paths, llvm::make_first_range(Wanted.Lines));

  if (Given.Filter.getNumOccurrences())
    Wanted.Filter = Given.Filter;
  llvm::append_range(Wanted.Sections, Given.Sections);
  llvm::append_range(Wanted.Sections, Given.ShortSections);
  llvm::append_range(Wanted.Tests, Given.Tests);
  llvm::append_range(Wanted.Tests, Given.ShortTests);
  if (auto [Index, Count] = StringRef(Given.Shard).split('/');
      Given.Shard.getNumOccurrences() &&
      (Index.getAsInteger(10, Wanted.Shard) || Count.getAsInteger(10, Wanted.Shards) ||
       Wanted.Shard == 0 || Wanted.Shard > Wanted.Shards))
    return makeError("--shard takes I/N with I from 1 to N, not '" + Given.Shard + "'");
  return Error::success();
}

Error readProject(const Declared &Given, ProjectOptions &Into) {
  Into.ConfigFile = absolute(Given.ConfigFile);
  Into.BuildDir = absolute(Given.BuildDir);
  Into.Compiler = Given.Compiler;
  Into.UserProgram = Given.UserProgram;
  Into.BuildConfig = Given.BuildConfig;
  Into.ExtraArguments = {Given.ExtraArguments.begin(), Given.ExtraArguments.end()};
  for (const std::string &Setting : Given.Config)
    Into.Overrides.emplace_back(Setting, "--config");
  auto Quoted = [](StringRef Value) { return '"' + llvm::yaml::escape(Value) + '"'; };
  if (Given.Blocks.getNumOccurrences())
    Into.Overrides.emplace_back("Blocks: " + Quoted(Given.Blocks), "--blocks");
  if (Given.Strict)
    Into.Overrides.emplace_back("Strict: true", "--strict");
  // A bare number is in seconds.
  if (StringRef Time = Given.Timeout; Given.Timeout.getNumOccurrences())
    Into.Overrides.emplace_back(
        "Timeout: " + Quoted(Time.str() + (!Time.empty() && llvm::isDigit(Time.back()) ? "s" : "")),
        "--timeout");
  if (!Given.Require.empty())
    Into.Overrides.emplace_back(
        "Require: [" + llvm::join(llvm::map_range(Given.Require, Quoted), ", ") + "]", "--require");
  // Checked now, as a run that finds no file would never read them.
  for (const auto &[Yaml, Option] : Into.Overrides)
    if (Error Failure = parseConfig(Yaml, Option, currentDirectory(), {}).takeError())
      return Failure;
  return Error::success();
}

Error readBuilding(const Declared &Given, Request &Into) {
  Into.Jobs = Given.Jobs ? Given.Jobs : llvm::hardware_concurrency().compute_thread_count();
  constexpr unsigned MostJobs = 1024;
  if (Given.Jobs.getNumOccurrences() && (Given.Jobs == 0 || Given.Jobs > MostJobs))
    return makeError("-j takes a number from 1 to " + Twine(MostJobs));
  Into.Isolated = Given.Isolate;
  Into.Launcher = splitCommand(Given.Launcher);
  if (!Into.Launcher.empty()) {
    std::optional<std::string> Found = findProgram(Into.Launcher.front(), currentDirectory());
    if (!Found)
      return makeError("cannot find the launcher '" + Into.Launcher.front() + "'");
    Into.Launcher.front() = *Found;
  }
  llvm::SmallString<128> Folder(Given.CacheDir.empty() ? StringRef(getenv("DOCPROOF_CACHE_DIR"))
                                                       : Given.CacheDir);
  if (Folder.empty() && llvm::sys::path::cache_directory(Folder))
    Folder += "/docproof";
  Into.CacheFolder = Given.NoCache ? "" : absolute(Folder);
  if (Given.CacheSize.getNumOccurrences() &&
      !(Into.CacheSize = parseSize(Given.CacheSize).value_or(0)))
    return makeError("--cache-size takes a size with a unit, such as 500MiB");
  return Error::success();
}

/// The counters of a cached program would go to the folder that it was built in.
Error readLineCoverage(const Declared &Given, Request &Into) {
  if (Given.Gcov.empty() && Given.LlvmCov.empty())
    return Error::success();
  if (!Given.Gcov.empty() && !Given.LlvmCov.empty())
    return makeError("--gcov and --llvm-cov cannot be used together");
  Into.CoverageFolder = absolute(Given.Gcov + Given.LlvmCov);
  Into.CacheFolder.clear();
  // gcov gives every object an initialiser, so each batch would be halved until none is left.
  Into.Isolated |= !Given.Gcov.empty();
  llvm::append_range(Into.Project.ExtraArguments,
                     Given.Gcov.empty() ? Strings{"-fprofile-instr-generate", "-fcoverage-mapping"}
                                        : Strings{"--coverage"});
  return Error::success();
}

Error readActions(const Declared &Given, Options &Into) {
  Request &Check = Into.Check;
  Strings Actions;
  for (const cl::Option *Action : std::initializer_list<const cl::Option *>{
           &Given.ListOnly, &Given.Update, &Given.Init, &Given.WriteBaseline, &Given.Emit,
           &Given.Watch, &Given.Lsp})
    if (Action->getNumOccurrences())
      Actions.push_back("--" + Action->ArgStr.str());
  if (Given.NoRun && !Given.Watch && !Given.Lsp)
    Actions.emplace_back("--no-run");
  if (Actions.size() > 1)
    return makeError(Actions[0] + " and " + Actions[1] + " cannot be used together");
  Check.OutputFolder = absolute(Given.Emit.empty() ? Given.PrepareTests : Given.Emit);
  Check.Aim = Given.ListOnly                ? Request::Goal::List
              : !Given.Emit.empty()         ? Request::Goal::Emit
              : !Given.PrepareTests.empty() ? Request::Goal::PrepareTests
              : Given.NoRun                 ? Request::Goal::Build
                                            : Request::Goal::Run;
  Check.FailFast = Given.FailFast && !Given.WriteBaseline.getNumOccurrences();
  Check.KeepFiles = Given.Keep;
  Check.Coverage = Given.Coverage;
  if (!isOneOf(Given.WriteBaseline, {"", "fragments"}))
    return makeError("--write-baseline takes no value or 'fragments', not '" + Given.WriteBaseline +
                     "'");
  if (Given.WriteBaseline.getNumOccurrences())
    Check.WriteBaseline = Given.WriteBaseline.empty() ? Request::Recording::AllFailures
                                                      : Request::Recording::Fragments;
  Into.Update = Given.Update;
  Into.FixesFile = absolute(Given.Fixes);
  Check.PlanUpdates = Into.Update || !Into.FixesFile.empty();
  Into.Init = Given.Init;
  Into.Watch = Given.Watch;
  Into.Serve = Given.Lsp;
  uint64_t Seed = 0;
  if (Given.Seed == "random")
    Seed = std::random_device()();
  else if (StringRef(Given.Seed).getAsInteger(10, Seed))
    return makeError("--seed takes a whole number or 'random', not '" + Given.Seed + "'");
  Check.Seed = std::to_string(Seed);
  return Error::success();
}

Error readReporting(const Declared &Given, Options &Into) {
  Into.Style = {.Quiet = Given.Quiet, .Verbose = Given.Verbose, .ListsUnchecked = Given.ListOnly};
  Into.TimeReport = Given.TimeReport;
  for (StringRef Request : Given.Reports) {
    auto [Name, File] = Request.split(':');
    if (File.empty())
      return makeError("--report takes FORMAT:FILE, not '" + Request + "'");
    if (Error Failure =
            parseFormat(Name).moveInto(Into.Reports.emplace_back(Format(), absolute(File)).first))
      return Failure;
  }
  return parseFormat(Given.Output).moveInto(Into.Output);
}

} // namespace

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  // LLVM's libraries register hundreds of options of their own.
  cl::ResetCommandLineParser();
  Declared Given;
  cl::HideUnrelatedOptions(
      {&Given.Choosing, &Given.Building, &Given.Running, &Given.Reporting, &Given.Writing});
  auto &Registered = cl::getRegisteredOptions();
  Registered["help"]->setDescription("Show these options");
  Registered["help-list"]->removeArgument();
  cl::SetVersionPrinter([](llvm::raw_ostream &Out) {
    Out << "docproof " DOCPROOF_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });

  auto Own = Arguments.take_until([](StringRef Word) { return Word == "--"; });
  std::string Complaint;
  llvm::raw_string_ostream Complaints(Complaint);
  if (!cl::ParseCommandLineOptions(static_cast<int>(Own.size()), Own.data(), Overview, &Complaints,
#if LLVM_VERSION_MAJOR >= 22
                                   /*VFS=*/nullptr,
#endif
                                   /*EnvVar=*/nullptr, /*LongOptionsUseDoubleDash=*/true)) {
    Strings Sentences;
    for (StringRef Row : llvm::split(StringRef(Complaint).trim(), '\n'))
      Sentences.push_back(Row.split(": ").second.split("  Try:").first.str());
    return makeError(Sentences.empty() ? "bad option" : llvm::join(Sentences, " "));
  }

  Options Result;
  Result.Check.Executable =
      llvm::sys::fs::getMainExecutable(Arguments.front(), reinterpret_cast<void *>(&parseOptions));
  llvm::append_range(Result.Check.Project.Arguments,
                     Arguments.drop_front(std::min(Own.size() + 1, Arguments.size())));
  if (Error Failure = joinErrors(
          joinErrors(readSelection(Given, Result.Check), readProject(Given, Result.Check.Project)),
          joinErrors(readBuilding(Given, Result.Check),
                     joinErrors(readActions(Given, Result), readReporting(Given, Result)))))
    return Failure;
  if (Error Failure = readLineCoverage(Given, Result.Check))
    return Failure;
  return Result;
}

} // namespace docproof
