// What one run is asked to do. The command line, --watch and the language server each fill one in.

#ifndef DOCPROOF_CHECK_REQUEST_H
#define DOCPROOF_CHECK_REQUEST_H

#include "lib/project/Project.h"

namespace docproof {

struct Selection {
  /// From `file:line`. A file that is also named whole is not here.
  std::map<std::string, std::vector<unsigned>> Lines;
  /// A regular expression, searched in names.
  std::optional<std::string> Filter;
  Strings Sections;
  Strings Tests;
  /// Only what these files can affect.
  std::optional<Strings> Changed;
  /// The shard, from 1, and how many there are.
  unsigned Shard = 1;
  unsigned Shards = 1;
};

struct Request {
  enum class Goal : uint8_t {
    Run,
    /// Compiles and links, but runs nothing.
    Build,
    List,
    /// Writes programs for a debugger into OutputFolder.
    Emit,
    /// Builds, and leaves in OutputFolder what CTest needs to run each example.
    PrepareTests,
  };
  Goal Aim = Goal::Run;
  std::string OutputFolder;

  Strings Paths;
  Selection Wanted;
  ProjectOptions Project;

  unsigned Jobs = 1;
  bool FailFast = false;
  bool KeepFiles = false;
  /// Where the programs are built and left, for a tool that measures coverage.
  std::string CoverageFolder;
  /// Builds each example alone, as a check on building them together.
  bool Isolated = false;
  bool Coverage = false;
  enum class Recording : uint8_t { AllFailures, Fragments };
  std::optional<Recording> WriteBaseline;
  bool PlanUpdates = false;
  std::string Seed = "0";
  Strings Launcher;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheSize = uint64_t{1} << 30;
  /// docproof's own executable.
  std::string Executable;
};

} // namespace docproof

#endif
