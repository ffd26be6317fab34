// The command that links a program of examples.

#ifndef DOCPROOF_BUILD_LINKCOMMAND_H
#define DOCPROOF_BUILD_LINKCOMMAND_H

#include "lib/model/Toolchain.h"

namespace docproof {

/// \p Driver links \p Objects, then \p Inputs: the user's libraries and options.
Strings linkCommand(const Compiler &Driver, ArrayRef<std::string> Objects,
                    ArrayRef<std::string> Inputs, StringRef Output);

/// The compiler whose driver brings all the run-time libraries that are needed.
const Compiler &driverFor(const Compiler &Own, const LibrarySources &Sources);

} // namespace docproof

#endif
