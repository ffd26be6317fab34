// Reads what a file says about C++20 modules, without preprocessing it. So an `import` under any
// condition counts.
//
//     export module shapes:circle;      Name is "shapes:circle"
//     import :point;                    Imports has "shapes:point"

#ifndef DOCPROOF_LIB_SYNTAX_MODULES_H
#define DOCPROOF_LIB_SYNTAX_MODULES_H

#include "lib/support/Basics.h"

namespace docproof {

struct ModuleLines {
  /// Empty unless the file is a module unit.
  std::string Name;
  /// It is an interface or a partition, so compiling it writes a module file.
  bool IsImportable = false;
  /// Named modules only. An implementation unit imports its own interface.
  Strings Imports;

  /// What a user imports to see it.
  StringRef primaryName() const { return StringRef(Name).split(':').first; }
};

ModuleLines readModuleLines(StringRef Text);

/// A module unit as a header would have it, with everything on its own line still.
std::string withoutModuleSyntax(StringRef Text);

} // namespace docproof

#endif
