#include "lib/parse/Skeleton.h"

#include "lib/parse/ScopeTracker.h"

namespace docproof {
namespace {

class Trimmer {
public:
  Trimmer(const std::string &Source, Detail Wanted) : Copied(Source.data()), Wanted(Wanted) {
    Text.reserve(Source.size());
  }

  void see(const Token &Next) {
    if (Next.isDirective())
      return seeDirective(Next.Text);
    if (Wanted == Detail::Whole)
      return;
    bool WasOuter = Scopes.isOuter();
    Scopes.see(Next);
    if (WasOuter)
      seeOuter(Next);
    else if (Scopes.isOuter() && IsSkipping)
      endBody(Next);
  }

  std::string finish() { return std::move(Text.append(Copied)); }

private:
  void copyUpTo(const char *End) { Text.append(std::exchange(Copied, End), End); }

  void seeDirective(StringRef Directive) {
    DirectiveParts Parts(Directive);
    bool IsMarker = Parts.Name.empty();
    if (StringRef Flags = Parts.Rest.rsplit('"').second;
        IsMarker && Flags.find_first_of("12") != StringRef::npos)
      IsSystem = Flags.contains('3');
    if (!IsSkipping)
      copyUpTo(Directive.begin());
    if (IsMarker || (Parts.Name == "pragma" && Parts.Rest.starts_with("pack")))
      Text.append(IsSkipping ? "\n" : "").append(Directive).append(IsSkipping ? "\n" : "");
    if (Parts.Name == "embed" && !IsSkipping)
      appendEmbedded(Parts.Rest.split('(').second);
    Copied = Directive.end();
  }

  /// GCC leaves long data in base 64, which Clang cannot read. Only its length is part of a type.
  void appendEmbedded(StringRef Data) {
    size_t Digits =
        llvm::count_if(Data, [](char C) { return llvm::isAlnum(C) || C == '+' || C == '/'; });
    Text += '0';
    for (size_t Count = 1; Wanted == Detail::Whole && Count < Digits * 3 / 4; ++Count)
      Text += ",0";
  }

  void seeOuter(const Token &Next) {
    // A concept's braces must hold a requirement.
    IsConcept = Next.is("concept") || (IsConcept && !Next.is(";"));
    if (Next.is("{") && !Scopes.isOuter() && IsSystem && !IsConcept) {
      copyUpTo(Next.Text.end());
      IsSkipping = true;
    }
  }

  void endBody(const Token &Close) {
    IsSkipping = false;
    Copied = Close.Text.begin();
  }

  const char *Copied;
  Detail Wanted;
  std::string Text;
  ScopeTracker Scopes;
  bool IsSystem = false;
  bool IsSkipping = false;
  bool IsConcept = false;
};

} // namespace

std::string textForLibclang(const std::string &Preprocessed, Detail Wanted) {
  Trimmer Trim(Preprocessed, Wanted);
  forEachToken(Preprocessed, [&](const Token &Next) { Trim.see(Next); });
  return Trim.finish();
}

} // namespace docproof
