// The way into this folder: from a file's text to its examples.
//
//     text -> a reader for its format -> Blocks -> Inclusions -> Assembler -> Examples

#ifndef DOCPROOF_EXTRACT_EXTRACT_H
#define DOCPROOF_EXTRACT_EXTRACT_H

#include "lib/extract/Assemble.h"

namespace docproof {

/// A quick look at the bytes that rules out most files without examples. It
/// never rules out one that has any, but may miss indented code that would be listed as unchecked.
bool mayHoldExamples(StringRef Text, FileKind Kind, const Config &Settings);

/// Fills in what \p Subject's Text holds. Examples are not yet named.
Error extractExamples(Document &Subject, const RunnerLookup &FindRunner);

} // namespace docproof

#endif
