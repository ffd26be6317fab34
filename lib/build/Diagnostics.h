// Reads the errors that GCC and Clang print. It reads their text, as that is the one form which all
// their versions, and launchers such as distcc, have in common.

#ifndef DOCPROOF_BUILD_DIAGNOSTICS_H
#define DOCPROOF_BUILD_DIAGNOSTICS_H

#include "lib/model/Example.h"

namespace docproof {

struct CompileError {
  /// The file is empty for an error of the driver's.
  Location Where;
  std::string Message;
  /// The instantiations and macro uses that led there.
  std::vector<Location> Via;
  /// What explains it: the candidates, the failed constraint.
  std::vector<Remark> Notes;
  /// It is docproof's own: the code compiles, but cannot be given its meaning.
  bool IsRefusal = false;
};
using CompileErrors = std::vector<CompileError>;

/// For each unit. A plain block that has more is not taken for a fragment.
inline constexpr size_t MostErrorsKept = 200;

void fieldsOf(CompileError &E, auto &Visit) {
  Visit(E.Where, E.Message, E.Via, E.Notes, E.IsRefusal);
}

/// Never empty: output that holds no error becomes one.
CompileErrors parseErrors(StringRef Output);

/// The name that \p Message says is not declared, or an empty string.
std::string undeclaredName(StringRef Message);

/// Also a declaration whose name may be misspelt.
bool isSyntaxError(StringRef Message);

/// Whether \p Error is the compiler's or the preprocessor's own failure to get
/// as far as judging the code.
bool isFatal(const CompileError &Error);

} // namespace docproof

#endif
