// Compiles one program of units. That may take several runs of the compiler: C's values need their
// types first, and printing a class or an enumeration needs its names from debug information.

#ifndef DOCPROOF_BUILD_COMPILE_H
#define DOCPROOF_BUILD_COMPILE_H

#include "lib/build/Diagnostics.h"
#include "lib/generate/Program.h"
#include "lib/parse/ToolInvoker.h"

namespace docproof {

struct CompiledObject {
  /// Empty when no unit in it runs.
  std::string Bytes;
  /// The ids of the units that run, in the program's order.
  Strings Entries;
  TypeTable Types;
  size_t Contexts = 0;
};

void fieldsOf(CompiledObject &O, auto &Visit) { Visit(O.Bytes, O.Entries, O.Types, O.Contexts); }

struct Compilation {
  /// Set exactly when there are no errors.
  std::optional<CompiledObject> Object;
  CompileErrors Errors;
  /// Every file that the compiler read.
  Strings Read;
};

/// \p Precompiled is what PrecompiledHeaders found, or empty.
Expected<Compilation> compileUnits(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members,
                                   const std::string &Precompiled);

/// Compiles only what comes before the examples.
Expected<Compilation> compileContext(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members);

/// The program's whole text, which in C takes a look at its values' types.
Expected<std::string> completeProgram(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members,
                                      StringRef FieldLists);

/// The command, up to its input, that compiles code whose unused parts the
/// linker can drop.
Strings objectCommand(const ToolInvoker &Invoker, const Compiler &With, bool Optimizes);

} // namespace docproof

#endif
