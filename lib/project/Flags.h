// Compiler arguments as users and build systems write them, made fit to use from any directory
// without writing into the user's tree. Clang's table of options says which take a value.

#ifndef DOCPROOF_PROJECT_FLAGS_H
#define DOCPROOF_PROJECT_FLAGS_H

#include "lib/model/Example.h"

namespace docproof {

/// Expands response files, and makes the paths that the arguments name from \p Directory absolute.
Expected<Strings> resolveArguments(ArrayRef<std::string> Arguments, StringRef Directory);

/// A build's choice of warnings is for its own sources. The user's is for the examples.
enum class FlagSource : uint8_t { Build, User };

/// Resolved arguments, sorted by the step that needs them. Those that write files are dropped.
struct SortedArguments {
  Strings Compile;
  /// Libraries, objects and linker options.
  Strings Link;
  Strings Sources;
  /// What -x or -std says.
  std::optional<Language> Lang;
  /// What -o says.
  std::string Output;
  bool Optimizes = false;
  bool OptimizesAtLink = false;
};
SortedArguments sortArguments(ArrayRef<std::string> Resolved, FlagSource From = FlagSource::User);

/// \p Flags without those that only the other language takes.
Strings flagsFor(Language Lang, ArrayRef<std::string> Flags);

/// The folders of -I, -iquote and -isystem, in order.
Strings includeDirectories(ArrayRef<std::string> Flags);

/// A flag that a target may keep to itself: a macro's definition, a folder to search for headers, or an
/// option that changes what code means, such as `-funsigned-char` or `-mavx2`.
struct TargetFlag {
  bool IsFolder = false;
  /// The folder, or else the whole flag.
  std::string Value;

  /// The name that it defines, if any.
  StringRef macro() const {
    StringRef Text = Value;
    return !IsFolder && Text.consume_front("-D") ? Text.take_while(isIdentifierCharacter) : "";
  }
  bool operator==(const TargetFlag &) const = default;
};
std::vector<TargetFlag> findTargetFlags(ArrayRef<std::string> Flags);
Strings withoutTargetFlags(ArrayRef<std::string> Flags, ArrayRef<TargetFlag> Unwanted);

Language languageOfSource(StringRef Path);

bool isAssembly(StringRef Path);

/// A program that goes before the compiler in a command, such as ccache.
bool isLauncher(StringRef Word);

} // namespace docproof

#endif
