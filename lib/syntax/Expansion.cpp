#include "lib/syntax/Expansion.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace docproof {
namespace {

/// Clang takes its options by shared pointer up to version 20, and by reference from 21 on.
template <class Options> struct Held {
  std::shared_ptr<Options> Value{new Options};
  operator std::shared_ptr<Options>() const { return Value; }
  operator Options &() const { return *Value; }
};

/// Adds the tokens of \p Text, which has its directives blanked in \p Code.
void preprocess(StringRef Text, StringRef Code, const std::string &Definitions, Expansion &Into) {
  using namespace clang;
  Held<TargetOptions> Machine;
  Held<HeaderSearchOptions> Searching;
  Held<PreprocessorOptions> Preprocessing;
  SourceManagerForFile Empty("empty", "");
  SourceManager &Sources = Empty.get();
  DiagnosticsEngine &Ignored = Sources.getDiagnostics();
  Ignored.setClient(new IgnoringDiagConsumer);
  Machine.Value->Triple = LLVM_HOST_TRIPLE;
  IntrusiveRefCntPtr<TargetInfo> Target(TargetInfo::CreateTargetInfo(Ignored, Machine));
  HeaderSearch Headers(Searching, Sources, Ignored, newestCxx(), Target.get());
  TrivialModuleLoader Modules;
  Preprocessor Expander(Preprocessing, Ignored, newestCxx(), Sources, Headers, Modules);
  Expander.Initialize(*Target);
  Expander.setPragmasEnabled(false);
  Expander.setPredefines(Definitions);
  Sources.setMainFileID(Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Code)));
  Expander.EnterMainSourceFile();
  for (clang::Token Next; Expander.Lex(Next), Next.isNot(tok::eof);) {
    CharSourceRange Use = Sources.getExpansionRange(Next.getLocation());
    Into.Origins.push_back(
        Text.slice(Sources.getFileOffset(Use.getBegin()),
                   Sources.getFileOffset(Use.getEnd()) +
                       Lexer::MeasureTokenLength(Use.getEnd(), Sources, newestCxx())));
    auto [File, Offset] = Sources.getDecomposedSpellingLoc(Next.getLocation());
    Into.All.push_back({File == Sources.getMainFileID()
                            ? Text.substr(Offset, Next.getLength())
                            : Into.Spellings.emplace_back(Expander.getSpelling(Next)),
                        Next.isLiteral()           ? TokenKind::Literal
                        : Next.getIdentifierInfo() ? TokenKind::Word
                                                   : TokenKind::Punctuation});
  }
}

} // namespace

Expansion expandMacros(StringRef Text, Tokens Written,
                       llvm::function_ref<std::optional<StringRef>(StringRef)> FindMacro) {
  Expansion Result;
  std::string Definitions;
  // Whether they led to a macro that was not known yet.
  auto AddWords = [&](Tokens Code) {
    size_t Before = Definitions.size();
    std::vector<StringRef> Pending;
    for (const Token &Word : Code)
      if (Word.isWord())
        Pending.push_back(Word.Text);
    for (size_t I = 0; I < Pending.size(); ++I)
      if (auto Macro =
              Result.Words.insert(Pending[I]).second ? FindMacro(Pending[I]) : std::nullopt) {
        Definitions += ("#define " + Pending[I] + *Macro + "\n").str();
        llvm::append_range(Pending, wordsIn(*Macro));
      }
    return Definitions.size() > Before;
  };
  std::string Code = Text.str();
  for (const Token &Directive : llvm::make_filter_range(Written, std::mem_fn(&Token::isDirective)))
    Code.replace(Directive.Text.data() - Text.data(), Directive.Text.size(), Directive.Text.size(),
                 ' ');
  // Pasting may make the name of yet another macro.
  for (Tokens Latest = Written; AddWords(Latest); Latest = Result.All) {
    Result.All.clear();
    Result.Origins.clear();
    preprocess(Text, Code, Definitions, Result);
  }
  for (const Token &Kept : Written)
    if (Definitions.empty() || Kept.isDirective()) {
      auto Place = std::ranges::lower_bound(Result.Origins, Kept.Text.data(), {}, &StringRef::data);
      Result.All.insert(Result.All.begin() + (Place - Result.Origins.begin()), Kept);
      Result.Origins.insert(Place, Kept.Text);
    }
  return Result;
}

} // namespace docproof
