#include "lib/model/Document.h"

#include "lib/support/Files.h"

namespace docproof {

std::optional<FileKind> kindOfFile(StringRef Path) {
  std::string Extension = llvm::sys::path::extension(Path).lower();
  if (isOneOf(Extension, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc",
                          ".txx", ".icc"}))
    return FileKind::Header;
  if (isOneOf(Extension, {".c", ".cc", ".cpp", ".cxx", ".c++"}) || isModuleInterface(Path))
    return FileKind::Source;
  if (isOneOf(Extension, {".md", ".markdown", ".mdown", ".mkd", ".qmd", ".mdx"}))
    return FileKind::Markdown;
  if (isOneOf(Extension, {".rst", ".rest"}))
    return FileKind::Rst;
  if (isOneOf(Extension, {".adoc", ".asciidoc"}))
    return FileKind::AsciiDoc;
  if (isOneOf(Extension, {".cu", ".cuh", ".hip", ".cl", ".m", ".mm", ".ino", ".inc", ".qdoc"}) ||
      (isOneOf(Extension, {".in", ".cmake"}) && kindOfFile(Path.drop_back(Extension.size()))))
    return FileKind::Unread;
  if (Extension == ".dox")
    return FileKind::Doxygen;
  if (filename(Path).equals_insensitive("tests.json"))
    return FileKind::Manifest;
  return std::nullopt;
}

bool isModuleInterface(StringRef Path) {
  return isOneOf(llvm::sys::path::extension(Path).lower(),
                 {".cppm", ".ixx", ".ccm", ".cxxm", ".c++m"});
}

bool isCxxOnly(StringRef Path) {
  return isCode(kindOfFile(Path).value_or(FileKind::Markdown)) && !Path.ends_with(".c") &&
         !Path.ends_with_insensitive(".h") && !Path.ends_with_insensitive(".inl");
}

} // namespace docproof
