#include "lib/extract/Transcript.h"

#include "lib/syntax/Items.h"

#include <re2/re2.h>

namespace docproof {
namespace {

constexpr StringRef Continuation = "..";

bool startsWithMarker(StringRef Text, StringRef Marker) {
  return Text.consume_front(Marker) && !Text.empty() && llvm::isSpace(Text[0]);
}

Line afterMarker(const Line &Text, StringRef Marker) {
  return Text.from(Text.indent() + Marker.size() + 1);
}

/// `A::A(...)` or `A::~A()`.
bool isConstructor(Tokens Head) {
  return Head.size() > 3 && Head[1].is("::") && Head[2 + Head[2].is("~")].is(Head[0].Text);
}

/// `f(...) {` or `A::f(...) {`.
bool lacksReturnType(Tokens Code) {
  std::vector<Item> Items = splitItems(Code);
  if (Items.empty() || Items[0].Kind != ItemKind::Function || Items[0].Names.empty() ||
      isConstructor(Code))
    return false;
  return llvm::is_contained({Items[0].Qualifier.data(), Items[0].Names[0].data()},
                            Code[0].Text.data());
}

/// Follows a step's code line by line, to tell whether the next line belongs to it.
class StepSoFar {
public:
  void add(const Line &Code) {
    Pending += Code.Text + "\n";
    IsSpliced = Code.trimmed().ends_with("\\");
    // Each line is lexed once, however long the literal or the directive.
    if (IsSpliced || !Code.Text.contains(RawStringEnd))
      return;
    std::vector<Token> All = lex(Pending);
    StringRef Last = All.empty() || All.back().Kind != TokenKind::Unknown ? "" : All.back().Text;
    RawStringEnd = Last.take_front(4).contains("R\"")
                       ? (")" + Last.split('"').second.split('(').first + "\"").str()
                       : "";
    if (isInsideToken())
      return;
    for (const Token &Next : All) {
      if (std::min(Depth, Depth + Next.opens() - Next.closes()) <= 0)
        Outline.append(Next.isDirective() ? "\n" : " ")
            .append(Next.Text)
            .append(Next.isDirective() ? "\n" : "");
      // Or it would look like the start of a lambda.
      if (Depth == 0 && isSplice(All, &Next - All.data()))
        Outline += " :";
      Depth += Next.opens() - Next.closes();
    }
    // Only the last statement matters, and reading more for each line would be quadratic.
    constexpr size_t LongestOutline = 2000;
    if (Depth == 0 && Outline.size() > LongestOutline)
      Outline = Outline.ends_with(';') ? "" : "a" + Outline.substr(Outline.rfind(' '));
    Pending.clear();
  }
  bool isInsideToken() const { return !RawStringEnd.empty(); }
  bool needsMore() const { return Depth > 0 || isInsideToken() || IsSpliced; }

