// A marker inside a loop, a branch or a function speaks of one statement there, which cannot be a step
// of its own. This finds that statement, here the call of `puts`:
//
//     for (int i = 0; i < 2; ++i) {
//       puts("a"); // -> a a
//     }

#ifndef DOCPROOF_EXTRACT_STATEMENTS_H
#define DOCPROOF_EXTRACT_STATEMENTS_H

#include "lib/syntax/Items.h"

namespace docproof {

class InnerStatements {
public:
  explicit InnerStatements(Tokens Code) : Code(Code) {}

  /// The statement that ends at \p Place or goes on across it, unless that is at the top level.
  /// Places come in order.
  std::optional<Item> at(const char *Place);

  /// Whether a statement could be put at \p Place. Places come in order.
  bool isBetweenStatements(const char *Place, bool OrAtTopLevel);

private:
  struct Level {
    /// The index of its brace.
    size_t Opener = 0;
    /// Where the code that no marker has had begins.
    size_t Unclaimed = 0;
    /// What the last marker got.
    std::optional<Item> Last;
  };
  void advanceTo(const char *Place);
  size_t endOfStatement(size_t Begin) const;
  bool opensStatements(size_t Brace) const;

  Tokens Code;
  size_t Next = 0;
  /// The top level, and each open brace that holds statements.
  std::vector<Level> Levels{1};
  /// The indices of all open brackets.
  std::vector<size_t> Open;
};

} // namespace docproof

#endif
