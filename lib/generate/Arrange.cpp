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
    for (auto [Index, Piece] : llvm::enumerate(Code.Items)) {
      Placed &Next = Result.Items.emplace_back(Placed{Piece});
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
    for (Placed &Piece : Result.Items)
      place(Piece);
    chooseNamespace();
    Declared.clear();
    for (Placed &Piece : Result.Items)
      Code.isCxx() ? assignVersion(Piece) : assignNamesInC(Piece);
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

  bool isProjectInclude(const Placed &Piece) const {
    return Piece.isInclude() && !isStandardHeader(DirectiveParts(Piece.Written).Rest) &&
           directiveFrom(Piece.From->File, Piece.Written) !=
               "#include \"" + Code.Subject.Where.File + '"';
  }

  bool isDefinition(const Placed &Piece) const {
    if (Piece.Kind == ItemKind::Directive || (Code.Subject.IsProgram && Piece.From->Source))
      return Piece.Kind != ItemKind::Directive;
    return Piece.Kind >= (Code.isCxx() ? ItemKind::Type : ItemKind::Function)
               ? !isAnonymousUnion(Piece)
               : Piece.Kind != ItemKind::Expression &&
                     (Piece.IsTemplate || !Piece.Qualifier.empty() ||
                      mentions(Piece.Code.take_front(2), "inline"));
  }

  /// A plain block often shows several ways to make one thing.
  void markRedeclarations() {
    llvm::DenseSet<StringRef> Variables;
    for (Placed &Piece : Result.Items)
      if (Code.Subject.IsPlain && !Code.Subject.IsProgram && Piece.Kind == ItemKind::Variable &&
          !Piece.declaresFunction())
        for (StringRef Name : Piece.Variables)
          Piece.IsRedeclared |= !Variables.insert(Name).second;
  }

  void findFirstLocal() {
    bool HasCode = false;
    int Depth = 0;
    // What the lifted part of the current scope declares, and must clash with a second declaration.
    llvm::StringSet<> InScope;
    bool AwaitsEndif = false;
    for (auto [Index, Piece] : llvm::enumerate(Result.Items)) {
      bool IsLateInclude = HasCode && isProjectInclude(Piece);
      Result.KeepsIncludes |= IsLateInclude;
      HasCode |= Piece.From->Source && Piece.Kind != ItemKind::Directive;
      Depth += Piece.isDirective("if") - Piece.isDirective("endif");
      if (Index > 0 && !isSameScope(Result.Items[Index - 1], Piece))
        InScope.clear();
      bool Clashes = false;
      if (Piece.Kind != ItemKind::Expression)
        for (StringRef Name : Piece.Names)
          Clashes |= !InScope.insert(Name).second && Result.FirstLocal > 0 &&
                     isSameScope(Result.Items[Result.FirstLocal - 1], Piece);
      if (IsLateInclude || isDefinition(Piece) || Clashes || AwaitsEndif) {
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
                                          [](const Step &Part) { return Part.OpensScope; }));
  }

  /// Whether it seems only to declare what another file defines. Taking a variable for that loses
  /// its power to hide a name, and missing one loses the definition: both are errors.
  bool isForeign(const Placed &Piece) const {
    if (Piece.Kind != ItemKind::Variable || Piece.Names.empty() || Piece.IsTemplate ||
        Functions.contains(Piece.Names.front()))
      return false;
    Tokens All = Piece.Code;
    // `int f(size_t)` is likelier a function than a variable, until that reading clashes.
    bool IsCalledNumber = All.size() > 4 && isBuiltinType(All[0].Text) && !All[0].is("auto") &&
                          All[2].is("(") && All[3].isWord() && !All[4].is("(") &&
                          !Chosen.AvoidsClashes;
    return Piece.declaresFunction() || (IsCalledNumber && !Declared.contains(All[3].Text)) ||
           (All[0].is("extern") && !mentions(All, "="));
  }

  Place placeLifted(const Placed &Piece) const {
    StringRef Name = Piece.Names.empty() ? "" : Piece.Names.front();
    OutsideUse Use = Code.Outside.lookup(Name);
    if (!Piece.Qualifier.empty())
      return Declared.contains(Piece.Qualifier) ? Place::Own : Place::Global;
    if ((Piece.Kind == ItemKind::Namespace && Use.IsGlobalNamespace) ||
        (Piece.IsOperator && (Name.contains("new") || Name.contains("delete"))))
      return Place::Global;
    bool Extends = Piece.Kind == ItemKind::Namespace
                       ? Use.IsInnerNamespace
                       : Piece.IsSpecialization && !Declared.contains(Name);
    // An operator must be where the types of its operands lead.
    bool IsForOthers = Piece.IsOperator && Chosen.AvoidsClashes &&
                       llvm::none_of(parameterTypes(Piece),
                                     [&](StringRef Word) { return Declared.contains(Word); });
    return Extends || IsForOthers || isForeign(Piece) ? Place::Enclosing : Place::Own;
  }

  void place(Placed &Piece) {
    size_t Index = &Piece - Result.Items.data();
    // What a step declares before it throws is gone after that step.
    bool IsInTry =
        Piece.From->Throws &&
        llvm::none_of(ArrayRef(Result.Items).drop_front(Index).take_while([&](const Placed &Later) {
          return Later.From == Piece.From;
        }),
                      [&](const Placed &Later) { return isDefinition(Later); });
    if (Piece.Kind == ItemKind::Directive) {
      bool IsDropped = Piece.isInclude() || (Piece.isDirective("pragma") &&
                                             DirectiveParts(Piece.Written).Rest == "once");
      Piece.Where = Result.KeepsIncludes && isProjectInclude(Piece) ? Place::Global
                    : IsDropped                                     ? Place::Nowhere
                                                                    : Place::Between;
    } else if (Index < Result.FirstLocal) {
      bool IsStatement = Piece.Kind <= ItemKind::Statement && !isDefinition(Piece);
      Piece.Where = IsStatement || IsInTry ? Place::Function : placeLifted(Piece);
    } else if (Result.FirstLocal > 0 && isForeign(Piece)) {
      DeclaresForeignLocally = true;
    }
    if (Piece.Kind != ItemKind::Expression)
      for (StringRef Name : Piece.Names)
        Declared[Name] = {&Piece};
  }

  /// Whether the library's templates could call it, by way of an argument's namespace.
  bool extendsLibrary(const Placed &Piece) const {
    return Piece.Kind == ItemKind::Function && !Piece.isMain() && !Piece.Names.empty() &&
           Code.Outside.lookup(Piece.Names.front()).IsMentioned &&
           llvm::any_of(parameterTypes(Piece), [&](StringRef Word) {
             return isIdentifierCharacter(Word.front()) && !isKeyword(Word) &&
                    !Declared.contains(Word);
           });
  }

  bool namesItselfFromRoot(const Placed &Piece) const {
    Tokens All = Piece.Code;
    for (size_t I = 0; I + 1 < All.size(); ++I)
      if (All[I].is("::") && Declared.contains(All[I + 1].Text) &&
          (I == 0 || !All[I - 1].isWord() || isKeyword(All[I - 1].Text) ||
           llvm::is_contained(Code.Namespaces, All[I - 1].Text)))
        return true;
    return false;
  }

  /// A namespace of its own lets an example share a program, unless its code would behave otherwise there.
  void chooseNamespace() {
    bool CouldTell = DeclaresForeignLocally;
    for (const Placed &Piece : Result.Items) {
      CouldTell |= Result.FirstLocal > 0 && namesItselfFromRoot(Piece);
      if (!Piece.isLifted())
        continue;
      Result.RunsAtStart |= Code.isCxx() && mayRunCode(Piece);
      CouldTell |=
          !Code.isCxx() || Code.importsModules() || Piece.Where != Place::Own ||
          Piece.Kind == ItemKind::Linkage || Piece.IsOperator || extendsLibrary(Piece) ||
          (Piece.Kind == ItemKind::Type && (Code.SeesTypeNames || mentions(Piece.Code, "friend")));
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

  /// The earlier declaration whose namespace \p Piece must join.
  const Placed *findHost(const Placed &Piece) {
    Depth += Piece.isDirective("if") - Piece.isDirective("endif");
    if (!Piece.Qualifier.empty())
      return Declared.lookup(Piece.Qualifier).Latest;
    for (StringRef Name : Piece.Names)
      if (auto [Earlier, IsConditional, Overloads] = Declared.lookup(Name);
          Earlier && (completes(Piece, *Earlier) || isSameScope(*Earlier, Piece) ||
                      (IsConditional && Depth > 0)))
        return Earlier;
    return nullptr;
  }

  bool hides(StringRef Name) const {
    // A later overload can take in only what is in an inline namespace.
    return Declared.contains(Name) || (Code.isCxx() && Signatures.lookup(Name) > 1) ||
           (!Result.HasOwnNamespace && Code.Outside.lookup(Name).IsDeclared);
  }

  static bool overloads(const Placed &Piece, const Declaration &Earlier) {
    if (isUsingDeclaration(Piece))
      return !Earlier.Overloads.empty() && Earlier.Latest->Kind == ItemKind::Function;
    return (Piece.Kind == ItemKind::Function || Piece.declaresFunction()) && !Piece.isMain() &&
           !Earlier.Overloads.empty() &&
           (Piece.IsTemplate || !llvm::is_contained(Earlier.Overloads, parameterTypes(Piece)));
  }

  void declare(const Placed &Piece) {
    if (Piece.Qualifier.empty() && !Piece.IsSpecialization && !Piece.IsOperator)
      for (StringRef Name : Piece.Names) {
        Declaration &Earlier = Declared[Name];
        if (!overloads(Piece, Earlier))
          Earlier.Overloads.clear();
        if (Piece.Kind == ItemKind::Function || Piece.declaresFunction() ||
            isUsingDeclaration(Piece))
          Earlier.Overloads.push_back(Piece.IsTemplate ? std::vector{spelling(Piece.Code)}
                                                       : parameterTypes(Piece));
        std::tie(Earlier.Latest, Earlier.IsConditional) = std::pair(&Piece, Depth > 0);
      }
  }

  void assignVersion(Placed &Piece) {
    const Placed *Host = findHost(Piece);
    for (const Token &Word : Piece.Code) {
      auto Found = Declared.find(Word.Text);
      if (Found == Declared.end() ||
          (Piece.isLifted() && llvm::is_contained(Piece.Names, Word.Text) &&
           !overloads(Piece, Found->second)))
        continue;
      const Placed *Earlier = Found->second.Latest;
      // A using-declaration cannot name a namespace.
      if (Earlier->Version && !mentions(Earlier->Code.take_front(2), "namespace"))
        Piece.Imported[Word.Text] = Earlier->Version;
      if (!Earlier->Variables.empty() && !llvm::is_contained(Piece.Capturable, Earlier))
        Piece.Capturable.push_back(Earlier);
    }
    if (!Piece.isLifted() || Piece.Where == Place::Global)
      return;
    if (Piece.Where == Place::Own && Host)
      Piece.Version = Host->Version;
    else if (Piece.Where == Place::Own &&
             (Piece.isMain() ||
              llvm::any_of(Piece.Names, [&](StringRef Name) { return hides(Name); }) ||
              (!Piece.Imported.empty() && Piece.Kind != ItemKind::UsingDirective)))
      Piece.Version = ++LatestVersion;
    declare(Piece);
  }

  /// C has no namespaces, so a name that hides another gets a new spelling.
  void assignNamesInC(Placed &Piece) {
    const Placed *Host = findHost(Piece);
    if (!Piece.isLifted())
      return;
    auto Defines = [](const Placed &Of, StringRef Name) {
      return llvm::count(Of.Variables, Name) * (Of.Parameters.empty() &&
                                                !mentions(Of.Code, "extern") &&
                                                !mentions(Of.Code, "typedef"));
    };
    for (StringRef Name : Piece.Variables)
      Piece.IsRepeated |=
          Defines(Piece, Name) + (Host && Depth == 0 ? Defines(*Host, Name) : 0) > 1;
    for (StringRef Name : Piece.Names)
      if (!Host && !isForeign(Piece) && (Piece.isMain() || Chosen.AvoidsClashes || hides(Name)))
        Piece.Imported[Name] = ++LatestVersion;
    declare(Piece);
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
  return llvm::any_of(All, [&](const Token &Next) {
    return Next.isWord()
               ? Next.is("auto") ||
                     !(isBuiltinType(Next.Text) || isSpecifier(Next.Text) ||
                       Next.isAny({"true", "false"}) ||
                       (llvm::is_contained(Code.Variables, Next.Text) &&
                        llvm::count_if(All,
                                       [&](const Token &Same) { return Same.is(Next.Text); }) == 1))
               : Next.Text.contains('_');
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
