// Comments that state a result of their own become code, in the same place:
//
//     // n * 2 -> 8            n * 2//\1 8      where \1 is a marker that every block has
//     // x == 2, y == 1        DOCPROOF_ASSERT(x == 2); DOCPROOF_ASSERT(y == 1);

#ifndef DOCPROOF_EXTRACT_RESULTS_H
#define DOCPROOF_EXTRACT_RESULTS_H

#include "lib/model/Example.h"

namespace docproof {

inline constexpr StringRef OwnMarker = "\1";
inline constexpr StringRef CommentAssertion = "DOCPROOF_ASSERT";

/// \p Markers are Config::Markers. In a program, only comments inside a function can become code.
Lines withResultsAsCode(Lines Code, ArrayRef<std::string> Markers, bool IsProgram);

/// Takes one of \p Markers from the start of \p Comment, and returns it. Empty if there is none.
StringRef takeMarker(StringRef &Comment, ArrayRef<std::string> Markers);

} // namespace docproof

#endif
