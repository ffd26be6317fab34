// Compiler arguments as users and build systems write them, made fit to use
// from any directory without writing into the user's tree.

#ifndef DOCPROOF_PROJECT_FLAGS_H
#define DOCPROOF_PROJECT_FLAGS_H

#include "lib/model/Example.h"

namespace docproof {

/// Expands response files and makes paths absolute.
Expected<Strings> resolveArguments(ArrayRef<std::string> Arguments, StringRef Directory);

/// Resolved arguments, sorted by the step that needs them. Those that name
/// outputs, or only ask for warnings, are dropped.
struct SortedArguments {
  Strings Compile;
  /// Libraries, objects and linker options.
  Strings Link;
  Strings Sources;
  /// What -x or -std says.
  std::optional<Language> Lang;
};
SortedArguments sortArguments(ArrayRef<std::string> Resolved);

/// \p Flags without those that only the other language takes.
Strings flagsFor(Language Lang, ArrayRef<std::string> Flags);

/// The folders of -I, -iquote and -isystem, in order.
Strings includeDirectories(ArrayRef<std::string> Flags);

Language languageOfSource(StringRef Path);

} // namespace docproof

#endif
