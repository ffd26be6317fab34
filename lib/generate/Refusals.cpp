#include "lib/generate/Refusals.h"

#include "lib/generate/Insertions.h"

namespace docproof {

static bool isMember(const Token &Word) { return (&Word)[-1].isAny({".", "->"}); }

/// False for definitions, and for objects of a plain type that are made from literals.
static bool mayRunTemplate(const Item &Piece) {
  if (Piece.Kind <= ItemKind::Statement)
    return Piece.Kind != ItemKind::Directive && !mentions(Piece.Code.take_front(), "static_assert");
  if (Piece.Variables.empty() || Piece.IsTemplate || !mayRunCode(Piece))
    return false;
  Tokens Rest =
      Piece.Code.drop_until([&](const Token &T) { return T.is(Piece.Variables.front()); });
  return mentions(Piece.Code, "<") || llvm::any_of(Rest, [&](const Token &T) {
           return T.isWord() && !llvm::is_contained(Piece.Variables, T.Text) && !isMember(T);
         });
}

/// Templates are instantiated at the end of the file, where they find what came after their step.
static bool reachesBack(const Script &Code, const Item &Late, ArrayRef<Placed> Before,
                        bool IsInNamespace = false) {
  StringRef Name = Late.Names.empty() ? "" : Late.Names.front();
  OutsideUse Use = Code.Outside.lookup(Name);
  if (Late.Kind == ItemKind::Namespace)
    return (IsInNamespace || Use.IsGlobalNamespace || Use.IsInnerNamespace ||
            llvm::any_of(Before, [&](const Item &Piece) { return Piece.Names == Late.Names; })) &&
           llvm::any_of(splitItems(Late.body()),
                        [&](const Item &Piece) { return reachesBack(Code, Piece, Before, true); });
  bool TakesClass = llvm::any_of(parameterTypes(Late), [](StringRef Word) {
    return isIdentifierCharacter(Word.front()) && !isKeyword(Word);
  });
  Use.IsCalled |= llvm::any_of(Before, [&](const Item &Piece) {
    return (Piece.IsTemplate || mentions(Piece.Code.drop_front(), "auto")) &&
           !llvm::is_contained(Piece.Names, Name) && !findCalls(Piece.Code, Name).empty();
  });
  bool IsFound = Late.IsOperator ? !Name.contains('"')
                                 : Late.Kind == ItemKind::Function && TakesClass &&
                                       (IsInNamespace || Use.IsCalled);
  if (!Late.IsSpecialization && !(IsFound && Late.Qualifier.empty()))
    return false;
  Tokens Head = Late.IsSpecialization
                    ? Late.Code.take_until([](const Token &T) { return T.isAny({"{", "="}); })
                    : Late.Parameters;
  // Nothing that comes before one of its types can lead to it.
  for (const Placed &Piece : llvm::reverse(Before)) {
    if (mayRunTemplate(Piece))
      return true;
    if (Piece.Kind >= ItemKind::Type && Piece.Kind != ItemKind::Function &&
        !Piece.IsSpecialization && !Piece.Names.empty() && mentions(Head, Piece.Names.front()) &&
        !(Piece.Kind == ItemKind::Namespace && Code.Outside.lookup(Piece.Names.front()).IsDeclared))
      return false;
  }
  return false;
}

bool mayReachBack(const Script &Code, const Placed &Late, ArrayRef<Placed> Before) {
  return Code.isCxx() && Late.isLifted() && !Code.Subject.IsProgram &&
         !(Code.Rejected && Late.From == &Code.Parts.back()) && reachesBack(Code, Late, Before);
}

static std::string refuseInCxx(const Script &Code, const Arrangement &Layout, const Placed &Piece) {
  if (!Piece.isLifted() || Code.Subject.IsProgram)
    return "";
  // Steps are compared with and without it, but a step is not taken apart.
  if (mayReachBack(Code, Piece,
                   ArrayRef(Layout.Items.data(), &Piece).drop_until([&](const Placed &Other) {
                     return Other.From == Piece.From;
                   })))
    return "this definition could change what comes before it in its step; give it a step of its "
           "own";
  if (!Piece.Variables.empty() && mentions(Piece.Code, "thread_local") && mayRunCode(Piece))
    return "a thread_local variable that comes before a definition cannot be initialised at its "
           "step; move it into a function, or after the example's definitions";
  size_t Placeholders = 0;
  for (const Placed &Other : ArrayRef(Layout.Items.data(), &Piece + 1))
    Placeholders += Other.From == Piece.From ? llvm::count(Other.Variables, "_") : 0;
  if (Placeholders > 1 && !Piece.IsRedeclared && llvm::is_contained(Piece.Variables, "_"))
    return "a step that comes before a definition cannot declare '_' twice; move the example's "
           "definitions before its variables";
  // At namespace scope GCC refers to the binding by a symbol that it never defines.
  auto IsBoundHere = [&](const Placed &Earlier) {
    return (mentionsRun(Earlier.Code, {"auto", "["}) || mentionsRun(Earlier.Code, {"&", "["})) &&
           llvm::any_of(Earlier.Variables, [&](StringRef Name) {
             return mentionsRun(Piece.Code, {"&", Piece.Variables.front(), "=", Name});
           });
  };
  if (!Code.Base->IsClang && !Piece.Variables.empty() &&
      std::any_of(Layout.Items.data(), &Piece, IsBoundHere))
    return "with GCC, a reference to a structured binding cannot come before a definition; move "
           "the example's definitions before its variables";
  if (Piece.Kind == ItemKind::Type && (Piece.Version || Layout.HasOwnNamespace) &&
      Code.mentions({"typeid"}) && Code.mentions({"name"}))
    return "typeid cannot give this type's own name, as it or a name in it is declared twice";
  return "";
}

static std::string refuseInC(const Arrangement &Layout, const Placed &Piece) {
  if (Piece.isLifted() && !Piece.Variables.empty() &&
      llvm::any_of(Piece.Code.take_until([](const Token &T) { return T.isAny({"=", "("}); }),
                   [](const Token &T) { return T.isAny({"register", "auto", "__auto_type"}); }))
    return "a function cannot follow this variable; move the example's functions before it";
  bool IsStatic = Piece.Kind != ItemKind::Function && mentions(Piece.Code, "static");
  Tokens Value = Piece.Code.drop_until([](const Token &T) { return T.is("static"); })
                     .take_until([](const Token &T) { return T.is(";"); })
                     .drop_until([](const Token &T) { return T.is("="); });
  for (const Placed &Earlier : ArrayRef(Layout.Items.data(), &Piece + 1))
    for (const Token &Word : Earlier.isLifted() ? Piece.Code.drop_front() : Tokens()) {
      if (!isMember(Word) && IsStatic && &Word > Value.begin() && &Word < Value.end() &&
          llvm::is_contained(Earlier.Variables, Word.Text) && !Earlier.declaresFunction() &&
          !mentions(Earlier.Code, "static") && !mentions(Earlier.Code, "extern") &&
          !mentions(Value, "sizeof"))
        return "a static variable's initialiser cannot use '" + Word.Text.str() + "'";
      // The macro that gives a name its new spelling would rename the member too.
      if (isMember(Word) && Earlier.Imported.contains(Word.Text) &&
          std::none_of(&Earlier, &Piece + 1, [&](const Placed &Type) {
            return Type.Kind == ItemKind::Type && mentions(Type.Code, Word.Text);
          }))
        return "'" + Word.Text.str() +
               "' is a member here, and is also declared anew before a function; rename that one";
    }
  return Piece.IsRepeated ? "this declares a variable twice in one step" : "";
}

std::optional<Remark> findRefusal(const Script &Code, const Arrangement &Layout) {
  for (const Placed &Piece : Layout.FirstLocal ? ArrayRef(Layout.Items) : ArrayRef<Placed>())
    if (std::string Why =
            Code.isCxx() ? refuseInCxx(Code, Layout, Piece) : refuseInC(Layout, Piece);
        !Why.empty())
      return Remark{Piece.place(), Why};
  return std::nullopt;
}

} // namespace docproof
