#include "lib/parse/Names.h"

#include "lib/support/Files.h"

namespace docproof {

DeclarationIndex::DeclarationIndex(ArrayRef<Declaration> All) {
  for (const Declaration &Declared : All)
    ByLine.push_back(&Declared);
  std::ranges::stable_sort(ByLine, {}, &Declaration::FirstLine);
}

const Declaration *DeclarationIndex::documentedBy(const Attachment &Comment) const {
  auto Next = std::ranges::lower_bound(ByLine, Comment.FirstLine, {}, &Declaration::FirstLine);
  if (!Comment.FirstLine || Next == ByLine.end() || (*Next)->FirstLine > Comment.LastLine)
    return nullptr;
  return *Next;
}

const Declaration *DeclarationIndex::nearest(const Attachment &Comment) const {
  if (const Declaration *Documented = documentedBy(Comment))
    return Documented;
  auto Next = std::ranges::upper_bound(ByLine, Comment.CommentLine, {}, &Declaration::FirstLine);
  // A function's lines end before its body, which is not parsed.
  while (Next != ByLine.begin())
    if (const Declaration *Before = *--Next;
        Before->LastLine >= Comment.CommentLine || Before->FirstLine <= Comment.BraceLine)
      return Before->IsNamespace ? nullptr : Before;
  return nullptr;
}

void nameExamples(Document &File, ArrayRef<Declaration> Declarations) {
  DeclarationIndex Index(Declarations);
  llvm::StringMap<unsigned> Uses;
  for (Example &Subject : File.Examples) {
    if (Subject.Comment && !Subject.Comment->Macro.empty())
      Subject.Outline = {Subject.Comment->Macro};
    else if (const Declaration *Found = Subject.Comment ? Index.nearest(*Subject.Comment) : nullptr)
      Subject.Outline = Found->Path;
    Strings Parts = Subject.Outline;
    std::erase(Parts, "");
    std::string Base =
        Subject.Title.empty() ? llvm::join(Parts, Subject.Comment ? "::" : "/") : Subject.Title;
    if (Base.empty())
      Base = filename(File.Path).str();
    // A heading may itself end in "#2".
    for (Subject.Name = Base; Uses[Subject.Name]++ > 0;)
      Subject.Name = Base + "#" + std::to_string(Subject.Name == Base ? Uses[Base] : ++Uses[Base]);
  }
}

} // namespace docproof
