// Decides whether an example can share a program.

#include "lib/generate/Arrange.h"

namespace docproof {
namespace {

using Form = Item::Form;

/// Notes what could reach, or must be reached from, outside the example.
void noteEffects(const Placed &Each, Language Lang, Arrangement &Result) {
  const Item &Code = Each.What;
  bool &Alone = Result.NeedsOwnProgram;
  Alone |= llvm::any_of(Code.Code, [](const Token &T) {
    return T.isAny({"_Pragma", "asm", "__asm__", "__COUNTER__"}) ||
           (T.isDirective() && DirectiveParts(T.Text).Name == "pragma");
  });
  Alone |= Code.Kind != Form::Directive && llvm::any_of(Code.Code, [](const Token &T) {
             return T.isDirective() && DirectiveParts(T.Text).isInclude();
           });
  if (!Each.isLifted())
    return;
  bool IsForeignOperator =
      Code.IsOperator && Code.Qualifier.empty() && !Code.Names.front().contains('"') &&
      llvm::none_of(Code.Parameters, [&](const Token &T) {
        return llvm::any_of(Result.Items, [&](const Placed &Other) {
          return Other.What.Kind == Form::Type && llvm::is_contained(Other.What.Names, T.Text);
        });
      });
  Result.HasStreamOperator |= IsForeignOperator && Code.Names.front().ends_with("<<");
  Result.IsVisibleOutside |= IsForeignOperator || Each.Where == Place::Enclosing;
  bool RunsAtStart =
      (Code.Kind == Form::Variable && Each.Starts == Start::WithProgram) ||
      (!Code.Declarators.empty() && Each.Starts == Start::WithProgram) ||
      mentions(Code.Code, "constructor") || mentions(Code.Code, "destructor") ||
      (Code.Kind == Form::Type && mentions(Code.Code, "static") && mentions(Code.Code, "inline"));
  Alone |= Lang == Language::C || Each.Where != Place::OwnNamespace || IsForeignOperator ||
           RunsAtStart || Code.Kind == Form::Namespace;
}

/// Whether a program would behave otherwise in a namespace than as written.
bool couldTellItsNamespace(const Arrangement &Result, const Preprocessed &Seen) {
  return llvm::any_of(Result.Items, [&](const Placed &Each) {
    Tokens Code = Each.What.Code;
    for (size_t I = 0; I < Code.size(); ++I)
      if (Code[I].isAny({"typeid", "__PRETTY_FUNCTION__", "source_location", "extern", "friend"}) ||
          (Code[I].is("::") &&
           (I == 0 || !(Code[I - 1].isAny({">", ">>"}) ||
                        (Code[I - 1].isWord() && !isKeyword(Code[I - 1].Text))))))
        return true;
    return Each.What.IsOperator ||
           (!Each.What.isMain() && llvm::any_of(Each.What.Names, [&](StringRef Name) {
             return Seen.OuterWords.contains(Name);
           }));
  });
}

void moveAllToGlobal(Arrangement &Result) {
  for (Placed &Each : Result.Items)
    if (Each.isLifted())
      Each.Where = Place::Global;
  Result.NeedsOwnProgram = true;
  Result.IsVisibleOutside = Result.HasStreamOperator = false;
}

} // namespace

void decideIsolation(Arrangement &Result, const Example &Subject, Language Lang,
                     const Preprocessed &Seen) {
  for (const Placed &Each : Result.Items)
    noteEffects(Each, Lang, Result);
  if (Subject.standsAlone() && (Result.NeedsOwnProgram || couldTellItsNamespace(Result, Seen)))
    moveAllToGlobal(Result);
}

} // namespace docproof
