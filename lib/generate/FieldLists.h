// Reaches by name the fields of aggregates that structured bindings cannot take
// apart. A program asks for such a list by compiling without it; see
// lib/runtime/Fields.h.

#ifndef DOCPROOF_GENERATE_FIELDLISTS_H
#define DOCPROOF_GENERATE_FIELDLISTS_H

#include "lib/model/Types.h"

namespace docproof {

/// Makes a program ask for a list for every aggregate.
inline constexpr StringRef NoBindings =
    "namespace docproof_runtime { template <class T> struct Binds<T> : std::false_type {}; }\n";

/// The lists that the signatures in \p Requests ask for.
std::string writeFieldLists(ArrayRef<std::string> Requests, const TypeTable &Types);

} // namespace docproof

#endif
