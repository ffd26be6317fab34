// A file and what was found in it.

#ifndef DOCPROOF_MODEL_DOCUMENT_H
#define DOCPROOF_MODEL_DOCUMENT_H

#include "lib/model/Config.h"

namespace docproof {

enum class FileKind : uint8_t {
  Header,
  Source,
  Markdown,
  Rst,
  AsciiDoc,
  Doxygen,
  Manifest,
  /// It has C's comments but cannot be built as it is, like `.h.in` or `.cu`.
  Unread,
};

/// By extension, in either case. A manifest is a file named tests.json.
std::optional<FileKind> kindOfFile(StringRef Path);

inline bool isCode(FileKind Kind) { return Kind == FileKind::Header || Kind == FileKind::Source; }

/// A page is text throughout, and has no comments to look in.
inline bool isPage(FileKind Kind) {
  return Kind >= FileKind::Markdown && Kind <= FileKind::AsciiDoc;
}

/// By its extension. Any other source may be a module unit too.
bool isModuleInterface(StringRef Path);

/// A source or header whose extension rules out C.
bool isCxxOnly(StringRef Path);

/// Why a block is unchecked, if it is only that nothing asked for it.
inline constexpr StringRef NotAskedFor = "it states no output, and Blocks is not set";

/// A comment that documents something, for the gates.
struct Documentation {
  Attachment Comment;
  /// The types named by `@throws`.
  Strings Throws;
};

/// What the project tells the tools that render a file. Paths are absolute.
struct RendererSettings {
  std::string ProjectRoot;
  /// For blocks that name none.
  std::string DefaultLanguage;
  /// Where Sphinx looks for a path that starts with `/`.
  std::string SphinxRoot;
  /// MkDocs' `base_path`.
  Strings SnippetFolders;
  /// Doxygen's EXAMPLE_PATH. Unset if there is no Doxyfile.
  std::optional<Strings> ExampleFolders;
  /// It has other folders too, which a build makes.
  bool HasGeneratedExamples = false;
};

struct Document {
  std::string Path;
  FileKind Kind = FileKind::Header;
  std::shared_ptr<const Config> Settings;
  /// The bytes that were read, which edits are made against.
  std::string Text;
  RendererSettings Renderer;
  /// For a module unit: the module that its examples import.
  std::string Module;
  std::vector<Example> Examples;
  /// The files whose text it shows.
  Strings Included;
  std::vector<Documentation> Documented;
  std::vector<Remark> Warnings;
  /// The code and the prompts that are not checked, and why.
  std::vector<Remark> Unchecked;
};

} // namespace docproof

#endif
