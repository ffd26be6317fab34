// What a file adds to a program, and what it takes from one: the names that it declares, and those
// that it mentions. Sharing.h compares footprints to tell whether files can affect each other.

#ifndef DOCPROOF_PARSE_FOOTPRINT_H
#define DOCPROOF_PARSE_FOOTPRINT_H

#include "lib/syntax/Tokens.h"

namespace docproof {

enum class NameKind : uint8_t {
  Macro,
  /// Anything of the project's, or a global name of the standard library.
  Plain,
  Namespace,
  /// The standard library declares it in a namespace.
  InStd,
  /// The same, as a function or as a class with its body.
  DefinedInStd,
};

struct DeclaredName {
  StringRef Name;
  NameKind Kind = NameKind::Plain;
  /// A hash of the namespaces round it; 0 for none, and for all that the system declares.
  uint64_t Parent = 0;
};

/// How a name is used. Each finds all that the one before it does.
enum class Use : uint8_t {
  /// As a member, or in a directive.
  OnlyAsMacro,
  Unqualified,
  /// Its arguments' namespaces are searched too.
  Called,
  Qualified,
};

/// A name from namespace std is spelt in full, and any other by its last part.
using Mentions = std::map<std::string, Use, std::less<>>;

/// What a file can change without being named. Each takes in the one before it.
enum class Reach : uint8_t {
  Nothing,
  /// As with a specialisation for another file's type, or a using-directive.
  ProjectCode,
  /// As with a global operator, which the standard library's templates may find.
  LaterHeaders,
  /// As with a macro that a system header tests, or a pragma that is never undone.
  OwnIncludes,
};

struct Footprint {
  std::vector<DeclaredName> Declared;
  Mentions Mentioned;
  Reach Unnamed = Reach::Nothing;
  /// It has `namespace std`, after which any word or literal may be the standard library's.
  bool OpensStd = false;
};

void fieldsOf(Footprint &F, auto &Visit) { Visit(F.Declared, F.Mentioned, F.Unnamed, F.OpensStd); }
void fieldsOf(DeclaredName &D, auto &Visit) { Visit(D.Name, D.Kind, D.Parent); }

void addMention(StringRef Name, Use How, Footprint &Into);
void addMentions(Tokens Code, Footprint &Into);

/// For preprocessed code of the project. \p IsLookedUp tells whether code elsewhere could call a
/// function of that name without any file of the project spelling it, as with `begin`.
void addDeclarations(Tokens Code, llvm::function_ref<bool(StringRef)> IsLookedUp, Footprint &Into);

/// Whether the word between \p Before and \p After is called or instantiated, and not declared.
bool isUnqualifiedCall(const Token &Before, const Token &After, bool IsAtNamespaceScope);

} // namespace docproof

#endif
