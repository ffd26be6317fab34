#include "lib/extract/UnreadClaims.h"

#include "lib/extract/Block.h"
#include "lib/extract/Results.h"
#include "lib/syntax/Tokens.h"

#include <re2/re2.h>
#include <set>

namespace docproof {

bool introducesOutput(StringRef Words, ArrayRef<std::string> Labels) {
  Words = Words.split(" (").first.trim("*_ \t");
  for (StringRef Verb : {" is", " will be", " should be"})
    Words.consume_back(Verb);
  // As in "The expected output".
  constexpr int MostWordsBefore = 2;
  for (int Dropped = 0; Dropped <= MostWordsBefore; ++Dropped, Words = Words.split(' ').second)
    if (isOutputLabel(Words, Labels) || Words.equals_insensitive("outputs"))
      return true;
  return false;
}

/// Whether \p Sign has something that may be an operand on each side, anywhere in \p Words.
static bool standsBetweenOperands(StringRef Words, StringRef Sign) {
  for (size_t At = Words.find(Sign); At != StringRef::npos; At = Words.find(Sign, At + 1)) {
    StringRef Left = Words.take_front(At).rtrim();
    StringRef Right = Words.drop_front(At + Sign.size());
    if (Left.empty() || Right.trim().empty() || StringRef("=<>").contains(Right[0]) ||
        !(isIdentifierCharacter(Left.back()) || StringRef("()]}>\"'`+,:").contains(Left.back())))
      continue;
    // `p->size` is no claim, and nor is code that has been commented out.
    if ((Sign.ends_with("=") || Sign.ends_with(" ") || Right[0] == ' ' || llvm::isDigit(Right[0]) ||
         Right[0] == '"') &&
        (isExpression(Left) || (!Words.ends_with(";") && !Words.ends_with("{"))))
      return true;
  }
  return false;
}

/// \p Words are one line of a comment. \p GoesOn if more comment follows.
static bool seemsToStateResult(StringRef Words, bool GoesOn, const Config &Settings) {
  auto [Head, Tail] = Words.split(':');
  auto HasText = [&](StringRef Rest) {
    return llvm::any_of(Rest, llvm::isAlnum) || (GoesOn && Rest.empty());
  };
  if (Head == "docproof")
    return false;
  if (!Tail.starts_with(":") && HasText(Tail) && introducesOutput(Head, Settings.OutputLabels))
    return true;
  if (StringRef Rest = Words; !takeMarker(Rest, Settings.Markers).empty())
    return Rest.empty() ? GoesOn : Rest.starts_with(" ");
  static const RE2 StartsWithValue(
      R"(^\s*(["'`]|-?\d|(true|false|null(ptr)?)\b|[A-Z][A-Z\d_]+([^\w ]|$)|\w+::))", RE2::Latin1);
  // Within a sentence, a word such as `prints` counts if a value follows it.
  for (StringRef Later = Words; !(Later = Later.split(' ').second).empty();)
    if (StringRef Rest = Later; llvm::isAlpha(Later[0]) &&
                                !takeMarker(Rest, Settings.Markers).empty() &&
                                (Later.drop_back(Rest.size()).ends_with(":")
                                     ? HasText(Rest)
                                     : RE2::PartialMatch(Rest.str(), StartsWithValue)))
      return true;
  Strings Signs = Settings.Markers;
  if (llvm::is_contained(Signs, "=="))
    Signs.insert(Signs.end(), {"!=", "<=", ">=", " < ", " > "});
  return llvm::any_of(Signs, [&](StringRef Sign) {
    return !isIdentifierCharacter(Sign.back()) && standsBetweenOperands(Words, Sign);
  });
}

Lines findUnreadClaims(ArrayRef<Step> Steps, const Config &Settings) {
  std::set<unsigned> Read;
  for (const Step &Part : Steps)
    for (const Step &Claim : llvm::concat<const Step>(ArrayRef(Part), Part.Summaries))
      for (const Line &Stated : Claim.Output)
        Read.insert(Stated.Number);
  // Each line of each comment, without the comment's own signs.
  Lines Comments;
  for (const Step &Part : Steps) {
    std::string Text = textOf(Part.Code);
    LineTable Table(Text);
    for (const Token &Next : lexWithComments(Text)) {
      if (!Next.isComment())
        continue;
      for (StringRef Row : llvm::split(wordsOfComment(Next.Text), '\n'))
        if (size_t Index = Table.lineOf(Row.begin()) - 1; Index < Part.Code.size()) {
          const char *Start = Row.begin() == wordsOfComment(Next.Text).begin()
                                  ? Next.Text.begin()
                                  : Row.ltrim().begin();
          Comments.push_back({Row.ltrim("* \t").rtrim().str(), Part.Code[Index].Number,
                              Part.Code[Index].Column + Table.columnOf(Start) - 1});
        }
    }
  }
  Lines Unread;
  for (auto [Index, Row] : llvm::enumerate(Comments)) {
    bool GoesOn = Index + 1 < Comments.size() && Comments[Index + 1].Number == Row.Number + 1;
    // A label or a marker may have all its text on the lines below.
    if (!Read.contains(Row.Number) &&
        seemsToStateResult(Row.Text, GoesOn && !Read.contains(Row.Number + 1), Settings))
      Unread.push_back(Row);
  }
  return Unread;
}

} // namespace docproof
