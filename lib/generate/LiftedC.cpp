#include "lib/generate/LiftedC.h"

namespace docproof {
namespace {

/// One of the variables that a declaration in C declares.
struct Declarator {
  StringRef Name;
  /// From the start of the declaration, or from its comma.
  StringRef Head;
  /// With its `=`.
  StringRef Initializer;
};

/// Empty unless \p Holder has initialisers that can be taken out of it and may need to be.
std::vector<Declarator> splitDeclarators(const Placed &Holder) {
  Tokens Code = Holder.Code;
  if (Holder.Variables.empty() || !mentions(Code, "=") || mentions(Code, "static") ||
      !mayRunCode(Holder))
    return {};
  std::vector<Declarator> All;
  const char *Begin = Holder.Written.begin();
  const char *Equals = nullptr;
  for (size_t I = 0; I < Code.size() + Holder.LacksSemicolon;
       I = I < Code.size() ? skipBrackets(Code, I) : I + 1) {
    if (I < Code.size() && !Code[I].isAny({"=", ",", ";"}))
      continue;
    // An array without a size gets that from its initialiser.
    if (All.size() == Holder.Variables.size() ||
        (I < Code.size() &&
         (!Holder.isWritten(Code[I]) || (I > 1 && Code[I - 2].is("[") && Code[I - 1].is("]")))))
      return {};
    const char *Here = I < Code.size() ? Code[I].Text.begin() : Holder.Written.end();
    Equals = Equals ? Equals : Here;
    if (I < Code.size() && Code[I].is("="))
      continue;
    All.push_back({Holder.Variables[All.size()], StringRef(Begin, Equals - Begin),
                   StringRef(Equals, Here - Equals)});
    std::tie(Begin, Equals) = std::pair(Here, nullptr);
  }
  return All;
}

} // namespace

void writeLiftedInC(const Placed &Piece, const std::string &Prefix, CodeWriter &Out,
                    llvm::function_ref<void()> OpenFunction) {
  std::vector<Declarator> All = splitDeclarators(Piece);
  if (All.empty()) {
    Out.copy(*Piece.From, Piece.Written, Piece.Added);
    Out << (Piece.LacksSemicolon ? ";" : "");
    return;
  }
  // An attribute in brackets must come first.
  size_t First = 0;
  while (Piece.Code[First].is("[") && Piece.isWritten(Piece.Code[First]))
    First = skipBrackets(Piece.Code, First);
  if (First > 0) {
    size_t Length = Piece.Code[First - 1].Text.end() - All.front().Head.begin();
    Out.copy(*Piece.From, All.front().Head.take_front(Length));
    All.front().Head = All.front().Head.drop_front(Length);
  }
  Out << "extern";
  for (const Declarator &Part : All) {
    Out.copy(*Piece.From, Part.Head);
    Out << " __asm__(\"" + Prefix + Part.Name + "\")";
  }
  Out << ";";
  for (const Declarator &Part : All)
    Out << "char " + Prefix + Part.Name + "[sizeof " + Part.Name +
               "] __attribute__((aligned(__alignof__(" + Part.Name + "))));";
  OpenFunction();
  for (const Declarator &Part : All)
    if (std::string Value = Prefix + Part.Name.str() + "_value"; !Part.Initializer.empty()) {
      Out << "__typeof__(" + Part.Name + ") " + Value;
      Out.copy(*Piece.From, Part.Initializer, Piece.Added);
      Out << "; __builtin_memcpy(" + Prefix + Part.Name + ", &" + Value + ", sizeof " + Value +
                 ");";
    }
}

} // namespace docproof
