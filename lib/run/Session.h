// Starting a program takes longer than most examples do. So it is started once, and forks a fresh
// process for each example that it is asked for. lib/runtime/Server.c is the program's side.

#ifndef DOCPROOF_RUN_SESSION_H
#define DOCPROOF_RUN_SESSION_H

#include "lib/model/Executable.h"
#include "lib/run/Observation.h"
#include "lib/support/Files.h"

namespace docproof {

/// How an example is to be run.
struct Conditions {
  Duration Timeout{};
  uint64_t MaxOutput = 0;
  uint64_t MaxMemory = 0;
  /// Empty for a new, empty one.
  std::string Directory;
  /// What --seed gave, if anything.
  std::string Seed;
  /// To be copied into that: each file or folder, and its path there.
  std::vector<std::pair<std::string, std::string>> Files;
  /// Goes before the program.
  Strings Emulator;
};

class Session {
public:
  explicit Session(const Scratch &Folder) : Folder(Folder) {}
  Session(const Session &) = delete;
  ~Session() { close(); }

  /// Nothing that the example started outlives the call.
  Expected<Observation> run(const EntryPoint &Entry, const Conditions &Under,
                            const Strings &Environment, const std::optional<std::string> &Input);

private:
  Error open(const Executable &Program, const Strings &Emulator);
  void close();
  Error provideEmptyDirectory();
  Observation watch(const EntryPoint &Entry, const Conditions &Under, std::string Marker);

  const Scratch &Folder;
  Strings OpenCommand;
  std::unique_ptr<Process> Server;
  std::string Empty;
};

} // namespace docproof

#endif
