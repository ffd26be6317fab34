// A macro that only a library's tests have may come to them from the library, or be their own. The
// commands look alike, so only the project's own words tell:
//
//     target_compile_definitions(calc INTERFACE FAST)       the reader gets it
//     target_compile_definitions(calc_test PRIVATE MOCK)    the reader does not
//
// This reads such calls as text. It does not know a name that is kept in a variable, so it only
// settles what the commands leave open.

#ifndef DOCPROOF_PROJECT_MACROSCOPES_H
#define DOCPROOF_PROJECT_MACROSCOPES_H

#include "lib/support/Basics.h"

namespace docproof {

/// A word among the flags that a call gives to a target.
struct MacroDeclaration {
  /// As it is written, which may be with a variable. Empty for all the targets of a folder.
  std::string Target;
  /// The CMake or Meson file.
  std::string Script;
  /// The target's users get it too.
  bool IsPassedOn = false;
};

struct MacroScopes {
  /// By the macro's name.
  llvm::StringMap<std::vector<MacroDeclaration>> Declarations;
  /// The project has a target for a library without sources.
  bool HasHeaderOnlyLibrary = false;

  void read(StringRef Script, std::string Text);
};

} // namespace docproof

#endif
