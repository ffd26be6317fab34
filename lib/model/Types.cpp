#include "lib/model/Types.h"

#include <re2/re2.h>

namespace docproof {

std::string inUsersTerms(std::string Message) {
  static const RE2 Generated(R"((?:docproof_example_\w+(?:\(\))?::(?:step\d+::)*)+)");
  static const RE2 Renamed(R"(docproof_example_[0-9a-f]+_)");
  RE2::GlobalReplace(&Message, Generated, "");
  RE2::GlobalReplace(&Message, Renamed, "");
  return Message;
}

StringRef typeInSignature(StringRef Signature) {
  StringRef Type = Signature.split("T = ").second;
  Type.consume_back("]");
  Type.consume_front("const ");
  return Type.split(';').first;
}

Strings nameParts(StringRef Type) {
  if (Type.contains("unnamed enum") || Type.contains("anonymous enum"))
    return {};
  std::string Bare;
  int Depth = 0;
  for (char C : Type) {
    Depth += StringRef("<({").contains(C);
    if (Depth == 0)
      Bare += C;
    else if (C == '(' && Depth == 1)
      Bare += ' ';
    Depth -= StringRef(">)}").contains(C);
  }
  Strings Parts;
  for (StringRef Part : llvm::split(Bare, "::"))
    if (!Part.empty() && !Part.contains(' '))
      Parts.push_back(Part.str());
  return Parts;
}

/// Compilers differ in which inline namespaces they spell, so a name fits if it
/// only leaves some out. Returns how many, or nothing.
static std::optional<size_t> partsLeftOut(ArrayRef<std::string> Spelt, ArrayRef<std::string> Full) {
  if (Spelt.empty() || Full.empty() || Spelt.back() != Full.back())
    return std::nullopt;
  size_t Extra = Full.size() - Spelt.size();
  for (const std::string &Part : Full)
    if (!Spelt.empty() && Spelt.front() == Part)
      Spelt = Spelt.drop_front();
  return Spelt.empty() ? std::optional(Extra) : std::nullopt;
}

static std::string argumentsOf(StringRef Type) {
  std::string Arguments = Type.substr(Type.find('<')).str();
  std::erase(Arguments, ' ');
  return Arguments;
}

/// The shapes that best fit the name: the one with its template arguments, or else the template
/// and then all its specialisations.
static std::vector<const TypeShape *> findAll(ArrayRef<TypeShape> Shapes, TypeShape::Form Kind,
                                              StringRef Signature, StringRef Viewer,
                                              std::optional<size_t> FieldCount) {
  StringRef Type = typeInSignature(Signature);
  Strings Wanted = nameParts(Type);
  std::vector<const TypeShape *> Best;
  std::pair<size_t, bool> BestCost;
  for (const TypeShape &Each : Shapes) {
    StringRef Name = Each.Name;
    std::optional<size_t> LeftOut = partsLeftOut(Wanted, nameParts(Name));
    bool IsOwn = Name.contains(Viewer);
    if (!LeftOut || (Name.contains(ExamplePrefix) && !IsOwn) || Each.Kind != Kind ||
        Each.Parts.size() != FieldCount.value_or(Each.Parts.size()))
      continue;
    // Clang spells a type that is local to a function by its last part alone.
    bool IsLocal = IsOwn && Name.contains("()::") && Wanted.size() == 1;
    std::pair Cost(IsLocal ? 0 : *LeftOut + 1, argumentsOf(Name) != argumentsOf(Type));
    if (Best.empty() || Cost < BestCost)
      std::tie(Best, BestCost) = std::pair(std::vector{&Each}, Cost);
    else if (Cost == BestCost)
      Best.push_back(&Each);
  }
  std::ranges::stable_partition(
      Best, [](const TypeShape *Each) { return !StringRef(Each->Name).contains('<'); });
  return Best;
}

const TypeShape *TypeTable::findEnum(StringRef Signature, StringRef Viewer) const {
  auto Found = findAll(Shapes, TypeShape::Form::Enum, Signature, Viewer, std::nullopt);
  return Found.empty() ? nullptr : Found.front();
}

const TypeShape *TypeTable::findClass(StringRef Signature, StringRef Viewer,
                                      size_t FieldCount) const {
  auto Found = findAll(Shapes, TypeShape::Form::Record, Signature, Viewer, FieldCount);
  return Found.empty() ? nullptr : Found.front();
}

std::optional<Strings> TypeTable::findAllFields(StringRef Signature, StringRef Viewer) const {
  auto Found = findAll(Shapes, TypeShape::Form::Record, Signature, Viewer, std::nullopt);
  if (Found.empty() || llvm::any_of(Found, [&](const TypeShape *Each) {
        return Each->AllFields != Found.front()->AllFields;
      }))
    return std::nullopt;
  return Found.front()->AllFields;
}

} // namespace docproof
