#include "lib/generate/FieldLists.h"

#include "lib/support/Text.h"

#include <re2/re2.h>

namespace docproof {

static std::string listOf(ArrayRef<std::string> Fields) {
  std::string Text = "static constexpr Listing State = Listed; template <class T, class Visitor> "
                     "static void visit(T &Whole, Visitor Visit) {";
  for (auto [Index, Name] : llvm::enumerate(Fields))
    Text += ("Visit.named(" + Twine(Index) + ", \"" + Name + "\", Whole." + Name + ");").str();
  return Text + "}";
}

std::string writeFieldLists(const TypeTable &Types) {
  static const RE2 Request(R"(\[(?:with )?(?:long long unsigned int )?Key = (\d+))");
  std::string Text;
  for (StringRef Signature : Types.Signatures) {
    std::string Key;
    if (!RE2::PartialMatch(Signature.str(), Request, &Key))
      continue;
    StringRef Viewer =
        Signature.substr(Signature.find(ExamplePrefix)).take_while(isIdentifierCharacter);
    std::optional<Strings> Fields =
        Types.findAllFields(Signature, Viewer.empty() ? "(none)" : Viewer);
    Text += "namespace docproof_runtime { template <> struct FieldList<" + Key + "ULL> { " +
            (Fields ? listOf(*Fields) : "static constexpr Listing State = Refused;") + " }; }\n";
  }
  return Text;
}

} // namespace docproof
