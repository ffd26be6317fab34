#include "lib/adopt/Setup.h"

#include "lib/generate/Chunks.h"
#include "lib/generate/StandardHeaders.h"

#include <re2/re2.h>

namespace docproof {
namespace {

using Counts = std::map<std::string, unsigned>;

std::string onOneLine(Tokens Code) {
  std::string Text;
  for (const Token &Next : Code)
    Text.append(Text.empty() || (&Next)[-1].Text.end() == Next.Text.begin() ? "" : " ")
        .append(Next.Text);
  return Text;
}

/// Empty unless \p Name is a test framework's macro.
std::string defineAssertion(const std::string &Name) {
  static const RE2 Macro("(?:\\w+_)?(?:CHECK|REQUIRE|EXPECT|ASSERT|TEST|VERIFY)(?:_(TRUE|FALSE|NOT|"
                         "EQ|EQUAL|NE|LT|LE|GT|GE))?");
  static const std::map<std::string, std::string> Operators{
      {"EQ", "=="}, {"EQUAL", "=="}, {"NE", "!="}, {"LT", "<"},
      {"LE", "<="}, {"GT", ">"},     {"GE", ">="}};
  std::string Relation;
  if (Name == "TEST" || !RE2::FullMatch(Name, Macro, &Relation))
    return {};
  if (Operators.contains(Relation))
    return "#define " + Name + "(a, ...) assert((a) " + Operators.at(Relation) + " (__VA_ARGS__))";
  return "#define " + Name + "(...) assert(" + (isOneOf(Relation, {"FALSE", "NOT"}) ? "!" : "") +
         "(__VA_ARGS__))";
}

class SetupFinder {
public:
  explicit SetupFinder(const ScannedTree &Tree) {
    for (const auto &[Path, Header] : Tree.Headers)
      for (const auto &[Name, Namespace] : Header.Declared) {
        Library.try_emplace(Name, Namespace);
        Namespaces.insert(StringRef(Namespace).split("::").first);
      }
    const void *Page = nullptr;
    for (const Example *Subject : Tree.examples()) {
      if (std::exchange(Page, Subject->Neighbours.get()) != Subject->Neighbours.get())
        Earlier.clear();
      add(*Subject);
    }
  }

  Strings lines() const {
    constexpr unsigned Several = 3;
    Strings Lines;
    for (const auto &[Name, Count] : Opened)
      if (Count >= Several && (StringRef(Name).ends_with("literals") || Count * 12 >= InPages))
        llvm::append_range(Lines, open(Name));
    Strings Variables;
    for (const auto &[Name, Count] : Lacked) {
      if (std::string Macro =
              Library.contains(Name) || !Called.contains(Name) ? "" : defineAssertion(Name);
          !Macro.empty())
        Lines.push_back(Macro);
      auto Found = Declarations.find(Name);
      if (Found == Declarations.end() || Count < std::max(2U, Blocks / 100))
        continue;
      unsigned All = 0;
      for (unsigned Index : llvm::make_second_range(Found->second))
        All += Index;
      auto [Text, Agreeing] = *std::ranges::max_element(Found->second, llvm::less_second());
      bool IsType = startsWithOneOf(Text, {"using ", "namespace ", "typedef ", "enum ", "struct "});
      // A wrong guess would make errors in blocks that have none.
      if (!Text.empty() && Agreeing >= 2 && Agreeing * 10 >= All * 9 &&
          (IsType ? !UsedAsValue.contains(Name) : isTypeAgreed(Name)))
        (IsType ? Lines : Variables).push_back(Text);
    }
    llvm::append_range(Lines, Variables);
    return Lines;
  }

private:
  /// All of `std` would clash with the library's names, and take the reader's `data` and `size`.
  Strings open(const std::string &Namespace) const {
    if (Namespace != "std")
      return {"using namespace " + Namespace + ";"};
    Strings Lines;
    for (const auto &[Name, Count] : Lacked)
      if (isSurelyStandard(Name))
        Lines.push_back("using std::" + Name + ";");
    return Lines;
  }

  bool isSurelyStandard(const std::string &Name) const {
    return !Library.contains(Name) && (isOneOf(Name, {"cout", "cerr", "cin", "endl", "string"}) ||
                                       (UsedAsTemplate.contains(Name) && isStandardName(Name)));
  }

  bool isTypeAgreed(const std::string &Name) const {
    unsigned All = 0;
    unsigned Most = 0;
    for (const auto &[Type, Count] : Types.contains(Name) ? Types.at(Name) : Counts())
      if (Type != "auto") {
        All += Count;
        Most = std::max(Most, Count);
      }
    return Most * 10 >= All * 9;
  }

