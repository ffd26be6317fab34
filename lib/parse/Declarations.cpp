// Lists a file's declarations, on libclang.

#include "lib/parse/Cursors.h"
#include "lib/support/Files.h"

namespace docproof {
namespace {

bool isFunction(CXCursorKind Kind) {
  return llvm::is_contained({CXCursor_FunctionDecl, CXCursor_FunctionTemplate, CXCursor_CXXMethod,
                             CXCursor_Constructor, CXCursor_Destructor,
                             CXCursor_ConversionFunction},
                            Kind);
}

bool isListed(CXCursorKind Kind) {
  return isClass(Kind) || isFunction(Kind) ||
         llvm::is_contained({CXCursor_Namespace, CXCursor_NamespaceAlias, CXCursor_EnumDecl,
                             CXCursor_EnumConstantDecl, CXCursor_FieldDecl, CXCursor_VarDecl,
                             CXCursor_TypedefDecl, CXCursor_TypeAliasDecl,
                             CXCursor_TypeAliasTemplateDecl, CXCursor_ConceptDecl,
                             CXCursor_UsingDeclaration},
                            Kind);
}

std::string nameOf(CXCursor Subject) {
  std::string Name = take(clang_getCursorSpelling(Subject));
  // Unnamed types are spelt "(unnamed struct at ...)".
  if (Name.contains(" at ") || StringRef(Name).starts_with("<"))
    return {};
  if (Subject.kind == CXCursor_ConversionFunction)
    return "operator " + take(clang_getTypeSpelling(clang_getCursorResultType(Subject)));
  // A template's constructor is spelt with the template's parameters.
  return StringRef(Name).starts_with("operator") ? Name : Name.substr(0, Name.find('<'));
}

bool isHidden(CXCursor Subject, StringRef Name) {
  CX_CXXAccessSpecifier Access = clang_getCXXAccessSpecifier(Subject);
  if (Subject.kind == CXCursor_Namespace)
    return isOneOf(Name, {"", "detail", "details", "impl", "internal"});
  return Access == CX_CXXPrivate || Access == CX_CXXProtected ||
         clang_getCursorAvailability(Subject) == CXAvailability_NotAvailable;
}

void countParameters(CXCursor Function, Declaration &Into) {
  unsigned Count = 0;
  for (CXCursor Child : childrenOf(Function))
    if (Child.kind == CXCursor_ParmDecl) {
      ++Count;
      if (clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(Child)))
        Into.RequiredParameters = Count;
    }
  Into.Parameters = Count;
}

/// `typedef struct point {...} point_t;` declares one thing.
CXCursor entityOf(CXCursor Subject) {
  if (Subject.kind != CXCursor_TypedefDecl)
    return Subject;
  CXCursor Tag =
      clang_getTypeDeclaration(clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(Subject)));
  bool IsDeclaredThere = llvm::any_of(
      childrenOf(Subject), [&](CXCursor Child) { return clang_equalCursors(Child, Tag) != 0; });
  return clang_isDeclaration(Tag.kind) && (IsDeclaredThere || nameOf(Tag) == nameOf(Subject))
             ? Tag
             : Subject;
}

class Lister {
public:
  explicit Lister(ArrayRef<std::string> Files) : Files(Files) {}

  void visit(CXCursor Parent) {
    for (CXCursor Child : childrenOf(Parent)) {
      CXCursorKind Kind = clang_getCursorKind(Child);
      // Variable templates are unexposed, and so are some linkage blocks.
      bool IsListed = isListed(Kind) || (Kind == CXCursor_UnexposedDecl && !nameOf(Child).empty());
      bool IsWanted = IsListed && add(Child);
      if (llvm::is_contained({CXCursor_Namespace, CXCursor_LinkageSpec, CXCursor_FriendDecl},
                             Kind) ||
          (Kind == CXCursor_UnexposedDecl && !IsListed) ||
          (IsWanted && (isClass(Kind) || Kind == CXCursor_EnumDecl)))
        visit(Child);
    }
  }

  std::vector<Declaration> Found;

private:
  std::pair<StringRef, unsigned> place(CXSourceLocation Where) {
    CXString Name;
    unsigned Number = 0;
    clang_getPresumedLocation(Where, &Name, &Number, nullptr);
    auto [Entry, IsNew] = Wanted.try_emplace(take(Name));
    if (IsNew)
      if (std::string Real = realPath(Entry->first()); llvm::is_contained(Files, Real))
        Entry->second = Real;
    return {Entry->second, Number};
  }

  /// True if it is in one of the files.
  bool add(CXCursor Subject) {
    CXSourceRange Extent = clang_getCursorExtent(Subject);
    // An abbreviated template has no `template` for its extent to start at.
    if (CXSourceLocation Name = clang_getCursorLocation(Subject); clang_Range_isNull(Extent))
      Extent = clang_getRange(Name, Name);
    auto [File, First] = place(clang_getRangeStart(Extent));
    if (File.empty() || nameOf(Subject).empty())
      return !File.empty();
    Declaration New{.File = File.str(),
                    .FirstLine = First,
                    .LastLine = place(clang_getRangeEnd(Extent)).second,
                    .Usr = take(clang_getCursorUSR(entityOf(Subject))),
                    .IsNamespace = Subject.kind == CXCursor_Namespace,
                    .IsPart = Subject.kind == CXCursor_FieldDecl ||
                              Subject.kind == CXCursor_EnumConstantDecl,
                    .IsStatic = clang_getCursorLinkage(Subject) == CXLinkage_Internal};
    if (isFunction(Subject.kind))
      countParameters(Subject, New);
    for (CXCursor Level = Subject; clang_isDeclaration(Level.kind);
         Level = clang_getCursorSemanticParent(Level)) {
      std::string Name = nameOf(Level);
      New.IsPublic &= !isHidden(Level, Name);
      if (!Name.empty() && (Level.kind != CXCursor_Namespace || New.Path.empty() ||
                            !clang_Cursor_isInlineNamespace(Level)))
        New.Path.insert(New.Path.begin(), Name);
    }
    Found.push_back(std::move(New));
    return true;
  }

  ArrayRef<std::string> Files;
  /// By the name in a line marker: the file, or nothing if it is not wanted.
  llvm::StringMap<std::string> Wanted;
};

} // namespace

std::vector<Declaration> listDeclarations(CXCursor Unit, ArrayRef<std::string> Files) {
  Lister All(Files);
  All.visit(Unit);
  return std::move(All.Found);
}

} // namespace docproof
