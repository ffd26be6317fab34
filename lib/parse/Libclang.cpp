#include "lib/parse/Libclang.h"

#include "lib/parse/Cursors.h"
#include "lib/support/Process.h"
#include "lib/support/Serial.h"
#include "llvm/TargetParser/Triple.h"

namespace docproof {

/// After such an error Clang skips ahead, and may pass over a declaration.
static std::map<std::string, std::string> findParseErrors(CXTranslationUnit Unit) {
  std::map<std::string, std::string> ByFile;
  // Each call for the count builds the whole list anew.
  for (unsigned Index = 0, Count = clang_getNumDiagnostics(Unit); Index < Count; ++Index) {
    CXDiagnostic Next = clang_getDiagnostic(Unit, Index);
    CXString File;
    unsigned Number = 0;
    clang_getPresumedLocation(clang_getDiagnosticLocation(Next), &File, &Number, nullptr);
    std::string Path = take(File);
    if (clang_getDiagnosticSeverity(Next) >= CXDiagnostic_Error &&
        take(clang_getDiagnosticCategoryText(Next)) == "Parse Issue")
      ByFile.try_emplace(realPath(Path), "libclang says at line " + std::to_string(Number) + ": " +
                                             take(clang_getDiagnosticSpelling(Next)));
    clang_disposeDiagnostic(Next);
  }
  return ByFile;
}

static Expected<Answer> answer(const Question &Asked) {
  std::vector<const char *> Arguments;
  for (const std::string &Argument : Asked.Arguments)
    Arguments.push_back(Argument.c_str());
  unsigned Options = CXTranslationUnit_KeepGoing | CXTranslationUnit_Incomplete |
                     (Asked.MarkerPrefix.empty() ? CXTranslationUnit_SkipFunctionBodies : 0) |
                     (Asked.IsRaw ? CXTranslationUnit_SingleFileParse : 0);
  // The helper exits next, which frees both sooner than disposing would.
  static CXIndex Index = clang_createIndex(0, 0);
  CXTranslationUnit Unit = nullptr;
  if (clang_parseTranslationUnit2(Index, Asked.Source.c_str(), Arguments.data(),
                                  static_cast<int>(Arguments.size()), nullptr, 0, Options,
                                  &Unit) != CXError_Success)
    return makeError("libclang cannot parse " + Asked.Source);
  CXCursor Root = clang_getTranslationUnitCursor(Unit);
  if (!Asked.DeclarationsIn.empty())
    return Answer{.Declarations = listDeclarations(Root, Asked.DeclarationsIn),
                  .Problems = findParseErrors(Unit)};
  Answer Given;
  describeMarkedValues(Root, Asked.MarkerPrefix, Given.Types);
  return Given;
}

Error answerQuestionIn(StringRef Path) {
  std::optional<Question> Asked = decode<Question>(llvm::expectedToStdOptional(readBytes(Path)));
  if (!Asked)
    return makeError(Path + " holds no question");
  Expected<Answer> Given = answer(*Asked);
  if (!Given)
    return Given.takeError();
  return writeFile(Path, encode(*Given));
}

/// The text is preprocessed already, so only the dialect and the sizes of types matter.
static Strings parseArguments(const Compiler &With, const CompilerFacts &Facts, bool IsRaw) {
  unsigned Version = Facts.Standard;
  bool IsC = With.Lang == Language::C;
  // A compiler gives a draft a date between those of two standards.
  std::string Standard = IsC                ? (Version > 201710 ? "-std=gnu2x" : "-std=gnu17")
                         : Version > 202302 ? "-std=gnu++2c"
                         : Version > 202002 ? "-std=gnu++2b"
                         : Version > 201703 ? "-std=gnu++20"
                                            : "-std=gnu++17";
  for (StringRef Flag : With.Flags)
    if (Flag.starts_with("-std="))
      Standard = Flag.str();
  Strings Arguments{IsC ? "-xc" : "-xc++", Standard, "-w", "-ferror-limit=0", "-fno-spell-checking",
                    "-fbracket-depth=2048"};
  if (llvm::Triple(Facts.Target).getArch() != llvm::Triple::UnknownArch)
    Arguments.push_back("--target=" + Facts.Target);
  llvm::copy_if(With.Flags, std::back_inserter(Arguments), [](StringRef Flag) {
    return isOneOf(Flag, {"-m32", "-m64", "-mx32", "-fshort-enums", "-fshort-wchar",
                          "-fsigned-char", "-funsigned-char", "-fpack-struct"});
  });
  // Names that GCC has built in.
  if (!IsRaw)
    llvm::append_range(Arguments, Strings{"-undef", "-nostdinc", "-D__integer_pack(N)=0",
                                          "-D__malloc__(...)=__malloc__"});
  // For Clang, the C library declares these.
  if (!IsRaw && IsC && !Facts.IsClang)
    llvm::append_range(Arguments, Strings{"-D_Float32=float", "-D_Float64=double"});
  return Arguments;
}

Expected<std::optional<Answer>> askLibclang(Question Asked, const Compiler &With,
                                            const CompilerFacts &Facts,
                                            const ToolInvoker &Invoker) {
  Journal::Timer Timing(Invoker.Log, "libclang");
  Asked.Arguments = parseArguments(With, Facts, Asked.IsRaw);
  std::string Path = Invoker.Folder.newPath("question");
  if (Error Failure = writeFile(Path, encode(Asked)))
    return Failure;
  Expected<Completion> Done = Invoker.Execute(
      {.Arguments = {Invoker.Helper, HelperOption.str(), Path}}, std::chrono::minutes(2));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return std::nullopt;
  return decode<Answer>(llvm::expectedToStdOptional(readBytes(Path)));
}

} // namespace docproof
