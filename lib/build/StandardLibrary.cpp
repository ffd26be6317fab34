#include "lib/build/StandardLibrary.h"

#include "lib/generate/StandardHeaders.h"
#include "lib/parse/Views.h"

#include <re2/re2.h>

namespace docproof {

const StandardLibrary::Contents &StandardLibrary::contentsFor(const Compiler &With) {
  return ByCompiler.get(With.key(), [&] {
    Preprocessed Headers =
        llvm::expectedToStdOptional(
            viewOf(Services, With, includeIfPresent(allStandardHeaders(With.Lang))))
            .value_or(View())
            .Contents.value_or(Preprocessed());
    Contents Found;
    for (auto [Word, Where] : Headers.Names.OuterWords)
      Found.Names.insert(Word);
    for (auto [Macro, Body] : Headers.Names.Macros)
      Found.Macros.insert(Macro);
    return Found;
  });
}

bool StandardLibrary::mayLackHeader(const Unit &Subject, const CompileErrors &Errors) {
  return llvm::any_of(
      ArrayRef(Errors).take_front(Subject.OnError.MayBeFragment ? SIZE_MAX : 1),
      [&](const CompileError &Problem) { return mayLackHeader(Subject, Problem.Message); });
}

bool StandardLibrary::mayLackHeader(const Unit &Subject, StringRef Message) {
  static const RE2 Certain(
      "deleted|private|protected|static.assert|narrow|read-only|const-qualified");
  static const RE2 Sign("'std.*(incomplete|undefined template|operator<<|ostream)|"
                        "(incomplete|undefined template|operator<<|ostream).*'std|#include|include "
                        "<|std::initializer_list");
  if (Subject.Base->AddsNothing)
    return false;
  std::string Name = undeclaredName(Message);
  // An error that a step asks for is trusted only if no header could be its cause.
  if (Name.empty())
    return Subject.OnError.Rejection ? !RE2::PartialMatch(Message.str(), Certain)
                                     : RE2::PartialMatch(Message.str(), Sign);
  // A member that a class lacks is in no header.
  if (Message.contains("member") && !Message.contains("namespace 'std") &&
      !Message.contains("member of 'std"))
    return false;
  const Contents &All = contentsFor(Subject.Base->Tools.With);
  return All.Names.contains(Name) || All.Macros.contains(Name);
}

bool StandardLibrary::mayClashWithMacro(const Unit &Subject) {
  return !Subject.Base->AddsNothing && llvm::any_of(lex(Subject.Code), [&](const Token &Next) {
    return Next.isWord() && !Next.Text.starts_with("_") && !isKeyword(Next.Text) &&
           !isStandardName(Next.Text) &&
           contentsFor(Subject.Base->Tools.With).Macros.contains(Next.Text);
  });
}

} // namespace docproof
