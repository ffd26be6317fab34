// Expands the macros in an example with Clang's own preprocessor, so that its items are read as the
// compiler will see them. The code that gets compiled is still the text as written.

#ifndef DOCPROOF_SYNTAX_EXPANSION_H
#define DOCPROOF_SYNTAX_EXPANSION_H

#include "lib/syntax/Tokens.h"

#include <deque>

namespace docproof {

/// By name: the parameters, if any, and the body.
using MacroTable = llvm::DenseMap<StringRef, StringRef>;

struct Expansion {
  /// Directives stay, and the code in every branch of an #if does.
  std::vector<Token> All;
  /// For each token, the written text that it came from: itself, or a whole use of a macro.
  std::vector<StringRef> Origins;
  /// The words of the text, and of every macro that it leads to.
  llvm::StringSet<> Words;
  /// Holds the tokens that are not in the written text. The others are views into it.
  std::deque<std::string> Spellings;

  StringRef originOf(const Token &Expanded) const { return Origins[&Expanded - All.data()]; }
};

/// \p Written are the tokens of \p Text. \p FindMacro gives what a MacroTable holds for a name.
Expansion expandMacros(StringRef Text, Tokens Written,
                       llvm::function_ref<std::optional<StringRef>(StringRef)> FindMacro);

} // namespace docproof

#endif
