#include "lib/generate/Arrange.h"

#include "lib/generate/StandardHeaders.h"

namespace docproof {
namespace {

bool isAnonymousUnion(const Item &Code) {
  return Code.Kind == ItemKind::Type && Code.Names.empty() &&
         mentions(Code.Code.take_front(), "union");
}

/// It may name functions, which others can overload.
bool isUsingDeclaration(const Item &Code) {
  return Code.Kind == ItemKind::Alias && Code.Code[0].is("using") && !mentions(Code.Code, "=");
}

class Arranger {
public:
  Arranger(const Script &Code, const Choices &Chosen) : Code(Code), Chosen(Chosen) {}

  Arrangement arrange() {
    for (auto [Index, Each] : llvm::enumerate(Code.Items)) {
      Placed &Next = Result.Items.emplace_back(Placed{Each});
      if (Chosen.Reread.contains(Index))
        Next.Kind = Next.Kind == ItemKind::Variable ? ItemKind::Expression : ItemKind::Variable;
      if (Next.Kind == ItemKind::Function)
        Functions.insert(Next.Names.begin(), Next.Names.end());
      if (Next.Kind != ItemKind::Expression &&
          (!Next.Parameters.empty() || isUsingDeclaration(Next)) && !Next.IsOperator &&
          !Next.Names.empty())
        ++Signatures[Next.Names.front()];
    }
    markRedeclarations();
    findFirstLocal();
    for (Placed &Each : Result.Items)
      place(Each);
    chooseNamespace();
    Declared.clear();
    for (Placed &Each : Result.Items)
      Code.isCxx() ? assignVersion(Each) : assignNamesInC(Each);
    assert(llvm::none_of(ArrayRef(Result.Items).drop_front(Result.FirstLocal),
                         std::mem_fn(&Placed::isLifted)) &&
           "what is lifted comes before the last function");
    return std::move(Result);
  }

private:
  struct Declaration {
    const Placed *Latest;
    /// It stands in an #if, so a later one may be its alternative.
    bool IsConditional;
    /// The parameter types of the functions that go by this name.
    std::vector<std::vector<StringRef>> Overloads;
  };

  bool isProjectInclude(const Placed &Each) const {
    return Each.isInclude() && !isStandardHeader(DirectiveParts(Each.Written).Rest) &&
           directiveFrom(Each.From->File, Each.Written) !=
               "#include \"" + Code.Subject.Where.File + '"';
  }

  bool isDefinition(const Placed &Each) const {
    if (Each.Kind == ItemKind::Directive || (Code.Subject.IsProgram && Each.From->Source))
      return Each.Kind != ItemKind::Directive;
    return Each.Kind >= (Code.isCxx() ? ItemKind::Type : ItemKind::Function)
               ? !isAnonymousUnion(Each)
               : Each.Kind != ItemKind::Expression && (Each.IsTemplate || !Each.Qualifier.empty() ||
                                                       mentions(Each.Code.take_front(2), "inline"));
  }

  /// A plain block often shows several ways to make one thing.
  void markRedeclarations() {
    llvm::DenseSet<StringRef> Variables;
    for (Placed &Each : Result.Items)
      if (Code.Subject.IsPlain && !Code.Subject.IsProgram && Each.Kind == ItemKind::Variable &&
          !Each.declaresFunction())
        for (StringRef Name : Each.Variables)
          Each.IsRedeclared |= !Variables.insert(Name).second;
  }

  void findFirstLocal() {
    bool HasCode = false;
    int Depth = 0;
    // What the lifted part of the current scope declares, and must clash with a second declaration.
    llvm::StringSet<> InScope;
    bool AwaitsEndif = false;
    for (auto [Index, Each] : llvm::enumerate(Result.Items)) {
      bool IsLateInclude = HasCode && isProjectInclude(Each);
      Result.KeepsIncludes |= IsLateInclude;
      HasCode |= Each.From->Source && Each.Kind != ItemKind::Directive;
      Depth += Each.isDirective("if") - Each.isDirective("endif");
      if (Index > 0 && !isSameScope(Result.Items[Index - 1], Each))
        InScope.clear();
      bool Clashes = false;
      if (Each.Kind != ItemKind::Expression)
        for (StringRef Name : Each.Names)
          Clashes |= !InScope.insert(Name).second && Result.FirstLocal > 0 &&
                     isSameScope(Result.Items[Result.FirstLocal - 1], Each);
      if (IsLateInclude || isDefinition(Each) || Clashes || AwaitsEndif) {
        Result.FirstLocal = Index + 1;
        AwaitsEndif = Depth > 0;
      }
    }
  }