  /// Whether the statement goes on into \p Next, which may have had a prompt. \p Offset is how far
  /// it is indented past the start of the step's code.
  bool goesOnInto(StringRef Next, bool HadPrompt, int Offset) const {
    std::vector<Token> Code = lex(Outline);
    std::string Copy = Next.str();
    std::vector<Token> Start = lex(Copy);
    if (isUnfinished(Code))
      return true;
    if (Code.empty() || Start.empty() || Code.back().isDirective())
      return false;
    Item Last = splitItems(Code).empty() ? Item() : splitItems(Code).back();
    bool LooksLikeCode = HadPrompt || Offset >= 0;
    if (Start[0].isAny({"else", "catch"}))
      return LooksLikeCode && Last.Kind == ItemKind::Statement;
    if (!Last.LacksSemicolon || Code.back().is(";"))
      return false;
    bool IsQualifier =
        Start[0].is("const") && (Start.size() == 1 || Start[1].isAny({"{", "->", "noexcept"}));
    bool IsContract = Start[0].isAny({"pre", "post"}) && Start.size() > 1 && Start[1].is("(");
    if ((IsQualifier || IsContract ||
         Start[0].isAny({"{", ":", "->", "requires", "noexcept", "try"})) &&
        !Code.back().is("}")) {
      std::string WithBody = spelling(Last.Code).str() + "{}";
      std::vector<Token> Completed = lex(WithBody);
      Item Whole = splitItems(Completed).back();
      // `f(x)` and `a * f(x)` may be followed by their value, `{1, 2}`.
      bool IsHead = Whole.Kind != ItemKind::Function || Last.Kind == ItemKind::Variable ||
                    Last.IsTemplate || HadPrompt ||
                    (LooksLikeCode && (Last.IsDoubtful || isConstructor(Last.Code)));
      if (Whole.Kind >= ItemKind::Type && IsHead)
        return true;
    }
    if (LooksLikeCode && Last.Kind == ItemKind::Expression && !Code.back().closes() &&
        lacksReturnType(Start))
      return true;
    bool EndsStatement = Start.back().is(";");
    if (!HadPrompt && Start[0].isAny({"{", "("}) && Last.Kind == ItemKind::Variable &&
        Code.back().is(Last.Names.back()))
      return Offset > 0 || EndsStatement;
    // A string alone is more likely followed by its value than by its next piece.
    bool AddsToString = Code.back().Text.ends_with("\"") && Start[0].Text.starts_with("\"") &&
                        (Code.size() > 1 || EndsStatement);
    return !HadPrompt && Offset > 0 && !Next.starts_with(matchers::Wildcard) &&
           (Last.Kind != ItemKind::Statement || !Code.back().is("}")) &&
           (isBinaryOperator(Start[0]) || AddsToString);
  }

private:
  /// The code without what is inside its brackets.
  std::string Outline;
  std::string Pending;
  int Depth = 0;
  std::string RawStringEnd;
  bool IsSpliced = false;
};

bool endsInHiddenValue(ArrayRef<Line> Code) {
  std::string Text = textOf(Code);
  if (!Text.contains(';'))
    return false;
  std::vector<Token> All = lex(Text);
  std::vector<Item> Items = splitItems(All);
  return !Items.empty() && Items.back().Kind == ItemKind::Expression &&
         !Items.back().LacksSemicolon &&
         llvm::none_of(Items.back().Code.take_front(3), [](const Token &Next) {
           return Next.isAny({"cout", "cerr", "assert", "assert_eq", "printf", "puts"});
         });
}

bool continuesExplicitly(const Line &Text) {
  return startsWithMarker(Text.trimmed(), Continuation);
}

Line dedent(const Line &Text, size_t Indent) { return Text.from(std::min(Indent, Text.indent())); }

std::optional<Ending> parseEnding(ArrayRef<Line> Written) {
  static const RE2 Throws(
      R"((?s)throws\s+(\*\*\*|(?:::)?[A-Za-z_](?:::|[\w<>,*& ])*?)\s*(:(?:\s.*)?)?)");
  static const RE2 Rejected(R"((?s)does\s+not\s+compile\s*(:.*)?)");
  static const RE2 Exits(R"(exits\s+(-?\d{1,9}))");
  if (!startsWithOneOf(Written.front().trimmed(), {"throws", "exits", "aborts", "does"}))
    return std::nullopt;
  std::string Text = StringRef(textOf(Written)).trim().str();
  Ending End{.Written = Written.vec()};
  std::string Message;
  if (Text == "aborts")
    End.Kind = EndingKind::Aborts;
  else if (RE2::FullMatch(Text, Exits, &End.Status))
    End.Kind = EndingKind::Exits;
  else if (RE2::FullMatch(Text, Throws, &End.Type, &Message))
    End.Kind = EndingKind::Throws;
  else if (RE2::FullMatch(Text, Rejected, &Message))
    End.Kind = EndingKind::DoesNotCompile;
  else
    return std::nullopt;
  if (!Message.empty())
    End.Text = StringRef(Message).drop_front().trim().str();
  return End;
}

} // namespace

bool isPrompt(const Line &Text, StringRef Prompt) {
  return startsWithMarker(Text.trimmed(), Prompt);
}

bool isNearMiss(const Line &Text, StringRef Prompt) {
  StringRef Words = Text.trimmed();
  bool IsBanner = llvm::none_of(Words, llvm::isAlnum) || Words.starts_with(">>>>") ||
                  Words.ends_with("<<") || Words.ends_with(" >>") || Words.ends_with(" >>>");
  return !IsBanner && !isPrompt(Text, Prompt) &&
         (Words.starts_with(Prompt) || Words.ltrim("* ").starts_with(">>"));
}

Lines readCode(ArrayRef<Line> Text, StringRef Prompt) {
  size_t Indent = Text.front().indent();
  Lines Code{afterMarker(Text.front(), Prompt)};
  StepSoFar Open;
  Open.add(Code.back());
  size_t Start = Code.front().unindented().Column;
  for (const Line &Next : Text.drop_front()) {
    bool HasPrompt = !Open.isInsideToken() && isPrompt(Next, Prompt) && Next.indent() == Indent;
    Line Own = HasPrompt ? afterMarker(Next, Prompt) : dedent(Next, Indent);
    if (continuesExplicitly(Next))
      Own = afterMarker(Next, Continuation);
    else if (!Open.needsMore() &&
             !Open.goesOnInto(Own.trimmed(), HasPrompt,
                              static_cast<int>(Own.unindented().Column - Start)))
      break;
    else if (Next.trimmed() == Continuation)
      Own = Next.from(Next.Text.size());
    Open.add(Code.emplace_back(std::move(Own)));
  }
  return Code;
}

std::optional<size_t> findFirstPrompt(ArrayRef<Line> Text, StringRef Prompt) {
  ArrayRef<Line> Lead = Text.take_until([&](const Line &Row) { return isPrompt(Row, Prompt); });
  if (Lead.size() == Text.size())
    return std::nullopt;
  // The word is lost if a comment or a literal is still open.
  std::string Code = textOf(Lead) + "prompt";
  std::vector<Token> All = lex(Code);
  if (All.empty() ||
      All.back().Text.data() != Code.data() + Code.size() - StringRef("prompt").size())
    return std::nullopt;
  Tokens Before = Tokens(All).drop_back();
  std::vector<Item> Items = splitItems(Before);
  bool IsComplete = Items.empty() || Before.back().isDirective() || !Items.back().LacksSemicolon ||
                    (Items.back().Kind == ItemKind::Statement && Before.back().is("}"));
  return IsComplete && !findUnbalanced(Before) ? std::optional(Lead.size()) : std::nullopt;
}

std::vector<Step> readTranscript(ArrayRef<Line> Text, StringRef Prompt, Notation Stated) {
  std::vector<Step> Steps;
  if (ArrayRef<Line> Lead = Text.take_front(findFirstPrompt(Text, Prompt).value_or(0));
      !Lead.empty()) {
    Steps.push_back({.Code = dedented(Lead),
                     .Stated = Stated,
                     .Anchor = Lead.back().unindented(),
                     .OpensScope = true});
    Text = Text.drop_front(Lead.size());
  }
  while (!Text.empty()) {
    Step Next{
        .Code = readCode(Text, Prompt), .Stated = Stated, .ShowsValue = true, .OpensScope = true};
    size_t Indent = Text.front().indent();
    Next.Anchor = Text.front().unindented();
    Next.Anchor.Number = Next.Code.back().Number;
    for (Text = Text.drop_front(Next.Code.size()); !Text.empty() && !isPrompt(Text.front(), Prompt);
         Text = Text.drop_front())
      Next.Output.push_back(dedent(Text.front(), Indent));
    Next.HidesValue = !Next.Output.empty() && endsInHiddenValue(Next.Code);
    Steps.push_back(std::move(Next));
  }
  return Steps;
}

void readEnding(Step &Subject) {
  // No message runs longer, and the search stays linear.
  constexpr size_t MostLines = 50;
  Lines &Output = Subject.Output;
  if (Subject.Comparison.Exact)
    return;
  while (!Output.empty() && Output.back().isBlank())
    Output.pop_back();
  for (size_t Count = 1; Count <= std::min(Output.size(), MostLines); ++Count)
    if (auto End = parseEnding(ArrayRef(Output).take_back(Count))) {
      Subject.End = std::move(*End);
      Output.resize(Output.size() - Count);
      return;
    }
}

} // namespace docproof
