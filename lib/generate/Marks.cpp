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

/// Whether later code may need the names that the \p Marked statement declares.
static bool declares(const Mark &Marked, Tokens Code, const Arrangement &Layout,
                     const Preprocessed &Seen) {
  const Token &Before = Code.begin()[-1];
  if (Marked.ShowsValue || Before.isAny({")", "else", "do", "try"}))
    return false;
  size_t AfterCall = Code.size() > 1 && Code[1].is("(") ? skipBrackets(Code, 1) : Code.size();
  bool IsTypedByMacro =
      !isKeyword(Code[0].Text) && AfterCall < Code.size() && Code[AfterCall].isWord();
  return Marked.IsDeclaration || IsTypedByMacro ||
         Layout.expansionOf(Code[0].Text, Seen) == Item::Form::Variable;
}

/// A cleanup ends the mark if the statement jumps or throws.
static std::pair<std::string, std::string> surround(const Mark &Marked, bool Declares,
                                                    Language Lang) {
  std::string Id = std::to_string(Marked.Id);
  std::string Open = "docproof_mark" + Id;
  // C has no exceptions, and may jump over a declaration, but not over a cleanup.
  std::string Cleanup =
      Declares && Lang == Language::C ? "" : " __attribute__((cleanup(docproof_unmark)))";
  std::string Start = "int " + Open + Cleanup + " = docproof_mark(" + Id + ");";
  if (Declares)
    return {";" + Start, "docproof_unmark(&" + Open + ");"};
  return {"{" + Start, "}"};
}

void insertMarks(Arrangement &Layout, const Preprocessed &Seen, Unit &Into) {
  for (Placed &Code : Layout.Items) {
    auto TokenAt = [&](const Location &Where) {
      return llvm::partition_point(Code.What.Code, [&](const Token &Each) {
        Location Own = Code.From->locate(Each.Text.begin());
        return std::tie(Own.Line, Own.Column) < std::tie(Where.Line, Where.Column);
      });
    };
    for (const Mark &Each :
         Code.From->Source ? ArrayRef(Code.From->Source->Marks) : ArrayRef<Mark>()) {
      const Token *First = TokenAt(Each.FirstToken);
      const Token *Last = TokenAt(Each.LastToken);
      if (First == Code.What.Code.begin() || Last == Code.What.Code.end())
        continue;
      auto [Open, Close] = surround(Each, declares(Each, {First, Last + 1}, Layout, Seen),
                                    Into.Base->Tools.With.Lang);
      auto [Before, After] = Each.ShowsValue ? showValue(Into, "_mark" + Twine(Each.Id))
                                             : std::pair<std::string, std::string>("", ";");
      // Nothing may come between a pragma and its loop.
      const Token *Previous = First - 1;
      while (Previous->isDirective() && DirectiveParts(Previous->Text).Name == "pragma")
        --Previous;
      bool HasPragma = Previous + 1 != First && !Previous->isDirective();
      Code.Added.emplace(HasPragma ? Previous->Text.end() : First->Text.begin(), Open);
      Code.Added.emplace(First->Text.begin(), Before);
      Code.Added.emplace(Last->Text.end(), After + Close);
    }
  }
}

} // namespace docproof
