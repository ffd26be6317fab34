#include "lib/project/MacroScopes.h"

#include <re2/re2.h>

namespace docproof {

void MacroScopes::read(StringRef Script, std::string Text) {
  static const RE2 Comment(R"(#.*)", RE2::Latin1);
  static const RE2 Call(
      R"((?i)(?:(\w+) *= *)?\b(target_compile_(?:definitions|options)|add_(?:compile_)?definitions|)"
      R"(add_(?:project|global)_arguments|)"
      R"(set_target_properties|set_property|declare_dependency|executable))"
      R"(\s*\(((?:[^()]|\([^()]*\))*)\))",
      RE2::Latin1);
  static const RE2 FirstArgument(R"(\s*(?:TARGET\s+)?['"]?([^\s'",]+))", RE2::Latin1);
  static const RE2 Word(R"((?:-D)?(\w+))", RE2::Latin1);
  static const RE2 HeaderOnly(R"((?i:add_library)\s*\(\s*\S+\s+INTERFACE\b)", RE2::Latin1);
  RE2::GlobalReplace(&Text, Comment, "");
  HasHeaderOnlyLibrary |= RE2::PartialMatch(Text, HeaderOnly);
  re2::StringPiece Rest(Text);
  re2::StringPiece Arguments;
  for (std::string Result, Function;
       RE2::FindAndConsume(&Rest, Call, &Result, &Function, &Arguments);) {
    MacroDeclaration Next{.Script = Script.str()};
    if (Function == "declare_dependency") {
      // One that has only flags is no library's.
      bool HasCode = RE2::PartialMatch(Arguments, "link_(with|whole)");
      Next.IsPassedOn = HasCode || RE2::PartialMatch(Arguments, "include_directories");
      // By custom, `calc_dep` or `libcalc_dep` is that of the library `calc`.
      StringRef Name = Result;
      Name.consume_front("lib");
      Next.Target = Name.consume_back("_dep") ? Name.str() : "${" + Result + "}";
      HasHeaderOnlyLibrary |= Next.IsPassedOn && !HasCode;
    } else if (!StringRef(Function).starts_with_insensitive("add_")) {
      RE2::Consume(&Arguments, FirstArgument, &Next.Target);
    }
    for (std::string Name; RE2::FindAndConsume(&Arguments, Word, &Name);)
      if (isOneOf(Name, {"PUBLIC", "INTERFACE", "INTERFACE_COMPILE_DEFINITIONS"}))
        Next.IsPassedOn = true;
      else if (isOneOf(Name, {"PRIVATE", "COMPILE_DEFINITIONS"}))
        Next.IsPassedOn = false;
      else
        Declarations[Name].push_back(Next);
  }
}

} // namespace docproof
