#include "lib/check/Plan.h"

#include "lib/build/Explain.h"
#include "lib/generate/Chunks.h"
#include "lib/generate/Generate.h"
#include "lib/generate/Runtime.h"
#include "lib/parse/Sharing.h"
#include "lib/parse/Views.h"

namespace docproof {
namespace {

using Sites = std::vector<const Site *>;

/// Bounds the text that is held, and the work that one odd header can spoil.
constexpr size_t MostSharers = 250;

Strings pathsOf(const Sites &All) {
  Strings Paths;
  for (const Site *Each : All)
    if (Each->isCode())
      Paths.push_back(Each->path());
  return Paths;
}

Candidate candidateFor(const Site &Subject, std::string Guard) {
  Candidate Result{.Path = Subject.path(), .Guard = std::move(Guard)};
  for (const Token &Each : lex(Subject.Home->File.Text))
    if (Each.isWord())
      Result.SourceWords.insert(Each.Text);
    else if (Each.isDirective())
      Result.SourceWords.insert(DirectiveParts(Each.Text).macro());
  auto AddCode = [&](const std::string &Code) {
    for (StringRef Word : wordsIn(Code))
      Result.ExampleWords.insert(Word);
  };
  for (const Case *Each : Subject.Cases) {
    for (const auto &Setup : Each->Subject->Setup)
      AddCode(textOf(Setup->Code));
    for (const Step &Part : Each->Subject->Steps)
      AddCode(textOf(Part.Code) + Part.End.Type);
  }
  return Result;
}

/// Completes \p Start from what the preprocessor made of it.
std::shared_ptr<const Context> contextFrom(Context Start, const Preprocessed &Seen,
                                           std::shared_ptr<const Strings> Dependencies) {
  auto View = Seen.Files.find(Start.OwnFile);
  bool HasView = View != Seen.Files.end();
  Start.Content = HasView ? View->second.Content : Seen.Content;
  Start.Layout = HasView ? View->second.Layout : Seen.Layout;
  Start.Dependencies = std::move(Dependencies);
  Start.IsClang = Seen.Macros.contains("__clang__");
  llvm::to_integer(Seen.Macros.lookup("__GNUC__").trim(), Start.GccVersion);
  Start.ClashingMacros = macrosClashingWithRuntime(Seen);
  return std::make_shared<Context>(std::move(Start));
}

void generate(Case &Into, const Surroundings &Around) {
  const Example &Subject = *Into.Subject;
  Into.Units.push_back(generateUnit(Subject, Around));
  for (auto [Index, Each] : llvm::enumerate(Subject.Steps))
    if (Each.End.Kind == Ending::Form::DoesNotCompile)
      Into.Units.push_back(generateUnit(Subject, Around, Index));
  for (const Unit &Each : Into.Units)
    if (Each.Refusal && !Into.Settled)
      Into.Settled = Verdict::failure(Reason::Syntax, Each.Refusal->Where, Each.Refusal->Message);
  if (Into.Settled)
    Into.Units.clear();
}

void failToPreprocess(Case &Into, StringRef Messages) {
  if (Into.Settled)
    return;
  const Example &Subject = *Into.Subject;
  CompileError First = parseErrors(Messages).front();
  // The example's own #include, if the error names its header.
  std::optional<Location> Own;
  for (const Step &Each : Subject.Steps)
    for (const Line &Code : Each.Code)
      if (StringRef Text = Code.trimmed();
          !Own && Text.starts_with("#") &&
          StringRef(First.Message)
              .contains(DirectiveParts(Text).Rest.split("//").first.trim(" <>\"")))
        Own = Location{Subject.codeFile(), Code.Number, Code.unindented().Column};
  Into.Settled = explainCompileError(Subject, First, Own);
}

class Planner {
public:
  Planner(const Workshop &Shop, Outliner &Names, bool Isolated)
      : Shop(Shop), Names(Names), Isolated(Isolated), Pool(Shop.Jobs) {}

  Error run(ArrayRef<SiteGroup> Groups) {
    for (const SiteGroup &Each : Groups)
      Pool.add([this, &Each] { return planGroup(Each); });
    return Pool.finish();
  }

private:
  Expected<View> look(const Context &Start, const Strings &Members, const Strings &Watched,
                      bool WithComments = false) {
    return viewOf(Shop, Start.Tools.With, openingOf(Start, Members) + Start.Preamble, Watched,
                  Members, WithComments);
  }

