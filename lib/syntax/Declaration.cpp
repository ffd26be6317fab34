#include "lib/syntax/Declaration.h"

namespace docproof {
namespace {

/// A name as written in a declaration: `a::b<c>::operator+`.
struct WrittenName {
  StringRef Qualifier;
  StringRef Last;
  bool HasArguments = false;
  bool IsOperator = false;
};

class DeclarationReader {
public:
  explicit DeclarationReader(Tokens Code) : Code(Code) {}

  Item read() {
    if (readPrefixForms())
      return Result;
    skipTemplateHeads();
    if (accept("using"))
      readUsing();
    else if (accept("concept"))
      declare(ItemKind::Alias, readName());
    else
      readSpecifiersAndDeclarators();
    if (Result.IsTemplate && Result.Kind == ItemKind::Expression)
      Result.Kind = ItemKind::Linkage;
    return Result;
  }

private:
  const Token &peek(size_t Ahead = 0) const {
    static const Token End;
    return I + Ahead < Code.size() ? Code[I + Ahead] : End;
  }
  bool atEnd() const { return I >= Code.size() || peek().is(";"); }
  bool accept(StringRef Spelling) { return peek().is(Spelling) && (++I, true); }
  void skipOne() { I = peek().opens() ? skipBrackets(Code, I) : I + 1; }
  void skipUntil(std::initializer_list<StringRef> Stops) {
    while (!atEnd() && !peek().isAny(Stops))
      if (!peek().is("<") || !skipArguments())
        skipOne();
  }
  bool skipArguments() {
    std::optional<size_t> End = skipAngles(Code, I);
    I = End.value_or(I);
    return End.has_value();
  }
  bool skipAttribute() {
    if (peek().isAny({"__attribute__", "alignas", "_Alignas", "__declspec"}))
      ++I;
    else if (!peek().is("[") || !peek(1).is("["))
      return false;
    skipOne();
    return true;
  }
  void endHere() { Result.Code = Code.take_front(I); }

  bool atName() const {
    // These are names in C, and in C++ none of those follows them.
    if (peek().isAny({"new", "delete", "template", "namespace", "try", "catch", "using"}))
      return peek(1).isAny({"=", ";", ","});
    return peek().isAny({"::", "operator"}) || (peek().isWord() && !isKeyword(peek().Text));
  }

  WrittenName readName() {
    WrittenName Name;
    if (accept("::"))
      Name.Qualifier = "::";
    for (;;) {
      if (!atName())
        accept("template");
      accept("~");
      if (peek().is("operator")) {
        size_t Begin = I++;
        if (peek().is("(") && peek(1).is(")"))
          I += 2;
        while (!atEnd() && !peek().is("("))
          ++I;
        Name.Last = spelling(Code.slice(Begin, I - Begin));
        Name.IsOperator = true;
        return Name;
      }
      if (!peek().isWord())
        return Name;
      Name.Last = Code[I++].Text;
      if (peek().is("...") && peek(1).is("["))
        I = skipBrackets(Code, I + 1);
      Name.HasArguments = peek().is("<") && skipArguments();
      if (!accept("::"))
        return Name;
      if (Name.Qualifier.empty())
        Name.Qualifier = Name.Last;
    }
  }

  void declare(ItemKind Kind, const WrittenName &Name) {
    Result.Kind = Kind;
    Result.Qualifier = Name.Qualifier;
    Result.IsSpecialization |= Name.HasArguments;
    Result.IsOperator = Name.IsOperator;
    if (!Name.Last.empty())
      Result.Names.push_back(Name.Last);
    if (Kind == ItemKind::Variable)
      Result.Variables.push_back(Name.Last);
  }

  /// Namespaces, linkage blocks and `consteval` blocks.
  bool readPrefixForms() {
    if (peek().is("consteval") && peek(1).is("{")) {
      I = skipBrackets(Code, 1);
      endHere();
      Result.Kind = ItemKind::Linkage;
      return true;
    }
    if (peek().is("extern") && peek(1).Kind == TokenKind::Literal) {
      I += 2;
      if (peek().is("{"))
        skipOne();
      else if (Tokens Inner = DeclarationReader(Code.drop_front(I)).read().Code; !Inner.empty())
        I += Inner.size();
      if (I > 2)
        endHere();
      Result.Kind = ItemKind::Linkage;
      return true;
    }
    if (peek().is("inline") && peek(1).is("namespace"))
      ++I;
    if (!peek().is("namespace") || !(peek(1).isWord() || peek(1).is("{")))
      return false;
    ++I;
    if (peek().isWord())
      Result.Names.push_back(peek().Text);
    skipUntil({"{", "="});
    Result.Kind = peek().is("{") ? ItemKind::Namespace : ItemKind::Alias;
    if (peek().is("{")) {
      skipOne();
      endHere();
    }
    return true;
  }

  void skipTemplateHeads() {
    while (peek().is("template") && (peek(1).isWord() || peek(1).is("<"))) {
      ++I;
      Result.IsTemplate = true;
      Result.IsSpecialization |= !peek().is("<") || peek(1).is(">");
      if (peek().is("<") && !skipArguments())
        return;
      if (accept("requires"))
        skipConstraint();
    }
  }

