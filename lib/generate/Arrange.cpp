#include "lib/generate/Arrange.h"

namespace docproof {
namespace {

using Form = Item::Form;
using Names = llvm::DenseSet<StringRef>;

/// The words in \p Code that may refer to something declared before it.
Names freeWords(const Item &Code) {
  Names Used;
  Names Declared;
  const Token *Before = nullptr;
  for (const Token &Each : Code.Code) {
    bool InParameters = &Each >= Code.Parameters.begin() && &Each < Code.Parameters.end();
    if (Each.isWord() && Before && !isKeyword(Each.Text) && &Each + 1 != Code.Code.end() &&
        (&Each)[1].isAny({",", ")", ";", "=", "{"}) &&
        (Before->isAny({"int", "long", "double", "float", "char", "bool", "auto", "unsigned"}) ||
         (Before->isWord() && !isKeyword(Before->Text)) ||
         (InParameters && Before->isAny({"&", "&&", "*", ">"}))))
      Declared.insert(Each.Text);
    else if (Each.isWord() && !(Before && Before->isAny({".", "->", "::"})))
      Used.insert(Each.Text);
    Before = &Each;
  }
  Declared.insert(Code.Names.begin(), Code.Names.end());
  for (StringRef Name : Declared)
    Used.erase(Name);
  return Used;
}

bool meets(const Names &Words, const Names &Others) {
  return llvm::any_of(Words, [&](StringRef Word) { return Others.contains(Word); });
}

bool declaresAny(const Item &Code, const Names &Wanted) {
  return llvm::any_of(Code.Names, [&](StringRef Name) { return Wanted.contains(Name); });
}

/// What the macro that starts an item expands to, if one does.
std::optional<Form> formOfMacro(StringRef Name, const llvm::DenseMap<StringRef, StringRef> &Macros,
                                unsigned Depth = 0) {
  auto Found = Macros.find(Name);
  if (Found == Macros.end() || Depth > 16)
    return std::nullopt;
  StringRef Definition = Found->second;
  std::string Body =
      (Definition.starts_with("(") ? Definition.split(')').second : Definition).str();
  std::vector<Token> All = lex(Body);
  std::vector<Item> Items = splitItems(All);
  if (Items.empty() || Items.front().Kind == Form::Statement)
    return Items.empty() ? std::nullopt : std::optional(Form::Statement);
  for (const Item &Each : Items) {
    if (Each.Kind == Form::Namespace || Each.IsSpecialization)
      return Form::Namespace;
    if (Each.Kind == Form::Function || Each.IsTemplate)
      return Form::Function;
  }
  if (Items.size() > 1 || Items.front().Kind != Form::Expression || !Items.front().LacksSemicolon)
    return Form::Variable;
  return formOfMacro(All.front().Text, Macros, Depth + 1);
}

class Arranger {
public:
  Arranger(const Example &Subject, Language Lang, const Preprocessed &Seen)
      : Subject(Subject), Lang(Lang), Seen(Seen) {}

  Arrangement arrange(const Chunks &Code) {
    for (const Chunk &Each : Code)
      for (const Item &Next : Each.Items)
        Result.Items.push_back({&Each, Next});
    for (const Placed &Each : Result.Items)
      if (Each.What.Kind == Form::Function)
        Functions.insert(Each.What.Names.begin(), Each.What.Names.end());
    for (Placed &Each : Result.Items) {
      Each.Where = placeByKind(Each);
      llvm::for_each(Each.What.Names, [&](StringRef Name) {
        if (Each.Where != Place::Global && Each.Where != Place::Enclosing)
          OwnNames.insert(Name);
      });
    }
    liftWhatIsUsed();
    if (Lang == Language::Cxx && !Subject.IsProgram)
      assignGenerations();
    for (const Placed &Each : Result.Items)
      noteEffects(Each);
    if (Subject.standsAlone() && (Result.NeedsOwnProgram || couldTellItsNamespace()))
      moveAllToGlobal();
    return std::move(Result);
  }

private:
  Place placeDirective(const Item &Code) {
    DirectiveParts Parts(Code.Code.front().Text);
    if (Parts.isInclude() || (Parts.Name == "pragma" && Parts.Rest == "once"))
      return Place::Nowhere;
    if (Parts.Name == "define")
      OwnMacros[Parts.macro()] = Parts.Rest.drop_front(Parts.macro().size());
    return Parts.Name == "pragma" && startsWithOneOf(Parts.Rest, {"omp", "unroll", "GCC unroll"})
               ? Place::Function
               : Place::Both;
  }

