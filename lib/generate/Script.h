// An example's code as a list of items, read with its macros expanded, and all that generating it needs
// to know about its surroundings.

#ifndef DOCPROOF_GENERATE_SCRIPT_H
#define DOCPROOF_GENERATE_SCRIPT_H

#include "lib/generate/Chunks.h"
#include "lib/generate/Unit.h"
#include "lib/parse/VisibleNames.h"

namespace docproof {

/// Where an example stands.
struct Surroundings {
  std::shared_ptr<const Context> Base;
  const VisibleNames &Visible;
  Scope Namespaces;
  /// Tells apart examples of one file that have the same text.
  unsigned Occurrence = 0;
};

/// An item, or all the items that one use of a macro makes.
struct ScriptItem : Item {
  const Chunk *From = nullptr;
  const Expansion *Expanded = nullptr;
  /// Its text, before any expansion.
  StringRef Written;

  Location place() const { return From->locate(Written.begin()); }
  /// Whether \p Part of it stands in that text, so that code can be put beside it.
  bool isWritten(const Token &Part) const {
    return Part.Text.begin() >= Written.begin() && Part.Text.end() <= Written.end();
  }
  bool isInclude() const { return isDirective("include") || isDirective("import"); }
  bool isDirective(StringRef Name) const {
    return Kind == ItemKind::Directive && DirectiveParts(Written).Name.starts_with(Name);
  }
};

/// What the code before an example does with a name that the example declares.
struct OutsideUse {
  bool IsDeclared = false;
  /// Declared, and perhaps found from the global namespace.
  bool IsVisibleGlobally = false;
  bool IsMentioned = false;
  /// The project calls it in a way that finds functions by their arguments.
  bool IsCalled = false;
  bool IsGlobalNamespace = false;
  bool IsInnerNamespace = false;
};

struct Script {
  const Example &Subject;
  std::shared_ptr<const Context> Base;
  Scope Namespaces;
  /// The step that must not compile, which is then the last chunk.
  std::optional<size_t> Rejected;
  /// Starts every generated name.
  std::string Id;
  Chunks Parts;
  std::deque<Expansion> Expansions;
  std::vector<ScriptItem> Items;
  llvm::StringMap<OutsideUse> Outside;
  /// It, or the code that it sees, can learn the name of a type.
  bool SeesTypeNames = false;
  /// Why its steps cannot be given their meaning.
  std::optional<Remark> Refusal;

  bool isCxx() const { return Base->Tools.With.Lang == Language::Cxx; }
  /// Then it sees declarations that docproof does not.
  bool importsModules() const { return !Base->Tools.With.Modules.empty(); }
  /// Whether its code, or a macro that the code leads to, has one of \p Words.
  bool mentions(std::initializer_list<StringRef> Words) const;
};

std::shared_ptr<const Script> readScript(const Example &Subject, const Surroundings &Position,
                                         std::optional<size_t> Rejected);

} // namespace docproof

#endif
