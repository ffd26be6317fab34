#include "lib/generate/OwnMain.h"

namespace docproof {

void renameMain(CodeWriter &Out, StringRef Id) {
  Out.directives(("#undef main\n#define main " + Id + "_main\n").str());
}

void writeMain(CodeWriter &Out, const Placed &Main, StringRef Id) {
  renameMain(Out, Id);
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
