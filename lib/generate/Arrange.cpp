#include "lib/generate/Arrange.h"

#include "lib/generate/StandardHeaders.h"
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

void setMembership(Names &Set, StringRef Name, bool IsMember) {
  if (IsMember)
    Set.insert(Name);
  else
    Set.erase(Name);
}

/// The arguments of `assert_eq` that the preprocessor would split at a comma between braces.
std::vector<Tokens> findBracedOperands(Tokens Code) {
  std::vector<Tokens> Found;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    if (!Code[I].is("assert_eq") || !Code[I + 1].is("("))
      continue;
    for (++I; I < Code.size() && !Code[I].closes();) {
      size_t Begin = ++I;
      bool HasBraces = false;
      for (; I < Code.size() && !Code[I].is(",") && !Code[I].closes();
           I = Code[I].opens() ? skipBrackets(Code, I) : I + 1)
        HasBraces |= Code[I].isAny({"{", "["});
      if (HasBraces)
        Found.push_back(Code.slice(Begin, I - Begin));
    }
  }
  return Found;
}

void enclose(ArrayRef<Tokens> Parts, Placed &Holder) {
  for (Tokens Each : Parts)
    Holder.Added.insert({{spelling(Each).begin(), "("}, {spelling(Each).end(), ")"}});
}

class Arranger {
public:
  Arranger(const Example &Subject, Language Lang, const Preprocessed &Seen)
      : Subject(Subject), Lang(Lang), Seen(Seen) {}

  Arrangement arrange(const Chunks &Code) {
    for (const Chunk &Each : Code)
      for (const Item &Next : Each.Items)
        Result.Items.push_back({&Each, Next});
    for (const Chunk &Each : Code)
      for (size_t I = 2; I + 1 < Each.All.size(); ++I)
        if (Each.All[I - 2].is("decltype") && Each.All[I + 1].is(")"))
          Inspected.insert(Each.All[I].Text);
    for (const Placed &Each : Result.Items)
      if (Each.What.Kind == Form::Function)
        Functions.insert(Each.What.Names.begin(), Each.What.Names.end());
    for (Placed &Each : Result.Items) {
      Each.Where = placeByKind(Each);
      if (Lang == Language::C)
        enclose(findBracedOperands(Each.What.Code), Each);
      if (Each.Where != Place::Global && Each.Where != Place::Enclosing)
        OwnNames.insert(Each.What.Names.begin(), Each.What.Names.end());
    }
    liftWhatIsUsed();
    findUnreachable();
    if (Lang == Language::Cxx && !Subject.IsProgram)
      assignGenerations(Result.Items);
    decideIsolation(Result, Subject, Lang, Seen);
    return std::move(Result);
  }

private:
  Place placeDirective(const Item &Code) {
    DirectiveParts Parts(Code.Code.front().Text);
    if (Parts.isInclude() || (Parts.Name == "pragma" && Parts.Rest == "once"))
      return Place::Nowhere;
    if (Parts.Name == "define")
      Result.OwnMacros[Parts.macro()] = Parts.Rest.drop_front(Parts.macro().size());
    return Parts.Name == "pragma" && startsWithOneOf(Parts.Rest, {"omp", "unroll", "GCC unroll"})
               ? Place::Function
               : Place::Both;
  }

  Place placeDefinition(const Item &Code) const {
    StringRef Name = Code.Names.empty() ? "" : Code.Names.front();
    if (Code.Kind == Form::Linkage ||
        (Code.Kind == Form::Namespace && Seen.GlobalNamespaces.contains(Name)) ||
        (Code.Kind == Form::Namespace && isOneOf(Name, {"std", "docproof"})) ||
        (Code.IsOperator && (Name.contains("new") || Name.contains("delete")) &&
         Code.Qualifier.empty()))
      return Place::Global;
    if (!Code.Qualifier.empty())
      return OwnNames.contains(Code.Qualifier) ? Place::OwnNamespace : Place::Global;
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
      std::optional<Form> Expanded = Result.expansionOf(First, Seen);
      bool IsCall = Code.Kind == Form::Expression || llvm::is_contained(Code.Names, First);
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
    Next.IsPrototype = Code.Kind == Form::Variable && declaresAny(Code, Functions) &&
                       mentions(Code.Code, "(") && !mentions(Code.Code, "=");
    Next.KeepsItsType = declaresAny(Code, Inspected);
    Next.Starts = howToStart(Next);
    if (needsLinking(Next)) {
      Next.Starts = Start::AnyTime;
      return Place::Enclosing;
    }
    if (!MustLift)
      return placeLocal(Next);
    if (Next.Starts != Start::AnyTime)
      Next.Starts = Start::WithProgram;
    return placeDefinition(Code);
  }

  /// Whether it only declares something that the example uses and another file defines. In the
  /// example's own namespace it would name another thing.
  bool needsLinking(const Placed &Next) const {
    const Item &Code = Next.What;
    if (Lang == Language::C || Subject.Asks.CompileOnly || Code.Kind != Form::Variable ||
        Code.IsTemplate || !Code.Qualifier.empty())
      return false;
    auto Others =
        llvm::make_filter_range(Result.Items, [&](const Placed &Each) { return &Each != &Next; });
    StringRef Name = Code.Names.empty() ? "" : Code.Names.front();
    // A number cannot be called, so then `int f(T);` is no variable.
    bool IsCalledNumber = Code.Code.size() > 2 && isBuiltinType(Code.Code[0].Text) &&
                          !Code.Code[0].is("auto") && Code.Code[1].is(Name) &&
                          Code.Code[2].is("(") && llvm::any_of(Others, [&](const Placed &Each) {
                            return !findCallees(Each.What.Code, Names{Name}).empty();
                          });
    bool IsExtern = Code.Code.front().is("extern") && !mentions(Code.Code, "=");
    return (IsExtern || Code.isPrototype() || IsCalledNumber) &&
           llvm::none_of(
               Others,
               [&](const Placed &Each) { return llvm::is_contained(Each.What.Names, Name); }) &&
           llvm::any_of(Others,
                        [&](const Placed &Each) { return freeWords(Each.What).contains(Name); });
  }

