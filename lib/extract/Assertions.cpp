#include "lib/extract/Assertions.h"

#include "lib/syntax/Items.h"

namespace docproof {

/// `static_assert` does not count, as it need not run.
static bool hasAssertion(Tokens Code) {
  return std::ranges::adjacent_find(Code, [](const Token &Name, const Token &Next) {
           return Next.is("(") && Name.isWord() && Name.Text.contains_insensitive("assert") &&
                  !Name.Text.contains_insensitive("static_assert");
         }) != Code.end();
}

void markShownOutcomes(llvm::MutableArrayRef<Step> Steps) {
  llvm::StringSet<> ShownLater;
  auto SetsShownVariable = [&](const Token &Name, const Token &Next) {
    return Next.isAny({"=", "&=", "|=", "{"}) && ShownLater.contains(Name.Text);
  };
  for (Step &Part : llvm::reverse(Steps)) {
    std::string Text = textOf(Part.Code);
    std::vector<Token> Code = lex(Text);
    Part.ShowsOutcome = !Part.Output.empty() || hasAssertion(Code) ||
                        std::ranges::adjacent_find(Code, SetsShownVariable) != Code.end();
    for (const Token &Next : Code)
      if (Part.ShowsOutcome && Next.isWord())
        ShownLater.insert(Next.Text);
  }
}

std::vector<Remark> findUncalledTests(const Example &Subject) {
  std::string Whole = codeOf(Subject);
  if (!StringRef(Whole).contains_insensitive("assert"))
    return {};
  llvm::StringMap<unsigned> Mentions;
  for (StringRef Word : wordsIn(Whole))
    ++Mentions[Word];
  std::vector<Remark> Uncalled;
  for (const Step &Part : Subject.Steps) {
    std::string Text = textOf(Part.Code);
    std::vector<Token> Code = lex(Text);
    std::vector<Item> Items = splitItems(Code);
    // It grows by what its namespaces hold.
    for (size_t I = 0; I < Items.size(); ++I) {
      Item Piece = Items[I];
      if (Piece.Kind == ItemKind::Namespace && Piece.Code.back().is("}"))
        llvm::append_range(Items, splitItems(Piece.body()));
      bool HasNoParameters = Piece.Parameters.size() == 2 ||
                             (Piece.Parameters.size() == 3 && Piece.Parameters[1].is("void"));
      if (Piece.Kind != ItemKind::Function || Piece.isMain() || Piece.Names.empty() ||
          !Piece.Qualifier.empty() || !HasNoParameters ||
          !mentionsRun(Piece.Code, {"void", Piece.Names.front()}) || !hasAssertion(Piece.Code) ||
          Mentions.lookup(Piece.Names.front()) != 1)
        continue;
      const Line &Head = Part.Code[LineTable(Text).lineOf(Piece.Code.front().Text.begin()) - 1];
      Uncalled.push_back(
          {{Subject.codeFile(), Head.Number, Head.unindented().Column},
           ("nothing calls '" + Piece.Names.front() + "', so its assertions never run").str()});
    }
  }
  return Uncalled;
}

} // namespace docproof
