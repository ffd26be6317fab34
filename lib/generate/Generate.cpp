#include "lib/generate/Generate.h"

#include "lib/generate/Arrange.h"
#include "lib/generate/Marks.h"
#include "lib/generate/OwnMain.h"
#include "lib/generate/StandardHeaders.h"
#include "lib/generate/Traits.h"
#include "lib/generate/Uses.h"
#include "lib/model/Types.h"

namespace docproof {
namespace {

using Form = Item::Form;

class UnitWriter {
public:
  UnitWriter(const Example &Subject, const Surroundings &Around, std::optional<size_t> Rejected)
      : Subject(Subject), Around(Around), Rejected(Rejected),
        IsCxx(Around.Base->Tools.With.Lang == Language::Cxx), Code(chunksOf(Subject, Rejected)),
        Layout(arrange(Code, Subject, Around.Base->Tools.With.Lang, Around.Seen)),
        Macros(macrosChangedBy(Code)),
        Opening{Subject.codeFile(), Subject.CodeFile.empty() ? Subject.Where.Line : 1},
        Out(Subject.codeFile(), Opening.Line) {
    Result.Id = ExamplePrefix.str() + digestOfParts({Subject.Where.File, fingerprint(Subject),
                                                     std::to_string(Around.Occurrence),
                                                     std::to_string(Rejected.value_or(SIZE_MAX))})
                                          .substr(0, 12);
    Result.Base = Around.Base;
    insertMarks(Layout, Around.Seen, Result);
    renameMain(Layout.Items, Result.Id);
  }

  bool hideRivals() { return IsCxx && hideRivalFunctions(Layout, Around.Seen); }

  bool definesFunctions() const {
    return llvm::any_of(Layout.Items,
                        [](const Placed &Each) { return Each.What.Kind == Form::Function; });
  }

  Unit write() {
    for (const Placed &Each : Layout.Items)
      llvm::append_range(Macros, takenNames(Each));
    Result.FirstLine = Opening.Line;
    Result.NeedsOwnProgram = Layout.NeedsOwnProgram;
    Result.HasOperators = Layout.HasStreamOperator;
    if (Rejected)
      Result.Rejection = Subject.Steps[*Rejected].End;
    describeUnit(Result, Subject, Code, Around.Seen);
    Out.moveTo(Opening);
    if (llvm::any_of(Layout.Items, [](const Placed &Each) { return Each.isLifted(); }))
      writeDefinitions();
    writeFunction();
    Result.Code = Out.text() + "\n";
    Result.Shape = Out.shape();
    return std::move(Result);
  }

private:
  /// The qualified name of the example's namespace, or of a generation in it.
  std::string path(unsigned Generation) const {
    std::string Path;
    for (const std::string &Name : Around.Namespaces)
      Path += Name.empty() ? "" : "::" + Name;
    Path += "::" + Result.Id;
    for (unsigned Level = 1; Level <= Generation; ++Level)
      Path += "::step" + std::to_string(Level);
    return Path;
  }

  /// Returns the braces that close what it opens.
  std::string open(Place Where, unsigned Generation) {
    if (!IsCxx || Where == Place::Global)
      return {};
    for (const std::string &Name : Around.Namespaces)
      Out << "namespace " + Name + " { ";
    if (Where == Place::Enclosing)
      return std::string(Around.Namespaces.size(), '}');
    Out << (Layout.IsVisibleOutside ? "inline " : "") << "namespace " + Result.Id + " { ";
    for (unsigned Level = 1; Level <= Generation; ++Level)
      Out << "namespace step" + Twine(Level) + " { ";
    return std::string(Around.Namespaces.size() + 1 + Generation, '}');
  }

  void writeItem(const Placed &Each, StringRef Prefix = "") {
    if (!Prefix.empty()) {
      Out.moveTo(Each.From->locate(Each.What.Code.front().Text.begin()));
      Out << Prefix;
    }
    Each.copyTo(Out, Each.What.Code);
    if (Each.What.Kind == Form::Directive)
      Out.directives("\n");
    else if (Each.What.LacksSemicolon)
      Out << ";";
  }

  std::string slotOf(const Placed &Variable) const {
    return "docproof_slot" + std::to_string(&Variable - Layout.Items.data());
  }

  /// What follows `new` to make the variable's value.
  void writeConstruction(const Placed &Variable) {
    Construction Parts = splitVariable(Variable.What).value_or(Construction());
    Variable.copyTo(Out, Parts.Type);
    Out << (Parts.IsBare ? "(" : "");
    if (!Parts.Initializer.empty())
      Variable.copyTo(Out, Parts.Initializer);
    Out << (Parts.IsBare ? ")" : "");
  }

  void writeStorage(const Placed &Variable) {
    Out << "static ::docproof_runtime::Slot<decltype(::new ";
    writeConstruction(Variable);
    Out << ")> " + slotOf(Variable) + "; auto &" + Variable.What.Names.front() + " = " +
               slotOf(Variable) + ".object();";
  }

