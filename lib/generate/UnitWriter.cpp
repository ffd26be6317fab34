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
    for (auto Next = Code.Code.begin(); Next != Code.Code.end() && &*Next != End; ++Next)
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
    for (const Placed &Each : Items.drop_front(Next).take_until(std::mem_fn(&Placed::isLifted))) {
      Names.insert(Each.Imported.begin(), Each.Imported.end());
      Function->ReturnsValue |= !isClosingReturn(Each) && returnsValue(Each.Code);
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
    ArrayRef<Placed> Own =
        Items.drop_front(Next).take_while([&](const Placed &Each) { return Each.From == &Whole; });
    bool WasOpen = Function.has_value();
    enterFunction();
    if (WasOpen && (!Whole.Source || Whole.Source->OpensScope || Whole.StepIndex == 0))
      openScope();
    Out << "docproof_step(" + Twine(Whole.StepIndex) + ");";
    size_t Lifted =
        Own.rend() - std::find_if(Own.rbegin(), Own.rend(), std::mem_fn(&Placed::isLifted));
    for (const Placed &Each : Own.take_front(Lifted))
      writeItem(Each);
    bool Throws = Whole.Source && Whole.Source->End.Kind == EndingKind::Throws;
    if (Throws)
      enterFunction();
    unsigned ScopesBefore = OpenScopes;
    Out << ((IsInTry = Throws) ? "try {" : "");
    for (const Placed &Each : Own.drop_front(Lifted))
      writeItem(Each);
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
    if (!Code.Subject.IsProgram && std::any_of(&Main + 1, Items.end(), [](const Placed &Each) {
          return !Each.isMain() && !findCalls(Each.Code, "main").empty();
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

  void writeItem(const Placed &Each) {
    if (Each.isLifted())
      leaveFunction();
    if (Each.Kind == ItemKind::Directive)
      writeDirective(Each);
    else if (Each.isLifted())
      IsCxx ? writeLifted(Each) : writeInC(Each);
    else
      writeStatement(Each);
    ++Next;
    if (!Each.Sequel.empty()) {
      enterFunction();
      Out << Each.Sequel;
    }
  }

  void writeDirective(const Placed &Each) {
    if (Each.Where != Place::Between)
      return Each.isLifted() ? writeInclude(*Each.From, Each.Written) : void();
    if (DirectiveParts(Each.Written).isConditional() && Next < Layout.FirstLocal && !IsInTry)
      leaveFunction();
    // It may be about the loop that follows.
    else if (Each.isDirective("pragma") && Next + 1 < Items.size() &&
             Items[Next + 1].Where == Place::Function)
      enterFunction();
    Out.copy(*Each.From, Each.Written);
    Out.directives("\n");
    Conditionals += Each.isDirective("if") - Each.isDirective("endif");
    // The functions of a branch that was not taken only pass the call on.
    for (unsigned Number :
         Conditionals == 0 ? std::exchange(Conditional, {}) : std::vector<unsigned>())
      Out.directives("#ifndef " + part(Number) + "_exists\n" + open(Place::Own) +
                     "static __inline__ void " + part(Number + 1) +
                     "(void); static __inline__ void " + part(Number) + "(void) {" +
                     part(Number + 1) + "(); }" + close(Place::Own) + "\n#endif\n");
  }

  void copy(const Placed &Each, const Twine &Before = "", const Twine &After = "") {
    if (!Before.str().empty()) {
      Out.moveTo(Each.place());
      Out << Before;
    }
    Out.copy(*Each.From, Each.Written, Each.Added);
    Out << After << (Each.LacksSemicolon ? ";" : " ");
  }

  void copyAsExpression(const Placed &Each) {
    if (!Each.LacksSemicolon && !Each.isWritten(Each.Code.back()))
      return copy(Each);
    Out << "(";
    Out.copy(*Each.From, Each.Written.drop_back(!Each.LacksSemicolon), Each.Added);
    Out << ");";
  }

  void writeLifted(const Placed &Each) {
    Out << open(Each.Where);
    // Code outside the example's namespace still sees the names that the example does.
    for (std::string Path = path(Place::Own); Path.size() > path(Each.Where).size();
         Path.resize(Path.rfind("::")))
      Out << "using namespace " + Path + ";";
    if (Each.Version) {
      Out << "inline namespace " + versionName(Each.Version) + " {";
      writeImports(Each.Imported);
    }
    // Clang starts an inline variable before all others, unless it has internal linkage.
    bool IsInternal = Code.Base->IsClang && Each.Where == Place::Own &&
                      Each.Kind != ItemKind::Function && mentions(Each.Code, "inline") &&
                      mayRunCode(Each);
    bool IsUnion =
        Each.Kind == ItemKind::Type && Each.Names.empty() && Each.Code.front().is("union");
    copy(Each, Twine(IsInternal ? "inline namespace {" : "") + (IsUnion ? "static" : ""));
    Out << std::string(IsInternal + (Each.Version > 0), '}') << close(Each.Where);
    if (Each.IsOperator && Each.Qualifier.empty() && Each.Names.front().ends_with("<<"))
      Out << "namespace docproof_runtime { namespace example_operators { using " +
                 path(Each.Where) + "::operator<<; }}";
  }

  void writeInC(const Placed &Each) {
    for (auto [Name, Number] : Each.Imported) {
      Out.directives(
          macroPragmas("push", Name.str()) +
          ("#undef " + Name + "\n#define " + Name + " " + versionName(Number) + "_" + Name + "\n")
              .str());
      Macros.push_back(Name.str());
    }
    writeLiftedInC(Each, Code.Id + "_v" + std::to_string(Next), Out, [&] { enterFunction(); });
  }

  /// A plain block may end as a function would.
  bool isClosingReturn(const Placed &Each) const {
    return &Each == &Items.back() && Each.From->Source && !Each.From->Source->ShowsValue &&
           mentions(Each.Code.take_front(), "return") && Each.isWritten(Each.Code.front());
  }

  /// Where the grammar left a doubt, the statement gets code that fails if it is of the other kind.
  void writeStatement(const Placed &Each) {
    enterFunction();
    const Step *Source = Each.From->Source;
    bool IsLast = Next + 1 == Items.size() || Items[Next + 1].From != Each.From;
    bool MayShow = IsLast && Source && Source->ShowsValue && Each.LacksSemicolon &&
                   Source->End.Kind != EndingKind::DoesNotCompile;
    StringRef Name = Each.IsDoubtful && !Each.Names.empty() ? Each.Names.front() : "";
    if (Each.IsRedeclared)
      openScope();
    if (Each.ShowsAside) {
      auto [Before, After] = showValue(Result, Twine(Each.From->StepIndex));
      Out << Before;
      Out.copy(*Each.From, Each.Written.drop_back(), Each.Added);
      Out << After + "docproof_aside(-1);";
    } else if (isClosingReturn(Each)) {
      StringRef Value =
          Each.Written.drop_front(Each.Code.front().Text.end() - Each.Written.begin());
      Out << (Value.ltrim().starts_with("{") ? "::docproof_runtime::Returned" : "");
      Out.copy(*Each.From, Value, Each.Added);
      Out << ";";
    } else if (MayShow && Each.Kind == ItemKind::Expression) {
      auto [Before, After] = showValue(Result, Twine(Each.From->StepIndex));
      copy(Each, Before, After);
    } else if (MayShow && !Name.empty()) {
      // No expression can use this name.
      openScope();
      Out << (IsCxx ? "namespace " + Name + " = ::docproof_runtime;" : "typedef int " + Name + ";");
      openScope();
      copy(Each);
    } else if (Each.Kind == ItemKind::Expression && !Function->IsLast && !IsInTry) {
      // A declaration must not just vanish with its function.
      if (Name.empty())
        return copyAsExpression(Each);
      copy(Each, "{");
      Out << "typedef struct docproof_unused";
      Out.moveTo(Each.place());
      Out << Name + "; }";
    } else {
      copy(Each);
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
