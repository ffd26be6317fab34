#include "lib/generate/OwnMain.h"

#include "lib/generate/Uses.h"

namespace docproof {

static std::vector<Tokens> callsOfMain(const Item &Code) {
  return findCallees(Code.Code, Names{"main"});
}

bool callsMain(const Item &Code) { return !Code.isMain() && !callsOfMain(Code).empty(); }

static bool namesAMemberMain(const Placed &Each) {
  Tokens Code = Each.What.Code;
  for (size_t I = 2; I < Code.size(); ++I)
    if (Code[I].is("main") &&
        (Code[I - 1].isAny({".", "->"}) ||
         (Code[I - 1].is("::") && Code[I - 2].isWord() && !isKeyword(Code[I - 2].Text))))
      return true;
  return false;
}

void renameMain(std::vector<Placed> &Items, StringRef Id) {
  auto First = llvm::find_if(Items, [](const Placed &Each) { return Each.What.isMain(); });
  bool HasNamesake = First != Items.end() && llvm::any_of(Items, namesAMemberMain);
  for (Placed &Each : llvm::make_range(First, Items.end())) {
    std::vector<Tokens> Calls = callsOfMain(Each.What);
    bool IsDefinition = Each.What.isMain();
    for (const Token &Word : Each.What.Code)
      if (Word.is("main") &&
          (std::exchange(IsDefinition, false) || !HasNamesake ||
           llvm::any_of(Calls, [&](Tokens Call) { return Call.begin() == &Word; })))
        Each.Added.emplace(Word.Text.begin(), (Id + "_").str());
  }
}

void writeMain(CodeWriter &Out, const Placed &Main) {
  Out.directives("#define __func__ \"main\"\n");
  Tokens Rest = Main.What.Code;
  for (size_t I = 0; I < Rest.size();) {
    bool IsBody = Rest[I].is("{");
    I = Rest[I].opens() ? skipBrackets(Rest, I) : I + 1;
    if (!IsBody)
      continue;
    Main.copyTo(Out, Rest.take_front(I - 1));
    Out.directives("\n");
    // Falling off the end returns 0 only in the real `main`.
    Out << "return 0; }";
    Rest = Rest.drop_front(std::exchange(I, 0));
  }
  Out.directives("#undef __func__\n");
}

void writeCallOfMain(CodeWriter &Out, const Placed &Main, StringRef Id) {
  auto Commas = llvm::count_if(Main.What.Parameters, [](const Token &T) { return T.is(","); });
  Out << "static char docproof_name[] = \"example\";"
      << "static char *docproof_arguments[] = {docproof_name, 0};"
      << "int docproof_status = " + Id + "_main(" << (Commas > 0 ? "1, docproof_arguments" : "")
      << (Commas > 1 ? ", docproof_arguments + 1" : "") << ");";
}

} // namespace docproof
