#include "lib/generate/Uses.h"

#include "lib/syntax/Declaration.h"

namespace docproof {

using Form = Item::Form;

static bool isParameterName(Tokens Parameters, size_t I) {
  return I > 0 && I + 1 < Parameters.size() && Parameters[I].isWord() &&
         !isKeyword(Parameters[I].Text) && Parameters[I + 1].isAny({",", ")", "=", "["}) &&
         !Parameters[I - 1].isAny({"(", ",", "::", "<", "=", "const", "struct", "enum", "class"});
}

Names freeWords(const Item &Code) {
  Names Used;
  Names Declared(Code.Names.begin(), Code.Names.end());
  for (size_t I = 0; I < Code.Parameters.size(); ++I)
    if (isParameterName(Code.Parameters, I))
      Declared.insert(Code.Parameters[I].Text);
  Tokens All = Code.Code;
  for (size_t I = 0; I < All.size(); ++I) {
    if (!All[I].isWord() || (I > 0 && All[I - 1].isAny({".", "->", "::"})))
      continue;
    Used.insert(All[I].Text);
    // Members, locals, and the parameters of members and lambdas.
    constexpr size_t LongestHead = 64;
    bool StartsStatement =
        I > 0 && (All[I - 1].isAny({";", "{", "}", ":"}) || (I > 1 && All[I - 2].is("for")));
    if (StartsStatement)
      if (Item Inner = readDeclaration(All.drop_front(I).take_front(LongestHead));
          Inner.Kind == Form::Variable)
        Declared.insert(Inner.Names.begin(), Inner.Names.end());
    if (I > 0 && All[I - 1].isWord() &&
        !All[I - 1].isAny(
            {"return", "sizeof", "new", "delete", "throw", "else", "and", "or", "not"}) &&
        isParameterName(All, I) && !All[I + 1].is("["))
      Declared.insert(All[I].Text);
  }
  for (StringRef Name : Declared)
    Used.erase(Name);
  return Used;
}

bool haveSameParameters(const Item &A, const Item &B) {
  auto TypesOf = [](Tokens Parameters) {
    std::vector<StringRef> Spellings;
    for (size_t I = 0; I < Parameters.size(); ++I)
      if (!isParameterName(Parameters, I))
        Spellings.push_back(Parameters[I].Text);
    return Spellings;
  };
  return !A.IsTemplate && !B.IsTemplate && TypesOf(A.Parameters) == TypesOf(B.Parameters);
}

bool isInert(const Item &Variable, const Names &Constants, const MacroTable &Macros, bool IsC) {
  Tokens All = Variable.Code;
  bool InValue = false;
  for (size_t I = 0; I < All.size(); ++I) {
    StringRef Word = All[I].Text;
    bool IsOwn = llvm::is_contained(Variable.Names, Word);
    bool IsInStd = Word == "std" || (I > 1 && All[I - 1].is("::") && All[I - 2].is("std"));
    // Streams, threads and clocks act as they are made.
    IsInStd &= Word == "std" || Word.starts_with("unordered_") ||
               isOneOf(Word, {"string", "string_view", "vector", "array", "map", "set", "list",
                              "deque", "pair", "tuple", "optional", "atomic", "mutex"});
    bool IsCalled = InValue && I + 1 < All.size() && All[I + 1].is("(");
    InValue |= IsOwn;
    if (Word == "new" || (Word == "[" && I > 0 && All[I - 1].is("=")) ||
        (All[I].isWord() && IsCalled && !isKeyword(Word) && !IsInStd))
      return false;
    // C has no constructors, so there any type will do.
    bool IsHarmless = IsOwn || IsInStd || isKeyword(Word) || Word.ends_with("_t") ||
                      Constants.contains(Word) ||
                      (InValue && (Macros.contains(Word) || Word == "NULL")) ||
                      (IsC && (!InValue || All[I - 1].is(".")));
    if (All[I].isWord() && !IsHarmless)
      return false;
  }
  return true;
}

static Tokens beforeName(const Item &Variable) {
  return Variable.Code.take_until(
      [&](const Token &Each) { return Each.Text.data() == Variable.Names.front().data(); });
}

bool looksConstant(const Item &Variable) {
  if (Variable.Kind != Form::Variable || !Variable.IsConstant || Variable.Names.empty())
    return false;
  Tokens All = Variable.Code;
  for (size_t I = 1; I < All.size(); ++I)
    if (All[I].is("(") &&
        ((All[I - 1].isWord() && !isKeyword(All[I - 1].Text)) || All[I - 1].is(">")))
      return false;
  return llvm::all_of(beforeName(Variable), [](const Token &Each) {
    return (isKeyword(Each.Text) && !Each.is("auto")) || Each.isAny({"std", "::"}) ||
           Each.Text.ends_with("_t");
  });
}

std::optional<Construction> splitVariable(const Item &Variable) {
  if (Variable.Kind != Form::Variable || Variable.Names.size() != 1)
    return std::nullopt;
  Construction Parts{.Type = beforeName(Variable)};
  Tokens Rest =
      Variable.Code.drop_front(Parts.Type.size()).drop_front().drop_back(!Variable.LacksSemicolon);
  bool IsAssigned = !Rest.empty() && Rest.front().is("=");
  Parts.Initializer = Rest.drop_front(IsAssigned);
  Parts.IsBare = IsAssigned && !Parts.Initializer.empty() && !Parts.Initializer.front().is("{");
  for (size_t I = 0; I < Rest.size(); ++I)
    if (Rest[I].is("[") && (I == 0 || Rest[I - 1].isAny({"=", "(", "{", ","})))
      return std::nullopt;
  if (Parts.Type.empty() || Parts.Type.back().isAny({"&", "&&", "["}) ||
      llvm::any_of(
          Parts.Type,
          [](const Token &Each) { return Each.isAny({"static", "extern", "thread_local"}); }) ||
      findUnbalanced(Parts.Type))
    return std::nullopt;
  return Parts;
}

std::optional<Form> formOfMacro(StringRef Name, const MacroTable &Macros, unsigned Depth) {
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

std::vector<Tokens> findCallees(Tokens Code, const Names &Functions) {
  std::vector<Tokens> Found;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    bool IsQualifiedOrDeclared = I > 0 && (Code[I - 1].isAny({".", "->", "::"}) ||
                                           (Code[I - 1].isWord() && !isKeyword(Code[I - 1].Text)));
    if (!Functions.contains(Code[I].Text) || IsQualifiedOrDeclared)
      continue;
    size_t End = Code[I + 1].is("<") ? skipAngles(Code, I + 1).value_or(I + 1) : I + 1;
    if (End < Code.size() && Code[End].is("("))
      Found.push_back(Code.slice(I, End - I));
  }
  return Found;
}

} // namespace docproof
