// Writes generated code in which the user's code keeps its file, line and
// column, so that the compiler's messages point into the comment.

#ifndef DOCPROOF_GENERATE_CODEWRITER_H
#define DOCPROOF_GENERATE_CODEWRITER_H

#include "lib/generate/Chunks.h"
#include "lib/support/Digest.h"

namespace docproof {

/// Generated text, by the place in a chunk that it goes before.
using Insertions = std::multimap<const char *, std::string>;

class CodeWriter {
public:
  /// Lines of \p OwnFile are counted from \p FirstLine in the digest.
  CodeWriter(StringRef OwnFile, unsigned FirstLine) : OwnFile(OwnFile), FirstLine(FirstLine) {}

  /// Generated text, which stays on the current line.
  CodeWriter &operator<<(const Twine &Generated);

  /// Makes what follows seem to stand at \p Where.
  void moveTo(const Location &Where);

  /// \p Part is some of the text of \p From. It gets those of \p Added that fall inside it.
  void copy(const Chunk &From, StringRef Part, const Insertions &Added = {});

  /// Whole lines, each with its newline.
  void directives(StringRef Text);

  const std::string &text() const { return Text; }
  /// The same wherever in its file the example stands.
  Digest shape() const { return digestOf(Movable); }

private:
  void copyText(const Chunk &From, StringRef Part);

  StringRef OwnFile;
  unsigned FirstLine;
  std::string Text;
  std::string Movable;
  Location Last;
};

/// A string literal that holds exactly \p Bytes.
std::string literalOf(StringRef Bytes);

} // namespace docproof

#endif