  Place placeDefinition(const Item &Code) const {
    StringRef Name = Code.Names.empty() ? "" : Code.Names.front();
    if (Code.Kind == Form::Linkage ||
        (Code.Kind == Form::Namespace && Seen.GlobalNamespaces.contains(Name)) ||
        (Code.Kind == Form::Namespace && Name == "docproof") ||
        (Code.IsOperator && (Name.contains("new") || Name.contains("delete")) &&
         Code.Qualifier.empty()))
      return Place::Global;
    if (!Code.Qualifier.empty())
      return OwnNames.contains(Code.Qualifier) ? Place::OwnNamespace : Place::Global;
    if (Code.Kind == Form::Namespace && Name == "std")
      return Place::Global;
    return Code.IsSpecialization && !OwnNames.contains(Name) ? Place::Enclosing
                                                             : Place::OwnNamespace;
  }

  Place placeByKind(Placed &Next) {
    Item &Code = Next.What;
    if (Code.Kind == Form::Directive)
      return placeDirective(Code);
    if (Code.Kind == Form::Expression || Code.Kind == Form::Function) {
      StringRef First = Code.Code.front().Text;
      std::optional<Form> Expanded =
          formOfMacro(First, OwnMacros.contains(First) ? OwnMacros : Seen.Macros);
      bool IsCall = Code.Kind == Form::Expression || Code.Names.front() == First;
      if (Expanded && IsCall && (Code.Kind == Form::Expression || Expanded == Form::Statement)) {
        Code.Names.clear();
        Result.NeedsOwnProgram |= Expanded == Form::Function;
        Code.Kind = Expanded == Form::Variable ? Form::Statement : *Expanded;
        if (Expanded == Form::Namespace)
          return Place::Global;
      }
    }
    bool MustLift = (Subject.IsProgram && Next.From->Source) || Code.IsTemplate ||
                    Code.Kind == Form::Function || Code.Kind == Form::Namespace ||
                    Code.Kind == Form::Linkage || !Code.Qualifier.empty() ||
                    (Code.Kind == Form::Variable && Code.Code.front().is("inline"));
    if (MustLift)
      return placeDefinition(Code);

    // What uses the value of a local variable has to stay beside it.
    bool IsPinned = meets(freeWords(Code), Pinned) ||
                    (Code.Kind == Form::Variable && !Code.IsConstant && !isInert(Code)) ||
                    (Code.Kind == Form::Type && !Code.Declarators.empty());
    for (StringRef Name : Code.Names)
      IsPinned ? void(Pinned.insert(Name)) : void(Pinned.erase(Name));
    if (!IsPinned)
      Liftable.insert(&Next);
    return Code.Kind == Form::Type && !IsPinned && Lang == Language::Cxx ? Place::OwnNamespace
                                                                         : Place::Function;
  }

  /// A variable of a built-in or standard type with a literal value, or a
  /// prototype. Initialising it earlier changes nothing.
  bool isInert(const Item &Variable) const {
    for (auto [Index, Each] : llvm::enumerate(Variable.Code)) {
      bool IsInStd = Each.is("std") || (Index > 0 && Variable.Code[Index - 1].is("::") &&
                                        Index > 1 && Variable.Code[Index - 2].is("std"));
      if (Each.is("(") && Index > 0 && Functions.contains(Variable.Code[Index - 1].Text) &&
          Variable.Names.front() == Variable.Code[Index - 1].Text)
        return true;
      if (Each.isAny({"(", "[", "new"}) && mentions(Variable.Code.take_front(Index), "="))
        return false;
      if (Each.isWord() && !isKeyword(Each.Text) && !IsInStd && !Each.Text.ends_with("_t") &&
          !llvm::is_contained(Variable.Names, Each.Text))
        return false;
    }
    return true;
  }