  /// Whether \p Later may not declare again what \p Earlier has.
  bool isSameScope(const Placed &Earlier, const Placed &Later) const {
    const Chunk *First = Earlier.From;
    if (Later.IsRedeclared)
      return false;
    return First == Later.From ||
           (First->Source && std::none_of(First->Source + 1, Later.From->Source + 1,
                                          [](const Step &Each) { return Each.OpensScope; }));
  }

  /// Whether it seems only to declare what another file defines. Taking a variable for that loses
  /// its power to hide a name, and missing one loses the definition: both are errors.
  bool isForeign(const Placed &Each) const {
    if (Each.Kind != ItemKind::Variable || Each.Names.empty() || Each.IsTemplate ||
        Functions.contains(Each.Names.front()))
      return false;
    Tokens All = Each.Code;
    // `int f(size_t)` is likelier a function than a variable, until that reading clashes.
    bool IsCalledNumber = All.size() > 4 && isBuiltinType(All[0].Text) && !All[0].is("auto") &&
                          All[2].is("(") && All[3].isWord() && !All[4].is("(") &&
                          !Chosen.AvoidsClashes;
    return Each.declaresFunction() || (IsCalledNumber && !Declared.contains(All[3].Text)) ||
           (All[0].is("extern") && !mentions(All, "="));
  }

  Place placeLifted(const Placed &Each) const {
    StringRef Name = Each.Names.empty() ? "" : Each.Names.front();
    OutsideUse Use = Code.Outside.lookup(Name);
    if (!Each.Qualifier.empty())
      return Declared.contains(Each.Qualifier) ? Place::Own : Place::Global;
    if ((Each.Kind == ItemKind::Namespace && Use.IsGlobalNamespace) ||
        (Each.IsOperator && (Name.contains("new") || Name.contains("delete"))))
      return Place::Global;
    bool Extends = Each.Kind == ItemKind::Namespace
                       ? Use.IsInnerNamespace
                       : Each.IsSpecialization && !Declared.contains(Name);
    // An operator must be where the types of its operands lead.
    bool IsForOthers = Each.IsOperator && Chosen.AvoidsClashes &&
                       llvm::none_of(parameterTypes(Each),
                                     [&](StringRef Word) { return Declared.contains(Word); });
    return Extends || IsForOthers || isForeign(Each) ? Place::Enclosing : Place::Own;
  }

  void place(Placed &Each) {
    size_t Index = &Each - Result.Items.data();
    // What a step declares before it throws is gone after that step.
    bool IsInTry =
        Each.From->Source && Each.From->Source->End.Kind == EndingKind::Throws &&
        llvm::none_of(ArrayRef(Result.Items).drop_front(Index).take_while([&](const Placed &Later) {
          return Later.From == Each.From;
        }),
                      [&](const Placed &Later) { return isDefinition(Later); });
    if (Each.Kind == ItemKind::Directive) {
      bool IsDropped = Each.isInclude() ||
                       (Each.isDirective("pragma") && DirectiveParts(Each.Written).Rest == "once");
      Each.Where = Result.KeepsIncludes && isProjectInclude(Each) ? Place::Global
                   : IsDropped                                    ? Place::Nowhere
                                                                  : Place::Between;
    } else if (Index < Result.FirstLocal) {
      bool IsStatement = Each.Kind <= ItemKind::Statement && !isDefinition(Each);
      Each.Where = IsStatement || IsInTry ? Place::Function : placeLifted(Each);
    } else if (Result.FirstLocal > 0 && isForeign(Each)) {
      DeclaresForeignLocally = true;
    }
    if (Each.Kind != ItemKind::Expression)
      for (StringRef Name : Each.Names)
        Declared[Name] = {&Each};
  }

  /// Whether the library's templates could call it, by way of an argument's namespace.
  bool extendsLibrary(const Placed &Each) const {
    return Each.Kind == ItemKind::Function && !Each.isMain() && !Each.Names.empty() &&
           Code.Outside.lookup(Each.Names.front()).IsMentioned &&
           llvm::any_of(parameterTypes(Each), [&](StringRef Word) {
             return isIdentifierCharacter(Word.front()) && !isKeyword(Word) &&
                    !Declared.contains(Word);
           });
  }

