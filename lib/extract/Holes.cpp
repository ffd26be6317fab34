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
  if (Before.is(":") && After.is(")"))
    return HoleName;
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

namespace {
struct Hole {
  size_t Row;
  size_t Offset;
  StringRef Filling;
  /// It could be a list of parameters that goes on, or a fold.
  bool MayBeCode;
};
} // namespace

static std::vector<Hole> findHoles(ArrayRef<Line> Written) {
  std::string Text = textOf(Written);
  if (!Text.contains("..."))
    return {};
  LineTable Table(Text);
  std::vector<Token> Code = lex(Text);
  std::vector<Hole> Holes;
  std::vector<size_t> Open;
  for (auto [I, Next] : llvm::enumerate(Code)) {
    if (Next.opens())
      Open.push_back(I);
    else if (Next.closes() && !Open.empty())
      Open.pop_back();
    size_t Index = Table.lineOf(Next.Text.begin()) - 1;
    if (auto Filling =
            Next.is("...") && Index < Written.size()
                ? fillingFor(Code, I, Open.empty() ? std::nullopt : std::optional(Open.back()))
                : std::nullopt)
      Holes.push_back({Index, Table.columnOf(Next.Text.begin()) - 1, *Filling,
                       *Filling == HoleName && !Open.empty() && Code[Open.back()].is("(") &&
                           Code[I - 1].isAny({"(", ","})});
  }
  return Holes;
}

bool hasSureHole(ArrayRef<Line> Code) {
  return !std::ranges::all_of(findHoles(Code), &Hole::MayBeCode);
}

bool fillHoles(Lines &Code) {
  std::vector<Hole> Holes = findHoles(Code);
  for (const Hole &Gap : Holes)
    Code[Gap.Row].Text.replace(Gap.Offset, Gap.Filling.size(), Gap.Filling);
  return !Holes.empty();
}

bool fillHoles(Example &Subject) {
  bool HasHoles = false;
  for (Step &Part : Subject.Steps)
    if (Lines Written = Part.Code; fillHoles(Part.Code)) {
      HasHoles = true;
      if (Part.Unfilled.empty())
        Part.Unfilled = std::move(Written);
    }
  for (auto &Earlier : Subject.Setup)
    if (Snippet Copy = *Earlier; Copy.File == Subject.Where.File && fillHoles(Copy.Code)) {
      HasHoles = true;
      Earlier = std::make_shared<Snippet>(std::move(Copy));
    }
  return HasHoles;
}

Lines withoutOmittedLines(Lines Code) {
  std::string Text = textOf(Code);
  if (!Text.contains("..."))
    return Code;
  LineTable Table(Text);
  // By token, since such a line in a raw string is data. Before `)` it may be a last parameter.
  std::vector<Token> All = lex(Text);
  for (auto [I, Next] : llvm::enumerate(All))
    if (size_t Index = Table.lineOf(Next.Text.begin()) - 1;
        Next.is("...") && Index < Code.size() && Code[Index].trimmed() == "..." &&
        !(I > 0 && All[I - 1].isAny({"(", ","}) && I + 1 < All.size() && All[I + 1].is(")")))
      Code[Index].Text.clear();
  return Code;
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
