// Print.h's rules for the standard types that may lack an operator<<. C++11.

#ifndef DOCPROOF_RUNTIME_PRINTSTD_H
#define DOCPROOF_RUNTIME_PRINTSTD_H

#include "Print.h"

namespace docproof_runtime {

/// Looks at the type's name only once all of \p Valid have been formed, as that is slower.
template <class T, class... Valid> struct StdOnly : std::enable_if<isStd<Plain<T>>()> {};
template <class T, class... Valid> using IfStd = typename StdOnly<T, Valid...>::type;

template <bool Strict, class T>
struct Printer<Strict, AsExpected, T,
               decltype(void(lvalue<T>().has_value()), void(lvalue<T>().error()),
                        void(sizeof(typename T::unexpected_type)))> {
  static void printValue(T &, std::true_type /*IsVoid*/) {}
  template <class Same> static void printValue(Same &Expected, std::false_type) {
    docproof_runtime::print<Strict>(*Expected);
  }
  static void print(T &Expected) {
    docproof_text(Expected.has_value() ? "expected(" : "unexpected(");
    if (Expected.has_value())
      printValue(Expected, std::is_void<typename T::value_type>());
    else
      docproof_runtime::print<Strict>(Expected.error());
    docproof_text(")");
  }
};

template <bool Strict, class T>
struct Printer<Strict, AsOrdering, T, IfStd<T, decltype(T::less), decltype(T::equivalent)>> {
  template <class Same> static auto nameOfSame(int) -> decltype(void(Same::equal), +"") {
    return "equal";
  }
  template <class Same> static const char *nameOfSame(long) { return "equivalent"; }
  static void print(T &Order) {
    docproof_text(Order == T::less         ? "less"
                  : Order == T::greater    ? "greater"
                  : Order == T::equivalent ? nameOfSame<T>(0)
                                           : "unordered");
  }
};

/// A stack or a queue, in the order in which it was filled. A priority queue has its top last.
template <bool Strict, class T>
struct Printer<Strict, AsAdaptor, T,
               IfStd<T, typename T::container_type, decltype(lvalue<Plain<T>>().pop())>> {
  struct Opened : Plain<T> {
    static const typename T::container_type &itemsOf(const Plain<T> &Adaptor) {
      return Adaptor.*&Opened::c;
    }
  };
  static void printFrom(Plain<T> &Heap, std::size_t Left) {
    if (Left == 0)
      return;
    const typename T::value_type Top = Heap.top();
    Heap.pop();
    printFrom(Heap, Left - 1);
    docproof_text(Left > 1 ? ", " : "");
    docproof_runtime::print<Strict>(Top);
  }
  // The order within a heap differs between libraries.
  template <class Same>
  static auto printItems(Same &Queue, int) -> decltype(void(sizeof(typename Same::value_compare))) {
    Plain<T> Heap = Queue;
    docproof_text("[");
    printFrom(Heap, Heap.size());
    docproof_text("]");
  }
  template <class Same> static void printItems(Same &Adaptor, long) {
    docproof_runtime::print<Strict>(Opened::itemsOf(Adaptor));
  }
  static void print(T &Adaptor) { printItems(Adaptor, 0); }
};

inline void printPadded(long long Number, int Digits) {
  docproof_text(Number < 0 ? "-" : "");
  Number = Number < 0 ? -Number : Number;
  for (long long Least = 10; Digits > 1; --Digits, Least *= 10)
    docproof_text(Number < Least ? "0" : "");
  docproof_number(DocproofSigned, Number);
}

inline void printDay(long long Year, long long Month, long long Day) {
  printPadded(Year, 4);
  docproof_text("-");
  printPadded(Month, 2);
  docproof_text("-");
  printPadded(Day, 2);
}

/// \p Names has three letters for each.
inline void printName(const char *Names, unsigned Index, bool IsValid) {
  docproof_piece(DocproofText, IsValid ? Names + (std::size_t{3} * Index) : "???", 3);
}

/// Each is written as the standard's own operator<< writes it, where a library has that.
struct Dates {
  struct Last {};
  struct Later : Last {};
  struct First : Later {};

