#include "lib/parse/Sharing.h"

#include "lib/support/Files.h"
#include "lib/syntax/Items.h"

#include <set>

namespace docproof {
namespace {

/// What a header adds to a program.
struct Footprint {
  std::vector<StringRef> Names;
  std::set<std::string> Namespaces;
};

bool hasInitializedStatic(Tokens Class) {
  for (size_t I = 0; I + 1 < Class.size(); ++I) {
    if (!Class[I].is("static") || !(Class[I + 1].is("inline") || (I && Class[I - 1].is("inline"))))
      continue;
    Tokens Head = Class.drop_front(I).take_until(
        [](const Token &T) { return T.isAny({"(", "=", "{", ";"}); });
    if (!mentions(Head, "constexpr") && Head.end() != Class.end() && !Head.end()->is("("))
      return true;
  }
  return false;
}

bool isReachableOnlyByName(const Item &Each) {
  if (Each.IsOperator || Each.IsSpecialization || !Each.Qualifier.empty() || Each.Names.empty())
    return false;
  // A variable's head ends at its initialiser, a prototype's at its parameters.
  Tokens Head = Each.Code.take_until([](const Token &T) { return T.isAny({"(", "=", "{"}); });
  switch (Each.Kind) {
  case Item::Form::Function:
    // Any other is compiled unasked, and brings in the parts of libraries that it calls.
    return (Each.IsTemplate ||
            llvm::any_of(Head,
                         [](const Token &T) {
                           return T.isAny({"inline", "static", "constexpr", "consteval"});
                         })) &&
           !mentions(Each.Code, "constructor") && !mentions(Each.Code, "destructor");
  case Item::Form::Type:
    return Each.Variables.empty() && !hasInitializedStatic(Each.Code);
  case Item::Form::Variable:
    return mentions(Head, "constexpr") ||
           (Each.declaresFunction() && !mentions(Each.Code, "constructor"));
  default:
    return Each.Kind == Item::Form::Alias;
  }
}

/// False if anything in \p Code could be met without naming it.
bool addFootprint(Tokens Code, const std::string &Within, Footprint &Into) {
  constexpr size_t DeepestNamespace = 32;
  for (const Item &Each : splitItems(Code)) {
    if (Each.Kind == Item::Form::Namespace) {
      Tokens Head = Each.Code.take_until([](const Token &T) { return T.is("{"); });
      std::string Inner = Within + "/" + spelling(Head).str();
      Into.Namespaces.insert(Inner);
      if (StringRef(Inner).count('/') > DeepestNamespace || !addFootprint(Each.body(), Inner, Into))
        return false;
    } else if (!Each.Code.front().is("static_assert")) {
      if (!isReachableOnlyByName(Each))
        return false;
      llvm::append_range(Into.Names, Each.Names);
    }
  }
  return true;
}

} // namespace

std::optional<SimpleHeader> asSimpleHeader(const std::string &Source, StringRef Path) {
  std::vector<Token> All = lex(Source);
  Tokens Rest = All;
  auto PartsOf = [](const Token &Each) {
    return DirectiveParts(Each.isDirective() ? Each.Text : "#");
  };
  SimpleHeader Result;
  if (Rest.size() >= 3 && PartsOf(Rest[0]).Name == "ifndef" && PartsOf(Rest[1]).Name == "define" &&
      PartsOf(Rest[1]).Rest == PartsOf(Rest[0]).Rest && PartsOf(Rest.back()).Name == "endif") {
    Result.Guard = PartsOf(Rest[0]).Rest.str();
    Rest = Rest.drop_front(2).drop_back();
  }
  for (; !Rest.empty() && Rest.front().isDirective(); Rest = Rest.drop_front()) {
    DirectiveParts Parts(Rest.front().Text);
    if (Parts.isInclude() && Parts.Rest.starts_with("<"))
      Result.Includes += Parts.Rest;
    else if (Parts.isInclude() && Parts.Rest.starts_with("\""))
      Result.Includes += (parent_path(Path) + Parts.Rest).str();
    else if (Parts.Name != "pragma" || Parts.Rest != "once")
      return std::nullopt;
  }
  if (llvm::any_of(Rest, [](const Token &Each) {
        return Each.isDirective() || Each.isAny({"_Pragma", "__COUNTER__", "asm", "__asm__"});
      }))
    return std::nullopt;
  return Result;
}

std::vector<std::vector<size_t>> findSharers(const Preprocessed &Together,
                                             ArrayRef<Candidate> Candidates) {
  if (Together.IsInterleaved)
    return {};
  // For each word, the one candidate that mentions it, or Several.
  constexpr size_t Several = SIZE_MAX;
  llvm::DenseMap<StringRef, size_t> MentionedBy;
  for (auto [Index, Each] : llvm::enumerate(Candidates)) {
    auto Mention = [&, Index = Index](StringRef Word) {
      if (size_t &By = MentionedBy.try_emplace(Word, Index).first->second; By != Index)
        By = Several;
    };
    for (const auto *Words : {&Each.ExampleWords, &Each.SourceWords})
      for (const auto &Word : *Words)
        Mention(Word.getKey());
    if (auto View = Together.Files.find(Each.Path); View != Together.Files.end())
      for (const Token &Word : View->second.Body)
        if (Word.isWord())
          Mention(Word.Text);
  }
  // A guard that another header mentions has changed what that one declares.
  if (llvm::any_of(Candidates, [&](const Candidate &Each) {
        return !Each.Guard.empty() && (MentionedBy.lookup(Each.Guard) == Several ||
                                       Together.CommonWords.contains(Each.Guard));
      }))
    return {};

  std::map<std::set<std::string>, std::vector<size_t>> ByNamespaces;
  for (auto [Index, Each] : llvm::enumerate(Candidates)) {
    auto View = Together.Files.find(Each.Path);
    if (View == Together.Files.end())
      continue;
    // An open brace would have put the later headers in the wrong scope.
    if (findUnbalanced(View->second.Body))
      return {};
    Footprint Added;
    if (addFootprint(View->second.Body, "", Added) &&
        llvm::none_of(Added.Names, [&](StringRef Name) {
          return MentionedBy.lookup(Name) == Several || Together.CommonWords.contains(Name);
        }))
      ByNamespaces[Added.Namespaces].push_back(Index);
  }
  std::vector<std::vector<size_t>> Groups;
  for (auto &[Namespaces, Indices] : ByNamespaces)
    Groups.push_back(std::move(Indices));
  return Groups;
}

} // namespace docproof
