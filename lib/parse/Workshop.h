// Where compilers are run, and how.

#ifndef DOCPROOF_PARSE_WORKSHOP_H
#define DOCPROOF_PARSE_WORKSHOP_H

#include "lib/parse/Inputs.h"
#include "lib/support/Cache.h"
#include "lib/support/Files.h"
#include "lib/support/Journal.h"
#include "lib/support/Process.h"
#include "lib/support/Workers.h"

namespace docproof {

struct Workshop {
  const Scratch &Folder;
  const Cache &Store;
  Journal &Log;
  Workers &Pool;
  /// docproof's own executable.
  std::string Helper;
  /// Goes before each compile.
  Strings Launcher;
  unsigned Jobs = 1;
  mutable InputTracker Inputs{*this};
};

/// The compiler and the flags that every step needs. Unless \p Optimizes or the user asks, code is
/// not optimised, which is what makes it quick to build.
Strings compilerCommand(const Compiler &With, bool Optimizes = false);

/// Runs a compiler or a linker, in English and with its temporary files in the
/// workshop. A full disk is an error, not a fault of the code.
Expected<Completion> runTool(const Workshop &Shop, StringRef Activity, Strings Arguments);

/// Writes \p Source as a new file in the workshop, and returns its path.
Expected<std::string> writeSource(const Workshop &Shop, const Compiler &With, StringRef Source);

/// The files outside the workshop that a compiler listed in \p RulePath, for `-MD -MF`.
Expected<Strings> readInputs(const Workshop &Shop, StringRef RulePath);

struct Preprocessing {
  /// Nothing if it failed.
  std::optional<std::string> Text;
  std::string Messages;
};

/// Runs `-E` and \p Flags on a file.
Expected<Preprocessing> preprocessFile(const Workshop &Shop, const Compiler &With, StringRef Path,
                                       ArrayRef<std::string> Flags = {});

/// The same for source text, keeping the definitions of macros.
Expected<Preprocessing> preprocess(const Workshop &Shop, const Compiler &With, StringRef Source,
                                   ArrayRef<std::string> Flags = {"-dD"});

} // namespace docproof

#endif
