// Sends a value to docproof piece by piece. C++11.
//
// Printer<Rule, T> is specialised for the types that a rule takes, and passes
// the others on to the next rule, so a type is tried against no more rules than
// it needs. With Strict, a type that no rule takes is a compile error.

#ifndef DOCPROOF_RUNTIME_PRINT_H
#define DOCPROOF_RUNTIME_PRINT_H

#include "Check.h"
#include "Detect.h"

namespace docproof_runtime {

enum Rule {
  AsScalar,
  AsCString,
  AsStdString,
  AsSmartPointer,
  AsReference,
  ByOwnOperator,
  ByFormatter,
  ByFmtFormatter,
  AsPointer,
  AsExpected,
  AsOptional,
  AsOrdering,
  AsAdaptor,
  AsDate,
  AsMoment,
  AsDuration,
  AsVariant,
  AsString,
  AsRange,
  AsTuple,
  AsEnum,
  AsRecord,
  ByConversion,
  Unprintable
};

/// T keeps its const, as some ranges can be walked only without it.
template <bool Strict, int Rule, class T, class = void>
struct Printer : Printer<Strict, Rule + 1, T> {};

template <class T> using Plain = typename std::remove_cv<T>::type;

template <bool Strict, class T> void print(T &Value) { Printer<Strict, AsScalar, T>::print(Value); }

/// docproof turns the error about this type into advice.
template <class T> struct CannotPrint;

template <class T> struct Printer<true, Unprintable, T> {
  static void print(T &) { static_cast<void>(sizeof(CannotPrint<Plain<T>>)); }
};

inline void nameType(const char *Signature) {
  docproof_piece(DocproofType, Signature, __builtin_strlen(Signature));
}

template <class T> struct Printer<false, Unprintable, T> {
  static void print(T &) {
    nameType(__PRETTY_FUNCTION__);
    docproof_number(DocproofOpaque, 0);
  }
};

inline void printScalar(bool Value) { docproof_text(Value ? "true" : "false"); }
inline void printScalar(char Value) { docproof_number(DocproofCharacter, Value); }
inline void printScalar(float Value) { docproof_float(Value); }
inline void printScalar(double Value) { docproof_double(Value); }
inline void printScalar(long double Value) { docproof_long_double(Value); }
inline void printScalar(decltype(nullptr)) { docproof_text("nullptr"); }
template <class T> void printScalar(T Value) {
  if (std::is_floating_point<T>::value) {
    docproof_long_double(static_cast<long double>(Value));
  } else if (IsCharacter<T>::value) {
    docproof_text("'");
    docproof_number(DocproofCodePoint, static_cast<long long>(Value));
    docproof_text("'");
  } else if (sizeof(T) > sizeof(long long) && Value / 10 != 0) {
    printScalar<T>(Value / 10);
    const auto Digit = static_cast<long long>(Value - Value / 10 * 10);
    docproof_number(DocproofSigned, Digit < 0 ? -Digit : Digit);
  } else {
    docproof_number(Value < 0 ? DocproofSigned : DocproofUnsigned, static_cast<long long>(Value));
  }
}

template <bool Strict, class T>
struct Printer<
    Strict, AsScalar, T,
    If<std::is_arithmetic<T>::value || std::is_same<Plain<T>, decltype(nullptr)>::value>> {
  static void print(T &Value) { printScalar(Value); }
};

template <class C> void printString(const C *Text, std::size_t Size) {
  if (sizeof(C) == 1)
    return docproof_piece(DocproofQuoted, Text, Size);
  docproof_text("\"");
  for (std::size_t I = 0; I < Size; ++I) {
    long long Point = Text[I];
    if (sizeof(C) == 2 && Point >> 10 == 0x36 && I + 1 < Size)
      Point = 0x10000 + ((Point & 0x3ff) << 10) + (Text[++I] & 0x3ff);
    docproof_number(DocproofCodePoint, Point);
  }
  docproof_text("\"");
}

template <bool Strict, class T>
struct Printer<Strict, AsCString, T,
               If<IsCharacter<Plain<
                   typename std::remove_pointer<typename std::decay<T>::type>::type>>::value>> {
  template <class C> static void print(const C *Text) {
    if (!Text)
      return docproof_text("nullptr");
    const std::size_t Most = std::extent<T>::value;
    std::size_t Size = 0;
    while ((Most == 0 || Size < Most) && Text[Size] != 0)
      ++Size;
    printString(Text, Size);
  }
};

template <bool Strict, class T> struct Printer<Strict, AsString, T, If<IsString<T>::value>> {
  static void print(T &Text) { printString(Text.data(), Text.size()); }
};

template <bool Strict, class T>
struct Printer<Strict, AsStdString, T, If<IsString<T>::value && isStd<Plain<T>>()>>
    : Printer<Strict, AsString, T> {};

/// A path's own operator would not tell that the spaces are inside quotes.
template <bool Strict, class T>
struct Printer<Strict, AsStdString, T, If<(T::preferred_separator != 0) && isStd<Plain<T>>()>> {
  static void print(T &Path) { printString(Path.native().data(), Path.native().size()); }
};

template <bool Strict, class T>
struct Printer<Strict, AsSmartPointer, T,
               If<std::is_same<decltype(lvalue<T>().get()), typename T::element_type *>::value &&
                  isStd<Plain<T>>()>> {
  static void print(T &Pointer) { docproof_address(Pointer.get()); }
};

template <bool Strict, class T>
struct Printer<
    Strict, AsReference, T,
    If<std::is_same<decltype(lvalue<T>().get()), typename T::type &>::value && isStd<Plain<T>>()>> {
  static void print(T &Wrapper) { docproof_runtime::print<Strict>(Wrapper.get()); }
};

class TextBuffer : public std::streambuf {
  int overflow(int Character) override {
    const char Byte = static_cast<char>(Character);
    docproof_piece(DocproofUsersText, &Byte, Character == -1 ? 0 : 1);
    return 0;
  }
  std::streamsize xsputn(const char *Text, std::streamsize Size) override {
    docproof_piece(DocproofUsersText, Text, static_cast<std::size_t>(Size));
    return Size;
  }
};

template <class T> void printByOperator(T &Value, bool BoolsAsWords) {
  TextBuffer Buffer;
  Stream Out(&Buffer);
  if (BoolsAsWords)
    Out.setf(std::ios_base::boolalpha);
  Out << Value;
}

template <class T> bool isNull(T *const &Pointer) { return !Pointer; }
template <class T> bool isNull(const T &) { return false; }

template <bool Strict, class T>
struct Printer<Strict, ByOwnOperator, T, If<!std::is_array<T>::value && HasOwnOperator<T>::value>> {
  static void print(T &Value) {
    isNull(Value) ? docproof_text("nullptr") : printByOperator(Value, false);
  }
};

template <bool Strict, class T>
struct Printer<Strict, ByConversion, T, If<IsStreamable<T>::value>> {
  static void print(T &Value) { printByOperator(Value, true); }
};

template <class T>
struct MayHaveFormatter
    : std::integral_constant<bool, (std::is_class<T>::value || std::is_enum<T>::value) &&
                                       !isStd<Plain<T>>()> {};

template <class Text> void printText(const Text &Formatted) {
  docproof_piece(DocproofUsersText, Formatted.data(), Formatted.size());
}

#if (defined(_GLIBCXX_FORMAT) || defined(_LIBCPP_FORMAT)) && __cplusplus >= 202002L
template <bool Strict, class T>
  requires MayHaveFormatter<T>::value && std::is_default_constructible_v<std::formatter<Plain<T>>>
struct Printer<Strict, ByFormatter, T> {
  static void print(T &Value) { printText(std::format("{}", Value)); }
};
#endif

#ifdef FMT_VERSION
template <bool Strict, class T>
struct Printer<Strict, ByFmtFormatter, T,
               If<MayHaveFormatter<T>::value &&
                  std::is_default_constructible<fmt::formatter<Plain<T>>>::value>> {
  // fmt takes its views only as rvalues, and moves from nothing.
  static void print(T &Value) { printText(fmt::format("{}", std::move(Value))); }
};
#endif

template <bool Strict, class T>
struct Printer<Strict, AsPointer, T, If<std::is_pointer<T>::value>> {
  static void print(T &Pointer) { docproof_address((const volatile void *)Pointer); }
};

template <bool Strict, class T>
struct Printer<Strict, AsOptional, T,
               decltype(void(lvalue<T>().has_value()), void(*lvalue<T>()),
                        void(lvalue<Plain<T>>().reset()))> {
  static void print(T &Optional) {
    if (!Optional.has_value())
      return docproof_text("nullopt");
    docproof_text("optional(");
    docproof_runtime::print<Strict>(*Optional);
    docproof_text(")");
  }
};

/// Lets `get<I>(x)` parse as a call that argument-dependent lookup resolves.
template <std::size_t I> void get(DocproofUnused &);

template <bool Strict> struct PrintAlternative {
  template <class T> void operator()(T &Held) const { print<Strict>(Held); }
};

template <bool Strict, class T>
struct Printer<Strict, AsVariant, T, decltype(void(lvalue<T>().valueless_by_exception()))> {
  static void print(T &Variant) { visit(PrintAlternative<Strict>(), Variant); }
};

using std::begin;
using std::end;

template <bool Strict, class T>
struct Printer<Strict, AsRange, T, decltype(void(begin(lvalue<T>()) != end(lvalue<T>())))> {
  template <class E> static void printElement(E &&Element, std::false_type) {
    docproof_runtime::print<Strict>(Element);
  }
  template <class E> static void printElement(E &&Entry, std::true_type) {
    docproof_runtime::print<Strict>(Entry.first);
    docproof_text(": ");
    docproof_runtime::print<Strict>(Entry.second);
  }
  static void markUnordered(int Place) {
    if (IsHashed<T>::value)
      docproof_number(DocproofUnordered, Place);
  }
  static void print(T &Range) {
    docproof_text(IsKeyed<T>::value ? "{" : "[");
    const char *Separator = "";
    auto Next = begin(Range);
    markUnordered(0);
    for (auto End = end(Range); Next != End; ++Next, Separator = ", ") {
      docproof_text(Separator);
      printElement(*Next, IsMap<T>());
      markUnordered(1);
    }
    markUnordered(2);
    docproof_text(IsKeyed<T>::value ? "}" : "]");
  }
};

template <bool Strict, class T>
struct Printer<Strict, AsTuple, T, decltype(void(std::tuple_size<Plain<T>>::value))> {
  template <std::size_t I> using Index = std::integral_constant<std::size_t, I>;
  static void printFrom(T &, Index<std::tuple_size<Plain<T>>::value>) {}
  template <std::size_t I> static void printFrom(T &Tuple, Index<I>) {
    docproof_text(I == 0 ? "" : ", ");
    auto &&Element = get<I>(Tuple);
    docproof_runtime::print<Strict>(Element);
    printFrom(Tuple, Index<I + 1>());
  }
  static void print(T &Tuple) {
    docproof_text("(");
    printFrom(Tuple, Index<0>());
    docproof_text(")");
  }
};

template <bool Strict, class T> struct Printer<Strict, AsEnum, T, If<std::is_enum<T>::value>> {
  static void print(T &Value) {
    nameType(reflectedName<Plain<T>>());
    docproof_number(DocproofEnumerator, static_cast<long long>(Value));
  }
};

template <bool Strict> struct PrintFields {
  const char *Type;

  template <class T> int printField(const T &Field, int Index, int Count) const {
    docproof_text(Index == 0 ? "" : ", ");
    nameType(Type);
    docproof_number(DocproofField, Count << 8 | Index);
    print<Strict>(Field);
    return 0;
  }
  template <class T> void named(int Index, const char *Name, const T &Field) const {
    docproof_text(Index == 0 ? "." : ", .");
    docproof_text(Name);
    docproof_text(" = ");
    print<Strict>(Field);
  }
  template <class... T> void operator()(const T &...Field) const {
    int Index = 0;
    const int InOrder[] = {Index, printField(Field, Index++, sizeof...(T))...};
    static_cast<void>(InOrder);
  }
};

template <bool Strict, class T>
struct Printer<Strict, AsRecord, T, If<IsRecord<Plain<T>, Strict>::value>> {
  static void print(const T &Record) {
    docproof_text("{");
    visitFields(Record, PrintFields<Strict>{reflectedName<Plain<T>>()}, Binds<Plain<T>>());
    docproof_text("}");
  }
};

/// `expression, Show()` prints the value. A void one gets the built-in comma.
struct Show {};

template <class T> void show(T &, std::true_type /*IsStream*/) {}
template <class T> void show(T &Value, std::false_type) {
  docproof_flush();
  print<true>(Value);
  docproof_event(DocproofValue, 0);
}

template <class T, class Value = typename std::remove_reference<T>::type>
If<std::is_class<Value>::value> operator,(T &&Object, Show) {
  show(Object, std::is_base_of<std::ios_base, Value>());
}
/// By const reference, which a bit-field binds to.
template <class T> If<!std::is_class<T>::value> operator,(const T &Value, Show) {
  show(Value, std::false_type());
}

} // namespace docproof_runtime

#endif
