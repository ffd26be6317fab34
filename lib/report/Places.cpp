#include "lib/report/Places.h"

#include "lib/support/Files.h"

namespace docproof {

constexpr StringRef ByteOrderMark = "\xef\xbb\xbf";

static unsigned countCharacters(StringRef Text) {
  return llvm::count_if(Text, [](char Byte) { return (Byte & 0xc0) != 0x80; });
}

static unsigned utf16Length(StringRef Text) {
  // A character of four bytes takes two units.
  return countCharacters(Text) +
         llvm::count_if(Text, [](char Byte) { return (Byte & 0xf8) == 0xf0; });
}

unsigned utf16ColumnOf(const LineTable &Table, const char *Place) {
  size_t Bytes = Table.columnOf(Place) - 1;
  StringRef Before(Place - Bytes, Bytes);
  Before.consume_front(ByteOrderMark);
  return utf16Length(Before) + 1;
}

std::string repositoryPath(StringRef Path) {
  for (StringRef Folder : ancestors(parent_path(Path)))
    // A submodule's files are named from the repository that holds it.
    if (isDirectory(Folder + "/.git") ||
        (isFile(Folder + "/.git") &&
         !StringRef(readIfPresent(resolvePath(Folder, ".git"))).contains("/modules/")))
      return relativePath(Path, Folder);
  return displayPath(Path);
}

std::pair<StringRef, size_t> SourceLines::at(const Location &Where) {
  auto &[Text, Table] = Files[Where.File];
  if (!Table) {
    Text = llvm::expectedToStdOptional(readText(Where.File)).value_or("");
    Table.emplace(Text);
  }
  StringRef Row = Where.Line ? Table->line(Where.Line) : "";
  size_t Offset = std::max(Where.Column, 1U) - 1;
  if (Row.consume_front(ByteOrderMark))
    Offset -= std::min(Offset, ByteOrderMark.size());
  return {Row, std::min(Offset, Row.size())};
}

static SourceLines::Span spanOf(std::pair<StringRef, size_t> Place, unsigned (*Count)(StringRef)) {
  unsigned Begin = Count(Place.first.take_front(Place.second)) + 1;
  return {Begin, std::max(Begin, Count(Place.first.rtrim()) + 1)};
}

SourceLines::Span SourceLines::inUtf16(const Location &Where) {
  return spanOf(at(Where), utf16Length);
}

SourceLines::Span SourceLines::inCharacters(const Location &Where) {
  return spanOf(at(Where), countCharacters);
}

} // namespace docproof
