// docproof::forall: tries generated cases, and shrinks the first that fails.
// C++11.

#ifndef DOCPROOF_RUNTIME_PROPERTY_H
#define DOCPROOF_RUNTIME_PROPERTY_H

#include "Arbitrary.h"
#include "Print.h"

namespace docproof_runtime {

struct Discard {};

/// The search, which is the same for every property.
class Trial {
public:
  using Number = Source::Number;

  Trial(int (*Test)(void *, Source &), void *Property) : Test(Test), Property(Property) {}

  /// Returns how the last case ended. A failing one is left in From, shrunk.
  int search(long long Cases) {
    for (const char *Digit = docproof_variable("DOCPROOF_SEED"); *Digit; ++Digit)
      From.State = From.State * 131 + static_cast<Number>(*Digit);
    long long Discards = 0;
    while (Tried < Cases) {
      From.Size = static_cast<Number>(Tried + Discards) % 100 + 1;
      const int Result = attempt();
      if (Result == DocproofDiscarded) {
        if (++Discards > 1000 + 20 * Cases)
          return DocproofDiscarded;
        continue;
      }
      ++Tried;
      if (Result != DocproofHeld)
        return shrink(Result);
    }
    return DocproofHeld;
  }

  /// Makes From give the best case again.
  Source &replay() {
    __builtin_memcpy(From.Drawn, Best, Length * sizeof(Number));
    From.Given = Length;
    From.Replays = true;
    From.Count = 0;
    return From;
  }

  long long Tried = 0;

private:
  static int runCase(void *Self) {
    Trial &Own = *static_cast<Trial *>(Self);
#ifdef __cpp_exceptions
    try {
      return Own.Test(Own.Property, Own.From);
    } catch (const Discard &) {
      return DocproofDiscarded;
    } catch (...) {
      return DocproofThrew;
    }
#else
    return Own.Test(Own.Property, Own.From);
#endif
  }

  int attempt() {
    From.Count = 0;
    From.Depth = 0;
    return docproof_guard(runCase, this);
  }

  void adopt() {
    Length = From.Count;
    __builtin_memcpy(Best, From.Drawn, Length * sizeof(Number));
  }

  bool isSimpler() const {
    if (From.Count != Length)
      return From.Count < Length;
    for (unsigned I = 0; I < Length; ++I)
      if (From.Drawn[I] != Best[I])
        return From.Drawn[I] < Best[I];
    return false;
  }

  /// Tries the edit made to From, and keeps it if it is simpler and still fails
  /// in the same way.
  bool improves() {
    if (Budget == 0)
      return false;
    --Budget;
    if (attempt() != Failure || !isSimpler())
      return false;
    adopt();
    return HasImproved = true;
  }

  bool tryWithout(unsigned At, unsigned Count) {
    replay().Given -= Count;
    __builtin_memmove(From.Drawn + At, From.Drawn + At + Count,
                      (Length - At - Count) * sizeof(Number));
    return improves();
  }

  /// Sets the number at \p At, and with \p AlsoEquals every copy of it.
  bool trySetting(unsigned At, Number Value, bool AlsoEquals) {
    replay();
    for (unsigned I = At; I < (AlsoEquals ? Length : At + 1); ++I)
      if (Best[I] == Best[At])
        From.Drawn[I] = Value;
    return improves();
  }

  void lower(unsigned At, bool AlsoEquals) {
    // Small values one by one, as failures need not grow with the number.
    const Number Small = Length <= 16 ? 32 : 3;
    Number Low = 0;
    for (; Low < Small && At < Length && Low < Best[At]; ++Low)
      if (trySetting(At, Low, AlsoEquals))
        return;
    while (At < Length && Low < Best[At]) {
      const Number Middle = Low + (Best[At] - Low) / 2;
      if (!trySetting(At, Middle, AlsoEquals))
        Low = Middle + 1;
    }
    // Steps that keep a parity or a small remainder.
    for (Number Step = 2; Step <= 10; ++Step)
      for (Number Leap = Step << 59; Leap >= Step; Leap /= 2)
        while (At < Length && Leap <= Best[At] && trySetting(At, Best[At] - Leap, AlsoEquals))
          ;
  }

  int shrink(int Result) {
    Failure = Result;
    adopt();
    do {
      HasImproved = false;
      for (unsigned Count = Length; Count > 0; Count = Count > 8 ? Count / 2 : Count - 1)
        for (unsigned At = 0; At + Count <= Length;)
          if (!tryWithout(At, Count))
            ++At;
      for (unsigned At = 0; At < Length; ++At) {
        lower(At, /*AlsoEquals=*/false);
        if (At < Length && Best[At] > 1)
          lower(At, /*AlsoEquals=*/true);
      }
    } while (HasImproved);
    return Failure;
  }

