#include "lib/syntax/Tokens.h"

#include "lib/support/Text.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/TargetParser/Triple.h"
#include <cstring>

namespace docproof {

const clang::LangOptions &newestCxx() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Result;
    Strings Includes;
    clang::LangOptions::setLangDefaults(Result, clang::Language::CXX, llvm::Triple(), Includes,
                                        clang::LangStandard::lang_gnucxx23);
    // `a<:b` and `%>` are far more often a slip in prose than a digraph.
    Result.Digraphs = false;
    return Result;
  }();
  return Options;
}

static TokenKind formOf(const clang::Token &Raw) {
  if (Raw.is(clang::tok::raw_identifier))
    return TokenKind::Word;
  if (Raw.isLiteral())
    return TokenKind::Literal;
  if (Raw.is(clang::tok::comment))
    return TokenKind::Comment;
  return Raw.is(clang::tok::unknown) ? TokenKind::Unknown : TokenKind::Punctuation;
}

/// Whether \p First, which starts a line, starts `import name;` or `import <header>;`.
static bool startsImport(const Token &First) {
  if (!First.is("import"))
    return false;
  // The text that is lexed ends in a zero.
  StringRef Rest(First.Text.end(), strcspn(First.Text.end(), ";\n"));
  return *Rest.end() == ';' && !Rest.trim().empty() &&
         (startsWithOneOf(Rest.ltrim(), {"<", "\""}) ||
          (!Rest.contains("::") && !Rest.ltrim().starts_with(".") &&
           llvm::all_of(Rest.trim(),
                        [](char C) { return isIdentifierCharacter(C) || C == '.' || C == ':'; })));
}

void forEachToken(const std::string &Text, llvm::function_ref<void(const Token &)> Visit) {
  const char *Begin = Text.c_str();
  clang::Lexer Lexer(clang::SourceLocation(), newestCxx(), Begin, Begin, Begin + Text.size());
  Lexer.SetCommentRetentionState(true);

  // A directive, then the comments on its line, until the line ends.
  std::vector<Token> Held;
  bool StartsLine = true;
  for (;;) {
    clang::Token Raw;
    Lexer.LexFromRawLexer(Raw);
    StartsLine |= Raw.isAtStartOfLine();
    bool IsImportOver = !Held.empty() && Held.front().Text.starts_with("import") &&
                        Held.front().Text.ends_with(";");
    if (Raw.isAtStartOfLine() || Raw.is(clang::tok::eof) || IsImportOver) {
      for (const Token &Next : Held)
        Visit(Next);
      Held.clear();
    }
    if (Raw.is(clang::tok::eof))
      return;
    const char *End = Lexer.getBufferLocation();
    Token Next{{End - Raw.getLength(), Raw.getLength()}, formOf(Raw)};
    if (Held.empty() && StartsLine && (Raw.is(clang::tok::hash) || startsImport(Next)))
      Held.push_back({Next.Text, TokenKind::Directive});
    else if (Held.empty())
      Visit(Next);
    else if (Next.isComment())
      Held.push_back(Next);
    else
      Held.front().Text = spelling({Held.front(), Next});
    StartsLine = StartsLine && Next.isComment();
  }
}

std::vector<Token> lexWithComments(const std::string &Text) {
  std::vector<Token> All;
  forEachToken(Text, [&](const Token &Next) { All.push_back(Next); });
  return All;
}

std::vector<Token> lex(const std::string &Text) {
  std::vector<Token> All = lexWithComments(Text);
  std::erase_if(All, [](const Token &Next) { return Next.isComment(); });
  return All;
}

std::vector<StringRef> wordsIn(StringRef Text) {
  std::vector<StringRef> Words;
  std::string Copy = Text.str();
  forEachToken(Copy, [&](const Token &Next) {
    StringRef View = Text.substr(Next.Text.data() - Copy.data(), Next.Text.size());
    if (Next.isWord())
      Words.push_back(View);
    else if (Next.isDirective())
      llvm::append_range(
          Words, wordsIn(View.starts_with("#") ? View.ltrim("# \t") : DirectiveParts(View).Rest));
  });
  return Words;
}

DirectiveParts::DirectiveParts(StringRef Directive) {
  Directive.consume_front("#");
  Directive = Directive.ltrim();
  Name =
      Directive.take_while([](char C) { return isIdentifierCharacter(C) && (C < '0' || C > '9'); });
  Rest = Directive.drop_front(Name.size()).trim();
}

bool DirectiveParts::isConditional() const {
  return isOneOf(Name, {"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"});
}

StringRef DirectiveParts::macro() const { return Rest.take_while(isIdentifierCharacter); }

size_t skipBrackets(Tokens Run, size_t Open) {
  int Depth = 0;
  for (size_t I = Open; I < Run.size(); ++I) {
    Depth += Run[I].opens() - Run[I].closes();
    if (Depth <= 0)
      return I + 1;
  }
  return Run.size();
}

size_t skipHandlers(Tokens Code, size_t I) {
  while (I < Code.size() && Code[I].is("catch"))
    I = skipBrackets(Code, skipBrackets(Code, I + 1));
  return I;
}

size_t skipOldParameters(Tokens Code, size_t Open) {
  size_t End = skipBrackets(Code, Open);
  if (End == Code.size() || !Code[End].isWord() || !Code[Open + 2].isAny({",", ")"}) ||
      Code[Open + 1].is("void"))
    return End;
  Tokens Old = Code.drop_front(End).take_until([](const Token &T) { return T.isAny({"{", "="}); });
  bool HasBody = Old.end() != Code.end() && Old.end()->is("{") && Old.back().is(";");
  return HasBody && mentions(Old, Code[Open + 1].Text) ? End + Old.size() : End;
}

std::optional<size_t> skipAngles(Tokens Run, size_t Open) {
  // Bounds the search, which would make a long run of comparisons quadratic.
  constexpr size_t MostTokens = 2000;
  int Depth = 0;
  for (size_t I = Open; I < Run.size() && I < Open + MostTokens;) {
    const Token &Next = Run[I];
    if (Next.closes() || Next.is(";"))
      break;
    Depth += Next.is("<") - Next.is(">") - 2 * Next.is(">>");
    I = Next.opens() ? skipBrackets(Run, I) : I + 1;
    if (Depth <= 0)
      return Depth == 0 ? std::optional(I) : std::nullopt;
  }
  return std::nullopt;
}

} // namespace docproof
