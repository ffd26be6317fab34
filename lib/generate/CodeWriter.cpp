#include "lib/generate/CodeWriter.h"

#include "lib/support/Files.h"

namespace docproof {

std::string literalOf(StringRef Bytes) {
  std::string Text = "\"";
  for (unsigned char C : Bytes) {
    if (C >= ' ' && C != '"' && C != '\\' && C != '?')
      Text += static_cast<char>(C);
    else
      Text += {'\\', static_cast<char>('0' + (C >> 6)), static_cast<char>('0' + (C >> 3 & 7)),
               static_cast<char>('0' + (C & 7))};
  }
  return Text + '"';
}

CodeWriter &CodeWriter::operator<<(const Twine &Generated) {
  std::string Added = Generated.str();
  Text += Added;
  Movable += Added;
  return *this;
}

void CodeWriter::moveTo(const Location &Where) {
  *this << "\n#line ";
  Text += std::to_string(Where.Line);
  Movable += std::to_string(Where.Line - (Where.File == OwnFile ? FirstLine : 0));
  if (Where.File != Last.File)
    *this << " " + literalOf(Where.File);
  *this << "\n" + std::string(Where.Column - 1, ' ');
  Last = Where;
}

/// The program is compiled in another folder, so `#embed` needs the path of a file beside its own.
static Insertions withEmbeddedPaths(const Chunk &From, StringRef Part, Insertions Added) {
  for (const Token &Next : Part.contains("embed") ? Tokens(From.All) : Tokens()) {
    if (!Next.isDirective() || DirectiveParts(Next.Text).Name != "embed")
      continue;
    StringRef Name = DirectiveParts(Next.Text).Rest;
    std::string Folder = parent_path(From.File).str() + "/";
    if (Name.consume_front("\"") && !Name.starts_with("/") &&
        isFile(Folder + Name.split('"').first) && Folder.find_first_of("\"\n") == std::string::npos)
      Added.emplace(Name.begin(), Folder);
  }
  return Added;
}

void CodeWriter::copy(const Chunk &From, StringRef Rest, const Insertions &Given) {
  Insertions Added = withEmbeddedPaths(From, Rest, Given);
  assert(Rest.begin() >= From.Text.data() && Rest.end() <= From.Text.data() + From.Text.size() &&
         "only written text has a place, and not what a macro expands to");
  moveTo(From.locate(Rest.begin()));
  for (const auto &[Place, Generated] :
       llvm::make_range(Added.lower_bound(Rest.begin()), Added.upper_bound(Rest.end()))) {
    copyText(From, Rest.take_front(Place - Rest.begin()));
    *this << Generated;
    Rest = Rest.take_back(Rest.end() - Place);
  }
  copyText(From, Rest);
}

void CodeWriter::copyText(const Chunk &From, StringRef Part) {
  for (size_t End = Part.find('\n'); End != StringRef::npos; End = Part.find('\n')) {
    *this << Part.take_front(End);
    Part = Part.drop_front(End + 1);
    const auto Next = llvm::partition_point(
        From.All, [&](const Token &Next) { return Next.Text.end() < Part.begin(); });
    // Padding would change a raw string or a spliced line.
    bool IsInsideToken = Next != From.All.end() && Next->Text.begin() < Part.begin();
    Location Where = From.locate(Part.begin());
    if (IsInsideToken || Where.Line == Last.Line + 1)
      *this << "\n" + std::string(IsInsideToken ? 0 : Where.Column - 1, ' ');
    else
      moveTo(Where);
    Last = Where;
  }
  *this << Part;
}

void CodeWriter::directives(StringRef Lines) {
  if (Lines.empty())
    return;
  *this << "\n" + Lines;
  // A branch that is not taken skips its #line too, so name the file again.
  Location Here = std::exchange(Last, {});
  if (Here.Line)
    moveTo(Here);
}

} // namespace docproof
