#include "lib/build/Foretold.h"

#include "lib/build/Diagnostics.h"
#include "lib/syntax/Tokens.h"

#include <map>
#include <re2/re2.h>

namespace docproof {

/// By the number of each line of code: the comments on it, and one that has the line above to itself.
static std::multimap<unsigned, std::string> commentsOnCode(const Example &Subject) {
  // A line that is commented out speaks of itself, and not of the next.
  static const RE2 OldCode(R"(\)\s*;|;\s*(//|/\*|$)|\w.*//)", RE2::Latin1);
  std::multimap<unsigned, std::string> Comments;
  for (const Step &Part : Subject.Steps)
    for (auto [Index, Row] : llvm::enumerate(Part.Code)) {
      std::vector<Token> All = lexWithComments(Row.Text);
      if (llvm::all_of(All, [](const Token &Next) { return Next.isComment(); }))
        continue;
      if (StringRef Above = Index > 0 ? Part.Code[Index - 1].trimmed() : "";
          Above.starts_with("//") && !RE2::PartialMatch(Above.str(), OldCode))
        Comments.emplace(Row.Number, Above);
      for (const Token &Next : All)
        if (Next.isComment())
          Comments.emplace(Row.Number, Next.Text);
    }
  return Comments;
}

static bool namesCompileError(const std::string &Comment) {
  static const RE2 Claim(
      R"((?i)\b(compil(e|er|ation)([- ]time)? (error|failure)|ill-formed)\b|(\bnot|n't|\bfails? to) compile\b)",
      RE2::Latin1);
  return RE2::PartialMatch(Comment, Claim);
}

/// As in "cast it to avoid a compile error", or "does not compile before C++17".
static bool isDenied(const std::string &Comment) {
  static const RE2 Denial(
      R"((?i)\b(no|without|avoids?|prevents?|fix(es|ed)?|around|otherwise|if|unless|used to|did)\b.*compil|)"
      R"(compil.*\b(before|until|prior to|older|otherwise)\b)",
      RE2::Latin1);
  return RE2::PartialMatch(Comment, Denial);
}

static bool foretells(const std::string &Comment) {
  static const RE2 Label(R"((?i)^\W*(error|illegal) *(:|!|$))", RE2::Latin1);
  return (RE2::PartialMatch(Comment, Label) || namesCompileError(Comment)) && !isDenied(Comment);
}

bool isForetold(const Example &Subject, const Location &Where, StringRef Message) {
  static const RE2 Approval(R"((?i)^\W*(ok(ay)?|fine|good|works|compiles)\b)", RE2::Latin1);
  auto HasLine = [&](const Step &Part) {
    return llvm::any_of(Part.Code, [&](const Line &Row) { return Row.Number == Where.Line; });
  };
  if (Where.File != Subject.codeFile() || isSyntaxError(Message) ||
      !undeclaredName(Message).empty() || isFatal({Where, Message.str()}) ||
      llvm::none_of(Subject.Steps, HasLine))
    return false;
  // Comments are more exact than the prose, which is about the whole block.
  bool IsLeftToProse = true;
  for (const auto &[Number, Comment] : commentsOnCode(Subject)) {
    bool IsHere = Number == Where.Line;
    if (IsHere && foretells(Comment))
      return true;
    IsLeftToProse &= IsHere ? !RE2::PartialMatch(Comment, Approval) : !foretells(Comment);
  }
  return Subject.IsSaidToFail && IsLeftToProse;
}

bool saysItDoesNotCompile(const Example &Subject) {
  return Subject.IsSaidToFail || llvm::any_of(commentsOnCode(Subject), [](const auto &Entry) {
           return namesCompileError(Entry.second) && !isDenied(Entry.second);
         });
}

} // namespace docproof
