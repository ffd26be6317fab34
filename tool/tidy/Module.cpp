// The clang-tidy check `docproof-examples`. It runs the docproof program on the
// files of a translation unit and turns its report into diagnostics.

#include "tool/tidy/Invocation.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Basic/Version.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Regex.h"

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

#include <cstdio>
#include <map>

namespace docproof::tidy {
namespace {

using namespace clang;
using namespace clang::tidy;

class ExamplesCheck : public ClangTidyCheck {
public:
  ExamplesCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context),
        HeaderFilter(Context->getOptions().HeaderFilterRegex.value_or("")) {}

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    Sources = Match.SourceManager;
    findFiles();
    std::vector<std::string> Paths;
    for (const auto &[Path, Id] : Files)
      if (claim(Path))
        Paths.push_back(Path);
    if (Paths.empty())
      return;
    Findings Found = runDocproof(Paths);
    for (const std::string &Message : Found.Errors)
      diag(Sources->getLocForStartOfFile(Sources->getMainFileID()), "%0", DiagnosticIDs::Error)
          << Message;
    for (const Finding &Failure : Found.Failures)
      report(Failure);
  }

private:
  void findFiles() {
    llvm::Regex Wanted(HeaderFilter);
    for (unsigned I = 1; I < Sources->local_sloc_entry_size(); ++I) {
      const SrcMgr::SLocEntry &Entry = Sources->getLocalSLocEntry(I);
      if (!Entry.isFile() || SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
        continue;
      FileID Id = Sources->getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset()));
      OptionalFileEntryRef File = Sources->getFileEntryRefForID(Id);
      if (File && (Id == Sources->getMainFileID() ||
                   (!HeaderFilter.empty() && Wanted.match(File->getName()))))
        Files.emplace(Sources->getFileManager().getCanonicalName(*File).str(), Id);
    }
  }

  void report(const Finding &Failure) {
    auto File = Files.find(Failure.File);
    if (File == Files.end())
      return;
    FileID Id = File->second;
    // NOLINT cannot stand in an expectation, so it counts at the first prompt.
    const char *Before = Sources->getCharacterData(
        Sources->translateLineCol(Id, std::max(Failure.FirstLine, 2U) - 1, 1));
    const char *After =
        Sources->getCharacterData(Sources->translateLineCol(Id, Failure.FirstLine + 1, 1));
    bool HasNoLint = StringRef(Before, After - Before).contains("NOLINT");
    SourceLocation Where = HasNoLint ? Sources->translateLineCol(Id, Failure.FirstLine, 1)
                                     : Sources->translateLineCol(Id, Failure.Line, Failure.Column);
    {
      DiagnosticBuilder Warning = diag(Where, "%0");
      Warning << Failure.Message;
      for (const tooling::Replacement &Fix : Failure.Fixes) {
        SourceLocation Begin = Sources->getComposedLoc(Id, Fix.getOffset());
        Warning << FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(
                Begin, Begin.getLocWithOffset(static_cast<int>(Fix.getLength()))),
            Fix.getReplacementText());
      }
    }
    if (!Failure.Details.empty())
      diag(Where, "details:\n%0", DiagnosticIDs::Note) << StringRef(Failure.Details).rtrim();
  }

  std::string HeaderFilter;
  SourceManager *Sources = nullptr;
  std::map<std::string, FileID> Files;
};

class Module : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    Factories.registerCheck<ExamplesCheck>("docproof-examples");
  }
};

/// Another version of clang-tidy may load the module and then never call it, which would look like
/// a pass. This calls nothing that differs between versions.
bool requireOwnVersion() {
  std::string Host = getClangFullVersion();
  if (Host.contains("clang version " CLANG_VERSION_MAJOR_STRING "."))
    return true;
  std::fprintf(stderr, "docproof: error: this module needs clang-tidy %d, but was loaded into %s\n",
               CLANG_VERSION_MAJOR, Host.c_str());
  std::_Exit(2);
}

[[maybe_unused]] const bool IsOwnVersion = requireOwnVersion();
const ClangTidyModuleRegistry::Add<Module> Registration("docproof",
                                                        "Checks the examples in comments.");

} // namespace
} // namespace docproof::tidy
