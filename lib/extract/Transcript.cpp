#include "lib/extract/Transcript.h"

#include "lib/syntax/Tokens.h"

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

/// Follows brackets and raw strings line by line.
class OpenBrackets {
public:
  void add(const Line &Code) {
    Pending += Code.Text + "\n";
    IsSpliced = Code.trimmed().ends_with("\\");
    // Each line is lexed once, however long the literal or the directive.
    if (IsSpliced || !StringRef(Code.Text).contains(RawStringEnd))
      return;
    std::vector<Token> All = lex(Pending);
    StringRef Last = All.empty() || All.back().Kind != Token::Form::Unknown ? "" : All.back().Text;
    RawStringEnd = Last.take_front(4).contains("R\"")
                       ? (")" + Last.split('"').second.split('(').first + "\"").str()
                       : "";
    if (isInsideToken())
      return;
    for (const Token &Each : All)
      Depth += Each.opens() - Each.closes();
    Pending.clear();
  }
  bool isInsideToken() const { return !RawStringEnd.empty(); }
  bool needsMore() const { return Depth > 0 || isInsideToken() || IsSpliced; }

private:
  std::string Pending;
  int Depth = 0;
  std::string RawStringEnd;
  bool IsSpliced = false;
};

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
    End.Kind = Ending::Form::Aborts;
  else if (RE2::FullMatch(Text, Exits, &End.Status))
    End.Kind = Ending::Form::Exits;
  else if (RE2::FullMatch(Text, Throws, &End.Type, &Message))
    End.Kind = Ending::Form::Throws;
  else if (RE2::FullMatch(Text, Rejected, &Message))
    End.Kind = Ending::Form::DoesNotCompile;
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
  OpenBrackets Open;
  Open.add(Code.back());
  for (const Line &Next : Text.drop_front()) {
    if (continuesExplicitly(Next))
      Code.push_back(afterMarker(Next, Continuation));
    else if (!Open.needsMore())
      break;
    else if (Next.trimmed() == Continuation)
      Code.push_back(Next.from(Next.Text.size()));
    else if (!Open.isInsideToken() && isPrompt(Next, Prompt) && Next.indent() == Indent)
      Code.push_back(afterMarker(Next, Prompt));
    else
      Code.push_back(dedent(Next, Indent));
    Open.add(Code.back());
  }
  return Code;
}

std::vector<Step> readTranscript(ArrayRef<Line> Text, StringRef Prompt, Notation Stated) {
  std::vector<Step> Steps;
  while (!Text.empty()) {
    Step Next{
        .Code = readCode(Text, Prompt), .Stated = Stated, .ShowsValue = true, .OpensScope = true};
    size_t Indent = Text.front().indent();
    Next.Anchor = Text.front().unindented();
    Next.Anchor.Number = Next.Code.back().Number;
    for (Text = Text.drop_front(Next.Code.size()); !Text.empty() && !isPrompt(Text.front(), Prompt);
         Text = Text.drop_front())
      Next.Output.push_back(dedent(Text.front(), Indent));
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
