// C computes no initialiser at file scope, so there a variable gets only its storage, and a copy of
// its value follows in a function.

#ifndef DOCPROOF_GENERATE_LIFTEDC_H
#define DOCPROOF_GENERATE_LIFTEDC_H

#include "lib/generate/Arrange.h"

namespace docproof {

/// Writes \p Piece, and calls \p OpenFunction if code must run. \p Prefix makes symbols unique.
void writeLiftedInC(const Placed &Piece, const std::string &Prefix, CodeWriter &Out,
                    llvm::function_ref<void()> OpenFunction);

} // namespace docproof

#endif
