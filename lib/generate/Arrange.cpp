#include "lib/generate/Arrange.h"

#include "lib/generate/Uses.h"

namespace docproof {
namespace {

using Form = Item::Form;

bool meets(const Names &Words, const Names &Others) {
  return llvm::any_of(Words, [&](StringRef Word) { return Others.contains(Word); });
}

bool declaresAny(const Item &Code, const Names &Wanted) {
  return llvm::any_of(Code.Names, [&](StringRef Name) { return Wanted.contains(Name); });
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
    findUnreachable();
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
    if (Code.Kind == Form::Namespace && Seen.InnerNamespaces.contains(Name))
      return Place::Enclosing;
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

    return placeLocal(Next);
  }

  /// Notes whether the item could be lifted without changing what the example does.
  Place placeLocal(const Placed &Next) {
    const Item &Code = Next.What;
    bool IsVariable = Code.Kind == Form::Variable || !Code.Declarators.empty();
    bool IsPrototype = Code.Kind == Form::Variable &&
                       Functions.contains(Code.Names.empty() ? "" : Code.Names.front()) &&
                       mentions(Code.Code, "(") && !mentions(Code.Code, "=");
    bool IsTimeless = !IsVariable || IsPrototype ||
                      mentions(Code.Code.take_front(3), "constexpr") ||
                      isInert(Code, Constants, Lang == Language::C);
    // Variables that come before anything has run can start with the program, in the same order.
    HasRun |= Code.Kind == Form::Expression || Code.Kind == Form::Statement ||
              (!IsTimeless && (Lang == Language::C || mentions(Code.Code, "[")));
    bool IsPinned = meets(freeWords(Code), Pinned) || (!IsTimeless && HasRun) ||
                    (Code.Kind == Form::Type && Code.Names.empty());
    for (StringRef Name : Code.Names) {
      IsPinned ? void(Pinned.insert(Name)) : void(Pinned.erase(Name));
      IsTimeless && !IsPinned && (!IsVariable || Code.IsConstant) ? void(Constants.insert(Name))
                                                                  : void(Constants.erase(Name));
    }
    if (!IsPinned)
      Liftable.insert(&Next);
    if (IsPrototype)
      Prototypes.insert(&Next);
    if (!IsTimeless)
      Timed.insert(&Next);
    bool NeedsNamespace = Code.Declarators.empty() || llvm::any_of(Code.Code, [](const Token &T) {
                            return T.isAny({"template", "friend"});
                          });
    return Code.Kind == Form::Type && !IsPinned && NeedsNamespace && Lang == Language::Cxx
               ? Place::OwnNamespace
               : Place::Function;
  }

  void liftWhatIsUsed() {
    Names Needed;
    bool AnyLifted = false;
    bool AnyTimedLifted = false;
    for (Placed &Each : llvm::reverse(Result.Items)) {
      const Item &Code = Each.What;
      // A using-declaration may bring in operators, which are used without being named.
      if (Each.Where == Place::Function && AnyLifted &&
          (Code.Kind == Form::UsingDirective ||
           (Code.Kind == Form::Alias && mentions(Code.Code, "operator"))))
        Each.Where = Place::Both;
      if (Each.Where == Place::Function && Liftable.contains(&Each) &&
          (Prototypes.contains(&Each) || declaresAny(Code, Needed) ||
           (AnyTimedLifted && Timed.contains(&Each))))
        Each.Where = Place::OwnNamespace;
      AnyTimedLifted |= Each.isLifted() && Timed.contains(&Each);
      AnyLifted |= Each.isLifted();
      for (StringRef Name : Code.Names)
        Needed.erase(Name);
      if (Code.Kind == Form::Directive)
        addWordsOfMacro(Code, Needed);
      else if (Each.Where >= Place::Both)
        for (StringRef Word : freeWords(Code))
          Needed.insert(Word);
    }
  }

  static void addWordsOfMacro(const Item &Directive, Names &Needed) {
    DirectiveParts Parts(Directive.Code.front().Text);
    if (std::string Body = Parts.Rest.str();
        Parts.Name == "define" && Needed.contains(Parts.macro()))
      for (const Token &Each : lex(Body))
        Needed.insert(Parts.Rest.substr(Each.Text.data() - Body.data(), Each.Text.size()));
  }

  /// Keeps a function from taking another thing of that name for a variable it cannot reach.
  void findUnreachable() {
    Names Local;
    for (Placed &Each : Result.Items) {
      const Item &Code = Each.What;
      if (Each.isLifted() && Code.Kind == Form::Function)
        for (StringRef Word : freeWords(Code))
          if (Local.contains(Word) &&
              llvm::none_of(llvm::zip(Code.Code, Code.Code.drop_front()), [&](const auto &Pair) {
                return std::get<0>(Pair).isAny({".", "->", "::"}) && std::get<1>(Pair).is(Word);
              }))
            Each.Unreachable.push_back(Word.str());
      llvm::sort(Each.Unreachable);
      for (StringRef Name : Code.Names)
        !Each.isLifted() && Code.Kind == Form::Variable ? void(Local.insert(Name))
                                                        : void(Local.erase(Name));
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
                         Earlier->What.Kind == Form::Function &&
                         !haveSameParameters(Code, Earlier->What);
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
        (Code.Kind == Form::Variable && !mentions(Code.Code, "constexpr") &&
         !Prototypes.contains(&Each) && !isInert(Code, Constants, Lang == Language::C)) ||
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
  MacroTable OwnMacros;
  Names Functions;
  Names OwnNames;
  /// What has to stay in the function, and what has one value from the start.
  Names Pinned;
  Names Constants;
  bool HasRun = false;
  /// The variables whose initialisers must keep their order.
  llvm::DenseSet<const Placed *> Timed;
  llvm::DenseSet<const Placed *> Liftable;
  llvm::DenseSet<const Placed *> Prototypes;
};

} // namespace

Arrangement arrange(const Chunks &Code, const Example &Subject, Language Lang,
                    const Preprocessed &Seen) {
  return Arranger(Subject, Lang, Seen).arrange(Code);
}

} // namespace docproof
