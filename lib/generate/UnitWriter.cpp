#include "lib/generate/UnitWriter.h"

#include "lib/generate/Insertions.h"
#include "lib/generate/LiftedC.h"
#include "lib/generate/Program.h"
#include "lib/generate/UnitFrame.h"

namespace docproof {
namespace {

class UnitWriter : UnitFrame {
public:
  using UnitFrame::UnitFrame;

  void writeSteps(const Chunk *End) {
    for (auto Next = Code.Parts.begin(); Next != Code.Parts.end() && &*Next != End; ++Next)
      writeChunk(*Next);
    enterFunction();
    if (!Code.Rejected)
      Out.moveTo(Opening);
    Out << (Code.Subject.IsProgram ? "docproof_exit(0);" : "docproof_finish();");
    closeFunction();
    if (Layout.FirstLocal > 0)
      Out << open(Place::Own) + entryHead() + part(Layout.RunsAtStart ? Parts : 1) + "(); }" +
                 close(Place::Own);
    finish();
  }

private:
  void writeImports(const Imports &Names) {
    for (auto [Name, Number] : IsCxx ? Names : Imports())
      Out << "using " + path(Place::Own) + "::" + versionName(Number) + "::" + Name + ";";
  }

  /// Makes sure that a function is open for the statements from the Next item on.
  void enterFunction() {
    if (Function && (Function->IsLast || Next < Layout.FirstLocal || IsInTry))
      return;
    leaveFunction();
    Function = {.IsLast = Next >= Layout.FirstLocal};
    Imports Names;
    for (const Placed &Piece : Items.drop_front(Next).take_until(std::mem_fn(&Placed::isLifted))) {
      Names.insert(Piece.Imported.begin(), Piece.Imported.end());
      Function->ReturnsValue |= !isClosingReturn(Piece) && returnsValue(Piece.Code);
    }
    Out << open(Place::Own);
    std::string Name = part(++Parts);
    if (Layout.FirstLocal == 0)
      Out << (Function->ReturnsValue ? "" : entryHead());
    if (Layout.FirstLocal > 0 || Function->ReturnsValue)
      Out << "static __inline__ void " + Name + "(void), " + part(Parts + 1) +
                 "(void); static __inline__ void " + Name + "(void) {";
    // Snippets return what they like. C has no such type, but no lambdas for a macro to spoil.
    if (Function->ReturnsValue && IsCxx)
      Out << "[]() -> ::docproof_runtime::Returned {";
    else if (Function->ReturnsValue)
      Out.directives("#define return for (;; docproof_leave())\n");
    writeImports(Names);
    openScope();
  }

  void closeFunction() {
    Out << std::string(std::exchange(OpenScopes, 0), '}');
    if (Function->ReturnsValue)
      IsCxx ? void(Out << "return {}; }();") : Out.directives("#undef return\n");
    Out << "}";
    if (Layout.FirstLocal == 0 && Function->ReturnsValue)
      Out << entryHead() + part(Parts) + "(); }";
    Out << close(Place::Own);
    Function.reset();
  }

  /// Ends a function that is not the last. Each calls the next, which keeps C's temporaries alive,
  /// unless initialisers must run between them.
  void leaveFunction() {
    if (!Function)
      return;
    std::string Name = part(Parts);
    Out << (Layout.RunsAtStart ? "docproof_reach_end();" : part(Parts + 1) + "();");
    closeFunction();
    if (Layout.RunsAtStart && Result.Runs)
      Out << open(Place::Own) + "static int " + Name + "_ran = docproof_run_at_start(" + Name +
                 ");" + close(Place::Own);
    if (Conditionals > 0 && !Layout.RunsAtStart) {
      Out.directives("#define " + Name + "_exists\n");
      Conditional.push_back(Parts);
    }
  }

  void openScope() {
    // A brace inside #if might not be there to close.
    if (Conditionals == Function->Conditionals || Function->Conditionals < 0) {
      Function->Conditionals = Conditionals;
      Out << "{";
      ++OpenScopes;
    }
  }

