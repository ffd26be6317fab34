// Decides which openings can go into one program without any example being able to tell.
//
// There is one rule. Wherever a file mentions a name, each file that declares that name must come
// before it, or stay away from it, just as when its opening is alone:
//
//     // a.h                          // b.h
//     std::deque<int> make();         #include <deque>
//
// a.h lacks an include, so it must not meet <deque> and cannot share with b.h. A file that can have
// an effect without being named must be there for all or for none.
//
// The standard library is trusted in one way: once the header that is documented for a name has been
// included, no other standard header changes what the name means.

#ifndef DOCPROOF_PARSE_SHARING_H
#define DOCPROOF_PARSE_SHARING_H

#include "lib/parse/IncludeGraph.h"

namespace docproof {

/// What comes after an opening.
struct ExampleCode {
  Footprint Used;
  /// Any standard header that it needs is supplied.
  bool GetsStandardHeaders = true;
};

/// What an opening's examples rest on.
struct OpeningFacts {
  /// Cover every token that they can see, without and with positions.
  Digest Content;
  Digest Layout;
  /// As Content, but without the project's numbers, such as the line in an `assert`.
  Digest Wording;
  /// The same for openings where no difference can cause an error that the rule does not foresee.
  Digest Kin;
  /// The files that it would read alone.
  Strings Files;
  /// The standard headers among them, as operands.
  Strings StandardHeaders;
  /// It includes only what the start has.
  bool AddsNothing = false;
};

struct SharingPlan {
  /// Indices of openings. The graph is exact only for a group that has them all.
  std::vector<std::vector<size_t>> Groups;
  std::vector<OpeningFacts> Openings;
  /// The same for the start alone.
  Digest StartContent;
  Digest StartLayout;
  /// Operands of the system headers that could just as well come before everything else.
  Strings Hoistable;
};

/// \p Examples has an entry for each of the graph's openings.
SharingPlan planSharing(const IncludeGraph &Graph, ArrayRef<ExampleCode> Examples);

} // namespace docproof

#endif
