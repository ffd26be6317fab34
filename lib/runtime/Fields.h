// Reaches the fields of an aggregate: by structured bindings, which GCC and Clang
// take in every standard from C++11 on, or else by a list that docproof writes.
// Their names come from docproof, which reads them from debug information.

#ifndef DOCPROOF_RUNTIME_FIELDS_H
#define DOCPROOF_RUNTIME_FIELDS_H

#include "Channel.h"

#include <type_traits>

// Before C++17 the bindings are an extension, which -pedantic-errors allows only here.
#if __cplusplus < 201703L
#pragma GCC system_header
#endif

namespace docproof_runtime {

template <bool Condition> using If = typename std::enable_if<Condition>::type;

struct Anything {
  template <class T> operator T &() const;
};

template <class Derived> struct AnyBase {
  template <class T,
            class = If<std::is_base_of<T, Derived>::value && !std::is_same<T, Derived>::value>>
  operator T() const;
};

template <class T, class = void> struct HasBase : std::false_type {};
template <class T>
struct HasBase<T, decltype(void(T{AnyBase<T>()}))>
    : std::integral_constant<bool, !std::is_empty<T>::value> {};

template <class T, class = void> struct HasDefaults : std::false_type {};
template <class T> struct HasDefaults<T, decltype(void(T{}))> : std::true_type {};

/// Whether T takes Count initialisers. Empty braces count an array as one, but
/// fit only fields that have defaults.
template <class T, int Count, bool Braced, class = void> struct Takes : std::false_type {};

template <int Count> struct Fields;
template <> struct Fields<0> {
  template <class T, class Visitor> static void visit(T &, Visitor Visit) { Visit(); }
};

#define DOCPROOF_BRACES(N)                                                                         \
  {                                                                                                \
  }
#define DOCPROOF_ANYTHING(N) Anything()
#define DOCPROOF_FIELD(N) Field##N
#define DOCPROOF_FIELDS(N)                                                                         \
  template <class T>                                                                               \
  struct Takes<T, N, true, decltype(void(T{DOCPROOF_##N(DOCPROOF_BRACES)}))> : std::true_type {};  \
  template <class T>                                                                               \
  struct Takes<T, N, false, decltype(void(T{DOCPROOF_##N(DOCPROOF_ANYTHING)}))> : std::true_type { \
  };                                                                                               \
  template <> struct Fields<N> {                                                                   \
    template <class T, class Visitor> static void visit(T &Whole, Visitor Visit) {                 \
      auto &[DOCPROOF_##N(DOCPROOF_FIELD)] = Whole;                                                \
      Visit(DOCPROOF_##N(DOCPROOF_FIELD));                                                         \
    }                                                                                              \
  };

#define DOCPROOF_1(F) F(1)
#define DOCPROOF_2(F) DOCPROOF_1(F), F(2)
#define DOCPROOF_3(F) DOCPROOF_2(F), F(3)
#define DOCPROOF_4(F) DOCPROOF_3(F), F(4)
#define DOCPROOF_5(F) DOCPROOF_4(F), F(5)
#define DOCPROOF_6(F) DOCPROOF_5(F), F(6)
#define DOCPROOF_7(F) DOCPROOF_6(F), F(7)
#define DOCPROOF_8(F) DOCPROOF_7(F), F(8)
#define DOCPROOF_9(F) DOCPROOF_8(F), F(9)
#define DOCPROOF_10(F) DOCPROOF_9(F), F(10)
#define DOCPROOF_11(F) DOCPROOF_10(F), F(11)
#define DOCPROOF_12(F) DOCPROOF_11(F), F(12)
#define DOCPROOF_13(F) DOCPROOF_12(F), F(13)
#define DOCPROOF_14(F) DOCPROOF_13(F), F(14)
#define DOCPROOF_15(F) DOCPROOF_14(F), F(15)
#define DOCPROOF_16(F) DOCPROOF_15(F), F(16)
#define DOCPROOF_17(F) DOCPROOF_16(F), F(17)
#define DOCPROOF_18(F) DOCPROOF_17(F), F(18)
#define DOCPROOF_19(F) DOCPROOF_18(F), F(19)
#define DOCPROOF_20(F) DOCPROOF_19(F), F(20)
#define DOCPROOF_21(F) DOCPROOF_20(F), F(21)
#define DOCPROOF_22(F) DOCPROOF_21(F), F(22)
#define DOCPROOF_23(F) DOCPROOF_22(F), F(23)
#define DOCPROOF_24(F) DOCPROOF_23(F), F(24)
#define DOCPROOF_25(F) DOCPROOF_24(F), F(25)
#define DOCPROOF_26(F) DOCPROOF_25(F), F(26)
#define DOCPROOF_27(F) DOCPROOF_26(F), F(27)
#define DOCPROOF_28(F) DOCPROOF_27(F), F(28)
#define DOCPROOF_29(F) DOCPROOF_28(F), F(29)
#define DOCPROOF_30(F) DOCPROOF_29(F), F(30)
#define DOCPROOF_31(F) DOCPROOF_30(F), F(31)
#define DOCPROOF_32(F) DOCPROOF_31(F), F(32)

DOCPROOF_FIELDS(1)
DOCPROOF_FIELDS(2)
DOCPROOF_FIELDS(3)
DOCPROOF_FIELDS(4)
DOCPROOF_FIELDS(5)
DOCPROOF_FIELDS(6)
DOCPROOF_FIELDS(7)
DOCPROOF_FIELDS(8)
DOCPROOF_FIELDS(9)
DOCPROOF_FIELDS(10)
DOCPROOF_FIELDS(11)
DOCPROOF_FIELDS(12)
DOCPROOF_FIELDS(13)
DOCPROOF_FIELDS(14)
DOCPROOF_FIELDS(15)
DOCPROOF_FIELDS(16)
DOCPROOF_FIELDS(17)
DOCPROOF_FIELDS(18)
DOCPROOF_FIELDS(19)
DOCPROOF_FIELDS(20)
DOCPROOF_FIELDS(21)
DOCPROOF_FIELDS(22)
DOCPROOF_FIELDS(23)
DOCPROOF_FIELDS(24)
DOCPROOF_FIELDS(25)
DOCPROOF_FIELDS(26)
DOCPROOF_FIELDS(27)
DOCPROOF_FIELDS(28)
DOCPROOF_FIELDS(29)
DOCPROOF_FIELDS(30)
DOCPROOF_FIELDS(31)
DOCPROOF_FIELDS(32)

/// The most initialisers that T takes, up to Count.
template <class T, int Count = 32,
          bool = Takes<T, Count, HasDefaults<T>::value>::value || Count == 0>
struct FieldCount : FieldCount<T, Count - 1> {};
template <class T, int Count>
struct FieldCount<T, Count, true> : std::integral_constant<int, Count> {};

/// Whether structured bindings are to take T apart. Where they fail, docproof makes this false.
template <class T, class = void> struct Binds : std::integral_constant<bool, !HasBase<T>::value> {};

constexpr unsigned long long mix(unsigned long long Bits) {
  return (Bits ^ Bits >> 29) * 0xbf58476d1ce4e5b9ULL + 1;
}
/// By halves, to stay within the compilers' depth of recursion.
constexpr unsigned long long hashOf(const char *Text, std::size_t Size) {
  return Size == 1
             ? static_cast<unsigned char>(*Text)
             : mix(hashOf(Text, Size / 2)) * 31 + mix(hashOf(Text + Size / 2, Size - Size / 2));
}
template <class T> constexpr unsigned long long keyOf() {
  return hashOf(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__) >> 1;
}

/// docproof finds these strings in the object file, and then T in the debug information by its Key.
template <unsigned long long Key, class T> __attribute__((noinline)) const char *reflected() {
  return __PRETTY_FUNCTION__;
}
template <unsigned long long Key> const char *unlisted() { return __PRETTY_FUNCTION__; }

/// Looking into a template's enumeration makes the compiler instantiate its enumerators.
template <class T> void lookInto(decltype(T::DocproofUnused) *);
template <class T> void lookInto(...) {}

template <class T> const char *reflectedName() {
  lookInto<T>(nullptr);
  return reflected<keyOf<T>(), T>();
}

enum Listing { Refused, Unlisted, Listed };

/// Visits the fields of the type with this key by their names. Visiting with this one asks docproof
/// to write a specialisation and compile again.
template <unsigned long long Key> struct FieldList {
  static constexpr Listing State = Unlisted;
  template <class T, class Visitor> static void visit(T &, Visitor) {
    docproof_text(reflectedName<typename std::remove_cv<T>::type>());
    docproof_text(unlisted<Key>());
  }
};

template <class T, bool = Binds<T>::value>
struct ListingOf : std::integral_constant<Listing, Listed> {};
template <class T>
struct ListingOf<T, false> : std::integral_constant<Listing, FieldList<keyOf<T>()>::State> {};

/// With MayAsk false, it is not worth another compile.
template <class T, bool MayAsk = true, class = void> struct IsRecord : std::false_type {};
template <class T, bool MayAsk>
struct IsRecord<T, MayAsk, If<std::is_class<T>::value &&__is_aggregate(T)>>
    : std::integral_constant<bool, ListingOf<T>::value >= (MayAsk ? Unlisted : Listed)> {};

template <class T, class Visitor>
void visitFields(T &Whole, Visitor Visit, std::true_type /*Binds*/) {
  Fields<FieldCount<typename std::remove_cv<T>::type>::value>::visit(Whole, Visit);
}
template <class T, class Visitor> void visitFields(T &Whole, Visitor Visit, std::false_type) {
  FieldList<keyOf<typename std::remove_cv<T>::type>()>::visit(Whole, Visit);
}

} // namespace docproof_runtime

#endif
