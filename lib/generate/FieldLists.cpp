#include "lib/generate/FieldLists.h"

namespace docproof {

static std::string listOf(ArrayRef<std::string> Fields) {
  std::string Text = "static constexpr Listing State = Listed; template <class T, class Visitor> "
                     "static void visit(T &Whole, Visitor Visit) {";
  for (auto [Index, Name] : llvm::enumerate(Fields))
    Text += ("Visit.named(" + Twine(Index) + ", \"" + Name + "\", Whole." + Name + ");").str();
  return Text + "}";
}

std::string writeFieldLists(ArrayRef<std::string> Requests, const TypeTable &Types) {
  std::string Text;
  for (uint64_t Key : llvm::map_range(Requests, keyInSignature)) {
    const TypeShape *Type = Types.find(Key, TypeKind::Record);
    Text += "namespace docproof_runtime { template <> struct FieldList<" + std::to_string(Key) +
            "ULL> { " +
            (Type && Type->AllFields ? listOf(*Type->AllFields)
                                     : "static constexpr Listing State = Refused;") +
            " }; }\n";
  }
  return Text;
}

} // namespace docproof