  bool namesItselfFromRoot(const Placed &Each) const {
    Tokens All = Each.Code;
    for (size_t I = 0; I + 1 < All.size(); ++I)
      if (All[I].is("::") && Declared.contains(All[I + 1].Text) &&
          (I == 0 || !All[I - 1].isWord() || isKeyword(All[I - 1].Text) ||
           llvm::is_contained(Code.Namespaces, All[I - 1].Text)))
        return true;
    return false;
  }

  /// A namespace of its own lets an example share a program, but some code could tell.
  void chooseNamespace() {
    bool CouldTell = DeclaresForeignLocally;
    for (const Placed &Each : Result.Items) {
      CouldTell |= Result.FirstLocal > 0 && namesItselfFromRoot(Each);
      if (!Each.isLifted())
        continue;
      Result.RunsAtStart |= Code.isCxx() && mayRunCode(Each);
      CouldTell |=
          !Code.isCxx() || Code.importsModules() || Each.Where != Place::Own ||
          Each.Kind == ItemKind::Linkage || Each.IsOperator || extendsLibrary(Each) ||
          (Each.Kind == ItemKind::Type && (Code.SeesTypeNames || mentions(Each.Code, "friend")));
    }
    Result.NeedsOwnProgram =
        CouldTell || Result.KeepsIncludes ||
        (Result.RunsAtStart && !Code.Subject.Asks.CompileOnly && !Code.Rejected);
    Result.HasOwnNamespace =
        Code.isCxx() && Result.FirstLocal > 0 && (!CouldTell || Chosen.AvoidsClashes);
  }

  /// Whether \p Later adds to what \p Earlier declared, and does not replace it.
  static bool completes(const Placed &Later, const Placed &Earlier) {
    if (Later.Kind == ItemKind::Function && Earlier.Kind == ItemKind::Function)
      return Later.IsSpecialization;
    return Later.IsSpecialization || Later.Kind == ItemKind::Namespace ||
           (Later.Kind == ItemKind::Function && !Earlier.Parameters.empty() &&
            (Earlier.declaresFunction() || parameterTypes(Earlier) == parameterTypes(Later))) ||
           (Earlier.Kind == ItemKind::Type && !mentions(Earlier.Code, "{")) ||
           mentions(Earlier.Code.take_front(), "extern");
  }

  /// The earlier declaration whose namespace \p Each must join.
  const Placed *findHost(const Placed &Each) {
    Depth += Each.isDirective("if") - Each.isDirective("endif");
    if (!Each.Qualifier.empty())
      return Declared.lookup(Each.Qualifier).Latest;
    for (StringRef Name : Each.Names)
      if (auto [Earlier, IsConditional, Overloads] = Declared.lookup(Name);
          Earlier && (completes(Each, *Earlier) || isSameScope(*Earlier, Each) ||
                      (IsConditional && Depth > 0)))
        return Earlier;
    return nullptr;
  }

  bool hides(StringRef Name) const {
    // A later overload can take in only what is in an inline namespace.
    return Declared.contains(Name) || (Code.isCxx() && Signatures.lookup(Name) > 1) ||
           (!Result.HasOwnNamespace && Code.Outside.lookup(Name).IsDeclared);
  }

  static bool overloads(const Placed &Each, const Declaration &Earlier) {
    if (isUsingDeclaration(Each))
      return !Earlier.Overloads.empty() && Earlier.Latest->Kind == ItemKind::Function;
    return (Each.Kind == ItemKind::Function || Each.declaresFunction()) && !Each.isMain() &&
           !Earlier.Overloads.empty() &&
           (Each.IsTemplate || !llvm::is_contained(Earlier.Overloads, parameterTypes(Each)));
  }

  void declare(const Placed &Each) {
    if (Each.Qualifier.empty() && !Each.IsSpecialization && !Each.IsOperator)
      for (StringRef Name : Each.Names) {
        Declaration &Known = Declared[Name];
        if (!overloads(Each, Known))
          Known.Overloads.clear();
        if (Each.Kind == ItemKind::Function || Each.declaresFunction() || isUsingDeclaration(Each))
          Known.Overloads.push_back(Each.IsTemplate ? std::vector{spelling(Each.Code)}
                                                    : parameterTypes(Each));
        std::tie(Known.Latest, Known.IsConditional) = std::pair(&Each, Depth > 0);
      }
  }