  void writeChunk(const Chunk &Whole) {
    ArrayRef<Placed> Own = Items.drop_front(Next).take_while(
        [&](const Placed &Piece) { return Piece.From == &Whole; });
    bool WasOpen = Function.has_value();
    enterFunction();
    if (WasOpen && (!Whole.Source || Whole.Source->OpensScope || Whole.StepIndex == 0))
      openScope();
    Out << "docproof_step(" + Twine(Whole.StepIndex) + ");";
    size_t Lifted =
        Own.rend() - std::find_if(Own.rbegin(), Own.rend(), std::mem_fn(&Placed::isLifted));
    for (const Placed &Piece : Own.take_front(Lifted))
      writeItem(Piece);
    if (Whole.Throws)
      enterFunction();
    unsigned ScopesBefore = OpenScopes;
    Out << ((IsInTry = Whole.Throws) ? "try {" : "");
    for (const Placed &Piece : Own.drop_front(Lifted))
      writeItem(Piece);
    if (const Placed *Main = llvm::find_if(Own, std::mem_fn(&Placed::isMain));
        Main != Own.end() && Whole.Source)
      runMain(*Main);
    if (std::exchange(IsInTry, false)) {
      Out << std::string(OpenScopes - ScopesBefore, '}');
      OpenScopes = ScopesBefore;
      writeHandler(Whole, Out);
    }
  }

  /// A step that defines `main` runs it, unless a later one does.
  void runMain(const Placed &Main) {
    if (!Code.Subject.IsProgram && std::any_of(&Main + 1, Items.end(), [](const Placed &Piece) {
          return !Piece.isMain() && !findCalls(Piece.Code, "main").empty();
        }))
      return;
    enterFunction();
    auto Commas = llvm::count_if(Main.Parameters, [](const Token &T) { return T.is(","); });
    Out << "{" + MainArguments + "int docproof_status = " +
               (IsCxx ? path(Place::Own) + "::" + versionName(Main.Version) + "::" : "") + "main(" +
               (Commas > 0 ? "1, docproof_arguments" : "") +
               (Commas > 1 ? ", docproof_arguments + 1" : "") + ");"
        << (Code.Subject.IsProgram ? "" : "if (docproof_status)")
        << "docproof_exit(docproof_status); }";
  }

  void writeItem(const Placed &Piece) {
    if (Piece.isLifted())
      leaveFunction();
    if (Piece.Kind == ItemKind::Directive)
      writeDirective(Piece);
    else if (Piece.isLifted())
      IsCxx ? writeLifted(Piece) : writeInC(Piece);
    else
      writeStatement(Piece);
    ++Next;
    if (!Piece.Sequel.empty()) {
      enterFunction();
      Out << Piece.Sequel;
    }
  }

  void writeDirective(const Placed &Piece) {
    if (Piece.Where != Place::Between)
      return Piece.isLifted() ? writeInclude(*Piece.From, Piece.Written) : void();
    if (DirectiveParts(Piece.Written).isConditional() && Next < Layout.FirstLocal && !IsInTry)
      leaveFunction();
    // It may be about the loop that follows.
    else if (Piece.isDirective("pragma") && Next + 1 < Items.size() &&
             Items[Next + 1].Where == Place::Function)
      enterFunction();
    Out.copy(*Piece.From, Piece.Written);
    Out.directives("\n");
    Conditionals += Piece.isDirective("if") - Piece.isDirective("endif");
    // The functions of a branch that was not taken only pass the call on.
    for (unsigned Number :
         Conditionals == 0 ? std::exchange(Conditional, {}) : std::vector<unsigned>())
      Out.directives("#ifndef " + part(Number) + "_exists\n" + open(Place::Own) +
                     "static __inline__ void " + part(Number + 1) +
                     "(void); static __inline__ void " + part(Number) + "(void) {" +
                     part(Number + 1) + "(); }" + close(Place::Own) + "\n#endif\n");
  }

  void copy(const Placed &Piece, const Twine &Before = "", const Twine &After = "") {
    if (!Before.str().empty()) {
      Out.moveTo(Piece.place());
      Out << Before;
    }
    Out.copy(*Piece.From, Piece.Written, Piece.Added);
    Out << After << (Piece.LacksSemicolon ? ";" : " ");
  }

  void copyAsExpression(const Placed &Piece) {
    if (!Piece.LacksSemicolon && !Piece.isWritten(Piece.Code.back()))
      return copy(Piece);
    Out << "(";
    Out.copy(*Piece.From, Piece.Written.drop_back(!Piece.LacksSemicolon), Piece.Added);
    Out << ");";
  }