  template <class T>
  static auto print(const T &Date, First)
      -> decltype(void(unsigned(Date.day())), void(Date.year())) {
    printDay(int(Date.year()), unsigned(Date.month()), unsigned(Date.day()));
    docproof_text(Date.ok() ? "" : " is not a valid date");
  }
  template <class T> static auto print(const T &Day, First) -> decltype(void(Day.c_encoding())) {
    printName("SunMonTueWedThuFriSat", Day.c_encoding(), Day.ok());
  }
  template <class T> static auto print(const T &Year, First) -> decltype(void(Year.is_leap())) {
    printPadded(int(Year), 4);
  }
  template <class T>
  static auto print(const T &Both, Later) -> decltype(void(Both.year()), void(Both.month())) {
    print(Both.year(), First());
    docproof_text("/");
    print(Both.month(), First());
  }
  template <class T>
  static auto print(const T &Both, Later) -> decltype(void(Both.day()), void(Both.month())) {
    print(Both.month(), First());
    docproof_text("/");
    print(Both.day(), First());
  }
  // Only its name tells a month from a day.
  template <class T>
  static auto print(const T &Part, Last) -> decltype(void(unsigned(Part)), void(Part.ok())) {
    if (__builtin_strstr(__PRETTY_FUNCTION__, "::month"))
      printName("JanFebMarAprMayJunJulAugSepOctNovDec", unsigned(Part) - 1, Part.ok());
    else
      printPadded(unsigned(Part), 2);
  }
};

template <bool Strict, class T>
struct Printer<Strict, AsDate, T, IfStd<T, decltype(Dates::print(lvalue<T>(), Dates::First()))>> {
  static void print(T &Date) { Dates::print(Date, Dates::First()); }
};

/// A time of the system's clock.
template <bool Strict, class T>
struct Printer<Strict, AsMoment, T,
               IfStd<T, decltype(&T::clock::to_time_t), decltype(lvalue<T>().time_since_epoch())>> {
  static long long floorOf(long long Number, long long Divisor) {
    return (Number / Divisor) - (Number % Divisor < 0);
  }
  static void printCivil(long long Days) {
    // Counted from 1 March of the year 0, a leap day ends its year, and every 400 years repeat.
    const long long Era = floorOf(Days + 719468, 146097);
    const long long InEra = Days + 719468 - (Era * 146097);
    const long long Year = (InEra - InEra / 1460 + InEra / 36524 - InEra / 146096) / 365;
    const long long InYear = InEra - (365 * Year + Year / 4 - Year / 100);
    const long long Month = (5 * InYear + 2) / 153;
    printDay((Era * 400) + Year + (Month >= 10), ((Month + 2) % 12) + 1,
             InYear - ((153 * Month + 2) / 5) + 1);
  }
  static void print(T &Moment) {
    const auto Count = Moment.time_since_epoch().count();
    // A floating-point count is shown to the nanosecond, without zeros at its end.
    const bool IsFloating = std::is_floating_point<typename T::rep>::value;
    const long long PerSecond = IsFloating ? 1000000000 : T::period::den;
    long long Seconds = 0;
    long long Ticks = 0;
    if (IsFloating) {
      const long double Exact = static_cast<long double>(Count) * T::period::num / T::period::den;
      Seconds = static_cast<long long>(Exact);
      const long double Fraction = (Exact - Seconds) * PerSecond;
      Ticks = static_cast<long long>(Fraction + (Fraction < 0 ? -0.5L : 0.5L));
    } else {
      Ticks = static_cast<long long>(Count * T::period::num);
    }
    Seconds += floorOf(Ticks, PerSecond);
    long long Rest = Ticks - (floorOf(Ticks, PerSecond) * PerSecond);
    const long long Days = floorOf(Seconds, 86400);
    printCivil(Days);
    if (T::period::num >= 86400 && !IsFloating)
      return;
    const long long InDay = Seconds - (Days * 86400);
    for (long long Unit = 3600; Unit > 0; Unit /= 60) {
      docproof_text(Unit == 3600 ? " " : ":");
      printPadded(InDay / Unit % 60, 2);
    }
    for (long long Scale = 1; Scale < PerSecond && (Rest != 0 || !IsFloating); Scale *= 10) {
      docproof_text(Scale == 1 ? "." : "");
      docproof_number(DocproofSigned, Rest * 10 / PerSecond);
      Rest = Rest * 10 % PerSecond;
    }
  }
};

/// With the units that C++20 gives it.
template <bool Strict, class T>
struct Printer<Strict, AsDuration, T, IfStd<T, typename T::period, decltype(lvalue<T>().count())>> {
  static const char *unitOf(long long Seconds, long long Parts) {
    const struct {
      long long Seconds, Parts;
      const char *Name;
    } Units[] = {{1, 1000000000, "ns"}, {1, 1000000, "us"}, {1, 1000, "ms"}, {1, 1, "s"},
                 {60, 1, "min"},        {3600, 1, "h"},     {86400, 1, "d"}};
    for (const auto &Unit : Units)
      if (Unit.Seconds == Seconds && Unit.Parts == Parts)
        return Unit.Name;
    return nullptr;
  }
  static void print(T &Time) {
    const typename T::rep Count = Time.count();
    docproof_runtime::print<Strict>(Count);
    if (const char *Unit = unitOf(T::period::num, T::period::den))
      return docproof_text(Unit);
    docproof_text("[");
    docproof_number(DocproofSigned, T::period::num);
    if (T::period::den != 1) {
      docproof_text("/");
      docproof_number(DocproofSigned, T::period::den);
    }
    docproof_text("]s");
  }
};

} // namespace docproof_runtime

#endif
