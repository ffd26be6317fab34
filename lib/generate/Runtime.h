// The files of lib/runtime. They are compiled with the examples, so their text is embedded in
// docproof and written out for each run.

#ifndef DOCPROOF_GENERATE_RUNTIME_H
#define DOCPROOF_GENERATE_RUNTIME_H

#include "lib/parse/VisibleNames.h"

namespace docproof {

/// Programs include the runtime from this folder beside them.
inline constexpr StringRef RuntimeFolder = "docproof-runtime";

struct RuntimeFile {
  StringRef Name;
  StringRef Text;
};
ArrayRef<RuntimeFile> runtimeFiles();

/// Writes RuntimeFolder in \p Directory.
Error writeRuntime(StringRef Directory);

/// The source that every program is linked with, as C or as C++. It serves
/// docproof, or with \p IsStandalone runs one example by itself.
std::string runtimeSource(bool IsStandalone);

/// The project's macros whose names the runtime's headers use.
Strings macrosClashingWithRuntime(const VisibleNames &Visible);

/// With their brackets.
Strings standardHeadersOfRuntime();

} // namespace docproof

#endif
