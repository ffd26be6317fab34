#include "lib/project/MacroScopes.h"

#include <re2/re2.h>

namespace docproof {

void MacroScopes::read(std::string Script) {
  static const RE2 Comment(R"(#.*)", RE2::Latin1);
  static const RE2 Call(
      R"((?i)\b(target_compile_(?:definitions|options)|declare_dependency|executable))"
      R"(\s*\(((?:[^()]|\([^()]*\))*)\))",
      RE2::Latin1);
  static const RE2 Word(R"((?:-D)?(\w+))", RE2::Latin1);
  static const RE2 HeaderOnly(R"((?i:add_library)\s*\(\s*\S+\s+INTERFACE\b)", RE2::Latin1);
  RE2::GlobalReplace(&Script, Comment, "");
  HasHeaderOnlyLibrary |= RE2::PartialMatch(Script, HeaderOnly);
  re2::StringPiece Rest(Script);
  re2::StringPiece Arguments;
  for (std::string Function; RE2::FindAndConsume(&Rest, Call, &Function, &Arguments);) {
    bool IsPassedOn = Function == "declare_dependency";
    HasHeaderOnlyLibrary |= IsPassedOn && !RE2::PartialMatch(Arguments, "link_with");
    for (std::string Name; RE2::FindAndConsume(&Arguments, Word, &Name);)
      if (isOneOf(Name, {"PUBLIC", "INTERFACE", "PRIVATE"}))
        IsPassedOn = Name != "PRIVATE";
      else
        (IsPassedOn ? PassedOn : Kept).insert(Name);
  }
}

} // namespace docproof