  void writeLifted(const Placed &Piece) {
    Out << open(Piece.Where);
    // Code outside the example's namespace still sees the names that the example does.
    for (std::string Path = path(Place::Own); Path.size() > path(Piece.Where).size();
         Path.resize(Path.rfind("::")))
      Out << "using namespace " + Path + ";";
    if (Piece.Version) {
      Out << "inline namespace " + versionName(Piece.Version) + " {";
      writeImports(Piece.Imported);
    }
    // Clang starts an inline variable before all others, unless it has internal linkage.
    bool IsInternal = Code.Base->IsClang && Piece.Where == Place::Own &&
                      Piece.Kind != ItemKind::Function && mentions(Piece.Code, "inline") &&
                      mayRunCode(Piece);
    bool IsUnion =
        Piece.Kind == ItemKind::Type && Piece.Names.empty() && Piece.Code.front().is("union");
    copy(Piece, Twine(IsInternal ? "inline namespace {" : "") + (IsUnion ? "static" : ""));
    Out << std::string(IsInternal + (Piece.Version > 0), '}') << close(Piece.Where);
    if (Piece.IsOperator && Piece.Qualifier.empty() && Piece.Names.front().ends_with("<<"))
      Out << "namespace docproof_runtime { namespace example_operators { using " +
                 path(Piece.Where) + "::operator<<; }}";
  }

  void writeInC(const Placed &Piece) {
    for (auto [Name, Number] : Piece.Imported) {
      Out.directives(
          macroPragmas("push", Name.str()) +
          ("#undef " + Name + "\n#define " + Name + " " + versionName(Number) + "_" + Name + "\n")
              .str());
      Macros.push_back(Name.str());
    }
    writeLiftedInC(Piece, Code.Id + "_v" + std::to_string(Next), Out, [&] { enterFunction(); });
  }

  /// A plain block may end as a function would.
  bool isClosingReturn(const Placed &Piece) const {
    return &Piece == &Items.back() && Piece.From->Source && !Piece.From->Source->ShowsValue &&
           mentions(Piece.Code.take_front(), "return") && Piece.isWritten(Piece.Code.front());
  }

  /// Where the grammar left a doubt, the statement gets code that fails if it is of the other kind.
  void writeStatement(const Placed &Piece) {
    enterFunction();
    const Step *Source = Piece.From->Source;
    bool IsLast = Next + 1 == Items.size() || Items[Next + 1].From != Piece.From;
    bool MayShow = IsLast && Source && Source->ShowsValue && Piece.LacksSemicolon &&
                   Source->End.Kind != EndingKind::DoesNotCompile;
    StringRef Name = Piece.IsDoubtful && !Piece.Names.empty() ? Piece.Names.front() : "";
    if (Piece.IsRedeclared)
      openScope();
    if (Piece.ShowsAside) {
      auto [Before, After] = showValue(Result, Twine(Piece.From->StepIndex));
      Out << Before;
      Out.copy(*Piece.From, Piece.Written.drop_back(), Piece.Added);
      Out << After + "docproof_aside(-1);";
    } else if (isClosingReturn(Piece)) {
      StringRef Value =
          Piece.Written.drop_front(Piece.Code.front().Text.end() - Piece.Written.begin());
      Out << (Value.ltrim().starts_with("{") ? "::docproof_runtime::Returned" : "");
      Out.copy(*Piece.From, Value, Piece.Added);
      Out << ";";
    } else if (MayShow && Piece.Kind == ItemKind::Expression) {
      auto [Before, After] = showValue(Result, Twine(Piece.From->StepIndex));
      copy(Piece, Before, After);
    } else if (MayShow && !Name.empty()) {
      // No expression can use this name.
      openScope();
      Out << (IsCxx ? "namespace " + Name + " = ::docproof_runtime;" : "typedef int " + Name + ";");
      openScope();
      copy(Piece);
    } else if (Piece.Kind == ItemKind::Expression && !Function->IsLast && !IsInTry) {
      // A declaration must not just vanish with its function.
      if (Name.empty())
        return copyAsExpression(Piece);
      copy(Piece, "{");
      Out << "typedef struct docproof_unused";
      Out.moveTo(Piece.place());
      Out << Name + "; }";
    } else {
      copy(Piece);
    }
  }

  struct OpenFunction {
    bool IsLast = false;
    bool ReturnsValue = false;
    /// How many #if were open at its start.
    int Conditionals = -1;
  };

  /// The index of the item to write.
  size_t Next = 0;
  std::optional<OpenFunction> Function;
  /// How many functions there have been, and those of them that are in the open #if.
  unsigned Parts = 0;
  std::vector<unsigned> Conditional;
  int Conditionals = 0;
  unsigned OpenScopes = 0;
  bool IsInTry = false;
};

} // namespace

void writeSteps(const Script &Code, const Arrangement &Layout, Unit &Into, const Chunk *End) {
  UnitWriter(Code, Layout, Into).writeSteps(End);
}

} // namespace docproof
