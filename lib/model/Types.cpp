#include "lib/model/Types.h"

#include <re2/re2.h>

namespace docproof {

std::string inUsersTerms(std::string Message) {
  static const RE2 Generated(R"((?:docproof_example_\w+(?:\(\))?::)+)");
  static const RE2 Renamed(R"(docproof_example_[0-9a-f]+_g\d+_)");
  static const RE2 Function(R"(docproof_example_[0-9a-f]+_(?:run|part\d+))");
  RE2::GlobalReplace(&Message, Generated, "");
  RE2::GlobalReplace(&Message, Renamed, "");
  RE2::GlobalReplace(&Message, Function, "example");
  return Message;
}

StringRef typeInSignature(StringRef Signature) {
  StringRef Type = Signature.split("T = ").second;
  Type.consume_back("]");
  Type.consume_front("const ");
  return Type.split(';').first;
}

uint64_t keyInSignature(StringRef Signature) {
  uint64_t Key = 0;
  Signature.split("Key = ").second.consumeInteger(10, Key);
  return Key;
}

const TypeShape *TypeTable::find(uint64_t Key, TypeKind Kind,
                                 std::optional<size_t> PartCount) const {
  const TypeShape *Found = nullptr;
  if (auto Entry = Shapes.find(Key); Entry != Shapes.end())
    for (const TypeShape &Part : Entry->second)
      if (Part.Kind == Kind && Part.Parts.size() == PartCount.value_or(Part.Parts.size()) &&
          std::exchange(Found, &Part))
        return nullptr;
  return Found;
}

} // namespace docproof
