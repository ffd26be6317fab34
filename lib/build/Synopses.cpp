#include "lib/build/Synopses.h"

#include "lib/generate/Chunks.h"
#include "lib/generate/Program.h"
#include "lib/parse/Libclang.h"
#include "lib/parse/Skeleton.h"
#include "lib/support/Serial.h"
#include "lib/syntax/Synopsis.h"

#include <set>

namespace docproof {

static std::string keyOf(StringRef Name) {
  std::string Key = Name.str();
  // A conversion's type has many spellings.
  if (Name.starts_with("operator ") && llvm::isAlpha(Name.drop_front(8).ltrim().front()))
    return "operator";
  std::erase(Key, ' ');
  return Key;
}

static Expected<std::vector<Declaration>> listAll(const BuildServices &Services,
                                                  const Context &Base) {
  const Compiler &With = Base.Tools.With;
  Question Asked;
  const CompilerFacts &Facts = Services.Inputs.factsOf(With);
  llvm::copy_if(*Base.Dependencies, std::back_inserter(Asked.DeclarationsIn),
                [&](StringRef Path) { return !Facts.isSystemFile(Path); });
  if (Asked.DeclarationsIn.empty())
    return std::vector<Declaration>();
  Expected<Preprocessing> Done =
      preprocess(Services, With, includesOf(Base) + includeOf(Base.OwnFile) + Base.Preamble, {});
  if (!Done)
    return Done.takeError();
  if (Error Failure =
          writeSource(Services, With, textForLibclang(Done->Text.value_or(""), Detail::Whole))
              .moveInto(Asked.Source))
    return Failure;
  auto Given = askLibclang(Asked, With, Services.Inputs.factsOf(With), Services);
  if (!Given)
    return Given.takeError();
  return Given->value_or(Answer()).Declarations;
}

Expected<std::shared_ptr<const SynopsisJudge::Interface>>
SynopsisJudge::interfaceOf(const Context &Base) {
  Digest Key = Base.Content + Base.Tools.With.key();
  return Interfaces.get(Key, [&]() -> Expected<std::shared_ptr<const Interface>> {
    if (auto Stored = decode<Interface>(Services.Store.load("interface", Key)))
      return std::make_shared<const Interface>(std::move(*Stored));
    Expected<std::vector<Declaration>> All = listAll(Services, Base);
    if (!All)
      return All.takeError();
    Interface ByName;
    for (const Declaration &Declared : *All)
      if (!Declared.Path.empty())
        ByName[keyOf(Declared.Path.back())].push_back(
            {.Path = Declared.Path,
             .IsPublic = Declared.IsPublic,
             .IsPart = Declared.IsPart,
             .Parameters = Declared.Parameters,
             .RequiredParameters = Declared.RequiredParameters});
    if (!ByName.empty())
      Services.Store.store("interface", Key, encode(ByName));
    return std::make_shared<const Interface>(std::move(ByName));
  });
}

/// Empty if \p Declared has such a function. An object or a using-declaration may stand for any.
static std::string findDifference(const ListedName &Listed, unsigned Count,
                                  ArrayRef<Declaration> Declared) {
  std::set<unsigned> Counts;
  for (const Declaration &Entry : Declared)
    // An operator is used alike whether or not it is a member.
    if ((Listed.Name.starts_with("operator") && Count == 2 && Entry.Parameters == 1) ||
        (Entry.Parameters && (Count >= Entry.RequiredParameters || Listed.HasMore) &&
         Count <= *Entry.Parameters))
      return {};
    else if (Entry.Parameters)
      Counts.insert(*Entry.Parameters);
  if (Declared.empty())
    return "the library declares no '" + Listed.Name.str() + "'";
  if (Counts.empty())
    return {};
  return "'" + Listed.Name.str() + "' has " + counted(Count, "parameter") + " here, but " +
         llvm::join(llvm::map_range(Counts, [](unsigned Number) { return std::to_string(Number); }),
                    " or ") +
         " in the library";
}

static bool mayBeSynopsis(const Example &Subject) {
  return !Subject.IsProgram && Subject.Steps.size() == 1 && !statesResult(Subject.Steps);
}

static Verdict failWith(ArrayRef<Remark> Differences) {
  Verdict Result =
      Verdict::failure(Reason::Synopsis, Differences.front().Where, Differences.front().Message);
  Result.Notes = Differences.drop_front().vec();
  return Result;
}

static ArrayRef<Declaration> declarationsOf(StringRef Name, const auto &Library) {
  auto Found = Library.find(keyOf(Name));
  return Found == Library.end() ? ArrayRef<Declaration>() : ArrayRef(Found->second);
}

Expected<std::optional<Verdict>> SynopsisJudge::judge(const Example &Subject, const Context &Base,
                                                      const Verdict &Failure) {
  if (!mayBeSynopsis(Subject) || Failure.IsSetUpFault)
    return std::nullopt;
  const Step &Only = Subject.Steps.front();
  // Here a hole stands for any further parameters.
  Lines Text = Only.Code;
  for (Line &Row : Text)
    Row.Text = llvm::join(llvm::split(Row.Text, HoleName), "...");
  Chunk Code(Subject.codeFile(), Text, &Only, 0);
  // A page may quote the library's own definitions, which cannot be made again or outside their class.
  std::optional<std::vector<ListedName>> Listed =
      readSynopsis(Code.All, Failure.Message.starts_with("redefinition of") ||
                                 llvm::is_contained(Failure.MissingNames, "this"));
  if (!Listed || Listed->empty())
    return std::nullopt;
  auto Library = interfaceOf(Base);
  if (!Library)
    return Library.takeError();

  std::vector<Remark> Differences;
  std::vector<Remark> Doubts;
  for (const ListedName &Entry : *Listed) {
    ArrayRef<Declaration> Declared = declarationsOf(Entry.Name, **Library);
    std::vector<Declaration> Members;
    llvm::copy_if(Declared, std::back_inserter(Members), [&](const Declaration &Own) {
      return llvm::is_contained(llvm::drop_end(Own.Path), Entry.Owner);
    });
    // Nothing is known here of bases and aliases, through which it may be a member all the same.
    if (!Members.empty())
      Declared = Members;
    else if (!Entry.Owner.empty() && !Declared.empty())
      Doubts.push_back({Code.locate(Entry.Name.begin()),
                        ("the library declares '" + llvm::join(Declared.front().Path, "::") +
                         "', but no '" + Entry.Name + "' in '" + Entry.Owner + "' itself")
                            .str()});
    bool IsMacro = Declared.empty() && Base.Library->contains(Entry.Name);
    // A type or a variable that the library lacks is the reader's own, so this is code.
    if (!IsMacro && (Entry.IsDoubtful ? llvm::none_of(Declared,
                                                      [](const Declaration &Own) {
                                                        return Own.Parameters.has_value();
                                                      })
                                      : !Entry.Parameters && Declared.empty()))
      return std::nullopt;
    if (std::string Difference =
            Entry.Parameters && !IsMacro ? findDifference(Entry, *Entry.Parameters, Declared) : "";
        !Difference.empty())
      Differences.push_back({Code.locate(Entry.Name.begin()), Difference});
  }
  // Where the compiler understood the types, it knows of a finer difference than their number.
  bool IsAbridged = llvm::any_of(*Listed, [&](const ListedName &Entry) {
    return Entry.HasMore && Code.locate(Entry.Name.begin()).Line == Failure.Where.Line;
  });
  if (Failure.MissingNames.empty() && !IsAbridged &&
      startsWithOneOf(Failure.Message,
                      {"conflicting types for", "conflicting declaration of C function"}))
    Differences.push_back({Failure.Where, Failure.Message});
  if (Differences.empty()) {
    Verdict Result = Verdict::skip(Reason::Synopsis,
                                   Doubts.empty() ? "a synopsis that agrees with the library"
                                                  : "a synopsis that may agree with the library");
    Result.Unchecked = Doubts;
    llvm::append_range(Result.Unchecked, findAlteredQuotes(Code, Base, IsInAHeader));
    return Result;
  }
  return failWith(Differences);
}

/// The functions that \p Entry could stand for. With no class or namespace, it may be any class's.
static std::vector<Declaration> counterpartsOf(const ListedName &Entry, const auto &Library) {
  StringRef Scope = Entry.Owner.empty() ? Entry.Namespace : Entry.Owner;
  std::vector<Declaration> Found;
  llvm::copy_if(
      declarationsOf(Entry.Name, Library), std::back_inserter(Found), [&](const Declaration &Own) {
        return Scope.empty() ? Own.IsPublic : llvm::is_contained(llvm::drop_end(Own.Path), Scope);
      });
  return Found;
}

Expected<Verdict> SynopsisJudge::judgeCompiled(const Example &Subject, const Context &Base,
                                               Verdict Passed) {
  if (!mayBeSynopsis(Subject))
    return Passed;
  Chunk Code(Subject.codeFile(), Subject.Steps.front().Code, &Subject.Steps.front(), 0);
  llvm::append_range(Passed.Unchecked, findAlteredQuotes(Code, Base, IsInAHeader));
  // The functions of one with holes have been judged as they were written.
  if (!Subject.Steps.front().Unfilled.empty())
    return Passed;
  std::vector<ListedName> Listed =
      readSynopsis(Code.All, /*WithBodies=*/false).value_or(std::vector<ListedName>());
  auto IsPrototype = [](const ListedName &Entry) {
    return Entry.Parameters && !Entry.IsDoubtful && !Entry.IsSupplied;
  };
  auto LooksLikeLibrarys = [&](StringRef Name) {
    return Base.Library->hasPrefixOf(Name) || !Base.Library->findNearMiss(Name).empty();
  };
  if (llvm::none_of(Listed, [&](const ListedName &Entry) {
        return IsPrototype(Entry) ||
               (!Base.Library->contains(Entry.Name) && LooksLikeLibrarys(Entry.Name));
      }))
    return Passed;
  auto Library = interfaceOf(Base);
  if (!Library)
    return Library.takeError();
  auto IsDeclared = [&](StringRef Name) { return !declarationsOf(Name, **Library).empty(); };
  auto ListsLibrarysClass = [&](StringRef Owner) {
    return llvm::any_of(Listed, [&](const ListedName &Other) {
      return Other.Owner == Owner && Other.Name != Owner &&
             !counterpartsOf(Other, **Library).empty();
    });
  };
  auto NotFound = [&](StringRef Name) {
    return Remark{Code.locate(Name.begin()),
                  ("it only declares '" + Name + "', which is not found in the library").str()};
  };
  std::vector<Remark> Differences;
  std::set<StringRef> Unknown;
  for (const ListedName &Entry : Listed) {
    bool IsReaders = (!Entry.Namespace.empty() && !IsDeclared(Entry.Namespace)) ||
                     (!Entry.Owner.empty() && !IsDeclared(Entry.Owner));
    if (!Entry.Owner.empty() && !IsDeclared(Entry.Owner) && IsDeclared(Entry.Namespace) &&
        IsPrototype(Entry) && Unknown.insert(Entry.Owner).second)
      Passed.Unchecked.push_back(NotFound(Entry.Owner));
    bool IsMacro = Base.Library->contains(Entry.Name) && !IsDeclared(Entry.Name);
    if (IsReaders || IsMacro ||
        (!IsPrototype(Entry) && (IsDeclared(Entry.Name) || !LooksLikeLibrarys(Entry.Name))))
      continue;
    std::vector<Declaration> Declared = counterpartsOf(Entry, **Library);
    std::string Difference = findDifference(Entry, Entry.Parameters.value_or(0), Declared);
    if (Difference.empty())
      continue;
    bool IsClaimed = Entry.Owner.empty() ? !Entry.Namespace.empty() || LooksLikeLibrarys(Entry.Name)
                                         : ListsLibrarysClass(Entry.Owner);
    Location Where = Code.locate(Entry.Name.begin());
    if (IsPrototype(Entry) && (!Declared.empty() || (IsClaimed && !IsInAHeader(Entry.Name, Base))))
      Differences.push_back({Where, Difference});
    else
      Passed.Unchecked.push_back(NotFound(Entry.Name));
  }
  return Differences.empty() ? Passed : failWith(Differences);
}

} // namespace docproof
