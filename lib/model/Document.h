// A file and what was found in it.

#ifndef DOCPROOF_MODEL_DOCUMENT_H
#define DOCPROOF_MODEL_DOCUMENT_H

#include "lib/model/Config.h"

namespace docproof {

enum class FileKind : uint8_t { Header, Source, Markdown, Doxygen, Manifest };

/// By extension, in either case. A manifest is a file named tests.json.
std::optional<FileKind> kindOfFile(StringRef Path);

inline bool isCode(FileKind Kind) { return Kind == FileKind::Header || Kind == FileKind::Source; }

/// A source or header whose extension rules out C.
bool isCxxOnly(StringRef Path);

/// A comment that documents something, for the gates.
struct Documentation {
  Attachment Comment;
  /// The types named by `@throws`.
  Strings Throws;
};

struct Document {
  std::string Path;
  FileKind Kind = FileKind::Header;
  std::shared_ptr<const Config> Settings;
  /// The bytes that were read, which edits are made against.
  std::string Text;
  std::vector<Example> Examples;
  std::vector<Documentation> Documented;
  std::vector<Remark> Warnings;
  /// Plain blocks that nothing asked to check.
  unsigned UncheckedBlocks = 0;
};

} // namespace docproof

#endif
