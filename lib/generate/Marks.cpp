#include "lib/generate/Marks.h"

namespace docproof {

std::pair<std::string, std::string> showValue(Unit &Into, const Twine &Key) {
  if (Into.Base->Tools.With.Lang == Language::Cxx) {
    Into.Prints = true;
    return {"((", "), ::docproof_runtime::Show());"};
  }
  const std::string &Macro = Into.ValueMacros.emplace_back((Into.Id + "_value" + Key).str());
  return {Macro + "_before ", " " + Macro + "_after;"};
}

void insertMarks(Placed &Code, Unit &Into) {
  if (!Code.From->Source)
    return;
  auto TokenAt = [&](const Location &Where) {
    return llvm::partition_point(Code.What.Code, [&](const Token &Each) {
      Location Own = Code.From->locate(Each.Text.begin());
      return std::tie(Own.Line, Own.Column) < std::tie(Where.Line, Where.Column);
    });
  };
  for (const Mark &Each : Code.From->Source->Marks) {
    const Token *First = TokenAt(Each.FirstToken);
    const Token *Last = TokenAt(Each.LastToken);
    if (First == Code.What.Code.begin() || Last == Code.What.Code.end())
      continue;
    auto [Before, After] = Each.ShowsValue ? showValue(Into, "_mark" + Twine(Each.Id))
                                           : std::pair<std::string, std::string>("", ";");
    // The cleanup ends the mark if the statement jumps or throws. A declaration stays in its scope.
    std::string Id = std::to_string(Each.Id);
    std::string Open = "docproof_mark" + Id;
    Code.Added.emplace(First->Text.begin(),
                       (Twine(Each.IsDeclaration ? "" : "{") + "int " + Open +
                        " __attribute__((cleanup(docproof_unmark))) = docproof_mark(" + Id + ");" +
                        Before)
                           .str());
    Code.Added.emplace(Last->Text.end(),
                       After + (Each.IsDeclaration ? "docproof_unmark(&" + Open + ");" : "}"));
  }
}

} // namespace docproof
