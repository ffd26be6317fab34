// Puts units together as one translation unit, in this order: the configured includes, the
// examples' own files, standard headers, the examples' own includes, the runtime, the units, and a
// `main` that runs the unit which docproof asks for.

#ifndef DOCPROOF_GENERATE_PROGRAM_H
#define DOCPROOF_GENERATE_PROGRAM_H

#include "lib/generate/Unit.h"
#include "lib/model/Types.h"

namespace docproof {

using Units = std::vector<const Unit *>;

/// A precompiled header defines one of these if it has the configured includes, or the examples' file.
inline constexpr StringRef HasIncludesMacro = "DOCPROOF_HAS_INCLUDES";
inline constexpr StringRef HasOwnFileMacro = "DOCPROOF_HAS_OWN_FILE";

/// The directives that bring in what the configuration includes, and one file.
std::string includesOf(const Context &Base);
std::string includeOf(StringRef Path);

/// The units' contexts, each once.
std::vector<const Context *> contextsOf(ArrayRef<const Unit *> Members);

/// The directives that make `assert` the runtime's. A page's program gets none that it lacks.
std::string replaceAssert(const Context &Base);

/// The units that run are numbered in order. \p Values is the code that was
/// written from their values' types. With \p WithCode false the examples are left out, which
/// tells whether all else compiles.
std::string programOf(ArrayRef<const Unit *> Members, StringRef Values = "", bool WithCode = true);

/// Definitions of the units' ValueMacros that mark each expression for libclang.
std::string markCValues(ArrayRef<const Unit *> Members);

/// Definitions that print them, given the shapes found at those marks.
std::string printCValues(ArrayRef<const Unit *> Members, ArrayRef<TypeShape> Shapes);

} // namespace docproof

#endif
