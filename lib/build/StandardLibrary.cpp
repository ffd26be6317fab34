#include "lib/build/StandardLibrary.h"

#include "lib/generate/StandardHeaders.h"

namespace docproof {

const StandardLibrary::Contents &StandardLibrary::contentsFor(const Compiler &With) {
  return Known.get(With.key(), [&] {
    auto Done = llvm::expectedToStdOptional(
        preprocess(Shop, With, includeIfPresent(allStandardHeaders(With.Lang))));
    Preprocessed Seen = readPreprocessed(Done ? Done->Text.value_or("") : "", {}, {});
    Contents Found;
    for (auto [Word, Where] : Seen.OuterWords)
      Found.Names.insert(Word);
    for (auto [Macro, Body] : Seen.Macros)
      Found.Macros.insert(Macro);
    return Found;
  });
}

bool StandardLibrary::mayLackHeader(const Unit &Subject, const CompileError &First) {
  if (Subject.Base->AddsNothing)
    return false;
  StringRef Message = First.Message;
  std::string Name = undeclaredName(Message);
  if (Name.empty())
    return Message.contains("'std") &&
           llvm::any_of(std::array{"incomplete", "undefined template", "operator<<", "ostream"},
                        [&](StringRef Sign) { return Message.contains(Sign); });
  // A member that a class lacks is in no header.
  if (Message.contains("member") && !Message.contains("namespace 'std") &&
      !Message.contains("member of 'std"))
    return false;
  const Contents &All = contentsFor(Subject.Base->Tools.With);
  return All.Names.contains(Name) || All.Macros.contains(Name);
}

bool StandardLibrary::mayClashWithMacro(const Unit &Subject) {
  return !Subject.Base->AddsNothing && llvm::any_of(lex(Subject.Code), [&](const Token &Each) {
    return Each.isWord() && !Each.Text.starts_with("_") && !isKeyword(Each.Text) &&
           !isStandardName(Each.Text) &&
           contentsFor(Subject.Base->Tools.With).Macros.contains(Each.Text);
  });
}

} // namespace docproof
