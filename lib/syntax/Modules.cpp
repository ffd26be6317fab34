#include "lib/syntax/Modules.h"

#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"
#include <re2/re2.h>

namespace docproof {

namespace {

/// Calls \p Visit with each `module` or `import` statement, its `export` included, and with each
/// other `export` alone.
void forEachModuleStatement(Tokens All, llvm::function_ref<void(Tokens)> Visit) {
  for (size_t I = 0; I < All.size(); ++I) {
    Tokens Rest = All.drop_front(I);
    size_t Keyword = Rest[0].is("export");
    bool StartsStatement = I == 0 || All[I - 1].isDirective() || All[I - 1].isAny({";", "}"});
    Tokens Words = Rest.drop_front(Keyword).take_while(
        [](const Token &Next) { return Next.isWord() || Next.isAny({".", ":"}); });
    size_t End = Keyword + Words.size();
    if (StartsStatement && !Words.empty() && End < Rest.size() && Rest[End].is(";") &&
        (Words[0].is("module") || (Keyword && Words[0].is("import")))) {
      Visit(Rest.take_front(End + 1));
      I += End;
    } else if (Keyword || (Rest[0].isDirective() && Rest[0].Text.starts_with("import"))) {
      Visit(Rest.take_front());
    }
  }
}

} // namespace

ModuleLines readModuleLines(StringRef Text) {
  static const RE2 Mention(R"((?m)^\W*(export\s+)?(module|import)\b)", RE2::Latin1);
  static const RE2 Statement(R"((export\s+)?(module|import)\s*([\w.]*)\s*(:?)\s*([\w.]*)\s*;)",
                             RE2::Latin1);
  ModuleLines Result;
  if (!RE2::PartialMatch({Text.data(), Text.size()}, Mention))
    return Result;
  std::string Normal = normalizeText(Text);
  forEachModuleStatement(lex(Normal), [&](Tokens Code) {
    std::string Export, Keyword, Name, Colon, Partition;
    if (!RE2::FullMatch(spelling(Code).str(), Statement, &Export, &Keyword, &Name, &Colon,
                        &Partition))
      return;
    if (Keyword == "import") {
      Result.Imports.push_back((Name.empty() ? Result.primaryName().str() : Name) + Colon +
                               Partition);
    } else if (!Name.empty()) {
      Result.Name = Name + Colon + Partition;
      Result.IsImportable = !Export.empty() || !Partition.empty();
      if (!Result.IsImportable)
        Result.Imports.push_back(Name);
    }
  });
  return Result;
}

std::string withoutModuleSyntax(StringRef Text) {
  std::string Normal = normalizeText(Text);
  std::string Result;
  const char *Copied = Normal.data();
  std::vector<Token> All = lex(Normal);
  forEachModuleStatement(All, [&](Tokens Code) {
    StringRef Removed = spelling(Code);
    bool OpensBlock = Removed == "export" && Code.end() != Tokens(All).end() && Code.end()->is("{");
    Result.append(Copied, Removed.begin())
        .append(OpensBlock ? "extern \"C++\"" : "")
        .append(Removed.count('\n'), '\n');
    Copied = Removed.end();
  });
  return Result.append(Copied);
}

} // namespace docproof
