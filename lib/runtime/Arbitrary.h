// Generates values for properties. C++11.
//
// A generator builds its value from numbers that it draws from a Source, where
// smaller numbers make simpler values. Shrinking edits those numbers and
// generates again, so no type needs a shrinker of its own.

#ifndef DOCPROOF_RUNTIME_ARBITRARY_H
#define DOCPROOF_RUNTIME_ARBITRARY_H

#include "Channel.h"
#include "Detect.h"

#include <limits>
#include <tuple>

namespace docproof {

template <class T, class = void> struct Arbitrary;

class Source {
public:
  using Number = unsigned long long;
  enum { Capacity = 4096 };

  /// A value of any type that has a generator.
  template <class T> T any() { return Arbitrary<T>::generate(*this); }

  /// From 0 to \p Most, each as likely.
  Number upTo(Number Most) {
    return choose(Most, Most == ~0ULL ? random() : random() % (Most + 1));
  }

  /// From \p Least to \p Most, each as likely.
  template <class T> T between(T Least, T Most) {
    const auto Base = static_cast<Number>(Least);
    return static_cast<T>(Base + upTo(static_cast<Number>(Most) - Base));
  }

  /// From 0 to \p Most: mostly small, sometimes any, sometimes at the edge.
  Number magnitude(Number Most) {
    const Number Kind = random() % 8;
    Number Wish = random() % (Size + 2);
    if (Kind == 0)
      Wish = Most - random() % 2;
    else if (Kind == 1)
      Wish = random() % 2;
    else if (Kind < 4)
      Wish = (Most == ~0ULL ? random() : random() % (Most + 1)) >> (Kind == 2 ? 0 : random() % 64);
    return choose(Most, Wish);
  }

  /// Whether a collection that has \p Count elements gets another.
  bool hasMore(Number Count) {
    const Number Longest = Size / (Depth * Depth + 1);
    return choose(1, Count < Longest && random() % (Longest - Count + 1) != 0) != 0;
  }

