// The command that links a program of examples.

#ifndef DOCPROOF_BUILD_LINKCOMMAND_H
#define DOCPROOF_BUILD_LINKCOMMAND_H

#include "lib/model/Toolchain.h"

namespace docproof {

/// Links \p Objects, which \p Own and the compilers of \p Sources made, and then \p Inputs: the
/// user's libraries and options. With \p AllowsDuplicates, the first definition of a symbol wins.
Strings linkCommand(const Compiler &Own, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs, StringRef Output,
                    bool AllowsDuplicates);

} // namespace docproof

#endif