  void skipConstraint() {
    do {
      if (accept("requires")) {
        if (peek().is("("))
          skipOne();
        skipOne();
      } else if (peek().is("(")) {
        skipOne();
      } else {
        readName();
      }
    } while (accept("&&") || accept("||") || accept("and") || accept("or"));
  }

  void readUsing() {
    if (accept("namespace") || accept("enum")) {
      Result.Kind = ItemKind::UsingDirective;
      return;
    }
    do {
      accept("typename");
      declare(ItemKind::Alias, {.Last = readName().Last});
    } while (accept(","));
  }

  /// After `struct`, `class`, `union` or `enum`. True if it defines or forward
  /// declares the type, and does not just name it.
  bool readTagged() {
    bool IsEnum = Code[I++].is("enum");
    bool IsScoped = IsEnum && (accept("class") || accept("struct"));
    while (skipAttribute())
      ;
    WrittenName Name = atName() ? readName() : WrittenName();
    accept("final");
    if (!peek().isAny({"{", ":"}) && (!atEnd() || Name.Last.empty()))
      return false;
    declare(ItemKind::Type, Name);
    skipUntil({"{"});
    if (!peek().is("{"))
      return true;
    size_t End = skipBrackets(Code, I);
    for (; IsEnum && !IsScoped && I + 1 < End; skipUntil({",", "}"}))
      if (++I; peek().isWord())
        Result.Names.push_back(peek().Text);
    I = End;
    return true;
  }

  void readSpecifiersAndDeclarators() {
    bool IsTypedef = false;
    bool DefinesType = false;
    // Whether a keyword rules out an expression.
    bool IsCertain = Result.IsTemplate;
    while (!atEnd()) {
      if (skipAttribute())
        continue;
      if (isSpecifier(peek().Text)) {
        IsTypedef |= peek().is("typedef");
        Result.IsConstant |= peek().isAny({"const", "constexpr"});
        IsCertain |= !peek().isAny({"typename", "__extension__"});
        ++I;
      } else if (isBuiltinType(peek().Text)) {
        ++I;
        HasType = true;
        IsCertain |= !peek().isAny({"(", "{"});
      } else if (peek().isAny({"struct", "class", "union", "enum"})) {
        DefinesType = readTagged();
        HasType = IsCertain = true;
      } else if (peek().isAny({"decltype", "typeof", "typeof_unqual", "__typeof__", "_BitInt"}) ||
                 isSplice(Code, I)) {
        I += peek().isWord();
        skipOne();
        if (peek().is("::"))
          readName();
        HasType = true;
      } else if (!atName() || !readTypeName()) {
        break;
      }
    }
    if (DefinesType) {
      readAfterType(IsTypedef);
      return;
    }
    if (Result.Kind == ItemKind::Expression && HasType)
      readDeclarators(IsCertain);
    if (IsTypedef)
      Result.Kind = ItemKind::Alias;
  }

  /// Takes a name as a type, or as a macro before one. False, and not taken, if
  /// it is the declarator.
  bool readTypeName() {
    size_t Begin = I;
    WrittenName Name = readName();
    if (HasType && !atName() && !isBuiltinType(peek().Text)) {
      I = Begin;
      return false;
    }
    // Constructors and macros that start a definition have no type before them.
    if (!HasType && peek().is("(") && readFunctionBody(Name))
      return false;
    HasType = true;
    return I > Begin;
  }

  void readAfterType(bool IsTypedef) {
    Item Type = Result;
    readDeclarators(/*IsCertain=*/true);
    Type.Names = Result.Names;
    if (!IsTypedef)
      Type.Variables = Result.Variables;
    Result = Type;
  }

  void readDeclarators(bool IsCertain) {
    // `a b` is no expression, but `a<b> c`, `a * b` and `a(b)` may be.
    IsCertain |= atName() && !Code[I - 1].isAny({">", ">>"});
    Result.IsDoubtful = !IsCertain && (atName() || peek().isAny({"*", "&", "&&", "("}));
    for (bool IsFirst = true;; IsFirst = false) {
      bool IsIndirect = false;
      for (; peek().isAny({"*", "&", "&&"}) || isSpecifier(peek().Text); ++I)
        IsIndirect |= !peek().isWord();
      if (IsCertain && peek().is("[")) {
        for (++I; peek().isWord(); accept(","))
          declare(ItemKind::Variable, {.Last = Code[I++].Text});
        return;
      }
      if (IsFirst && readFunctionInsideType())
        return;
      bool IsNested = peek().is("(");
      WrittenName Name = IsNested ? peekNestedName() : atName() ? readName() : WrittenName();
      if (Name.Last.empty()) {
        // With a keyword for its type, it may yet declare something that cannot be read here.
        Result.IsDoubtful = IsFirst ? IsCertain : Result.IsDoubtful;
        return;
      }
      if (IsFirst && !IsNested && peek().is("(") && readFunctionBody(Name))
        return;
      declare(ItemKind::Variable, Name);
      if (IsFirst && !IsNested && peek().is("("))
        Result.Parameters = Code.slice(I, skipBrackets(Code, I) - I);
      if (IsFirst && !IsCertain && seemsExpression(IsIndirect, IsNested)) {
        Result.Kind = ItemKind::Expression;
        return;
      }
      skipUntil({","});
      if (!accept(","))
        return;
    }
  }

