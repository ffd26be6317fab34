#include "lib/report/Gates.h"

#include "lib/parse/Names.h"

#include <set>

namespace docproof {
namespace {

/// All declarations of one thing, wherever they are.
struct Entity {
  Location Where;
  std::string Name;
  const Config *Settings = nullptr;
  bool IsPublic = false;
  bool IsPart = false;
  bool IsDocumented = false;
  bool IsInHeader = false;
  std::set<std::string> Throws;
  std::vector<const Example *> Examples;
};

class Census {
public:
  void add(const Evidence &From) {
    const Document &File = *From.File;
    for (const Declaration &Declared : From.Declarations)
      if (!Declared.IsNamespace && !Declared.Usr.empty())
        declare(File, Declared);
    DeclarationIndex Index(From.Declarations);
    for (const Documentation &Documented : File.Documented)
      if (Entity *Found = find(File, Documented.Comment, Index.documentedBy(Documented.Comment))) {
        if (!std::exchange(Found->IsDocumented, true) && Documented.Comment.FirstLine)
          Found->Where = {File.Path, Documented.Comment.FirstLine};
        Found->Throws.insert(Documented.Throws.begin(), Documented.Throws.end());
      }
    for (const Example *Subject : From.Standing)
      if (Entity *Found = Subject->Comment
                              ? find(File, *Subject->Comment, Index.nearest(*Subject->Comment))
                              : nullptr)
        Found->Examples.push_back(Subject);
  }

  std::vector<const Entity *> publicEntities() const {
    std::vector<const Entity *> All;
    for (const auto &[Key, Subject] : Entities)
      if (Subject.IsPublic && (Subject.IsDocumented || (Subject.IsInHeader && !Subject.IsPart)))
        All.push_back(&Subject);
    std::ranges::stable_sort(All, {}, [](const Entity *Subject) {
      return std::tie(Subject->Where.File, Subject->Where.Line);
    });
    return All;
  }

  /// What \p Type means in the comment on \p Viewer, as far as these files declare it.
  std::string qualify(StringRef Type, const Entity &Viewer) const {
    Type = Type.split('<').first;
    for (StringRef Scope = Viewer.Name; !Scope.empty();
         Scope = Scope.contains("::") ? Scope.rsplit("::").first : "")
      if (std::string Name = (Scope + "::" + Type).str(); Names.contains(Name))
        return Name;
    return Type.ltrim(':').str();
  }

private:
  void declare(const Document &File, const Declaration &Found) {
    bool IsHeader = File.Kind == FileKind::Header;
    auto [Entry, IsNew] = Entities.try_emplace(Found.Usr);
    Entity &Merged = Entry->second;
    if (IsNew || (IsHeader && !Merged.IsInHeader)) {
      Merged.Where = {File.Path, Found.FirstLine};
      Merged.Name = llvm::join(Found.Path, "::");
      Names.insert(Merged.Name);
      Merged.Settings = File.Settings.get();
      Merged.IsPublic = Found.IsPublic && (IsHeader || !Found.IsStatic) && Merged.Name != "main";
      Merged.IsPart = Found.IsPart;
      Merged.IsInHeader = IsHeader;
    }
  }

  Entity *find(const Document &File, const Attachment &Comment, const Declaration *Declared) {
    if (!Comment.Macro.empty())
      return &Entities
                  .try_emplace("#" + Comment.Macro,
                               Entity{.Where = {File.Path, Comment.MacroLine},
                                      .Name = Comment.Macro,
                                      .Settings = File.Settings.get(),
                                      .IsPublic = File.Kind == FileKind::Header,
                                      .IsInHeader = true})
                  .first->second;
    auto Found = Declared ? Entities.find(Declared->Usr) : Entities.end();
    return Found == Entities.end() ? nullptr : &Found->second;
  }

  std::map<std::string, Entity> Entities;
  llvm::StringSet<> Names;
};

bool namesSameType(StringRef A, StringRef B) {
  return A == B || A.ends_with(("::" + B).str()) || B.ends_with(("::" + A).str());
}

void check(const Census &All, const Entity &Subject, Gate Required, std::vector<Remark> &Misses) {
  auto Miss = [&](const Twine &Lack) {
    Misses.push_back(
        {Subject.Where, ("'" + Subject.Name + "' has no passing example" + Lack).str()});
  };
  auto Any = [&](auto Predicate) { return llvm::any_of(Subject.Examples, Predicate); };
  if (Required == Gate::Examples && Subject.Examples.empty())
    Miss("");
  if (Required == Gate::Speed && !Any([](const Example *Subject) {
        return Subject->Asks.MaxTime && !Subject->Asks.CompileOnly;
      }))
    Miss(" with a max-time budget");
  if (Required == Gate::Length &&
      !Any([](const Example *Subject) { return Subject->Asks.MaxLines.has_value(); }))
    Miss(" with a max-lines budget");
  if (Required != Gate::Throws)
    return;
  for (const std::string &Type : Subject.Throws)
    if (!Any([&](const Example *Other) {
          return !Other->Asks.CompileOnly && llvm::any_of(Other->Steps, [&](const Step &Shown) {
            return Shown.End.Kind == EndingKind::Throws &&
                   namesSameType(All.qualify(Type, Subject), All.qualify(Shown.End.Type, Subject));
          });
        }))
      Miss(" that throws " + Type);
}

} // namespace

void applyGates(ArrayRef<Evidence> Files, bool WithCoverage, Report &Into) {
  Census All;
  for (const Evidence &File : Files)
    All.add(File);
  std::vector<Covered> Coverage;
  for (const Entity *Subject : All.publicEntities()) {
    Coverage.push_back({Subject->Where, Subject->Name, !Subject->Examples.empty()});
    for (Gate Required : Subject->Settings->Require)
      if (Subject->IsDocumented)
        check(All, *Subject, Required, Into.Misses);
  }
  if (WithCoverage)
    Into.Coverage = std::move(Coverage);
}

} // namespace docproof
