#include "lib/parse/Names.h"

#include "lib/support/Files.h"

namespace docproof {

DeclarationIndex::DeclarationIndex(ArrayRef<Declaration> All) {
  for (const Declaration &Each : All)
    ByLine.push_back(&Each);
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
  for (Example &Each : File.Examples) {
    if (Each.Comment && !Each.Comment->Macro.empty())
      Each.Outline = {Each.Comment->Macro};
    else if (const Declaration *Found = Each.Comment ? Index.nearest(*Each.Comment) : nullptr)
      Each.Outline = Found->Path;
    Strings Parts = Each.Outline;
    std::erase(Parts, "");
    std::string Base =
        Each.Title.empty() ? llvm::join(Parts, Each.Comment ? "::" : "/") : Each.Title;
    if (Base.empty())
      Base = filename(File.Path).str();
    // A heading may itself end in "#2".
    for (Each.Name = Base; Uses[Each.Name]++ > 0;)
      Each.Name = Base + "#" + std::to_string(Each.Name == Base ? Uses[Base] : ++Uses[Base]);
  }
}

} // namespace docproof