  void assignVersion(Placed &Each) {
    const Placed *Host = findHost(Each);
    for (const Token &Word : Each.Code) {
      auto Known = Declared.find(Word.Text);
      if (Known == Declared.end() ||
          (Each.isLifted() && llvm::is_contained(Each.Names, Word.Text) &&
           !overloads(Each, Known->second)))
        continue;
      const Placed *Earlier = Known->second.Latest;
      // A using-declaration cannot name a namespace.
      if (Earlier->Version && !mentions(Earlier->Code.take_front(2), "namespace"))
        Each.Imported[Word.Text] = Earlier->Version;
      if (!Earlier->Variables.empty() && !llvm::is_contained(Each.Capturable, Earlier))
        Each.Capturable.push_back(Earlier);
    }
    if (!Each.isLifted() || Each.Where == Place::Global)
      return;
    if (Each.Where == Place::Own && Host)
      Each.Version = Host->Version;
    else if (Each.Where == Place::Own &&
             (Each.isMain() ||
              llvm::any_of(Each.Names, [&](StringRef Name) { return hides(Name); }) ||
              (!Each.Imported.empty() && Each.Kind != ItemKind::UsingDirective)))
      Each.Version = ++LatestVersion;
    declare(Each);
  }

  /// C has no namespaces, so a name that hides another gets a new spelling.
  void assignNamesInC(Placed &Each) {
    const Placed *Host = findHost(Each);
    if (!Each.isLifted())
      return;
    auto Defines = [](const Placed &Of, StringRef Name) {
      return llvm::count(Of.Variables, Name) * (Of.Parameters.empty() &&
                                                !mentions(Of.Code, "extern") &&
                                                !mentions(Of.Code, "typedef"));
    };
    for (StringRef Name : Each.Variables)
      Each.IsRepeated |= Defines(Each, Name) + (Host && Depth == 0 ? Defines(*Host, Name) : 0) > 1;
    for (StringRef Name : Each.Names)
      if (!Host && !isForeign(Each) && (Each.isMain() || Chosen.AvoidsClashes || hides(Name)))
        Each.Imported[Name] = ++LatestVersion;
    declare(Each);
  }

  const Script &Code;
  const Choices &Chosen;
  Arrangement Result;
  llvm::DenseSet<StringRef> Functions;
  llvm::DenseMap<StringRef, Declaration> Declared;
  llvm::DenseMap<StringRef, unsigned> Signatures;
  bool DeclaresForeignLocally = false;
  unsigned LatestVersion = 0;
  int Depth = 0;
};

} // namespace

std::vector<StringRef> parameterTypes(const Item &Function) {
  Tokens All = Function.Parameters;
  std::vector<StringRef> Spellings;
  for (size_t I = 1; I + 1 < All.size(); ++I)
    if (!All[I].isWord() || isKeyword(All[I].Text) || !All[I + 1].isAny({",", ")", "=", "["}) ||
        All[I - 1].isAny({"(", ",", "::", "<", "=", "const", "struct", "enum", "class"}))
      Spellings.push_back(All[I].Text);
  return Spellings;
}

bool mayRunCode(const Item &Code) {
  Tokens All = Code.Code;
  if (Code.Kind == ItemKind::Namespace || Code.Kind == ItemKind::Linkage ||
      Code.Kind == ItemKind::Directive || mentions(All, "constructor") ||
      mentions(All, "destructor") ||
      (mentions(All, "static") && mentions(All, "inline") && Code.Kind == ItemKind::Type))
    return true;
  if (Code.Variables.empty() || Code.declaresFunction() ||
      (Code.Kind == ItemKind::Variable && mentions(All.take_front(2), "constexpr")))
    return Code.Kind == ItemKind::Variable && Code.Variables.empty();
  // Built-in types that are given literals. One with a `_` may call an operator.
  return llvm::any_of(All, [&](const Token &Each) {
    return Each.isWord()
               ? Each.is("auto") ||
                     !(isBuiltinType(Each.Text) || isSpecifier(Each.Text) ||
                       Each.isAny({"true", "false"}) ||
                       (llvm::is_contained(Code.Variables, Each.Text) &&
                        llvm::count_if(All,
                                       [&](const Token &Same) { return Same.is(Each.Text); }) == 1))
               : Each.Text.contains('_');
  });
}

Arrangement arrange(const Script &Code, const Choices &Chosen) {
  return Arranger(Code, Chosen).arrange();
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Arrangement &Layout) {
  static constexpr std::array Places{"nowhere", "between",   "function",
                                     "own",     "enclosing", "global"};
  for (const Placed &Part : Layout.Items)
    Out << Places.at(static_cast<size_t>(Part.Where))
        << (Part.Version ? std::to_string(Part.Version) : "") << ": " << Part << '\n';
  return Out << (Layout.NeedsOwnProgram ? "alone" : "shared");
}

} // namespace docproof