  void add(const Example &Subject) {
    std::set<std::string> Own;
    std::set<std::string> Opens;
    std::set<std::string> Lacks;
    for (const Chunk &Code : chunksOf(Subject)) {
      // One that opens a namespace needs no qualifiers.
      if (findUnbalanced(Code.All) ||
          (mentions(Tokens(Code.All).take_front(), "namespace") && mentions(Code.All, "{")))
        return;
      addDeclarations(Code.All, Own, Opens);
      for (auto [I, Word] : llvm::enumerate(Code.All)) {
        static const RE2 Suffixed(R"(([\d.']+(ms|us|ns|s|min|h)|".*"sv?))");
        Token Before = I > 0 ? Code.All[I - 1] : Token();
        if (Word.Kind == TokenKind::Literal && RE2::FullMatch(Word.Text.str(), Suffixed))
          Opens.insert("std::literals");
        if (!Word.isWord() || isKeyword(Word.Text) || Before.isAny({".", "->", "::"}))
          continue;
        // A parameter, or a variable in an inner scope.
        if ((Before.isWord() && !Before.isAny({"return", "else", "new"})) ||
            (Before.isAny({"&", "*", ">", "&&"}) && I > 1 && Code.All[I - 2].isWord())) {
          Own.insert(Word.Text.str());
          ++Types[Word.Text.str()][Code.All[I - (Before.isWord() ? 1 : 2)].Text.str()];
        }
        if (I + 1 < Code.All.size() && Code.All[I + 1].is("("))
          Called.insert(Word.Text);
        if (Own.contains(Word.Text.str()) || Earlier.contains(Word.Text.str()))
          continue;
        Lacks.insert(Word.Text.str());
        if (I + 1 < Code.All.size() && Code.All[I + 1].is("<") && skipAngles(Code.All, I + 1))
          UsedAsTemplate.insert(Word.Text);
        if (I > 1 && I + 1 < Code.All.size() && Before.isAny({"(", ",", "="}) &&
            Code.All[I + 1].isAny({")", ";", "."}) && !Code.All[I - 2].isAny({"sizeof", "typeid"}))
          UsedAsValue.insert(Word.Text);
      }
    }
    Earlier.insert(Own.begin(), Own.end());
    ++Blocks;
    InPages += !Subject.Comment && !Subject.IsProgram;
    std::erase_if(Opens, [](StringRef Name) { return !Name.ends_with("literals"); });
    for (const std::string &Name : Subject.standsAlone() ? std::set<std::string>() : Lacks) {
      ++Lacked[Name];
      if (isSurelyStandard(Name))
        Opens.insert("std");
      else if (!Subject.Comment && Name.size() > 4 && !Library.lookup(Name).empty() &&
               !Declarations.contains(Name) && !isStandardName(Name))
        Opens.insert(Library.lookup(Name));
    }
    for (const std::string &Name : Opens)
      ++Opened[Name];
  }

  void addDeclarations(Tokens Code, std::set<std::string> &Own, std::set<std::string> &Opens) {
    constexpr size_t LongestLine = 100;
    for (const Item &Piece : splitItems(Code)) {
      if (Piece.isMain())
        addDeclarations(Piece.body(), Own, Opens);
      if (Piece.Kind == ItemKind::UsingDirective && Piece.Code.size() > 3)
        Opens.insert(onOneLine(Piece.Code.drop_front(2).drop_back()));
      if (Piece.Kind == ItemKind::Expression || Piece.Names.empty())
        continue;
      Own.insert(Piece.Names.begin(), Piece.Names.end());
      std::string Whole = onOneLine(Piece.Code);
      if ((Piece.Kind == ItemKind::Alias || Piece.Kind == ItemKind::Type) && !Piece.IsTemplate &&
          !Piece.LacksSemicolon)
        ++Declarations[Piece.Names.front().str()][Whole.size() <= LongestLine ? Whole : ""];
      Tokens Type = Piece.Code.take_until(
          [&](const Token &Word) { return Word.Text.data() == Piece.Names.front().data(); });
      if (Piece.Kind != ItemKind::Variable || Piece.declaresFunction() || Type.empty() ||
          mentions(Type, "auto"))
        continue;
      Type = Type.drop_front(Type[0].is("const")).drop_back(Type.back().is("&"));
      bool IsLibrarys = !Type.empty() &&
                        (Namespaces.contains(Type[0].Text) || Library.contains(Type[0].Text)) &&
                        !Type[0].is("std");
      for (StringRef Name : Piece.Variables)
        ++Declarations[Name.str()]
                      [IsLibrarys
                           ? onOneLine(Type) +
                                 (Type.back().is("*") ? Name + " = 0;" : " " + Name + ";").str()
                           : ""];
    }
  }

  /// The library's names, each with its namespace.
  llvm::StringMap<std::string> Library;
  /// Its outermost ones.
  llvm::StringSet<> Namespaces;
  /// What the blocks so far of one page or comment declare, which later ones can borrow.
  std::set<std::string> Earlier;
  /// How many blocks lack each name, and lean on each namespace.
  Counts Lacked;
  Counts Opened;
  /// By name: its declarations as Setup would have them, or empty for those that it could not.
  std::map<std::string, Counts> Declarations;
  /// By name: the last word of its type, wherever it is declared.
  std::map<std::string, Counts> Types;
  llvm::StringSet<> UsedAsValue;
  llvm::StringSet<> UsedAsTemplate;
  llvm::StringSet<> Called;
  unsigned Blocks = 0;
  unsigned InPages = 0;
};

} // namespace

Strings proposeSetup(const ScannedTree &Tree) { return SetupFinder(Tree).lines(); }

} // namespace docproof
