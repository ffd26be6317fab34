#include "lib/generate/StandardHeaders.h"

#include "clang/Tooling/Inclusions/StandardLibrary.h"

#include <re2/re2.h>
#include <set>

namespace docproof {
namespace {
namespace stdlib = clang::tooling::stdlib;

/// These define short macros, need a flag or a library, or warn that they are
/// on their way out. An example that wants one names something in it.
bool isIntrusive(StringRef Header, Language Lang) {
  return isOneOf(Header, {"<complex.h>", "<tgmath.h>", "<iso646.h>", "<stdnoreturn.h>",
                          "<assert.h>", "<cassert>", "<ccomplex>", "<ctgmath>", "<ciso646>",
                          "<cstdalign>", "<cstdbool>", "<threads.h>"}) ||
         (Lang == Language::Cxx &&
          isOneOf(Header, {"<stdatomic.h>", "<stdbool.h>", "<stdalign.h>"}));
}

class HeaderFinder {
public:
  HeaderFinder(Language Lang, const VisibleNames &Visible)
      : Lang(Lang), Visible(Visible), UsesNamespaceStd(Visible.UsesNamespaceStd) {}

  void scan(Tokens Code) {
    for (size_t I = 0; I < Code.size(); ++I) {
      if (Code[I].isDirective())
        scanDirective(Code[I].Text);
      else if (Code[I].isWord() && (I == 0 || !Code[I - 1].isAny({".", "->"})))
        I += scanName(Code.drop_front(I), I > 0 && Code[I - 1].is("namespace"));
    }
  }

  std::set<std::string> Headers;

private:
  void scanDirective(StringRef Text) {
    static const RE2 Limit(R"(_(MAX|MIN|BIT|WIDTH|DIG|RADIX)\b)");
    DirectiveParts Parts(Text);
    if (Parts.isInclude() && isStandardHeader(Parts.Rest))
      Headers.insert(Parts.Rest.str());
    if (std::string Body = Parts.Rest.str(); Parts.Name == "define" || Parts.isConditional())
      scan(lex(Body));
    // An unknown macro counts as 0 there, so no error would show that its header is missing.
    if (Parts.isConditional() && RE2::PartialMatch(Parts.Rest.str(), Limit))
      Headers.insert({"<float.h>", "<limits.h>", "<stdint.h>"});
    if (Parts.isConditional() && Lang == Language::Cxx && Parts.Rest.contains("__cpp_lib_"))
      Headers.insert("<version>");
  }

  /// Returns how many more tokens the qualified name took.
  size_t scanName(Tokens Name, bool IsNamespace) {
    std::vector<StringRef> Parts{Name[0].Text};
    for (size_t I = 1; I + 1 < Name.size() && Name[I].is("::") && Name[I + 1].isWord(); I += 2)
      Parts.push_back(Name[I + 1].Text);
    bool IsQualified = Parts.front() == "std";
    UsesNamespaceStd |= IsNamespace && IsQualified && Parts.size() == 1;
    if (Lang == Language::Cxx && (IsQualified || UsesNamespaceStd))
      addFromStd(ArrayRef(Parts).drop_front(IsQualified));
    bool IsProjects = (Visible.OuterWords.lookup(Parts[0]) & VisibleNames::ByUser) != 0 ||
                      Visible.UserMacros.contains(Parts[0]);
    if (Lang == Language::C && !IsProjects && isOneOf(Parts[0], {"bool", "true", "false"}))
      Headers.insert("<stdbool.h>");
    else if (Parts.size() == 1 && !IsProjects &&
             isOneOf(Parts[0], {"ckd_add", "ckd_sub", "ckd_mul"}))
      Headers.insert("<stdckdint.h>");
    else if (Parts.size() == 1 && !IsProjects && Parts[0].starts_with("stdc_"))
      Headers.insert("<stdbit.h>");
    else if (Parts.size() == 1 && !IsProjects)
      add(stdlib::Symbol::named("", Parts[0], stdlib::Lang::C));
    return 2 * (Parts.size() - 1);
  }

  void addFromStd(ArrayRef<StringRef> Parts) {
    std::string Scope = "std::";
    for (StringRef Part : Parts) {
      add(stdlib::Symbol::named(Scope, Part));
      addNamespace(Part);
      Scope.append(Part).append("::");
    }
  }

  void addNamespace(StringRef Name) {
    Name.consume_back("_literals");
    if (isOneOf(Name, {"chrono", "filesystem", "numbers", "ranges", "string", "string_view",
                       "complex", "regex", "meta", "contracts", "simd"}))
      Headers.insert(("<" + Name + ">").str());
    else if (Name == "views")
      Headers.insert("<ranges>");
    // Clang's table lacks these.
    else if (isOneOf(Name, {"float16_t", "float32_t", "float64_t", "float128_t", "bfloat16_t"}))
      Headers.insert("<stdfloat>");
    else if (isOneOf(Name, {"breakpoint", "breakpoint_if_debugging", "is_debugger_present"}))
      Headers.insert("<debugging>");
    else if (Name.starts_with("define_static_"))
      Headers.insert("<meta>");
    else if (isOneOf(Name, {"expected", "unexpected", "unexpect"}))
      Headers.insert("<expected>");
    else if (Name == "placeholders")
      Headers.insert("<functional>");
    else if (Name == "literals")
      Headers.insert({"<chrono>", "<string>", "<string_view>"});
    // Overloads of one name in two headers must be seen together.
    else if (isOneOf(Name, {"abs", "div"}))
      Headers.insert({"<cmath>", "<cstdlib>"});
    else if (isOneOf(Name, {"move", "remove"}))
      Headers.insert("<algorithm>");
  }

  void add(std::optional<stdlib::Symbol> Symbol) {
    if (auto Header = Symbol ? Symbol->header() : std::nullopt;
        Header && !isIntrusive(Header->name(), Lang))
      Headers.insert(Header->name().str());
  }

  Language Lang;
  const VisibleNames &Visible;
  bool UsesNamespaceStd;
};

} // namespace

bool isStandardHeader(StringRef Operand) {
  return isOneOf(Operand, {"<assert.h>", "<cassert>"}) ||
         (stdlib::Header::named(Operand) && !isIntrusive(Operand, Language::Cxx));
}

bool isStandardName(StringRef Word) {
  return Word == "assert" || stdlib::Symbol::named("", Word, stdlib::Lang::C);
}

bool isNameInStd(StringRef Word) { return stdlib::Symbol::named("std::", Word).has_value(); }

Strings standardHeadersFor(const Chunks &Code, Language Lang, const VisibleNames &Visible) {
  HeaderFinder Finder(Lang, Visible);
  for (const Chunk &Part : Code)
    Finder.scan(Part.All);
  return {Finder.Headers.begin(), Finder.Headers.end()};
}

Strings allStandardHeaders(Language Lang) {
  Strings All;
  for (stdlib::Header Header :
       stdlib::Header::all(Lang == Language::C ? stdlib::Lang::C : stdlib::Lang::CXX))
    if (!isIntrusive(Header.name(), Lang) &&
        !isOneOf(Header.name(), {"<execution>", "<coroutine>", "<strstream>", "<generator>"}))
      All.push_back(Header.name().str());
  llvm::sort(All);
  return All;
}

std::string includeIfPresent(ArrayRef<std::string> Headers) {
  std::string Text;
  for (const std::string &Header : Headers)
    Text.append("#if __has_include(")
        .append(Header)
        .append(")\n#include ")
        .append(Header)
        .append("\n#endif\n");
  return Text;
}

} // namespace docproof
