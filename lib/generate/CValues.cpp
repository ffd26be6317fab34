// Prints the values of C examples. C has no overloading, so the code for each
// value is written from the type that libclang finds for it.

#include "lib/generate/CodeWriter.h"
#include "lib/generate/Program.h"

namespace docproof {
namespace {

std::string say(const Twine &Text) { return "docproof_text(" + literalOf(Text.str()) + ");"; }

std::string printEnum(const TypeShape &Type, const std::string &Value) {
  std::string Code = "{ long long docproof_e = " + Value + ";";
  for (const TypeShape &Part : Type.Parts)
    Code +=
        "if (docproof_e == " + std::to_string(Part.Number) + "LL) " + say(Part.Label) + " else ";
  std::string Name = Type.Name.contains(' ') ? "" : Type.Name;
  return Code + "{" + say(Name + "(") + "docproof_signed(docproof_e);" + say(")") + "}}";
}

/// \p Value is evaluated once. \p Depth keeps the variables of nested parts apart.
std::string print(const TypeShape &Type, const std::string &Value, unsigned Depth) {
  std::string Held = "docproof_v" + std::to_string(Depth);
  std::string Hold = "{ __auto_type " + Held + " = " + Value + ";";
  bool IsText = !Type.Parts.empty() && Type.Parts.front().Kind == TypeKind::Character;
  switch (Type.Kind) {
  case TypeKind::Bool:
    return "docproof_text(" + Value + " ? \"true\" : \"false\");";
  case TypeKind::Character:
    return "docproof_number(DocproofCharacter, " + Value + ");";
  case TypeKind::Signed:
    return "docproof_signed(" + Value + ");";
  case TypeKind::Unsigned:
    return "docproof_unsigned(" + Value + ");";
  case TypeKind::Float:
    return "docproof_float(" + Value + ");";
  case TypeKind::Double:
    return "docproof_double(" + Value + ");";
  case TypeKind::LongDouble:
    return "docproof_long_double(" + Value + ");";
  case TypeKind::Pointer:
    return IsText ? "docproof_c_string(" + Value + ");"
                  : "docproof_address((const void *)" + Value + ");";
  case TypeKind::Enum:
    return printEnum(Type, Value);
  case TypeKind::Array: {
    if (Type.Number < 0 && !StringRef(Value).starts_with("(*docproof_"))
      return "{ __auto_type " + Held + " = &" + Value + ";" +
             print(Type, "(*" + Held + ")", Depth + 1) + "}";
    std::string Size = Type.Number < 0 ? "(long)(sizeof " + Value + " / sizeof *" + Value + ")"
                                       : std::to_string(Type.Number);
    if (IsText)
      return "docproof_string(" + Value + ", " + Size + ");";
    std::string Index = Held + "i";
    return Hold + "long " + Index + ";" + say("[") + "for (" + Index + " = 0; " + Index + " < " +
           Size + "; ++" + Index + ") { if (" + Index + ") " + say(", ") +
           print(Type.Parts.front(), Held + "[" + Index + "]", Depth + 1) + "}" + say("]") + "}";
  }
  case TypeKind::Record: {
    std::string Code = Hold + say("{");
    for (const TypeShape &Field : Type.Parts)
      Code += say((&Field == Type.Parts.data() ? "." : ", .") + Field.Label + " = ") +
              print(Field, Held + "." + Field.Label, Depth + 1);
    return Code + say("}") + "}";
  }
  default:
    // Any error in the expression itself comes first.
    return "(void)" + Value + "; _Static_assert(0, " + literalOf("CannotPrint<" + Type.Name + ">") +
           ");";
  }
}

constexpr StringRef Hole = "(@)";

/// The two macros that put \p Code round the value, which goes in its Hole.
std::string define(StringRef Macro, StringRef Code) {
  auto [Before, After] = Code.split(Hole);
  return ("#define " + Macro + "_before {" + Before + "(\n#define " + Macro + "_after )" + After +
          "}\n")
      .str();
}

} // namespace

std::string markCValues(ArrayRef<const Unit *> Members) {
  std::string Text;
  for (const Unit *Member : Members)
    for (const std::string &Macro : Member->Prologue.ValueMacros)
      Text += define(Macro, ("typedef int " + Macro + "; " + Hole + ";").str());
  return Text;
}

std::string printCValues(ArrayRef<const Unit *> Members, ArrayRef<TypeShape> Shapes) {
  llvm::StringMap<TypeShape> ByMacro;
  for (const TypeShape &Part : Shapes)
    ByMacro[Part.Label] = Part;
  std::string Text;
  for (const Unit *Member : Members)
    for (const std::string &Macro : Member->Prologue.ValueMacros) {
      const TypeShape &Type = ByMacro[Macro];
      Text += define(Macro, Type.Kind == TypeKind::Void
                                ? Hole.str() + ";"
                                : print(Type, Hole.str(), 0) + "docproof_event(DocproofValue, 0);");
    }
  return Text;
}

} // namespace docproof
