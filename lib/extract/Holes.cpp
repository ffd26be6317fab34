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
  size_t Size;
  StringRef Filling;
  /// It could be a list of parameters that goes on, or a fold.
  bool MayBeCode;
};
} // namespace

static std::vector<Hole> findHoles(ArrayRef<Line> Written) {
  std::string Text = textOf(Written);
  if (!Text.contains(".."))
    return {};
  LineTable Table(Text);
  std::vector<Token> Code = lex(Text);
  auto IsTwoDots = [&](size_t I) {
    return I > 0 && I + 2 < Code.size() && Code[I - 1].isAny({"(", ","}) &&
           spelling(Tokens(Code).slice(I, 2)) == ".." && Code[I + 2].isAny({")", ","});
  };
  std::vector<Hole> Holes;
  std::vector<size_t> Open;
  for (auto [I, Next] : llvm::enumerate(Code)) {
    if (Next.opens())
      Open.push_back(I);
    else if (Next.closes() && !Open.empty())
      Open.pop_back();
    size_t Index = Table.lineOf(Next.Text.begin()) - 1;
    size_t Offset = Table.columnOf(Next.Text.begin()) - 1;
    if (IsTwoDots(I) && Index < Written.size())
      Holes.push_back({Index, Offset, 2, HoleName, false});
    else if (auto Filling =
                 Next.is("...") && Index < Written.size()
                     ? fillingFor(Code, I, Open.empty() ? std::nullopt : std::optional(Open.back()))
                     : std::nullopt)
      Holes.push_back({Index, Offset, Next.Text.size(), *Filling,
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
  for (const Hole &Gap : llvm::reverse(Holes))
    Code[Gap.Row].Text.replace(Gap.Offset, Gap.Size, Gap.Filling);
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

/// The last token of each expression in \p Code that another follows. Empty unless it is a listing.
static std::vector<Token> findListedEnds(Tokens Code) {
  auto IsOperand = [](const Token &Next) {
    return Next.isWord() || Next.Kind == TokenKind::Literal;
  };
  auto GapBefore = [&](size_t I) {
    return StringRef(Code[I - 1].Text.end(), Code[I].Text.begin() - Code[I - 1].Text.end());
  };
  if (Code.empty() || llvm::any_of(Code, [](const Token &Next) {
        return Next.isDirective() || Next.isAny({";", "{"});
      }))
    return {};
  std::vector<Token> Ends;
  for (size_t I = skipBrackets(Code, 0); I < Code.size(); I = skipBrackets(Code, I)) {
    const Token &Last = Code[I - 1];
    if (!IsOperand(Code[I]) || GapBefore(I).empty())
      continue;
    bool EndsType = isKeyword(Last.Text) ||
                    (Last.isAny({">", ">>", "&", "*"}) && I > 1 && GapBefore(I - 1).empty());
    bool EndsOperand = IsOperand(Last) || Last.closes();
    // A declaration is meant to be copied, so the `;` that it lacks is a slip.
    if (EndsType || (EndsOperand && GapBefore(I) == " "))
      return {};
    if (EndsOperand)
      Ends.push_back(Last);
  }
  return Ends;
}

/// Whether a brace after \p Head follows a variable's name or a type's, as in `File f{...}`.
static bool opensInitializer(Tokens Head) {
  return !Head.empty() &&
         (Head.back().is(">") || (Head.back().isWord() && !isKeyword(Head.back().Text))) &&
         llvm::none_of(Head, [](const Token &Next) {
           return Next.isAny({"class", "struct", "union", "enum", "namespace", ")"});
         });
}

/// Whether a body after \p Head decides its own return type: a lambda's, or an `auto` function's.
static bool opensDeducingBody(Tokens Head) {
  return !Head.empty() && !mentions(Head, "->") &&
         Head.back().isAny({")", "]", "mutable", "const"}) &&
         (mentionsRun(Head, {"]", "("}) || Head.back().is("]") || Head.front().is("auto"));
}

std::optional<Example> fillBracesWithValues(const Example &Subject, const Verdict &Failure) {
  Example Copy = Subject;
  bool HasChanged = false;
  for (Step &Part : Copy.Steps) {
    Lines Filled = Part.Unfilled;
    std::string Text = textOf(Filled);
    LineTable Table(Text);
    std::vector<Token> Code = lex(Text);
    // From the end, as a longer filling moves the rest of its line.
    for (size_t I = Code.size(); I-- > 2;) {
      if (!Code[I].is("}") || !Code[I - 1].is("...") || !Code[I - 2].is("{"))
        continue;
      size_t Start = I - 2;
      while (Start > 0 && !Code[Start - 1].isAny({";", "{", "}"}) && !Code[Start - 1].isDirective())
        --Start;
      Tokens Head = Tokens(Code).slice(Start, I - 2 - Start);
      auto RowOf = [&](const Token &Word) -> Line & {
        return Filled[Table.lineOf(Word.Text.begin()) - 1];
      };
      auto Replace = [&](const Token &Word, StringRef With) {
        RowOf(Word).Text.replace(Table.columnOf(Word.Text.begin()) - 1, Word.Text.size(), With);
      };
      if (Failure.Message.contains("void") && opensDeducingBody(Head)) {
        Replace(Code[I - 1], "return 0;");
      } else if (RowOf(Code[I - 1]).Number >= Failure.Where.Line && opensInitializer(Head)) {
        // In braces GCC would still look for a constructor. In parentheses Clang drops the variable.
        bool IsVariable = Head.size() > 1 && Head.back().isWord() && !Head.end()[-2].is("return") &&
                          (Head.end()[-2].isWord() || Head.end()[-2].is(">"));
        Replace(Code[I], IsVariable ? " " : ")");
        Replace(Code[I - 1], HoleName);
        Replace(Code[I - 2], IsVariable ? "=" : "(");
      }
    }
    if (textOf(Filled) != Text) {
      fillHoles(Filled);
      Part.Code = std::move(Filled);
      HasChanged = true;
    }
  }
  return HasChanged ? std::optional(std::move(Copy)) : std::nullopt;
}

std::optional<Example> separateListing(const Example &Subject) {
  if (Subject.Steps.size() != 1 || statesResult(Subject.Steps))
    return std::nullopt;
  std::string Text = textOf(Subject.Steps.front().Code);
  std::vector<Token> Ends = findListedEnds(lex(Text));
  if (Ends.empty())
    return std::nullopt;
  Example Copy = Subject;
  Copy.Asks.CompileOnly = true;
  Step &Only = Copy.Steps.front();
  if (Only.Unfilled.empty())
    Only.Unfilled = Only.Code;
  LineTable Table(Text);
  for (const Token &Last : llvm::reverse(Ends)) {
    const char *End = Last.Text.end();
    // In place of a space, so that later columns stay where they are.
    Only.Code[Table.lineOf(End) - 1].Text.replace(Table.columnOf(End) - 1, *End == ' ', ";");
  }
  return Copy;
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
