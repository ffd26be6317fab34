// Follows #include lines through a project's text, under every condition. It only suggests which
// sources and headers belong together; what a file really reads comes from the compiler.

#ifndef DOCPROOF_PROJECT_INCLUDES_H
#define DOCPROOF_PROJECT_INCLUDES_H

#include "lib/model/Example.h"
#include "lib/support/Memo.h"

#include <set>

namespace docproof {

/// The operands of the #include lines in \p Text, each with its opening quote or bracket.
Strings findIncludeOperands(StringRef Text);

/// The file that \p Operand names in \p Includer, with links followed.
std::optional<std::string> findHeader(StringRef Operand, StringRef Includer,
                                      ArrayRef<std::string> Folders);

class WrittenIncludes {
public:
  /// All that \p File includes, directly or not, as far as \p Folders have it.
  const std::set<StringRef> &closureOf(const std::string &File,
                                       ArrayRef<std::string> Folders) const;

private:
  mutable Memo<Strings> Direct;
  mutable Memo<std::set<StringRef>> Closures;
};

} // namespace docproof

#endif