  Error planGroup(const SiteGroup &Group) {
    Sites Rest;
    for (const Site &Each : Group.Sites) {
      Shop.Log.remark(displayPath(Each.path()) + ": flags from " + Each.Origin);
      Rest.push_back(&Each);
    }
    if (!Group.Start.Includes.empty() || !std::ranges::all_of(Rest, &Site::isCode)) {
      Expected<View> Common = look(Group.Start, {}, pathsOf(Rest));
      if (!Common)
        return Common.takeError();
      if (!Common->Seen)
        return fail(Group.Start, Rest, Common->Messages);
      auto Uncovered = std::ranges::stable_partition(Rest, [&](const Site *Each) {
        return !Each->isCode() || Common->Seen->Files.contains(Each->path());
      });
      if (Error Failure = settle(Group.Start, {Rest.begin(), Uncovered.begin()}, *Common->Seen, {}))
        return Failure;
      Rest.erase(Rest.begin(), Uncovered.begin());
    }

    std::map<std::string, std::vector<std::pair<const Site *, std::string>>> ByIncludes;
    for (const Site *Each : Rest) {
      const Document &File = Each->Home->File;
      auto Simple = File.Kind == FileKind::Header && !Isolated && Rest.size() > 1
                        ? asSimpleHeader(File.Text, File.Path)
                        : std::nullopt;
      if (Simple)
        ByIncludes[Simple->Includes].emplace_back(Each, Simple->Guard);
      else
        planAlone(Group.Start, Each);
    }
    for (const auto &[Includes, All] : ByIncludes)
      for (size_t At = 0; At < All.size(); At += MostSharers)
        Pool.add([this, &Group, Part = ArrayRef(All).drop_front(At).take_front(MostSharers).vec()] {
          return planTogether(Group.Start, Part);
        });
    return Error::success();
  }

  void planAlone(const Context &Start, const Site *Only) {
    Pool.add([this, &Start, Only]() -> Error {
      Strings Members{Only->path()};
      Expected<View> Own = look(Start, Members, Members);
      if (!Own)
        return Own.takeError();
      return Own->Seen ? settle(Start, {Only}, *Own->Seen, Members)
                       : fail(Start, {Only}, Own->Messages);
    });
  }

  Error planTogether(const Context &Start, ArrayRef<std::pair<const Site *, std::string>> Guarded) {
    Sites All(llvm::make_first_range(Guarded).begin(), llvm::make_first_range(Guarded).end());
    Strings Members = pathsOf(All);
    Expected<View> Together = All.size() > 1 ? look(Start, Members, Members) : View();
    if (!Together)
      return Together.takeError();
    if (Together->Seen) {
      std::vector<Candidate> Candidates;
      for (const auto &[Each, Guard] : Guarded)
        Candidates.push_back(candidateFor(*Each, Guard));
      for (const std::vector<size_t> &Indices : findSharers(*Together->Seen, Candidates)) {
        Sites Sharers;
        for (size_t Index : Indices)
          Sharers.push_back(std::exchange(All[Index], nullptr));
        if (Error Failure = settle(Start, Sharers, *Together->Seen, pathsOf(Sharers)))
          return Failure;
      }
    }
    for (const Site *Each : All)
      if (Each)
        planAlone(Start, Each);
    return Error::success();
  }

  Error fail(const Context &Start, const Sites &All, StringRef Messages) {
    // With no file to blame, the compiler or the project's flags are at fault.
    CompileError First = parseErrors(Messages).front();
    for (const Site *Each : All)
      for (const Case *Failed : Each->Cases)
        if (First.Where.File.empty() && !Failed->Settled && Failed->Subject->Asks.Flags.empty())
          return makeError(Start.Tools.With.Path + " fails on " + displayPath(Each->path()) + ": " +
                           First.Message);
    for (const Site *Each : All) {
      if (Each->GivesNames)
        if (Error Failure =
                Names.addRaw(Start.Tools.With, {Each->path(), &Each->Home->Declarations}))
          return Failure;
      for (Case *Failed : Each->Cases)
        failToPreprocess(*Failed, Messages);
    }
    return Error::success();
  }

  /// An example whose own includes make its context.
  struct Extension {
    Case *Subject;
    Scope Namespaces;
  };

