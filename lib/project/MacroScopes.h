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

struct MacroScopes {
  /// The names that some target passes on to its users, and those that one keeps to itself.
  llvm::StringSet<> PassedOn;
  llvm::StringSet<> Kept;
  /// The project has a target for a library without sources.
  bool HasHeaderOnlyLibrary = false;

  /// Takes in the text of a CMake or Meson file.
  void read(std::string Script);
};

} // namespace docproof

#endif
