#include "lib/build/Blame.h"

#include "lib/generate/Runtime.h"
#include "lib/model/Types.h"

#include <re2/re2.h>

namespace docproof {

bool isWrittenIn(const Unit &Subject, const Location &Where) {
  return llvm::any_of(Subject.OnError.Written,
                      [&](const LineRange &Range) { return Range.contains(Where); });
}

std::optional<Location> placeIn(const Unit &Subject, const CompileError &Error) {
  auto IsOwn = [&](const Location &Where) { return isWrittenIn(Subject, Where); };
  if (IsOwn(Error.Where))
    return Error.Where;
  auto Found = llvm::find_if(Error.Via, IsOwn);
  return Found == Error.Via.end() ? std::nullopt : std::optional(*Found);
}

Complaint complaintAbout(const Unit &Subject, const CompileErrors &Errors) {
  static const RE2 Clash(
      "redefinition|redeclar|conflict|differ only|cannot be overloaded|different kind");
  Complaint Said{placeIn(Subject, Errors.front()).value_or(Location())};
  Said.Undeclared = undeclaredName(Errors.front().Message);
  for (const CompileError &Problem : Errors) {
    Said.IsAmbiguity |= Problem.Message.contains("ambigu");
    Said.IsAboutPrinting |= Problem.Where.File.contains(RuntimeFolder) ||
                            Problem.Message.contains("CannotPrint") ||
                            Problem.Message.contains("docproof_runtime::Show");
    Said.IsClash |= RE2::PartialMatch(Problem.Message, Clash);
  }
  return Said;
}

bool isDerailment(const CompileError &Error) {
  StringRef Text = Error.Message;
  return Text.contains(ExamplePrefix) && Text.contains("_end'");
}

bool isAboutBindings(const CompileError &Error) {
  return StringRef(Error.Where.File).ends_with((RuntimeFolder + "/Fields.h").str());
}

std::vector<CompileErrors> blame(ArrayRef<const Unit *> Members, const CompileErrors &Errors) {
  std::vector<CompileErrors> Blamed(Members.size());
  std::vector<size_t> Owners;
  for (const CompileError &Problem : Errors) {
    // Set-up code has many owners. Clang gives the way to an instantiation only
    // with its first error, so one that has none goes with the error before.
    std::vector<size_t> Found;
    for (auto [Index, Member] : llvm::enumerate(Members))
      if (placeIn(*Member, Problem))
        Found.push_back(Index);
    if (Found.empty() && (Owners.empty() || !Problem.Via.empty() || isFatal(Problem)))
      break;
    if (!Found.empty())
      Owners = std::move(Found);
    for (size_t Index : Owners)
      if (Blamed[Index].size() < MostErrorsKept)
        Blamed[Index].push_back(Problem);
    // The units after this one were not judged fairly.
    if (isDerailment(Problem))
      break;
  }
  return Blamed;
}

/// Whether \p Text, which may have wildcards, describes a part of \p Message.
static bool says(StringRef Message, StringRef Text) {
  // A star at either end of the text would join the wildcard that is added there.
  Text.consume_front(matchers::Wildcard);
  Text.consume_back(matchers::Wildcard);
  return Message.contains(Text) || matchers::matches(("***" + Text + "***").str(), Message);
}

std::optional<CompileError> findWrongRejection(const Unit &Probe, const CompileErrors &Errors) {
  std::optional<std::string> Text = Probe.OnError.Rejection.value_or(Ending()).Text;
  std::string Wanted = StringRef(Text.value_or("")).trim("'`\"").str();
  if (!placeIn(Probe, Errors.front()))
    return Errors.front();
  if (!Probe.OnError.UnknownTag.empty() && Probe.OnError.UnknownTag == Wanted)
    return std::nullopt;
  if (!Probe.OnError.UnknownTag.empty())
    return CompileError{Errors.front().Where,
                        "unknown type name '" + Probe.OnError.UnknownTag + "'", Errors.front().Via};
  bool SaysIt = false;
  for (const CompileError &Problem : Errors) {
    std::string Name = undeclaredName(Problem.Message);
    // Once the wanted name is missing, so may be those declared with it.
    if (!Name.empty() && (Name == Wanted || StringRef(Wanted).ends_with("::" + Name)))
      return std::nullopt;
    // A member that a template's argument lacks is a fair reason, and no typo.
    bool IsUnfitArgument = !Problem.Via.empty() && Problem.Message.contains("member") &&
                           llvm::none_of(Probe.OnError.Authored, [&](const LineRange &Range) {
                             return Range.contains(Problem.Where);
                           });
    // Syntax errors after the first may only follow from a fair one.
    bool IsMalformed = &Problem == &Errors.front() && isSyntaxError(Problem.Message) &&
                       (Wanted.empty() || !Problem.Message.contains(Wanted));
    if ((!Name.empty() && !IsUnfitArgument) || IsMalformed || isFatal(Problem))
      return Problem;
    // GCC's suggestions name things that the error is not about.
    SaysIt |= says(StringRef(Problem.Message).split("; did you mean").first, Text.value_or(""));
  }
  return SaysIt ? std::nullopt : std::optional(Errors.front());
}

} // namespace docproof
