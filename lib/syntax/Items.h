// Cuts code into its top-level items and says what each one is.
//
// A step mixes statements, which need a function round them, with definitions,
// which cannot be in one. No compiler parses that mixture, so it is sorted by
// its tokens alone. A wrong guess gives a compile error, not another meaning.

#ifndef DOCPROOF_SYNTAX_ITEMS_H
#define DOCPROOF_SYNTAX_ITEMS_H

#include "lib/syntax/Keywords.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

struct Item {
  enum class Form : uint8_t {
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
  Form Kind = Form::Expression;
  /// With the closing `;`, if there is one.
  Tokens Code;
  /// The names that it brings into scope.
  std::vector<StringRef> Names;
  /// For `a::b::c`, the first part: the name was declared elsewhere.
  StringRef Qualifier;
  /// A function's parameter list, with its parentheses.
  Tokens Parameters;
  /// For a Type that declares variables too, their declarators.
  Tokens Declarators;
  bool IsTemplate = false;
  /// Its name has template arguments.
  bool IsSpecialization = false;
  /// Names then holds the whole name, `operator<<`.
  bool IsOperator = false;
  /// Declared const or constexpr.
  bool IsConstant = false;
  /// It needs a `;` and has none.
  bool LacksSemicolon = false;

  bool isMain() const {
    return Kind == Form::Function && Qualifier.empty() && Names.size() == 1 &&
           Names.front() == "main";
  }
  /// It certainly declares one function: `T f(x);` may be a variable, but not `T f(int);` or
  /// `T f(U x);`.
  bool isPrototype() const;
  /// What is between the braces of a namespace.
  Tokens body() const;
};

/// \p Code has no comments.
std::vector<Item> splitItems(Tokens Code);

/// The first bracket that has no partner, or the first stray character.
const Token *findUnbalanced(Tokens Code);

} // namespace docproof

#endif
