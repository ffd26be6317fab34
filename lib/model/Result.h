// What became of an example.

#ifndef DOCPROOF_MODEL_RESULT_H
#define DOCPROOF_MODEL_RESULT_H

#include "lib/model/Example.h"

namespace docproof {

enum class Status : uint8_t { Passed, Failed, Skipped, Known, Listed };

enum class Reason : uint8_t {
  None,
  // For failing.
  Output,
  Compile,
  Link,
  Exception,
  Assertion,
  Crash,
  Exit,
  Timeout,
  Limit,
  Syntax,
  Runner,
  Property,
  Budget,
  Fragment,
  // For either.
  Synopsis,
  // For being skipped.
  Directive,
  Inactive,
  FailFast,
};

StringRef nameOf(Status Value);
StringRef nameOf(Reason Value);

/// What a step printed.
struct Printed {
  std::string Output;
  /// A matchers::Role for each byte, up to the end of the last value that docproof printed.
  std::string Roles;

  bool showedValue() const { return !Roles.empty(); }
};

/// A step whose output was not what it stated.
struct Difference {
  size_t Step = 0;
  /// An index into claimsOf.
  size_t Claim = 0;
  Printed Actual;
  /// The exception's message, when that is what differs.
  std::optional<std::string> Message;
};

/// A place in a program's code.
struct Frame {
  /// The shared library; empty for the program itself.
  std::string Module;
  uint64_t Address = 0;
};

struct Verdict {
  Status State = Status::Passed;
  Reason Why = Reason::None;
  Location Where;
  std::string Message;
  /// For a mismatch: both sides, and where they part.
  std::optional<std::pair<std::string, std::string>> Comparison;
  matchers::Mismatch Parting;
  /// Text from the example, the compiler or a runner.
  std::string Detail;
  std::vector<Remark> Notes;
  std::string Hint;
  /// The unqualified names that a plain block uses and nothing declares, sorted.
  Strings MissingNames;
  /// The same for failures that have one cause. Empty if that is not known.
  std::string Cause;
  /// The fault is in a header, the library or the configuration, and not in the example.
  bool IsSetUpFault = false;
  /// A header that is not there, or not included, could be all that is wrong.
  bool MayLackHeader = false;
  /// The signal that it died of, or 0.
  int Signal = 0;
  /// Where it died, innermost first, if Demands::Trace asked for that.
  std::vector<Frame> Stack;
  /// The baseline has it, but as a lesser failure.
  bool IsWorse = false;
  /// All mismatches, when nothing else was wrong. --update works from these.
  std::vector<Difference> Differences;
  /// The steps that failed, in order and counted from 1. If it stops after one of those, the rest are
  /// here too, and so is its end, which has the number after the last step's.
  std::vector<unsigned> FailedSteps;
  /// What tells it from other failures with that reason in those steps, as words: the symbols that are
  /// missing, the assertion, or the stated results of a step that has several.
  Strings Particulars;
  /// The claims in it that this verdict says nothing of.
  std::vector<Remark> Unchecked;
  Duration Time{};

  static Verdict failure(Reason Why, Location Where, const Twine &Message) {
    return {
        .State = Status::Failed, .Why = Why, .Where = std::move(Where), .Message = Message.str()};
  }
  static Verdict skip(Reason Why, const Twine &Message) {
    return {.State = Status::Skipped, .Why = Why, .Message = Message.str()};
  }
  bool failed() const { return State == Status::Failed; }
};

inline const Strings &particularsOf(const Verdict &Failure) {
  return Failure.Why == Reason::Fragment ? Failure.MissingNames : Failure.Particulars;
}

/// What the baseline says of an example.
struct KnownFailure {
  /// The name of a Reason. Format 1 has none, and then any failure is excused.
  std::string Why;
  /// As particularsOf gives them.
  Strings Particulars;
  /// The example's, which is there for the reader.
  std::string Name;
  /// As in Verdict. Empty if it has only one step, or did not run.
  std::vector<unsigned> FailedSteps;

  bool excuses(const Verdict &Failure) const;
};

inline bool isExcused(const Verdict &Failure, ArrayRef<KnownFailure> KnownFailures) {
  return llvm::any_of(KnownFailures,
                      [&](const KnownFailure &Entry) { return Entry.excuses(Failure); });
}

struct Result {
  /// A failure in Setup or in a manifest's code file is moved to the example's own place, with a
  /// note of where it was.
  Result(Example Subject, Verdict Outcome);

  Example Subject;
  Verdict Outcome;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Verdict &Outcome);

} // namespace docproof

#endif
