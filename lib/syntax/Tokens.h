// C and C++ tokens, before any preprocessing. They come from Clang's own lexer, so raw strings,
// digit separators and spliced lines are read as a compiler reads them.

#ifndef DOCPROOF_SYNTAX_TOKENS_H
#define DOCPROOF_SYNTAX_TOKENS_H

#include "lib/support/LineTable.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace docproof {

/// The dialect in which all code is lexed.
const clang::LangOptions &newestCxx();

enum class TokenKind : uint8_t {
  /// An identifier or a keyword.
  Word,
  Literal,
  Punctuation,
  Comment,
  /// A whole preprocessor line, or an `import` up to its `;`.
  Directive,
  /// A stray character, or a literal that is not closed.
  Unknown,
};

struct Token {
  /// A view into the text that was lexed.
  StringRef Text;
  TokenKind Kind = TokenKind::Unknown;

  bool is(StringRef Spelling) const { return Text == Spelling; }
  bool isAny(std::initializer_list<StringRef> Spellings) const { return isOneOf(Text, Spellings); }
  bool isWord() const { return Kind == TokenKind::Word; }
  bool isComment() const { return Kind == TokenKind::Comment; }
  bool isDirective() const { return Kind == TokenKind::Directive; }
  bool opens() const { return Text.size() == 1 && StringRef("([{").contains(Text[0]); }
  bool closes() const { return Text.size() == 1 && StringRef(")]}").contains(Text[0]); }
};
using Tokens = ArrayRef<Token>;

void forEachToken(const std::string &Text, llvm::function_ref<void(const Token &)> Visit);

std::vector<Token> lexWithComments(const std::string &Text);
std::vector<Token> lex(const std::string &Text);
std::vector<Token> lex(std::string &&Text) = delete;

/// The identifiers and keywords in \p Text, those of directives too, as views into it.
std::vector<StringRef> wordsIn(StringRef Text);

/// The text from the first token to the last.
inline StringRef spelling(Tokens Run) {
  return Run.empty() ? StringRef()
                     : StringRef(Run.front().Text.begin(),
                                 Run.back().Text.end() - Run.front().Text.begin());
}

inline bool mentions(Tokens Run, StringRef Spelling) {
  return llvm::any_of(Run, [&](const Token &Next) { return Next.is(Spelling); });
}

inline bool mentionsRun(Tokens Run, std::initializer_list<StringRef> Spellings) {
  return !std::ranges::search(Run, Spellings, {}, &Token::Text).empty();
}

struct DirectiveParts {
  /// "include", "define", ...; empty for a line marker.
  StringRef Name;
  StringRef Rest;

  explicit DirectiveParts(StringRef Directive);
  bool isConditional() const;
  /// An `import` counts, as it too brings in declarations from its line on.
  bool isInclude() const { return Name == "include" || Name == "import"; }
  /// The macro that is defined, undefined or tested.
  StringRef macro() const;
};

/// The index just past the bracket that closes the one at \p Open, or the size
/// of \p Run if none does.
size_t skipBrackets(Tokens Run, size_t Open);

/// Whether a splice of reflection, `[: ... :]`, opens at \p I.
inline bool isSplice(Tokens Code, size_t I) {
  return I + 1 < Code.size() && Code[I].is("[") && Code[I + 1].is(":");
}

/// The index just past the `catch` clauses that start at \p I.
size_t skipHandlers(Tokens Code, size_t I);

/// The index just past the parameter list at \p Open, and past the declarations that old C puts
/// before the body: `f(n) int n; {`.
size_t skipOldParameters(Tokens Code, size_t Open);

/// The index just past the template arguments that open at \p Open, or nothing
/// if that `<` is a comparison.
std::optional<size_t> skipAngles(Tokens Run, size_t Open);

} // namespace docproof

#endif
