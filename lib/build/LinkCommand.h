// The command that links a program of examples.

#ifndef DOCPROOF_BUILD_LINKCOMMAND_H
#define DOCPROOF_BUILD_LINKCOMMAND_H

#include "lib/model/Toolchain.h"

namespace docproof {

/// Links \p Objects, which \p Tools and the compilers of \p Sources made, and then \p Inputs: the
/// libraries and options. An example's own definition of a symbol comes first, and wins.
Strings linkCommand(const Toolchain &Tools, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs,
                    bool NeedsCxx = false);

/// The option for a linker that starts and links several times faster than the default one.
/// Empty if there is none, or if linkers differ in what they accept of such a program.
std::string quickLinkerOption(const Toolchain &Tools);

} // namespace docproof

#endif
