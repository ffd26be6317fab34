// The settings of `.docproof.yaml`, with their defaults. Paths are absolute.

#ifndef DOCPROOF_MODEL_CONFIG_H
#define DOCPROOF_MODEL_CONFIG_H

#include "lib/model/Example.h"

namespace docproof {

enum class BlockPolicy : uint8_t { Stated, Compile, Run };

enum class Gate : uint8_t { Throws, Examples, Speed, Length };

/// Doxygen commands that open and close a block.
using CommandPairs = std::vector<std::pair<std::string, std::string>>;

struct Config {
  Strings Flags;
  Strings Link;
  std::string Compiler;
  std::string BuildDir;
  /// Operands of #include, with their brackets or quotes.
  Strings Include;
  std::vector<std::shared_ptr<const Snippet>> Setup;
  /// Glob patterns.
  Strings Exclude;
  std::string Prompt = ">>";
  BlockPolicy Blocks = BlockPolicy::Stated;
  Strings Headings;
  Strings Markers;
  Strings OutputLabels;
  /// Other libraries' headers. A plain block that needs one, where it is not installed, is unchecked.
  Strings OptionalHeaders;
  /// A warning or an unchecked block fails the run.
  bool Strict = false;
  CommandPairs CodeCommands;
  CommandPairs OutputCommands;
  Duration Timeout = std::chrono::seconds(10);
  /// Goes before each program that is run. Unset for the one that the build names.
  std::optional<Strings> Emulator;
  std::string WorkingDirectory;
  /// Files and folders, each with its path in an example's directory.
  std::vector<std::pair<std::string, std::string>> Files;
  uint64_t MaxOutput = uint64_t{16} << 20;
  uint64_t MaxMemory = uint64_t{2} << 30;
  std::optional<unsigned> MaxLines;
  std::optional<Duration> MaxTime;
  std::vector<Gate> Require;
  /// The files that it was read from, the nearest last.
  Strings Origins;
};

} // namespace docproof

#endif
