// Starts compilers and linkers. Every one goes through here, so they all get the same environment
// and are all logged, and a test can put a made-up one in their place.

#ifndef DOCPROOF_PARSE_TOOLINVOKER_H
#define DOCPROOF_PARSE_TOOLINVOKER_H

#include "lib/model/Toolchain.h"
#include "lib/support/Files.h"
#include "lib/support/Journal.h"
#include "lib/support/Process.h"

namespace docproof {

struct ToolInvoker {
  /// For their input and output files.
  const Scratch &Folder;
  Journal &Log;
  /// docproof's own executable, which runs libclang.
  std::string Helper;
  /// Goes before each compile.
  Strings Launcher;
  std::function<Expected<Completion>(const Command &, Duration Timeout)> Execute =
      [](const Command &Tool, Duration Timeout) { return runToEnd(Tool, Timeout); };
};

/// The compiler and the flags that every step needs. Unless \p Optimizes or the user asks, code is
/// not optimised, which is what makes it quick to build.
Strings compilerCommand(const Compiler &With, bool Optimizes = false);

/// Runs a compiler or a linker, in English and with its temporary files in the
/// scratch folder. A full disk is an error, not a fault of the code.
Expected<Completion> runTool(const ToolInvoker &Invoker, StringRef Activity, Strings Arguments);

/// Writes \p Source as a new file in the scratch folder, and returns its path.
Expected<std::string> writeSource(const ToolInvoker &Invoker, const Compiler &With,
                                  StringRef Source);

/// The files outside the scratch folder that a compiler listed in \p RulePath, for `-MD -MF`.
Expected<Strings> readInputs(const ToolInvoker &Invoker, StringRef RulePath);

struct Preprocessing {
  /// Nothing if it failed.
  std::optional<std::string> Text;
  std::string Messages;
};

/// Runs `-E` and \p Flags on a file.
Expected<Preprocessing> preprocessFile(const ToolInvoker &Invoker, const Compiler &With,
                                       StringRef Path, ArrayRef<std::string> Flags = {});

/// The same for source text, keeping the definitions of macros.
Expected<Preprocessing> preprocess(const ToolInvoker &Invoker, const Compiler &With,
                                   StringRef Source, ArrayRef<std::string> Flags = {"-dD"});

} // namespace docproof

#endif
