// Decides where each item of an example goes. Nothing is ever moved past anything else.
//
// An example without definitions is one function. Otherwise everything up to its last definition is
// lifted: declarations stand at namespace scope, and the statements between them become functions
// that run in turn. So no function needs to know which variables it uses.
//
//     the steps                    their code
//     int n = next();              int n = next();
//     ++n;                         void part1() { ++n; }  // called by the next initialiser
//     int get() { return n; }      int get() { return n; }
//     get()                        void run() { show(get()); }
//
// A name that is declared again, or that hides one of the library's, is a new version of that name.
// It goes into an inline namespace of its own, and later items that mention it get a
// using-declaration.

#ifndef DOCPROOF_GENERATE_ARRANGE_H
#define DOCPROOF_GENERATE_ARRANGE_H

#include "lib/generate/CodeWriter.h"
#include "lib/generate/Script.h"

#include <set>

namespace docproof {

/// The readings that a compile error has ruled out so far.
struct Choices {
  /// The doubtful items that are to be read the other way.
  std::set<size_t> Reread;
  /// Its names clash with ones that were not known, so it needs a namespace of its own.
  bool AvoidsClashes = false;
  /// Calls of its functions must not find the library's by their arguments.
  bool HidesRivals = false;
  /// A page's program is to be compiled exactly as it stands.
  bool IsVerbatim = false;
  /// A value that a marker may speak of cannot be printed, so markers see only output.
  bool HidesAsides = false;
};

enum class Place : uint8_t {
  /// An #include that comes before the example already.
  Nowhere,
  /// A directive, which stays in or out of a function.
  Between,
  Function,
  /// The example's own namespace, or else the same as Enclosing.
  Own,
  /// The namespace that holds the comment.
  Enclosing,
  Global,
};

/// Names, and which version of each is meant.
using Imports = std::map<StringRef, unsigned>;

struct Placed : ScriptItem {
  Place Where = Place::Function;
  /// The number of its inline namespace; 0 for none.
  unsigned Version = 0;
  /// Those that it mentions. In C, those that it declares anew.
  Imports Imported;
  /// The lifted variables that it mentions and that a lambda could capture, were they local.
  std::vector<const Placed *> Capturable;
  /// Generated text to put into it.
  Insertions Added;
  /// Generated statements to run after it.
  std::string Sequel;
  /// It is an expression whose value a marker may speak of, in spite of its `;`.
  bool ShowsAside = false;
  /// A plain block has declared one of its variables before, in the same scope.
  bool IsRedeclared = false;
  /// In C, it defines a variable of its scope again, which only file scope allows.
  bool IsRepeated = false;

  bool isLifted() const { return Where > Place::Function; }
};

struct Arrangement {
  std::vector<Placed> Items;
  /// The items from here on make up the example's last function.
  size_t FirstLocal = 0;
  bool HasOwnNamespace = false;
  bool NeedsOwnProgram = false;
  /// A lifted item may have an initialiser, so the program's start-up runs the lifted steps.
  bool RunsAtStart = false;
  /// An #include follows code, so all of them stay in their places.
  bool KeepsIncludes = false;
};

/// The parameters without their names.
std::vector<StringRef> parameterTypes(const Item &Function);

/// False only where the grammar rules out that declaring \p Code runs anything.
bool mayRunCode(const Item &Code);

Arrangement arrange(const Script &Code, const Choices &Chosen);

/// A line for each item, with its place.
llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Arrangement &Layout);

} // namespace docproof

#endif