  /// The numbers drawn for the current case.
  Number Drawn[Capacity];
  unsigned Count = 0;
  /// When replaying, how many of Drawn are given; the rest are 0.
  unsigned Given = 0;
  bool Replays = false;
  /// Grows with the cases, from 0 to 100.
  Number Size = 0;
  /// How many collections are being filled.
  Number Depth = 0;
  Number State = 0;

private:
  /// SplitMix64.
  Number random() {
    Number Mixed = State += 0x9e3779b97f4a7c15ULL;
    Mixed = (Mixed ^ Mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
    Mixed = (Mixed ^ Mixed >> 27) * 0x94d049bb133111ebULL;
    return Mixed ^ Mixed >> 31;
  }

  Number choose(Number Most, Number Wish) {
    if (Count == Capacity)
      return 0;
    if (Replays)
      Wish = Count < Given ? Drawn[Count] : 0;
    return Drawn[Count++] = Wish < Most ? Wish : Most;
  }
};

} // namespace docproof

namespace docproof_runtime {

using docproof::Source;

/// docproof turns the error about this type into advice.
template <class T> struct CannotGenerate;

enum Making { Scalar, Real, Enumeration, Optional, Collection, Tuple, Record, Unmade };

/// As with Printer, each specialisation takes some types and passes on the rest.
template <int How, class T, class = void> struct Maker : Maker<How + 1, T> {};

template <class T> struct Maker<Unmade, T> : CannotGenerate<T> {};

template <class T> struct Maker<Scalar, T, If<std::is_integral<T>::value>> {
  static T make(Source &From) {
    if (std::is_same<T, bool>::value)
      return static_cast<T>(From.upTo(1));
    if (IsCharacter<T>::value) {
      // Starts at 'a', and reaches every byte only now and then.
      const Source::Number Offset = From.upTo(From.upTo(7) == 7 ? 255 : 94);
      return static_cast<T>(Offset < 95 ? ' ' + (Offset + 'a' - ' ') % 95 : (Offset + ' ') % 256);
    }
    const auto Most = static_cast<Source::Number>(std::numeric_limits<T>::max());
    if (!std::is_signed<T>::value)
      return static_cast<T>(From.magnitude(Most));
    // The least value is one further from zero than the greatest.
    const Source::Number Size = From.magnitude(Most + 1);
    return static_cast<T>(From.upTo(1) ? 0 - Size : Size - (Size > Most));
  }
};

/// Finite values only, so that `x == x` holds.
template <class T> struct Maker<Real, T, If<std::is_floating_point<T>::value>> {
  static T make(Source &From) {
    using Limits = std::numeric_limits<T>;
    const T Edges[] = {Limits::epsilon(), Limits::min(), Limits::denorm_min(), Limits::max()};
    const Source::Number Kind = From.upTo(31);
    const auto Whole = static_cast<T>(From.magnitude(0xffffffffULL));
    const T Fraction = static_cast<T>(From.upTo(999999)) / 1000000;
    const T Size = Kind >= 28 ? Edges[Kind - 28] : Kind < 8 ? Whole : Whole + Fraction;
    return From.upTo(1) ? -Size : Size;
  }
};

/// docproof lists each enumeration as a line: its signature, a tab, its values.
inline long long pickEnumerator(const char *Signature, Source &From) {
  const char *List = __builtin_strstr(docproof_variable("DOCPROOF_ENUMS"), Signature);
  if (!List)
    return 0;
  List += __builtin_strlen(Signature);
  Source::Number Count = 0;
  for (const char *Next = List; *Next != '\n'; ++Next)
    Count += *Next == '\t';
  for (Count = Count ? From.upTo(Count - 1) + 1 : 0; Count > 0; ++List)
    Count -= *List == '\t';
  Source::Number Value = 0;
  for (; *List >= '0' && *List <= '9'; ++List)
    Value = Value * 10 + static_cast<Source::Number>(*List - '0');
  return static_cast<long long>(Value);
}

template <class T> struct Maker<Enumeration, T, If<std::is_enum<T>::value>> {
  static T make(Source &From) { return static_cast<T>(pickEnumerator(reflectedName<T>(), From)); }
};

template <class T>
struct Maker<Optional, T, decltype(void(lvalue<T>().has_value()), void(*lvalue<T>()))> {
  static T make(Source &From) { return From.upTo(3) ? T(From.any<typename T::value_type>()) : T(); }
};

template <class T, bool = IsMap<T>::value> struct ElementOf {
  using Type = typename T::value_type;
};
template <class T> struct ElementOf<T, true> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

template <class T>
struct Maker<Collection, T,
             decltype(void(
                 lvalue<T>().insert(lvalue<T>().end(), std::declval<typename T::value_type>())))> {
  static T make(Source &From) {
    T All;
    for (Source::Number Count = 0; From.hasMore(Count); ++Count) {
      ++From.Depth;
      All.insert(All.end(), From.any<typename ElementOf<T>::Type>());
      --From.Depth;
    }
    return All;
  }
};

template <std::size_t... I> struct Indices {};
template <std::size_t N, std::size_t... I>
struct IndicesBelow : IndicesBelow<N - 1, N - 1, I...> {};
template <std::size_t... I> struct IndicesBelow<0, I...> : Indices<I...> {};

template <class T> struct Maker<Tuple, T, decltype(void(std::tuple_size<T>::value))> {
  // Braces fix the order in which the elements are drawn.
  template <std::size_t... I> static T make(Source &From, Indices<I...>) {
    return T{From.any<typename std::tuple_element<I, T>::type>()...};
  }
  static T make(Source &From) { return make(From, IndicesBelow<std::tuple_size<T>::value>()); }
};

struct FillFields {
  Source &From;

  template <class T> int fill(T &Field) const {
    Field = From.any<T>();
    return 0;
  }
  template <class T, std::size_t N> int fill(T (&Elements)[N]) const {
    for (T &Element : Elements)
      fill(Element);
    return 0;
  }
  template <class T> void named(int, const char *, T &Field) const { fill(Field); }
  template <class... T> void operator()(T &...Field) const {
    const int InOrder[] = {0, fill(Field)...};
    static_cast<void>(InOrder);
  }
};

template <class T> struct Maker<Record, T, If<IsRecord<T>::value>> {
  static T make(Source &From) {
    T Whole{};
    visitFields(Whole, FillFields{From}, Binds<T>());
    return Whole;
  }
};

} // namespace docproof_runtime

template <class T, class> struct docproof::Arbitrary {
  static T generate(Source &From) {
    return docproof_runtime::Maker<docproof_runtime::Scalar, T>::make(From);
  }
};

#endif
