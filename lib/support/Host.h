// What docproof needs from the machine that it runs on, where neither LLVM nor the standard library
// has a call. Files.h and Process.h have the rest.

#ifndef DOCPROOF_LIB_SUPPORT_HOST_H
#define DOCPROOF_LIB_SUPPORT_HOST_H

#include "lib/support/Basics.h"

namespace docproof {

/// Memory in use, and not what is reserved: a sanitizer reserves terabytes. 0 if it is not known.
uint64_t residentBytes(int ProcessId);

/// Whether this machine's C library has a function or variable of this name, standard or not.
bool isInCLibrary(StringRef Name);

int parentProcessId();

/// The arguments that a process was started with. Empty if there is no such process.
Strings commandLineOf(int ProcessId);

/// `ID-START`, which tells a process from a later one that has its number.
std::string identityOfProcess(int ProcessId);

/// The path of the program or shared library that holds \p Address, as it was loaded.
std::string fileThatHolds(const void *Address);

} // namespace docproof

#endif
