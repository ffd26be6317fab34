// The names of fields and enumerators, which a program cannot find out itself.

#ifndef DOCPROOF_MODEL_TYPES_H
#define DOCPROOF_MODEL_TYPES_H

#include "lib/support/Basics.h"

namespace docproof {

struct TypeShape {
  enum class Form : uint8_t {
    Unknown,
    Void,
    Bool,
    Character,
    Signed,
    Unsigned,
    Float,
    Double,
    LongDouble,
    Pointer,
    Array,
    Enum,
    Record,
  };
  Form Kind = Form::Unknown;
  /// Qualified, with any template arguments.
  std::string Name;
  /// The name of the field or enumerator, or of the marker that asked. For a type that was looked
  /// up by name, that name with its classes and without its namespaces.
  std::string Label;
  /// An array's length, negative if it varies, or an enumerator's value.
  int64_t Number = 0;
  /// Fields, enumerators, or what an array holds or a pointer points at.
  std::vector<TypeShape> Parts;
  /// For a class that was looked up by name: its fields and its bases', if all can be named. Of an
  /// anonymous union, only the first.
  std::optional<Strings> AllFields;
};

void fieldsOf(TypeShape &T, auto &Visit) {
  Visit(T.Kind, T.Name, T.Label, T.Number, T.Parts, T.AllFields);
}

/// The type in a __PRETTY_FUNCTION__ that has a template parameter T.
StringRef typeInSignature(StringRef Signature);

/// The parts of a qualified name as any compiler spells it, without template
/// arguments, functions and unnamed namespaces. An unnamed enumeration has none.
Strings nameParts(StringRef Type);

/// The types that one program prints or generates.
struct TypeTable {
  /// As the program spells them.
  Strings Signatures;
  std::vector<TypeShape> Shapes;
  /// The code that the program needed to reach fields by name.
  std::string FieldLists;

  /// The type that \p Signature names in the example with the id \p Viewer.
  const TypeShape *findEnum(StringRef Signature, StringRef Viewer) const;
  const TypeShape *findClass(StringRef Signature, StringRef Viewer, size_t FieldCount) const;
  /// Its AllFields, unless it may be one of several specialisations that differ in them.
  std::optional<Strings> findAllFields(StringRef Signature, StringRef Viewer) const;
};

void fieldsOf(TypeTable &T, auto &Visit) { Visit(T.Signatures, T.Shapes, T.FieldLists); }

/// Starts the name of the namespace that an example is built in.
inline constexpr StringRef ExamplePrefix = "docproof_example_";

/// \p Message without the names that only generated code has.
std::string inUsersTerms(std::string Message);

} // namespace docproof

#endif
