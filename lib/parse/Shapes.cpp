// Describes types for printing, on libclang.

#include "lib/parse/Cursors.h"

namespace docproof {
namespace {

using Form = TypeShape::Form;

Form formOf(CXType Type) {
  switch (Type.kind) {
  case CXType_Void:
    return Form::Void;
  case CXType_Bool:
    return Form::Bool;
  case CXType_Char_S:
  case CXType_Char_U:
    return Form::Character;
  case CXType_Float:
    return Form::Float;
  case CXType_Double:
    return Form::Double;
  case CXType_LongDouble:
    return Form::LongDouble;
  case CXType_Pointer:
  case CXType_IncompleteArray:
    return Form::Pointer;
  case CXType_ConstantArray:
  case CXType_VariableArray:
    return Form::Array;
  case CXType_Enum:
    return Form::Enum;
  case CXType_Record:
    return clang_getTypeDeclaration(Type).kind == CXCursor_UnionDecl ? Form::Unknown : Form::Record;
  default:
    if (Type.kind >= CXType_UChar && Type.kind <= CXType_ULongLong)
      return Form::Unsigned;
    return Type.kind >= CXType_SChar && Type.kind <= CXType_LongLong ? Form::Signed : Form::Unknown;
  }
}

TypeShape shapeOf(CXType Type, bool IsPointee = false);

/// With \p Deep, each field's own shape too.
std::vector<TypeShape> membersOf(CXCursor Definition, bool Deep) {
  std::vector<TypeShape> Members;
  CXType Underlying = clang_getCanonicalType(clang_getEnumDeclIntegerType(Definition));
  for (CXCursor Member : childrenOf(Definition)) {
    std::string Name = take(clang_getCursorSpelling(Member));
    if (Member.kind == CXCursor_EnumConstantDecl) {
      Members.push_back(
          {.Label = Name,
           .Number = formOf(Underlying) == Form::Unsigned || formOf(Underlying) == Form::Bool
                         ? static_cast<int64_t>(clang_getEnumConstantDeclUnsignedValue(Member))
                         : clang_getEnumConstantDeclValue(Member)});
    } else if (Member.kind == CXCursor_FieldDecl && !Name.empty()) {
      Members.push_back(Deep ? shapeOf(clang_getCursorType(Member)) : TypeShape());
      Members.back().Label = Name;
    } else if (Deep && clang_Cursor_isAnonymousRecordDecl(Member)) {
      llvm::append_range(Members, membersOf(Member, Deep));
    }
  }
  return Members;
}

TypeShape shapeOf(CXType Type, bool IsPointee) {
  TypeShape Shape{.Name = take(clang_getTypeSpelling(Type))};
  Type = clang_getCanonicalType(Type);
  Shape.Kind = formOf(Type);
  if (IsPointee)
    return Shape;
  if (Shape.Kind == Form::Pointer) {
    Shape.Parts = {shapeOf(Type.kind == CXType_Pointer ? clang_getPointeeType(Type)
                                                       : clang_getElementType(Type),
                           /*IsPointee=*/true)};
  } else if (Shape.Kind == Form::Array) {
    Shape.Number = clang_getArraySize(Type);
    Shape.Parts = {shapeOf(clang_getElementType(Type))};
  } else if (Shape.Kind == Form::Enum || Shape.Kind == Form::Record) {
    CXCursor Definition = clang_getTypeDeclaration(Type);
    Shape.Name = take(clang_getCursorSpelling(Definition));
    Shape.Parts = membersOf(Definition, /*Deep=*/true);
  }
  return Shape;
}

/// The template that \p Class is made from, if it has no body of its own.
std::optional<CXCursor> patternOf(CXCursor Class) {
  CXCursor Template = clang_getSpecializedCursorTemplate(Class);
  if (clang_Cursor_isNull(Template))
    return std::nullopt;
  if (clang_equalLocations(clang_getCursorLocation(Template), clang_getCursorLocation(Class)))
    return Template;
  // Only its text tells an explicit instantiation from a specialisation.
  size_t Size = 0;
  unsigned End = 0;
  CXFile File = nullptr;
  clang_getFileLocation(clang_getRangeEnd(clang_getCursorExtent(Class)), &File, nullptr, nullptr,
                        &End);
  const char *Text = clang_getFileContents(clang_Cursor_getTranslationUnit(Class), File, &Size);
  return StringRef(Text, Size).take_front(End).ends_with("}") ? std::nullopt
                                                              : std::optional(Template);
}

std::string identityOf(CXCursor Declaration) { return take(clang_getCursorUSR(Declaration)); }

/// False if a field cannot be named from outside, or a base is not known. \p Specialized are the
/// templates whose members depend on their arguments.
bool addAllFields(CXCursor Class, const llvm::StringSet<> &Specialized, Strings &Into,
                  unsigned Depth = 0) {
  // A template may derive from itself.
  constexpr unsigned MostDepth = 64;
  if (!isClass(Class.kind) || Depth > MostDepth ||
      (Depth > 0 && Specialized.contains(identityOf(Class))))
    return false;
  // libclang shows no members of an instantiation.
  for (CXCursor Member : childrenOf(patternOf(Class).value_or(Class))) {
    std::string Name = take(clang_getCursorSpelling(Member));
    bool IsBase = Member.kind == CXCursor_CXXBaseSpecifier;
    bool IsField = Member.kind == CXCursor_FieldDecl && !Name.empty();
    if (!IsBase && !IsField && !clang_Cursor_isAnonymousRecordDecl(Member))
      continue;
    CXCursor Inner = IsBase ? clang_getCursorDefinition(clang_getTypeDeclaration(
                                  clang_getCanonicalType(clang_getCursorType(Member))))
                            : Member;
    if (clang_getCXXAccessSpecifier(Member) > CX_CXXPublic ||
        (IsField ? llvm::is_contained(Into, Name)
                 : !addAllFields(Inner, Specialized, Into, Depth + 1)))
      return false;
    if (IsField)
      Into.push_back(Name);
    if (Class.kind == CXCursor_UnionDecl)
      break;
  }
  return true;
}

class TypeFinder {
public:
  TypeFinder(ArrayRef<std::string> Names, StringRef MarkerPrefix)
      : Names(Names), MarkerPrefix(MarkerPrefix) {}

