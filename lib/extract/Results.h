// Comments that state a result of their own become code, in the same place:
//
//     // n * 2 -> 8            n * 2//\1 8      where \1 is a marker that every block has
//     // x == 2                DOCPROOF_REACHED(); DOCPROOF_ASSERT(x == 2);

#ifndef DOCPROOF_EXTRACT_RESULTS_H
#define DOCPROOF_EXTRACT_RESULTS_H

#include "lib/model/Config.h"
#include "lib/model/Example.h"

namespace docproof {

inline constexpr StringRef OwnMarker = "\1";
/// Starts the code that a comparison becomes, and tells docproof that the example got there.
inline constexpr StringRef CommentAssertion = "DOCPROOF_REACHED();";

/// \p Markers are Config::Markers. In a program, only comments inside a function can become code.
Lines withResultsAsCode(Lines Code, ArrayRef<std::string> Markers, bool IsProgram);

/// The words of a comment, without what opens and closes it: `///<`, `/*!`, `*/`.
StringRef wordsOfComment(StringRef Comment);

/// Takes one of \p Markers from the start of \p Comment, and returns it. Empty if there is none.
StringRef takeMarker(StringRef &Comment, ArrayRef<std::string> Markers);

/// As against prose, in which one word follows another.
bool isExpression(StringRef Text);

} // namespace docproof

#endif