  void liftWhatIsUsed() {
    Names Needed;
    bool AnyLifted = false;
    for (Placed &Each : llvm::reverse(Result.Items)) {
      const Item &Code = Each.What;
      if (Each.Where == Place::Function && Code.Kind == Form::UsingDirective && AnyLifted)
        Each.Where = Place::Both;
      bool IsPrototype = Code.Kind == Form::Variable && !Code.Names.empty() &&
                         mentions(Code.Code, "(") && !mentions(Code.Code, "=") &&
                         Functions.contains(Code.Names.front());
      bool IsUsedType = Code.Kind == Form::Type && declaresAny(Code, Needed);
      if (Each.Where == Place::Function &&
          (IsUsedType || (Liftable.contains(&Each) && (IsPrototype || declaresAny(Code, Needed)))))
        Each.Where = Place::OwnNamespace;
      if (Each.Where == Place::OwnNamespace && IsPrototype)
        Prototypes.insert(&Each);
      for (StringRef Name : Code.Names)
        Needed.erase(Name);
      if (Each.isLifted() || Each.Where == Place::Both) {
        AnyLifted |= Each.isLifted();
        Names Used = freeWords(Code);
        Needed.insert(Used.begin(), Used.end());
      }
    }
  }

  void assignGenerations() {
    Names InFunction;
    llvm::DenseMap<StringRef, const Placed *> Lifted;
    unsigned Newest = 0;
    for (Placed &Each : Result.Items) {
      const Item &Code = Each.What;
      Names Used = freeWords(Code);
      if (!Each.isLifted()) {
        InFunction.insert(Used.begin(), Used.end());
        InFunction.insert(Code.Names.begin(), Code.Names.end());
        continue;
      }
      for (StringRef Word : Used)
        if (const Placed *Earlier = Lifted.lookup(Word))
          Each.Generation = std::max(Each.Generation, Earlier->Generation);
      if (Code.IsOperator || !Code.Qualifier.empty() || Code.Kind == Form::Namespace)
        continue;
      for (StringRef Name : Code.Names) {
        const Placed *Earlier = Lifted.lookup(Name);
        bool Completes =
            Earlier && (Code.IsSpecialization || Prototypes.contains(Earlier) ||
                        (Earlier->What.Kind == Form::Type && !mentions(Earlier->What.Code, "{")));
        bool Overloads = Earlier && Code.Kind == Form::Function &&
                         Earlier->What.Kind == Form::Function && !hasSameHead(Code, Earlier->What);
        if (Completes ||
            (Overloads && !InFunction.contains(Name) && Each.Generation <= Earlier->Generation)) {
          Each.Generation = Earlier->Generation;
        } else if (Earlier || InFunction.contains(Name)) {
          Each.Generation = ++Newest;
          if (Overloads)
            Each.Overloads = Earlier->Generation;
        }
        Lifted[Name] = &Each;
      }
    }
  }

  static bool hasSameHead(const Item &A, const Item &B) {
    return !A.IsTemplate && !B.IsTemplate &&
           std::ranges::equal(A.Parameters, B.Parameters, {}, &Token::Text, &Token::Text);
  }

  /// Notes what could reach, or must be reached from, outside the example.
  void noteEffects(const Placed &Each) {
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
        (Code.Kind == Form::Variable && !mentions(Code.Code, "constexpr") && !isInert(Code)) ||
        !Code.Declarators.empty() || mentions(Code.Code, "constructor") ||
        mentions(Code.Code, "destructor") ||
        (Code.Kind == Form::Type && mentions(Code.Code, "static") && mentions(Code.Code, "inline"));
    Alone |= Lang == Language::C || Each.Where != Place::OwnNamespace || IsForeignOperator ||
             RunsAtStart || Code.Kind == Form::Namespace;
  }

  /// Whether a program would behave otherwise in a namespace than as written.
  bool couldTellItsNamespace() const {
    return llvm::any_of(Result.Items, [&](const Placed &Each) {
      Tokens Code = Each.What.Code;
      for (size_t I = 0; I < Code.size(); ++I)
        if (Code[I].isAny(
                {"typeid", "__PRETTY_FUNCTION__", "source_location", "extern", "friend"}) ||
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

  void moveAllToGlobal() {
    for (Placed &Each : Result.Items)
      if (Each.isLifted())
        Each.Where = Place::Global;
    Result.NeedsOwnProgram = true;
    Result.IsVisibleOutside = Result.HasStreamOperator = false;
  }

  const Example &Subject;
  Language Lang;
  const Preprocessed &Seen;
  Arrangement Result;
  llvm::DenseMap<StringRef, StringRef> OwnMacros;
  Names Functions;
  Names OwnNames;
  Names Pinned;
  llvm::DenseSet<const Placed *> Liftable;
  llvm::DenseSet<const Placed *> Prototypes;
};

} // namespace

Arrangement arrange(const Chunks &Code, const Example &Subject, Language Lang,
                    const Preprocessed &Seen) {
  return Arranger(Subject, Lang, Seen).arrange(Code);
}

} // namespace docproof
