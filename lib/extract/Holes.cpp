#include "lib/extract/Holes.h"

#include "lib/syntax/Items.h"

#include <re2/re2.h>

namespace docproof {

/// Whether the parentheses at \p Open declare parameters, among which `...` is real code.
static bool declaresParameters(Tokens Code, size_t Open, size_t Dots) {
  auto At = [&](size_t I) { return I < Code.size() ? Code[I] : Token(); };
  if (At(Open - 1).isAny({"if", "while", "switch", "for"}))
    return false;
  if (At(Open - 1).is("catch") || At(Open - 2).is("void") ||
      (At(Dots + 1).is(")") && At(Dots + 2).isAny({"{", "const", "noexcept", "->"})))
    return true;
  Item Probe{
      .Kind = ItemKind::Variable, .Names = {""}, .Parameters = Code.slice(Open, Dots + 1 - Open)};
  return Dots > Open + 1 && Probe.declaresFunction();
}

/// What stands for the `...` at \p I, which is inside the bracket at \p Open if there is one.
static std::optional<StringRef> fillingFor(Tokens Code, size_t I, std::optional<size_t> Open) {
  Token Before = I > 0 && !Code[I - 1].isDirective() ? Code[I - 1] : Token{";"};
  Token After = I + 1 < Code.size() ? Code[I + 1] : Token{";"};
  StringRef Bracket = Open ? Code[*Open].Text : "{";
  if (Bracket == "{" && (Before.isAny({"{", ";", "}", ":"}) || (Before.is(",") && After.is("}"))))
    return "   ";
  if (Bracket == "{" && Before.is(",") && After.is(",") && I > 1 && Code[I - 2].is("}"))
    return "{} ";
  if (Before.is("(") && After.is(")") && I > 1 && Code[I - 2].is("for"))
    return "; ;";
  // In parentheses `<< ...` may be a fold.
  bool IsValue =
      (Before.isAny({"=", "(", ",", "return", "["}) || (Before.is("<<") && Bracket == "{")) &&
      (After.isAny({";", ")", ",", "]", "}"}) || (After.is("<<") && Bracket == "{"));
  bool IsFold = Bracket == "(" &&
                ((Before.is("(") && After.is(",")) || (Before.is(",") && After.is(")"))) && Open &&
                (*Open == 0 || (!Code[*Open - 1].isWord() && !Code[*Open - 1].is(">")) ||
                 Code[*Open - 1].is("return"));
  if (!IsValue || IsFold ||
      (Bracket == "(" && Open && !Before.is("=") && declaresParameters(Code, *Open, I)))
    return std::nullopt;
  return HoleName;
}

bool fillHoles(Step &Subject) {
  std::string Text = textOf(Subject.Code);
  if (!StringRef(Text).contains("..."))
    return false;
  LineTable Table(Text);
  std::vector<Token> Code = lex(Text);
  Lines Filled = Subject.Code;
  std::vector<size_t> Open;
  for (auto [I, Next] : llvm::enumerate(Code)) {
    if (Next.opens())
      Open.push_back(I);
    else if (Next.closes() && !Open.empty())
      Open.pop_back();
    size_t Index = Table.lineOf(Next.Text.begin()) - 1;
    if (auto Filling =
            Next.is("...") && Index < Filled.size()
                ? fillingFor(Code, I, Open.empty() ? std::nullopt : std::optional(Open.back()))
                : std::nullopt)
      Filled[Index].Text.replace(Table.columnOf(Next.Text.begin()) - 1, Filling->size(), *Filling);
  }
  if (textOf(Filled) == Text)
    return false;
  if (Subject.Unfilled.empty())
    Subject.Unfilled = Subject.Code;
  Subject.Code = Filled;
  return true;
}

void removeLineNumbers(Step &Subject) {
  static const RE2 Number(R"(^(\s*\d+:)(\s|$))", RE2::Latin1);
  // No code starts so.
  if (Subject.Code.empty() || !RE2::PartialMatch(Subject.Code.front().Text, Number))
    return;
  Subject.Unfilled = Subject.Code;
  for (Line &Row : Subject.Code)
    if (std::string Lead; RE2::PartialMatch(Row.Text, Number, &Lead))
      Row = Row.from(Lead.size());
}

} // namespace docproof