  /// \p Members are the sites' files, or empty if the includes cover them.
  Error settle(const Context &Start, const Sites &All, const Preprocessed &Seen,
               const Strings &Members) {
    std::vector<Outliner::Target> Targets;
    for (const Site *Each : All)
      if (Each->GivesNames)
        Targets.emplace_back(Each->path(), &Each->Home->Declarations);
    if (Error Failure = Names.add(Seen, Start.Tools.With, Targets))
      return Failure;
    if (Error Failure = skipInactive(Start, All, Seen, Members))
      return Failure;

    Journal::Timer Timing(Shop.Log, "generate");
    auto Dependencies = std::make_shared<const Strings>(Seen.Dependencies);
    Context Own = Start;
    Own.Family = digestOfParts(
        {Start.Tools.key(), openingOf(Start, Members), Start.AddsNothing ? "bare" : ""});
    std::shared_ptr<const Context> Base;
    std::map<std::pair<std::shared_ptr<const Context>, std::string>, std::vector<Extension>>
        Extended;
    for (const Site *Each : All) {
      Own.OwnFile = Members.empty() ? "" : Each->path();
      if (!Base || !Members.empty())
        Base = contextFrom(Own, Seen, Dependencies);
      auto File = Seen.Files.find(Each->path());
      for (Case *Next : Each->Cases) {
        if (Next->Settled)
          continue;
        const Example &Subject = *Next->Subject;
        Scope Namespaces = Subject.Comment && File != Seen.Files.end()
                               ? File->second.scopeAt(Subject.Comment->CommentLine)
                               : Scope();
        if (std::string Preamble = preambleOf(Subject); Preamble.empty())
          generate(*Next, {Base, Seen, Namespaces, Next->Occurrence});
        else
          Extended[{Base, Preamble}].push_back({Next, Namespaces});
      }
    }
    for (auto &[Key, Cases] : Extended)
      Pool.add(
          [this, Key, Cases = std::move(Cases)] { return extend(Key.first, Key.second, Cases); });
    return Error::success();
  }

  Error extend(std::shared_ptr<const Context> Base, const std::string &Preamble,
               ArrayRef<Extension> Cases) {
    Context Start = *Base;
    Start.Preamble = Preamble;
    Strings Members = Start.OwnFile.empty() ? Strings() : Strings{Start.OwnFile};
    Start.Family = digestOfParts({Base->Family, Start.OwnFile, Preamble});
    Expected<View> Whole = look(Start, Members, Members);
    if (!Whole)
      return Whole.takeError();
    if (!Whole->Seen) {
      for (const Extension &Each : Cases)
        failToPreprocess(*Each.Subject, Whole->Messages);
      return Error::success();
    }
    const Preprocessed &Seen = *Whole->Seen;
    auto Extended =
        contextFrom(std::move(Start), Seen, std::make_shared<const Strings>(Seen.Dependencies));
    // Including what is there already changes nothing.
    if (Extended->Content != Base->Content)
      Base = Extended;
    for (const Extension &Each : Cases)
      generate(*Each.Subject, {Base, Seen, Each.Namespaces, Each.Subject->Occurrence});
    return Error::success();
  }

  /// A region is active if it left any output. For one that left none, which may
  /// hold only comments, the preprocessor is asked again to keep those.
  Error skipInactive(const Context &Start, const Sites &All, const Preprocessed &Seen,
                     const Strings &Members) {
    std::optional<View> WithComments;
    for (const Site *Each : All)
      for (Case *Next : Each->Cases) {
        const std::optional<Attachment> &Comment = Next->Subject->Comment;
        auto IsActiveIn = [&](const Preprocessed &Text) {
          auto File = Text.Files.find(Each->path());
          return File != Text.Files.end() &&
                 File->second.hasOutputBetween(Comment->RegionBegin, Comment->RegionEnd);
        };
        if (!Comment || !Comment->RegionBegin || !Comment->RegionEnd || !Each->isCode() ||
            (Next->Settled && !Next->Settled->failed() && Next->IsSelected) || IsActiveIn(Seen))
          continue;
        if (!WithComments)
          if (Error Failure =
                  look(Start, Members, pathsOf(All), /*WithComments=*/true).moveInto(WithComments))
            return Failure;
        if (WithComments->Seen && !IsActiveIn(*WithComments->Seen))
          Next->Settled = Verdict::skip(Reason::Inactive, "in an inactive #if region");
      }
    return Error::success();
  }

  const Workshop &Shop;
  Outliner &Names;
  bool Isolated;
  Workers Pool;
};

} // namespace

Error plan(ArrayRef<SiteGroup> Groups, const Workshop &Shop, Outliner &Names, bool Isolated) {
  return Planner(Shop, Names, Isolated).run(Groups);
}

} // namespace docproof
