// Decides where each item of an example goes.
//
// Statements stay in the example's function, in order. What cannot be in a
// function is lifted to a namespace of the example's own, and takes along the
// earlier declarations that it uses. A lifted name must not change what earlier
// steps mean, so one that they mention starts a new generation: a nested
// namespace that the function opens only on reaching that step.

#ifndef DOCPROOF_GENERATE_ARRANGE_H
#define DOCPROOF_GENERATE_ARRANGE_H

#include "lib/generate/CodeWriter.h"
#include "lib/generate/Uses.h"
#include "lib/parse/Preprocessed.h"

namespace docproof {

enum class Place : uint8_t {
  Nowhere,
  Function,
  /// Directives and using-directives, which both sides need.
  Both,
  OwnNamespace,
  /// The namespace that holds the comment.
  Enclosing,
  Global,
};

/// When a lifted variable is initialised.
enum class Start : uint8_t {
  /// It makes no difference.
  AnyTime,
  /// At compile time; it is made constexpr, so that nothing else can happen in silence.
  AsConstant,
  /// Only its storage is lifted.
  AtItsStep,
  WithProgram,
};

struct Placed {
  const Chunk *From;
  Item What;
  Place Where = Place::Function;
  Start Starts = Start::AnyTime;
  bool IsPrototype = false;
  /// `decltype` is asked about it, so no reference can stand in for it.
  bool KeepsItsType = false;
  unsigned Generation = 0;
  /// It overloads a function of this earlier generation.
  std::optional<unsigned> Overloads;

  /// The earlier variables that it names but cannot reach.
  Strings Unreachable;

  Insertions Added;

  void copyTo(CodeWriter &Out, Tokens Part) const { Out.copy(*From, Part, Added); }
  bool isLifted() const { return Where > Place::Both; }
};

struct Arrangement {
  std::vector<Placed> Items;
  MacroTable OwnMacros;
  bool NeedsOwnProgram = false;
  /// Lookups that start outside the example's namespace must reach into it.
  bool IsVisibleOutside = false;
  bool HasStreamOperator = false;

  /// See formOfMacro.
  std::optional<Item::Form> expansionOf(StringRef Macro, const Preprocessed &Seen) const {
    return formOfMacro(Macro, OwnMacros.contains(Macro) ? OwnMacros : Seen.Macros);
  }
};

Arrangement arrange(const Chunks &Code, const Example &Subject, Language Lang,
                    const Preprocessed &Seen);

/// Keeps calls of the example's own functions from finding the library's of the same name by
/// their arguments. False if there is no such call.
bool hideRivalFunctions(Arrangement &Result, const Preprocessed &Seen);

// Its last two passes.
void assignGenerations(std::vector<Placed> &Items);
void decideIsolation(Arrangement &Result, const Example &Subject, Language Lang,
                     const Preprocessed &Seen);

} // namespace docproof

#endif
