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
    for (const Declaration &Each : From.Declarations)
      if (!Each.IsNamespace && !Each.Usr.empty())
        declare(File, Each);
    DeclarationIndex Index(From.Declarations);
    for (const Documentation &Each : File.Documented)
      if (Entity *Found = find(File, Each.Comment, Index.documentedBy(Each.Comment))) {
        if (!std::exchange(Found->IsDocumented, true) && Each.Comment.FirstLine)
          Found->Where = {File.Path, Each.Comment.FirstLine};
        Found->Throws.insert(Each.Throws.begin(), Each.Throws.end());
      }
    for (const Example *Each : From.Standing)
      if (Entity *Found =
              Each->Comment ? find(File, *Each->Comment, Index.nearest(*Each->Comment)) : nullptr)
        Found->Examples.push_back(Each);
  }

  std::vector<const Entity *> publicEntities() const {
    std::vector<const Entity *> All;
    for (const auto &[Key, Each] : Entities)
      if (Each.IsPublic && (Each.IsDocumented || (Each.IsInHeader && !Each.IsPart)))
        All.push_back(&Each);
    std::ranges::stable_sort(
        All, {}, [](const Entity *Each) { return std::tie(Each->Where.File, Each->Where.Line); });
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
    Entity &Known = Entry->second;
    if (IsNew || (IsHeader && !Known.IsInHeader)) {
      Known.Where = {File.Path, Found.FirstLine};
      Known.Name = llvm::join(Found.Path, "::");
      Names.insert(Known.Name);
      Known.Settings = File.Settings.get();
      Known.IsPublic = Found.IsPublic && (IsHeader || !Found.IsStatic) && Known.Name != "main";
      Known.IsPart = Found.IsPart;
      Known.IsInHeader = IsHeader;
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
  if (Required == Gate::Speed &&
      !Any([](const Example *Each) { return Each->Asks.MaxTime && !Each->Asks.CompileOnly; }))
    Miss(" with a max-time budget");
  if (Required == Gate::Length &&
      !Any([](const Example *Each) { return Each->Asks.MaxLines.has_value(); }))
    Miss(" with a max-lines budget");
  if (Required != Gate::Throws)
    return;
  for (const std::string &Type : Subject.Throws)
    if (!Any([&](const Example *Each) {
          return !Each->Asks.CompileOnly && llvm::any_of(Each->Steps, [&](const Step &Shown) {
            return Shown.End.Kind == EndingKind::Throws &&
                   namesSameType(All.qualify(Type, Subject), All.qualify(Shown.End.Type, Subject));
          });
        }))
      Miss(" that throws " + Type);
}

} // namespace

void applyGates(ArrayRef<Evidence> Files, bool WithCoverage, Report &Into) {
  Census All;
  for (const Evidence &Each : Files)
    All.add(Each);
  std::vector<Covered> Coverage;
  for (const Entity *Each : All.publicEntities()) {
    Coverage.push_back({Each->Where, Each->Name, !Each->Examples.empty()});
    for (Gate Required : Each->Settings->Require)
      if (Each->IsDocumented)
        check(All, *Each, Required, Into.Misses);
  }
  if (WithCoverage)
    Into.Coverage = std::move(Coverage);
}

} // namespace docproof
