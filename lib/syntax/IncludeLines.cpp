#include "lib/syntax/IncludeLines.h"

#include <re2/re2.h>

namespace docproof {

Strings findHeaderNames(StringRef Text) {
  static const RE2 Operand(R"((<[^<>"\s]+>|"[^"\n]+"))", RE2::Latin1);
  Strings Names;
  if (Text.find_first_of("<\"") == StringRef::npos)
    return Names;
  re2::StringPiece Rest(Text.data(), Text.size());
  for (std::string Name; RE2::FindAndConsume(&Rest, Operand, &Name);)
    Names.push_back(Name.substr(1, Name.size() - 2));
  return Names;
}

/// Up to the end of the line, and of those that a backslash joins to it.
static StringRef takeDirective(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos && Text.take_front(End).rtrim().ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End);
}

// Lexing would be exact, but too slow for the system's headers. A `#` in a comment or a string adds
// to Named, which costs nothing but a look for that file.
IncludeLines readIncludeLines(StringRef Text) {
  static const RE2 Include(R"(^include[ \t]*([<"][^>"\n]+))", RE2::Latin1);
  static const RE2 Computed(R"(^include\s+\w|^(el)?if.*__has_include\s*\(\s*\w)", RE2::Latin1);
  Text.consume_front("\xef\xbb\xbf");
  IncludeLines Result;
  for (size_t At = Text.find('#'); At != StringRef::npos;) {
    StringRef Whole = takeDirective(Text.drop_front(At + 1));
    StringRef Directive = Whole.ltrim();
    StringRef Before = Text.take_front(At).rtrim(" \t");
    Strings Names = findHeaderNames(Directive);
    llvm::append_range(Result.Named, Names);
    if (startsWithOneOf(Directive, {"if", "elif"}))
      llvm::append_range(Result.Tested, Names);
    Result.Embeds |= Directive.starts_with("embed");
    if (Directive.contains("include")) {
      re2::StringPiece Piece(Directive.data(), Directive.size());
      Result.ComputesNames |= RE2::PartialMatch(Piece, Computed);
      if (std::string Operand;
          (Before.empty() || Before.ends_with("\n")) && RE2::PartialMatch(Piece, Include, &Operand))
        Result.Included.push_back(Operand);
    }
    At = Text.find('#', At + 1 + Whole.size());
  }
  return Result;
}

} // namespace docproof