  int (*Test)(void *, Source &);
  void *Property;
  Source From;
  Number Best[Source::Capacity];
  unsigned Length = 0;
  int Failure = DocproofHeld;
  bool HasImproved = false;
  unsigned Budget = 20000;
};

template <class Function> struct Signature : Signature<decltype(&Function::operator())> {};
template <class Result, class... Parameters> struct Signature<Result (*)(Parameters...)> {
  static_assert(std::is_same<Result, bool>::value, "a property must return bool");
  using Arguments = std::tuple<typename std::decay<Parameters>::type...>;
  using Positions = IndicesBelow<sizeof...(Parameters)>;

  template <class Function, std::size_t... I>
  static bool call(Function &Property, Arguments Values, Indices<I...>) {
    return Property(static_cast<Parameters &&>(std::get<I>(Values))...);
  }

  template <class Function> static int test(void *Property, Source &From) {
    return call(*static_cast<Function *>(Property), From.any<Arguments>(), Positions())
               ? DocproofHeld
               : DocproofWasFalse;
  }

  template <std::size_t... I> static void list(Arguments Values, Indices<I...>) {
    const int InOrder[] = {
        0, (docproof_text(I == 0 ? "" : ", "), print<false>(std::get<I>(Values)), 0)...};
    static_cast<void>(InOrder);
  }
};
template <class Class, class Result, class... Parameters>
struct Signature<Result (Class::*)(Parameters...)> : Signature<Result (*)(Parameters...)> {};
template <class Class, class Result, class... Parameters>
struct Signature<Result (Class::*)(Parameters...) const> : Signature<Result (*)(Parameters...)> {};
#ifdef __cpp_noexcept_function_type
template <class Result, class... Parameters>
struct Signature<Result (*)(Parameters...) noexcept> : Signature<Result (*)(Parameters...)> {};
template <class Class, class Result, class... Parameters>
struct Signature<Result (Class::*)(Parameters...) const noexcept>
    : Signature<Result (*)(Parameters...)> {};
#endif

inline long long nextPropertyId() {
  static long long Count = 0;
  return Count++;
}

/// docproof hears of a failure at once, and of whether the code looked at it.
struct PropertyResult {
  long long Tried;
  /// Negative if the property held.
  long long FailureId;

  operator bool() const {
    if (FailureId >= 0)
      docproof_event(DocproofTested, FailureId);
    return FailureId < 0;
  }

  /// Printing the result does not test it.
  friend std::ostream &operator<<(std::ostream &Out, const PropertyResult &Result) {
    return Out << (Result.FailureId < 0);
  }
};

template <bool Strict, class T>
struct Printer<Strict, AsScalar, T, If<std::is_same<Plain<T>, PropertyResult>::value>> {
  static void print(const PropertyResult &Result) {
    if (Result.FailureId >= 0)
      return docproof_number(DocproofCounterexample, Result.FailureId);
    docproof_text("OK, passed ");
    docproof_number(DocproofSigned, Result.Tried);
    docproof_text(" tests.");
  }
};

} // namespace docproof_runtime

namespace docproof {

/// Discards the case unless \p Condition holds.
inline void assume(bool Condition) {
  if (Condition)
    return;
#ifdef __cpp_exceptions
  throw docproof_runtime::Discard();
#else
  docproof_escape(DocproofDiscarded);
  __builtin_abort();
#endif
}

template <class Function>
docproof_runtime::PropertyResult forall(long long Cases, Function Property) {
  using Called = docproof_runtime::Signature<Function>;
  docproof_runtime::Trial Search(Called::template test<Function>, &Property);
  docproof_catch_crashes(1);
  const int Result = Cases > 0 ? Search.search(Cases) : DocproofDiscarded;
  docproof_catch_crashes(0);
  if (Result == DocproofHeld)
    return {Search.Tried, -1};

  docproof_event(DocproofCause, Result);
  docproof_text(Result == DocproofDiscarded ? "Gave up after " : "Falsifiable, after ");
  docproof_number(DocproofSigned, Search.Tried);
  docproof_text(Result == DocproofDiscarded ? " tests." : " tests:\n[");
  if (Result != DocproofDiscarded) {
    Called::list(Search.replay().template any<typename Called::Arguments>(),
                 typename Called::Positions());
    docproof_text("]");
  }
  const long long Id = docproof_runtime::nextPropertyId();
  docproof_event(DocproofFalsified, Id);
  return {Search.Tried, Id};
}

template <class Function> docproof_runtime::PropertyResult forall(Function Property) {
  return forall(100, Property);
}

} // namespace docproof

#endif