  void visit(CXCursor Parent, const std::string &Within) {
    std::string Marker;
    for (CXCursor Child : childrenOf(Parent)) {
      if (!Marker.empty())
        addExpression(Child, std::exchange(Marker, {}));
      if (Child.kind == CXCursor_DeclStmt)
        Marker = markerIn(Child);
      bool IsType = isClass(Child.kind) || Child.kind == CXCursor_EnumDecl;
      bool IsFunction = Child.kind == CXCursor_FunctionDecl || Child.kind == CXCursor_CXXMethod;
      if (!IsType && !IsFunction && Child.kind != CXCursor_Namespace) {
        visit(Child, Within);
        continue;
      }
      std::string Name = take(clang_getCursorSpelling(Child));
      if (CXCursor Template = clang_getSpecializedCursorTemplate(Child);
          isClass(Child.kind) && !clang_Cursor_isNull(Template) && !patternOf(Child))
        Specialized.insert(identityOf(Template));
      if (IsType && clang_isCursorDefinition(Child) && llvm::is_contained(Names, Name))
        addType(Child, Within, Name);
      visit(Child, Within + Name + (IsFunction ? "()::" : "::"));
    }
  }

  std::vector<TypeShape> finish() {
    // Only now, as a base may be specialised later.
    for (auto [Index, Definition] : Definitions)
      if (Strings Fields; addAllFields(Definition, Specialized, Fields))
        Found[Index].AllFields = std::move(Fields);
    return std::move(Found);
  }

private:
  std::string markerIn(CXCursor Statement) const {
    std::vector<CXCursor> Declared = childrenOf(Statement);
    std::string Name = Declared.empty() ? "" : take(clang_getCursorSpelling(Declared[0]));
    return !MarkerPrefix.empty() && StringRef(Name).starts_with(MarkerPrefix) ? Name : "";
  }

  void addExpression(CXCursor Value, std::string Marker) {
    // Past the conversions that make an array a pointer.
    while (Value.kind == CXCursor_UnexposedExpr && childrenOf(Value).size() == 1)
      Value = childrenOf(Value).front();
    Found.push_back(shapeOf(clang_getCursorType(Value)));
    Found.back().Label = std::move(Marker);
  }

  void addType(CXCursor Definition, const std::string &Within, const std::string &Name) {
    // Only a specialisation shows its arguments.
    std::string Shown = Definition.kind == CXCursor_ClassTemplate
                            ? Name
                            : take(clang_getCursorDisplayName(Definition));
    Found.push_back({.Kind = Definition.kind == CXCursor_EnumDecl ? Form::Enum : Form::Record,
                     .Name = Within + (Shown.starts_with(Name) ? Shown : Name),
                     .Label = Name,
                     .Parts = membersOf(Definition, /*Deep=*/false)});
    Definitions.emplace_back(Found.size() - 1, Definition);
    for (CXCursor Outer = clang_getCursorSemanticParent(Definition); isClass(Outer.kind);
         Outer = clang_getCursorSemanticParent(Outer))
      Found.back().Label.insert(0, take(clang_getCursorSpelling(Outer)) + "::");
  }

  ArrayRef<std::string> Names;
  StringRef MarkerPrefix;
  std::vector<TypeShape> Found;
  std::vector<std::pair<size_t, CXCursor>> Definitions;
  llvm::StringSet<> Specialized;
};

} // namespace

std::vector<TypeShape> describeTypes(CXCursor Unit, ArrayRef<std::string> Names,
                                     StringRef MarkerPrefix) {
  TypeFinder Finder(Names, MarkerPrefix);
  Finder.visit(Unit, "");
  return Finder.finish();
}

} // namespace docproof
