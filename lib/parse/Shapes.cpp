// Describes the types of the values that C examples print, on libclang.

#include "lib/parse/Cursors.h"

namespace docproof {
namespace {

TypeKind formOf(CXType Type) {
  switch (Type.kind) {
  case CXType_Void:
    return TypeKind::Void;
  case CXType_Bool:
    return TypeKind::Bool;
  case CXType_Char_S:
  case CXType_Char_U:
    return TypeKind::Character;
  case CXType_Float:
    return TypeKind::Float;
  case CXType_Double:
    return TypeKind::Double;
  case CXType_LongDouble:
    return TypeKind::LongDouble;
  case CXType_Pointer:
  case CXType_NullPtr:
  case CXType_IncompleteArray:
    return TypeKind::Pointer;
  case CXType_ConstantArray:
  case CXType_VariableArray:
    return TypeKind::Array;
  case CXType_Enum:
    return TypeKind::Enum;
  case CXType_Record:
    return clang_getTypeDeclaration(Type).kind == CXCursor_UnionDecl ? TypeKind::Unknown
                                                                     : TypeKind::Record;
  default:
    if (Type.kind >= CXType_UChar && Type.kind <= CXType_ULongLong)
      return TypeKind::Unsigned;
    return Type.kind >= CXType_SChar && Type.kind <= CXType_LongLong ? TypeKind::Signed
                                                                     : TypeKind::Unknown;
  }
}

TypeShape shapeOf(CXType Type, bool IsPointee = false);

std::vector<TypeShape> membersOf(CXCursor Definition) {
  std::vector<TypeShape> Members;
  CXType Underlying = clang_getCanonicalType(clang_getEnumDeclIntegerType(Definition));
  for (CXCursor Member : childrenOf(Definition)) {
    std::string Name = take(clang_getCursorSpelling(Member));
    if (Member.kind == CXCursor_EnumConstantDecl) {
      Members.push_back(
          {.Label = Name,
           .Number =
               formOf(Underlying) == TypeKind::Unsigned || formOf(Underlying) == TypeKind::Bool
                   ? static_cast<int64_t>(clang_getEnumConstantDeclUnsignedValue(Member))
                   : clang_getEnumConstantDeclValue(Member)});
    } else if (Member.kind == CXCursor_FieldDecl && !Name.empty()) {
      Members.push_back(shapeOf(clang_getCursorType(Member)));
      Members.back().Label = Name;
    } else if (clang_Cursor_isAnonymousRecordDecl(Member)) {
      llvm::append_range(Members, membersOf(Member));
    }
    // Nothing tells which member of a union is in use.
    if (Definition.kind == CXCursor_UnionDecl && !Members.empty())
      break;
  }
  return Members;
}

TypeShape shapeOf(CXType Type, bool IsPointee) {
  TypeShape Shape{.Name = take(clang_getTypeSpelling(Type))};
  Type = clang_getCanonicalType(Type);
  Shape.Kind = formOf(Type);
  if (IsPointee || Type.kind == CXType_NullPtr)
    return Shape;
  if (Shape.Kind == TypeKind::Pointer) {
    Shape.Parts = {shapeOf(Type.kind == CXType_Pointer ? clang_getPointeeType(Type)
                                                       : clang_getElementType(Type),
                           /*IsPointee=*/true)};
  } else if (Shape.Kind == TypeKind::Array) {
    Shape.Number = clang_getArraySize(Type);
    Shape.Parts = {shapeOf(clang_getElementType(Type))};
  } else if (Shape.Kind == TypeKind::Enum || Shape.Kind == TypeKind::Record) {
    CXCursor Definition = clang_getTypeDeclaration(Type);
    Shape.Name = take(clang_getCursorSpelling(Definition));
    Shape.Parts = membersOf(Definition);
  }
  return Shape;
}

std::string markerIn(CXCursor Statement, StringRef Prefix) {
  std::vector<CXCursor> Declared = childrenOf(Statement);
  std::string Name = Declared.empty() ? "" : take(clang_getCursorSpelling(Declared[0]));
  return StringRef(Name).starts_with(Prefix) ? Name : "";
}

} // namespace

void describeMarkedValues(CXCursor Parent, StringRef MarkerPrefix, std::vector<TypeShape> &Into) {
  std::string Marker;
  for (CXCursor Child : childrenOf(Parent)) {
    if (!Marker.empty()) {
      CXCursor Value = Child;
      // Past the conversions that make an array a pointer.
      while (Value.kind == CXCursor_UnexposedExpr && childrenOf(Value).size() == 1)
        Value = childrenOf(Value).front();
      Into.emplace_back(shapeOf(clang_getCursorType(Value))).Label = Marker;
    }
    Marker = Child.kind == CXCursor_DeclStmt ? markerIn(Child, MarkerPrefix) : "";
    describeMarkedValues(Child, MarkerPrefix, Into);
  }
}

} // namespace docproof
