// An example as code. A program is one Context, some Units and a `main`.

#ifndef DOCPROOF_GENERATE_UNIT_H
#define DOCPROOF_GENERATE_UNIT_H

#include "lib/model/Toolchain.h"
#include "lib/parse/CompilerFacts.h"
#include "lib/parse/LibraryNames.h"

#include <functional>

namespace docproof {

/// What comes before the examples in a program.
struct Context {
  Toolchain Tools;
  /// Operands of #include, from the configuration.
  Strings Includes;
  /// The example's own file, unless it is not code or Includes cover it.
  std::string OwnFile;
  /// In place of OwnFile, if that is a module unit: the module to import.
  std::string OwnModule;
  /// The directives that bring in the example's own includes.
  std::string Preamble;
  /// A program in Markdown gets no standard headers and no assert_eq.
  bool AddsNothing = false;

  const CompilerFacts *Facts = nullptr;
  bool IsClang = false;
  unsigned GccVersion = 0;
  /// The project's macros that would change the runtime's headers.
  Strings ClashingMacros;
  /// Digests of all that the above stand for, without and with positions.
  Digest Content;
  Digest Layout;
  /// The same for Includes alone.
  Digest IncludesContent;
  Digest IncludesLayout;
  /// The files that the digests cover.
  std::shared_ptr<const Strings> Dependencies;
  /// The standard headers among them, as operands.
  Strings StandardHeaders;
  /// Units whose contexts have the same Family may share a program.
  Digest Family;
  /// An error in a program whose contexts differ in this may be due to their company.
  Digest Kin;
  /// What the library declares. Null unless one of its examples is a plain block.
  std::shared_ptr<const LibraryNames> Library;
  /// The family's system headers that can be precompiled, as operands.
  std::shared_ptr<const Strings> Hoistable;
};

struct LineRange {
  std::string File;
  unsigned First = 0;
  unsigned Last = 0;

  bool contains(const Location &Where) const {
    return Where.Line >= First && Where.Line <= Last && Where.File == File;
  }
};

/// What a compiler had against a unit.
struct Complaint {
  /// The first error, or the place in the example that led to it.
  Location Where;
  bool IsAmbiguity = false;
  /// A name is declared twice.
  bool IsClash = false;
  /// An error is in the code that prints values.
  bool IsAboutPrinting = false;
  /// The name that the first error says is not declared, if it does.
  std::string Undeclared;
};

struct Unit;

/// What a program must have before the unit's code. Program.h reads this.
struct UnitPrologue {
  /// With brackets.
  Strings StandardHeaders;
  /// It has failed to compile with only those.
  bool HasAllHeaders = false;
  /// Its Code has its own includes, in place of the context's Preamble.
  bool KeepsIncludes = false;
  bool Prints = false;
  bool HasProperty = false;
  /// It defines operator<<, perhaps for a type that is not its own.
  bool HasOperators = false;
  /// It takes apart no aggregate by structured bindings.
  bool NamesAllFields = false;
  /// In C, the macros that print its values: NAME_before VALUE NAME_after.
  Strings ValueMacros;
};

/// Which units it can be compiled with. build/Batches.h reads this.
struct UnitBatching {
  /// Something in it could be felt by another example.
  bool NeedsOwnProgram = false;
  /// The program's start-up runs its first steps.
  bool RunsAtStart = false;
  /// It keeps the project's optimisation, to be timed.
  bool IsTimed = false;
  /// A standard header that it does not need could change what a name of the project's means.
  bool ShunsOtherHeaders = false;
  /// It uses a name that is nowhere to be seen, so it would probably spoil a compile for the others.
  bool MayLackName = false;
  /// A guess at the work of compiling it.
  size_t Weight = 1;
};

/// When an earlier build of it will do. build/UnitCache.h reads this.
struct UnitCaching {
  /// The digest of Code with its lines counted from FirstLine.
  Digest Shape;
  /// What it does depends on the lines that things stand on.
  bool SeesLines = false;
  /// It looks for files that its context does not cover, so no build of it can be trusted later.
  bool LooksForFiles = false;
};

/// What to make of compile errors. build/Blame.h and build/Builder.h read this.
struct UnitErrors {
  /// An error on these lines is its own.
  std::vector<LineRange> Written;
  /// All its errors count, and not only the first.
  bool MayBeFragment = false;
  /// If set, gives the example's next reading where a complaint may be due to this one.
  std::function<std::optional<Unit>(const Complaint &)> Retry;
  /// The lines that it reads otherwise than the unit before it. If they fail again, that unit's
  /// errors are the telling ones.
  std::optional<LineRange> Reread;
  /// For a `does not compile` step: what the compiler must say.
  std::optional<Ending> Rejection;
  /// A tag, up to that step, that nothing declares. Compilers report only an incomplete type.
  std::string UnknownTag;
  /// The lines up to that step, where a missing member is a slip even in a template.
  std::vector<LineRange> Authored;
};

struct Unit {
  std::shared_ptr<const Context> Base;
  /// The name of its namespace, which no move in the file changes.
  std::string Id;
  std::string Code;
  /// Set if the example cannot be given its meaning. Then there is no Code.
  std::optional<Remark> Refusal;
  /// Code as it would be if it ended before each definition that an earlier step's templates could
  /// find. They must compile to the same either way.
  std::vector<std::pair<Location, std::string>> Beginnings;
  unsigned FirstLine = 0;
  /// The function that runs it and returns its exit status.
  std::string Entry;
  bool Runs = true;

  UnitPrologue Prologue;
  UnitBatching Batching;
  UnitCaching Caching;
  UnitErrors OnError;
};

} // namespace docproof

#endif