  /// Starts a lifted variable if that is due, and gives it a local name for lambdas to capture.
  void writeLiftedVariable(const Placed &Variable) {
    std::string Within = path(Variable.Generation) + "::";
    if (Variable.Starts == Start::AtItsStep) {
      Out << "const decltype(" + Within + slotOf(Variable) + ")::Life " + slotOf(Variable) +
                 "_life{::new (" + Within + slotOf(Variable) + ".place()) ";
      writeConstruction(Variable);
      Out << "};";
    }
    if (Variable.What.IsConstant || Variable.IsPrototype || Variable.KeepsItsType)
      return;
    openScope();
    for (StringRef Name : Variable.What.Names)
      Out << "auto &" + Name + " = " + Within + Name + ";";
  }

  /// The names that a definition in C takes from the library, having no namespace to hide them.
  Strings takenNames(const Placed &Each) const {
    Strings Taken;
    if (!IsCxx && !Subject.standsAlone() && Each.isLifted() && !Each.What.isMain())
      for (StringRef Name : Each.What.Names)
        if (Around.Seen.OuterWords.contains(Name) || isStandardName(Name))
          Taken.push_back(Name.str());
    return Taken;
  }

  void hideLibrarysName(const Placed &Each) {
    for (const std::string &Name : takenNames(Each))
      Out.directives("#undef " + Name + "\n#define " + Name + " " + Result.Id + "_" + Name + "\n");
  }

  void writeDefinition(const Placed &Each) {
    if (IsCxx && Each.Where == Place::Global && !Subject.standsAlone())
      for (std::string Path = path(Each.Generation); !Path.empty(); Path.resize(Path.rfind("::")))
        Out << "using namespace " + Path + "; ";
    std::string Close = open(Each.Where, Each.Generation);
    if (Each.Overloads)
      Out << "using " + path(*Each.Overloads) + "::" + Each.What.Names.front() + ";";
    // What a variable prints as it starts belongs to its step.
    if (IsCxx && Layout.NeedsOwnProgram && Result.Runs && Each.What.Kind != Form::Function)
      Out << "static int docproof_at" + Twine(&Each - Layout.Items.data()) + " = docproof_step(" +
                 Twine(Each.From->StepIndex) + ");";
    hideLibrarysName(Each);
    Out.directives(macroPragmas("push", Each.Unreachable));
    for (const std::string &Name : Each.Unreachable)
      Out.directives(("#define " + Name + " " + UnreachablePrefix + Name + "\n").str());
    if (Each.What.isMain())
      writeMain(Out, Each);
    else if (Each.Starts == Start::AtItsStep)
      writeStorage(Each);
    else
      writeItem(Each, Each.Starts == Start::AsConstant ? "constexpr" : "");
    Out.directives(macroPragmas("pop", Each.Unreachable));
    Out << Close;
  }

  void writeDefinitions() {
    Out.directives(macroPragmas("push", Macros));
    std::string Close = open(Place::OwnNamespace, 0);
    Out << Close;
    for (const Placed &Each : Layout.Items)
      if (Each.What.Kind == Form::Directive && Each.Where == Place::Both)
        writeItem(Each);
      else if (Each.Where >= Place::Both)
        writeDefinition(Each);
    Out.directives(macroPragmas("pop", Macros));
    if (Layout.HasStreamOperator)
      Out << "namespace docproof_runtime { namespace example_operators { using " + path(0) +
                 "::operator<<; }}";
  }

  /// Snippets say `return 1;` as often as `return;`.
  bool returnsValue() const {
    bool Valued = false;
    for (const Placed &Each : Layout.Items)
      for (auto [Word, Next] : llvm::zip(Each.What.Code, Each.What.Code.drop_front()))
        if (!Each.isLifted() && Each.What.Kind == Form::Statement && Word.is("return")) {
          if (Next.is(";"))
            return false;
          Valued = true;
        }
    return Valued;
  }

  void writeFunction() {
    Out.directives(macroPragmas("push", Macros));
    Out.moveTo(Opening);
    std::string Close = open(Place::OwnNamespace, 0);
    StringRef Linkage = Result.Runs ? "" : IsCxx ? "inline " : "static ";
    bool IsValued = returnsValue();
    std::string Function = Result.Id + "_run";
    Result.Entry = IsCxx ? path(0) + "::" + Function : Function;
    Out << Linkage + (IsValued ? "long " : "void ") + Function + (IsCxx ? "() {" : "(void) {");
    ArrayRef<Placed> Rest = Layout.Items;
    for (const Chunk &Each : Code) {
      auto Own = Rest.take_while([&](const Placed &Next) { return Next.From == &Each; });
      Rest = Rest.drop_front(Own.size());
      writeChunk(Each, Own);
    }
    if (!Rejected)
      Out.moveTo(Opening);
    Out << (Subject.IsProgram ? "docproof_exit(0);" : "docproof_finish();")
        << std::string(OpenScopes, '}') << (IsValued ? "return 0; }" : "}") << Close;
    Out.directives(macroPragmas("pop", Macros));
    // Fails if the code has left a scope open, which makes later errors suspect.
    if (IsCxx)
      Out << "typedef int " + Result.Id + "_end; typedef ::" + Result.Id + "_end " + Result.Id +
                 "_end;";
  }