  /// The name in a declarator such as `(*name)` or `(Class::*name)`.
  WrittenName peekNestedName() const {
    size_t At = 1;
    while (peek(At).isAny({"(", "*", "&", "::", "const"}) || peek(At + 1).is("::"))
      ++At;
    bool IsName = peek(At).isWord() && !isKeyword(peek(At).Text) && peek(At + 1).isAny({")", "["});
    return {.Last = IsName ? peek(At).Text : ""};
  }

  /// Picks the likelier reading of a doubtful item, after the name that it may declare.
  bool seemsExpression(bool IsIndirect, bool IsNested) const {
    if (IsNested)
      return !peek(1).isAny({"*", "&"}) || !peek(4).isAny({"(", "["}) || !mentions(Code, "=");
    if (!atEnd() && !peek().isAny({"=", "{", "(", "[", ",", "__attribute__"}))
      return true;
    // With no `;` to hide a value, `a * b` and `a < b && c > d` are there to be shown.
    return !mentions(Code.drop_front(I), ";") &&
           ((IsIndirect && !peek().is("=")) || hasLogicInAngles());
  }

  /// `(*name(parameters))(int) {`, which returns a pointer to a function or to an array.
  bool readFunctionInsideType() {
    if (!peek().is("(") || !peek(1).isAny({"*", "&"}) || !peek(2).isWord() || !peek(3).is("("))
      return false;
    size_t Open = I;
    while (peek().isAny({"(", "[", "noexcept"}))
      skipOne();
    if (!peek().is("{")) {
      I = Open;
      return false;
    }
    skipOne();
    declare(ItemKind::Function, {.Last = Code[Open + 2].Text});
    Result.Parameters = Code.take_front(skipBrackets(Code, Open + 3)).drop_front(Open + 3);
    endHere();
    return true;
  }

  bool hasLogicInAngles() const {
    return llvm::any_of(Code.take_front(I - 1), [](const Token &Next) {
      return Next.isAny({"&&", "||", "and", "or", "==", "!=", "?"}) &&
             !(&Next)[1].isAny({">", ">>", ",", ")", "..."});
    });
  }

  /// At a parameter list. If a body follows, the item is a function.
  bool readFunctionBody(const WrittenName &Name) {
    size_t Open = I;
    skipOne();
    Tokens Parameters = Code.slice(Open, I - Open);
    I = HasType ? skipOldParameters(Code, Open) : I;
    bool HasHead = HasType || Result.IsTemplate || !Name.Qualifier.empty();
    // In `a * f(x) && T{1}` and `a & f(x)->y` an expression goes on.
    bool MayContinue =
        peek().is("{") ||
        (HasHead &&
         (peek().isAny({":", "noexcept", "throw", "requires"}) ||
          (peek().isWord() &&
           (!isKeyword(peek().Text) || peek().isAny({"const", "volatile", "try"}))) ||
          (peek().isAny({"&", "&&"}) && peek(1).isAny({"{", "->", "noexcept", "requires"})) ||
          (peek().is("->") && (Result.IsTemplate || mentions(Code.take_front(Open), "auto")))));
    bool HasInitializers = false;
    while (MayContinue && !atEnd() && !peek().isAny({"=", "?"})) {
      HasInitializers |= peek().is(":");
      if (accept("requires")) {
        skipConstraint();
      } else if (peek().is("{") && (!HasInitializers || Code[I - 1].isAny({")", "}", "..."}))) {
        I = skipHandlers(Code, skipBrackets(Code, I));
        declare(ItemKind::Function, Name);
        Result.Parameters = Parameters;
        Result.IsDoubtful = false;
        endHere();
        return true;
      } else if (!peek().is("<") || !skipArguments()) {
        skipOne();
      }
    }
    // A deduction guide is as much a definition, and so is `= delete`.
    size_t Arrow = Open + Parameters.size();
    bool IsGuide = !HasType && Arrow + 2 < Code.size() && Code[Arrow].is("->") &&
                   Code[Arrow + 1].is(Name.Last) && Code[Arrow + 2].is("<");
    if (IsGuide || (peek().is("=") && peek(1).isAny({"delete", "default"}))) {
      declare(ItemKind::Function, Name);
      Result.Parameters = Parameters;
      Result.IsSpecialization |= IsGuide;
      return true;
    }
    I = Open;
    return false;
  }

  Tokens Code;
  size_t I = 0;
  bool HasType = false;
  Item Result;
};

} // namespace

Item readDeclaration(Tokens Code) { return DeclarationReader(Code).read(); }

} // namespace docproof