  /// How the item's variables would get their values, were it lifted.
  Start howToStart(const Placed &Next) const {
    const Item &Code = Next.What;
    if ((Code.Kind != Form::Variable && Code.Declarators.empty()) || Next.IsPrototype ||
        mentions(Code.Code.take_front(3), "constexpr") ||
        isInert(Code, Constants, Seen.Macros, Lang == Language::C))
      return Start::AnyTime;
    if (Lang == Language::C)
      return Start::WithProgram;
    if (looksConstant(Code) && !meets(freeWords(Code), Variables))
      return Start::AsConstant;
    return splitVariable(Code) && !Next.KeepsItsType ? Start::AtItsStep : Start::WithProgram;
  }

  Place placeLocal(const Placed &Next) {
    const Item &Code = Next.What;
    bool NeedsNamespace = Code.Kind == Form::Type && Lang == Language::Cxx &&
                          (Code.Declarators.empty() || mentions(Code.Code, "template") ||
                           mentions(Code.Code, "friend"));
    bool IsPinned = meets(freeWords(Code), Pinned) ||
                    (Code.Kind == Form::Type && Code.Names.empty()) ||
                    (Next.Starts == Start::WithProgram && !NeedsNamespace);
    bool IsVariable = Code.Kind == Form::Variable || !Code.Declarators.empty();
    bool IsConstant =
        !IsPinned && (!IsVariable || (Code.IsConstant && Next.Starts <= Start::AsConstant));
    for (StringRef Name : Code.Names) {
      setMembership(Pinned, Name, IsPinned);
      setMembership(Constants, Name, IsConstant);
      setMembership(Variables, Name, !IsConstant);
    }
    if (!IsPinned)
      Liftable.insert(&Next);
    return NeedsNamespace && !IsPinned ? Place::OwnNamespace : Place::Function;
  }

  void liftWhatIsUsed() {
    Names Needed;
    bool AnyLifted = false;
    for (Placed &Each : llvm::reverse(Result.Items)) {
      const Item &Code = Each.What;
      // A using-declaration may bring in operators, which are used without being named.
      if (Each.Where == Place::Function && AnyLifted &&
          (Code.Kind == Form::UsingDirective ||
           (Code.Kind == Form::Alias && mentions(Code.Code, "operator"))))
        Each.Where = Place::Both;
      if (Each.Where == Place::Function && Liftable.contains(&Each) &&
          (Each.IsPrototype || declaresAny(Code, Needed)))
        Each.Where = Place::OwnNamespace;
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
    if (Parts.Name == "define" && Needed.contains(Parts.macro()))
      for (StringRef Word : wordsIn(Parts.Rest))
        Needed.insert(Word);
  }

  /// Keeps a definition from taking another thing of that name for a variable it cannot reach.
  void findUnreachable() {
    Names Local;
    for (Placed &Each : Result.Items) {
      const Item &Code = Each.What;
      if (Each.isLifted() && Code.Kind != Form::Variable)
        for (StringRef Word : freeWords(Code))
          if (Local.contains(Word) &&
              llvm::none_of(llvm::zip(Code.Code, Code.Code.drop_front()), [&](const auto &Pair) {
                return std::get<0>(Pair).isAny({".", "->", "::"}) && std::get<1>(Pair).is(Word);
              }))
            Each.Unreachable.push_back(Word.str());
      llvm::sort(Each.Unreachable);
      for (StringRef Name : Code.Names)
        setMembership(Local, Name, !Each.isLifted() && Code.Kind == Form::Variable);
    }
  }

  const Example &Subject;
  Language Lang;
  const Preprocessed &Seen;
  Arrangement Result;
  Names Functions;
  Names Inspected;
  Names OwnNames;
  /// The names so far that have to stay in the function, that have one value from the start, and
  /// that have not.
  Names Pinned;
  Names Constants;
  Names Variables;
  llvm::DenseSet<const Placed *> Liftable;
};

} // namespace

Arrangement arrange(const Chunks &Code, const Example &Subject, Language Lang,
                    const Preprocessed &Seen) {
  return Arranger(Subject, Lang, Seen).arrange(Code);
}

bool hideRivalFunctions(Arrangement &Result, const Preprocessed &Seen) {
  Names Defined;
  bool HasCalls = false;
  for (Placed &Each : Result.Items) {
    const Item &Code = Each.What;
    if (Code.Kind == Form::Function && Each.Where == Place::OwnNamespace && Code.Qualifier.empty())
      for (StringRef Name : Code.Names)
        if (Seen.OuterWords.contains(Name) || isNameInStd(Name))
          Defined.insert(Name);
    std::vector<Tokens> Callees = findCallees(Code.Code, Defined);
    enclose(Callees, Each);
    HasCalls |= !Callees.empty();
  }
  return HasCalls;
}

} // namespace docproof