  void openScope() {
    // A brace inside #if might not be there to close.
    if (ConditionalDepth > 0)
      return;
    Out << "{";
    ++OpenScopes;
  }

  void writeChunk(const Chunk &Whole, ArrayRef<Placed> Items) {
    if (!Whole.Source || Whole.Source->OpensScope || Whole.StepIndex == 0)
      openScope();
    Out << "docproof_step(" + Twine(Whole.StepIndex) + ");";
    bool Throws = Whole.Source && Whole.Source->End.Kind == Ending::Form::Throws;
    unsigned ScopesBefore = OpenScopes;
    Out << (Throws ? "try {" : "");
    for (const Placed &Each : Items)
      writeStatement(Each, /*IsLast=*/&Each == &Items.back());
    auto Main = llvm::find_if(Items, [](const Placed &Each) { return Each.What.isMain(); });
    if (Main != Items.end() && Whole.Source)
      reachMain(*Main);
    if (Throws) {
      Out << std::string(OpenScopes - ScopesBefore, '}');
      OpenScopes = ScopesBefore;
      writeHandler(Whole);
    }
  }

  /// A step that defines `main` runs it, unless a later one does.
  void reachMain(const Placed &Main) {
    bool IsCalledLater = std::any_of(&Main + 1, std::to_address(Layout.Items.cend()),
                                     [](const Placed &Each) { return callsMain(Each.What); });
    if (IsCalledLater && !Subject.IsProgram)
      return;
    Out << "{";
    writeCallOfMain(Out, Main, Result.Id);
    Out << (Subject.IsProgram ? "" : "if (docproof_status)") << "docproof_exit(docproof_status); }";
  }

  void writeHandler(const Chunk &Whole) {
    const Ending &End = Whole.Source->End;
    if (!End.Written.empty())
      Out.moveTo({Whole.File.str(), End.Written.front().Number, End.Written.front().Column});
    if (End.Type == matchers::Wildcard)
      Out << "} catch (...) { ::docproof_runtime::caught(0); }";
    else
      Out << "} catch (::docproof_runtime::Caught< " + End.Type +
                 " >::Reference docproof_thrown) { ::docproof_runtime::caught(docproof_thrown); }";
  }

  void writeStatement(const Placed &Each, bool IsLast) {
    const Item &What = Each.What;
    const Step *Source = Each.From->Source;
    if (Each.Where == Place::OwnNamespace && Each.Generation > 0) {
      openScope();
      Out << "using namespace " + path(Each.Generation) + ";";
      for (StringRef Name : What.Names)
        if (What.Qualifier.empty() && What.Kind != Form::Namespace && !What.IsOperator)
          Out << "using " + path(Each.Generation) + "::" + (What.isMain() ? Result.Id + "_" : "") +
                     Name + ";";
    }
    hideLibrarysName(Each);
    if (IsCxx && !Subject.standsAlone() && Each.Where == Place::OwnNamespace &&
        What.Kind == Form::Variable && !What.IsTemplate && What.Qualifier.empty() &&
        Each.Starts != Start::WithProgram)
      writeLiftedVariable(Each);
    if (Each.isLifted() || Each.Where == Place::Nowhere)
      return;
    if (What.Kind == Form::Directive) {
      StringRef Name = DirectiveParts(What.Code.front().Text).Name;
      ConditionalDepth += Name.starts_with("if") - (Name == "endif");
    }
    StringRef Written = spelling(What.Code);
    // A plain block may end as `main` would.
    if (IsLast && Each.From == &Code.back() && Source && !Source->ShowsValue &&
        isOneOf(Written, {"return;", "return 0;", "return EXIT_SUCCESS;"}))
      return;
    if (IsLast && Source && Source->ShowsValue && What.Kind == Form::Expression &&
        What.LacksSemicolon && Source->End.Kind != Ending::Form::DoesNotCompile)
      writeValue(Each);
    else
      writeItem(Each);
  }

  void writeValue(const Placed &Each) {
    auto [Before, After] = showValue(Result, Twine(Each.From->StepIndex));
    Out.moveTo(Each.From->locate(Each.What.Code.front().Text.begin()));
    Out << Before;
    Each.copyTo(Out, Each.What.Code);
    Out << After;
  }

  const Example &Subject;
  const Surroundings &Around;
  std::optional<size_t> Rejected;
  bool IsCxx;
  Chunks Code;
  Arrangement Layout;
  Strings Macros;
  Location Opening;
  CodeWriter Out;
  Unit Result;
  unsigned OpenScopes = 0;
  int ConditionalDepth = 0;
};

} // namespace

Unit generateUnit(const Example &Subject, const Surroundings &Around,
                  std::optional<size_t> Rejected) {
  UnitWriter AsWritten(Subject, Around, Rejected);
  Unit Result = AsWritten.write();
  if (AsWritten.definesFunctions())
    if (UnitWriter Hiding(Subject, Around, Rejected); Hiding.hideRivals())
      Result.CodeIfAmbiguous = Hiding.write().Code;
  return Result;
}

} // namespace docproof
