#include "lib/generate/Chunks.h"

#include "lib/generate/StandardHeaders.h"
#include "lib/support/Files.h"

namespace docproof {

Chunks chunksOf(const Example &Subject, std::optional<size_t> Rejected) {
  Chunks All;
  for (const auto &Setup : Subject.Setup)
    All.emplace_back(Setup->File, Setup->Code, nullptr, -1).Throws = Setup->Throws;
  for (auto [Index, Part] : llvm::enumerate(Subject.Steps))
    if (Index == Rejected ||
        (Part.End.Kind != EndingKind::DoesNotCompile && Index < Rejected.value_or(SIZE_MAX)))
      All.emplace_back(Subject.codeFile(), Part.Code, &Part, Index);
  return All;
}

static std::optional<Remark> findImbalance(const Chunk &Code, bool StandsAlone) {
  // Branches may share a bracket. Such a program is compiled alone, so it can spoil no other.
  bool HasBranches = StandsAlone && llvm::any_of(Code.All, [](const Token &Next) {
                       return Next.isDirective() && DirectiveParts(Next.Text).isConditional();
                     });
  if (const Token *Stray = HasBranches ? nullptr : findUnbalanced(Code.All)) {
    std::string Shown = Stray->Text.take_front(Stray->Text.contains('\n') ? 1 : 20).str();
    return Remark{Code.locate(Stray->Text.begin()),
                  Stray->opens()    ? "this '" + Shown + "' is never closed"
                  : Stray->closes() ? "this '" + Shown + "' closes nothing"
                  : Stray->Text.find_first_of("'\"") != StringRef::npos
                      ? "this literal is never closed"
                      : "stray '" + Shown + "' in the code"};
  }
  constexpr int MaxDepth = 256;
  int Depth = 0;
  for (const Token &Next : Code.All)
    if ((Depth += Next.opens() - Next.closes()) > MaxDepth)
      return Remark{Code.locate(Next.Text.begin()),
                    "brackets are nested past the limit of " + std::to_string(MaxDepth)};
  // The lexer drops a comment that has no end, and all that follows it.
  std::vector<Token> WithComments = lexWithComments(Code.Text);
  const char *End = WithComments.empty() ? Code.Text.data() : WithComments.back().Text.end();
  if (StringRef Rest = StringRef(End).ltrim(); Rest.starts_with("/*"))
    return Remark{Code.locate(Rest.begin()), "this comment is never closed"};
  return std::nullopt;
}

std::optional<Remark> findImbalance(const Example &Subject) {
  Chunks All = chunksOf(Subject);
  for (const Step &Part : Subject.Steps)
    if (Part.End.Kind == EndingKind::DoesNotCompile)
      All.emplace_back(Subject.codeFile(), Part.Code, &Part, -1);
  std::vector<Location> OpenConditionals;
  for (const Chunk &Part : All) {
    if (std::optional<Remark> Problem = findImbalance(Part, Subject.standsAlone()))
      return Problem;
    for (const Token &Next : Part.All) {
      if (!Next.isDirective() || !DirectiveParts(Next.Text).isConditional())
        continue;
      StringRef Name = DirectiveParts(Next.Text).Name;
      if (Name.starts_with("if"))
        OpenConditionals.push_back(Part.locate(Next.Text.begin()));
      else if (OpenConditionals.empty())
        return Remark{Part.locate(Next.Text.begin()), ("this #" + Name + " has no #if").str()};
      else if (Name == "endif")
        OpenConditionals.pop_back();
    }
  }
  if (!OpenConditionals.empty())
    return Remark{OpenConditionals.back(), "this #if has no #endif"};
  return std::nullopt;
}

std::string directiveFrom(StringRef File, StringRef Directive) {
  DirectiveParts Parts(Directive);
  std::string Beside = resolvePath(parent_path(File), Parts.Rest.trim('"'));
  bool IsBeside = Parts.isInclude() && Parts.Rest.starts_with("\"") && isFile(Beside) &&
                  Beside.find_first_of("\"\n") == std::string::npos;
  return IsBeside ? "#include \"" + Beside + '"' : Directive.str();
}

std::string preambleOf(const Example &Subject) {
  Chunks Code = chunksOf(Subject);
  std::string Text;
  size_t Needed = 0;
  int Depth = 0;
  bool AwaitsEndif = false;
  for (const Chunk &Part : Code)
    for (size_t I = 0; I < Part.All.size(); I = skipBrackets(Part.All, I)) {
      if (!Part.All[I].isDirective())
        continue;
      DirectiveParts Parts(Part.All[I].Text);
      if (Parts.Name == "pragma" || (Parts.isInclude() && !Subject.standsAlone() && Depth == 0 &&
                                     isStandardHeader(Parts.Rest)))
        continue;
      std::string Directive = directiveFrom(Part.File, Part.All[I].Text);
      // The example has its own file already, which may lack a guard.
      if (Directive == "#include \"" + Subject.Where.File + '"')
        continue;
      Text += Directive + '\n';
      Depth += Parts.Name.starts_with("if") - (Parts.Name == "endif");
      if (Parts.isInclude() || AwaitsEndif) {
        AwaitsEndif = Depth > 0;
        Needed = Text.size();
      }
    }
  if (Needed == 0)
    return {};
  Strings Macros = macrosChangedBy(Code);
  std::erase_if(Macros,
                [&](StringRef Name) { return !StringRef(Text).take_front(Needed).contains(Name); });
  return macroPragmas("push", Macros) + Text.substr(0, Needed) + macroPragmas("pop", Macros);
}

Strings macrosChangedBy(const Chunks &Code) {
  Strings Macros;
  for (const Chunk &Part : Code)
    for (const Token &Next : Part.All)
      if (Next.isDirective())
        if (DirectiveParts Parts(Next.Text); isOneOf(Parts.Name, {"define", "undef"}) &&
                                             !Parts.macro().empty() &&
                                             !llvm::is_contained(Macros, Parts.macro()))
          Macros.push_back(Parts.macro().str());
  return Macros;
}

std::string macroPragmas(StringRef Action, ArrayRef<std::string> Macros) {
  std::string Text;
  for (const std::string &Name : Macros)
    Text += ("#pragma " + Action + "_macro(\"" + Name + "\")\n").str();
  return Text;
}

} // namespace docproof
