// Cuts code into its top-level items and says what each one is.
//
// A step mixes statements, which need a function round them, with definitions, which cannot be in
// one. No compiler parses that mixture, so it is sorted by the grammar alone. Where the grammar
// needs to know what a name is, as in `a * b`, the item is marked as doubtful.

#ifndef DOCPROOF_SYNTAX_ITEMS_H
#define DOCPROOF_SYNTAX_ITEMS_H

#include "lib/syntax/Keywords.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

enum class ItemKind : uint8_t {
  Directive,
  Expression,
  /// A loop, a branch, a jump, a block or a static_assert.
  Statement,
  /// Declares variables, or a function without defining it.
  Variable,
  /// A typedef, an alias or a using-declaration.
  Alias,
  UsingDirective,
  /// A class, union or enumeration, and any variables declared with it.
  Type,
  Function,
  Namespace,
  /// `extern "C"`, or an explicit instantiation.
  Linkage,
};

struct Item {
  ItemKind Kind = ItemKind::Expression;
  /// With the closing `;`, if there is one.
  Tokens Code;
  /// The names that it brings into scope.
  std::vector<StringRef> Names;
  /// Those of them that are declarators, and not types or enumerators.
  std::vector<StringRef> Variables;
  /// For `a::b::c`, the first part: the name was declared elsewhere.
  StringRef Qualifier;
  /// A function's parameter list, or a variable's arguments, with the parentheses.
  Tokens Parameters;
  bool IsTemplate = false;
  /// Its name has template arguments.
  bool IsSpecialization = false;
  /// Names then holds the whole name, `operator<<`.
  bool IsOperator = false;
  /// Declared const or constexpr.
  bool IsConstant = false;
  /// It needs a `;` and has none.
  bool LacksSemicolon = false;
  /// A Variable that may be an expression, or an Expression that may declare its Names.
  bool IsDoubtful = false;

  bool isMain() const {
    return Kind == ItemKind::Function && Qualifier.empty() && Names.size() == 1 &&
           Names.front() == "main";
  }
  /// The grammar leaves no doubt that it declares one function: `T f(x);` may be a variable, but
  /// not `T f(int);` or `T f(U x);`.
  bool declaresFunction() const;
  /// What is between the braces of a namespace.
  Tokens body() const;
};

/// \p Code has no comments.
std::vector<Item> splitItems(Tokens Code);

/// Whether \p Code stops where no `;` can end it, as after `if (ready)` or `template <class T>`.
bool isUnfinished(Tokens Code);

/// Whether \p Code opens with one of the standard ways to print, after any `return` or `std::`.
bool startsByPrinting(Tokens Code);

/// With `.`, `->`, the comma and both halves of `?:`.
bool isBinaryOperator(const Token &Next);

/// The first bracket that has no partner, or the first stray character.
const Token *findUnbalanced(Tokens Code);

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Item &Subject);

} // namespace docproof

#endif
