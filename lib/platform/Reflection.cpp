#include "lib/platform/Reflection.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"

#include <set>

namespace docproof {

using llvm::DWARFDie;
using namespace llvm::dwarf;

Strings findSignatures(StringRef Object, StringRef Function) {
  std::string Start = ("docproof_runtime::" + Function + "() [").str();
  std::set<std::string> Found;
  for (size_t At = Object.find(Start); At != StringRef::npos; At = Object.find(Start, At + 1))
    Found.insert(
        Object.slice(Object.take_front(At).rfind("const char"), Object.find('\0', At)).str());
  return {Found.begin(), Found.end()};
}

static StringRef nameOf(DWARFDie Entry) { return Entry.getShortName(); }

static bool isClass(DWARFDie Entry) {
  return Entry && llvm::is_contained({DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type},
                                     Entry.getTag());
}

static DWARFDie typeOf(DWARFDie Entry) {
  do
    Entry = Entry.getAttributeValueAsReferencedDie(DW_AT_type);
  while (Entry && llvm::is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type},
                                     Entry.getTag()));
  return Entry;
}

static uint64_t valueOf(DWARFDie Entry) {
  std::optional<llvm::DWARFFormValue> Value = Entry.find(DW_AT_const_value);
  return Value ? Value->getRawUValue() : 0;
}

static bool isField(DWARFDie Member) {
  return Member.getTag() == DW_TAG_member && !Member.find({DW_AT_declaration, DW_AT_artificial});
}

static std::string qualifiedName(DWARFDie Entry) {
  std::string Name;
  for (; Entry && Entry.getTag() != DW_TAG_compile_unit; Entry = Entry.getParent())
    Name.insert(0, "::" + nameOf(Entry).str());
  return Name;
}

/// The classes that other objects describe, by their qualified names.
using Definitions = llvm::StringMap<DWARFDie>;

static DWARFDie definitionOf(DWARFDie Type, const Definitions &Elsewhere) {
  auto Found = isClass(Type) && Type.find(DW_AT_declaration) ? Elsewhere.find(qualifiedName(Type))
                                                             : Elsewhere.end();
  return Found == Elsewhere.end() ? Type : Found->second;
}

/// False if a field cannot be named from outside.
static bool addAllFields(DWARFDie Class, const Definitions &Elsewhere, Strings &Into) {
  Class = definitionOf(Class, Elsewhere);
  if (!isClass(Class) || Class.find(DW_AT_declaration))
    return false;
  for (DWARFDie Member : Class.children()) {
    if (!isField(Member) && Member.getTag() != DW_TAG_inheritance)
      continue;
    uint64_t Usual = Class.getTag() == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
    StringRef Name = nameOf(Member);
    if (toUnsigned(Member.find(DW_AT_accessibility), Usual) != DW_ACCESS_public ||
        (Name.empty() ? !addAllFields(typeOf(Member), Elsewhere, Into)
                      : llvm::is_contained(Into, Name)))
      return false;
    if (!Name.empty())
      Into.push_back(Name.str());
    if (Class.getTag() == DW_TAG_union_type)
      break;
  }
  return true;
}

static TypeShape shapeOf(DWARFDie Type, const Definitions &Elsewhere) {
  Type = definitionOf(Type, Elsewhere);
  TypeShape Shape{.Kind = isClass(Type) ? TypeKind::Record : TypeKind::Enum,
                  .Name = nameOf(Type).str()};
  // An enumeration that is defined outside its class refers to its declaration there.
  DWARFDie Declared = Type.getAttributeValueAsReferencedDie(DW_AT_specification);
  for (DWARFDie Outer = (Declared ? Declared : Type).getParent();
       isClass(Outer) && !Shape.Name.empty(); Outer = Outer.getParent())
    if (!nameOf(Outer).empty())
      Shape.Name.insert(0, nameOf(Outer).split('<').first.str() + "::");
  for (DWARFDie Member : Type.children())
    if (isField(Member) || Member.getTag() == DW_TAG_enumerator)
      Shape.Parts.push_back(
          {.Label = nameOf(Member).str(), .Number = static_cast<int64_t>(valueOf(Member))});
  if (Strings Fields; addAllFields(Type, Elsewhere, Fields))
    Shape.AllFields = std::move(Fields);
  return Shape;
}

Expected<std::map<uint64_t, std::vector<TypeShape>>>
readReflectedTypes(StringRef Object, ArrayRef<std::string> Others) {
  std::vector<std::unique_ptr<llvm::object::ObjectFile>> Files;
  std::vector<std::unique_ptr<llvm::DWARFContext>> Contexts;
  std::vector<StringRef> All(Others.begin(), Others.end());
  All.push_back(Object);
  for (StringRef Bytes : All) {
    if (Error Failure =
            llvm::object::ObjectFile::createObjectFile({Bytes, ""}).moveInto(Files.emplace_back()))
      return Failure;
    Contexts.push_back(llvm::DWARFContext::create(*Files.back()));
  }
  Definitions Elsewhere;
  for (const auto &Other : ArrayRef(Contexts).drop_back())
    for (const auto &Unit : Other->compile_units())
      for (const llvm::DWARFDebugInfoEntry &Raw : Unit->dies())
        if (DWARFDie Entry(Unit.get(), &Raw);
            isClass(Entry) && !nameOf(Entry).empty() && !Entry.find(DW_AT_declaration))
          Elsewhere.try_emplace(qualifiedName(Entry), Entry);

  std::map<uint64_t, std::vector<TypeShape>> Shapes;
  std::set<std::pair<uint64_t, uint64_t>> Described;
  for (const auto &Unit : Contexts.back()->compile_units())
    for (const llvm::DWARFDebugInfoEntry &Raw : Unit->dies()) {
      DWARFDie Function(Unit.get(), &Raw);
      if (Function.getTag() != DW_TAG_subprogram || !nameOf(Function).starts_with("reflected<"))
        continue;
      uint64_t Key = 0;
      for (DWARFDie Parameter : Function.children())
        if (Parameter.getTag() == DW_TAG_template_value_parameter)
          Key = valueOf(Parameter);
        else if (DWARFDie Type = typeOf(Parameter);
                 Parameter.getTag() == DW_TAG_template_type_parameter && Type &&
                 Described.insert({Key, Type.getOffset()}).second)
          Shapes[Key].push_back(shapeOf(Type, Elsewhere));
    }
  return Shapes;
}

} // namespace docproof
