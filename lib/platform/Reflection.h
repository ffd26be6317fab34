// Reads the names of fields and enumerators from the compiler's own debug information, so that they
// are those of the types that it instantiated. lib/runtime/Fields.h is the program's side.

#ifndef DOCPROOF_PLATFORM_REFLECTION_H
#define DOCPROOF_PLATFORM_REFLECTION_H

#include "lib/model/Types.h"

namespace docproof {

/// The strings that calls of the runtime's \p Function have left in \p Object.
Strings findSignatures(StringRef Object, StringRef Function);

/// The reflected types in \p Object, which was compiled with debug information. Clang describes a
/// module's classes only in that module's object, so \p Others are searched for those.
Expected<std::map<uint64_t, std::vector<TypeShape>>>
readReflectedTypes(StringRef Object, ArrayRef<std::string> Others);

} // namespace docproof

#endif
