#include "lib/build/Compile.h"

#include "lib/generate/FieldLists.h"
#include "lib/parse/Libclang.h"
#include "lib/parse/Skeleton.h"

#include <set>

namespace docproof {
namespace {

/// Every error, each with the whole way to it, and nothing to decorate them.
Strings diagnosticFlags(const Context &Base) {
  if (Base.IsClang)
    return {"-ferror-limit=0",        "-ftemplate-backtrace-limit=0", "-fno-caret-diagnostics",
            "-fno-color-diagnostics", "-fno-spell-checking",          "-fbracket-depth=2048",
            "-fno-crash-diagnostics"};
  Strings Flags{"-fno-diagnostics-show-caret", "-fdiagnostics-color=never"};
  if (Base.Tools.With.Lang == Language::Cxx)
    Flags.emplace_back("-ftemplate-backtrace-limit=0");
  if (Base.GccVersion >= 11)
    Flags.emplace_back("-fdiagnostics-column-unit=byte");
  return Flags;
}

Expected<std::vector<TypeShape>> askAbout(const Workshop &Shop, const Compiler &With,
                                          StringRef Program, Question Asked) {
  Expected<Preprocessing> Done = preprocess(Shop, With, Program, {});
  if (!Done)
    return Done.takeError();
  if (!Done->Text)
    return std::vector<TypeShape>();
  if (Error Failure = writeSource(Shop, With, textForLibclang(*Done->Text, Detail::Whole))
                          .moveInto(Asked.Source))
    return Failure;
  auto Given = askLibclang(std::move(Asked), With, Shop);
  if (!Given)
    return Given.takeError();
  return Given->value_or(Answer()).Types;
}

/// The strings that the runtime's reflectedName left in the object.
Strings findSignatures(StringRef Object) {
  constexpr StringRef Function = "docproof_runtime::reflectedName() [";
  std::set<std::string> Found;
  for (size_t At = Object.find(Function); At != StringRef::npos;
       At = Object.find(Function, At + 1)) {
    size_t Begin = Object.take_front(At).rfind("const char");
    Found.insert(Object.slice(Begin, Object.find('\0', At)).str());
  }
  return {Found.begin(), Found.end()};
}

Expected<TypeTable> reflect(const Workshop &Shop, const Compiler &With, StringRef Program,
                            StringRef Object) {
  TypeTable Table{.Signatures = findSignatures(Object)};
  Question Asked;
  for (StringRef Signature : Table.Signatures)
    if (Strings Parts = nameParts(typeInSignature(Signature)); !Parts.empty())
      Asked.TypesNamed.push_back(Parts.back());
  if (Asked.TypesNamed.empty())
    return Table;
  // Bodies are slow to parse, and needed only for a type that is local to one.
  StringRef Examples = Program.substr(Program.find("\n#line "));
  Asked.WithBodies = llvm::any_of(Asked.TypesNamed, [&](StringRef Name) {
    return llvm::any_of(std::array{"struct ", "class ", "enum "}, [&](StringRef Keyword) {
      return Examples.contains((Keyword + Name).str());
    });
  });
  if (Error Failure = askAbout(Shop, With, Program, Asked).moveInto(Table.Shapes))
    return Failure;
  auto IsMissing = [&](StringRef Name) {
    return llvm::none_of(Table.Shapes, [&](const TypeShape &Each) {
      return llvm::is_contained(nameParts(Each.Name), Name);
    });
  };
  if (!std::exchange(Asked.WithBodies, true) && llvm::any_of(Asked.TypesNamed, IsMissing))
    if (Error Failure = askAbout(Shop, With, Program, Asked).moveInto(Table.Shapes))
      return Failure;
  return Table;
}

} // namespace

Strings objectCommand(const Workshop &Shop, const Compiler &With, bool IsTimed) {
  Strings Command = Shop.Launcher;
  llvm::append_range(Command, compilerCommand(With, IsTimed));
  Command.insert(Command.end(), {"-ffunction-sections", "-fdata-sections", "-pipe", "-c"});
  return Command;
}

Expected<std::string> completeProgram(const Workshop &Shop, ArrayRef<const Unit *> Members,
                                      StringRef FieldLists) {
  std::string Marks = markCValues(Members);
  if (Marks.empty())
    return programOf(Members, FieldLists);
  auto Shapes = askAbout(Shop, Members.front()->Base->Tools.With, programOf(Members, Marks),
                         {.WithBodies = true, .MarkerPrefix = ExamplePrefix.str()});
  if (!Shapes)
    return Shapes.takeError();
  return programOf(Members, printCValues(Members, *Shapes));
}

static Expected<Compilation> compileProgram(const Workshop &Shop, ArrayRef<const Unit *> Members,
                                            StringRef Program) {
  const Context &Base = *Members.front()->Base;
  Expected<std::string> Source = writeSource(Shop, Base.Tools.With, Program);
  if (!Source)
    return Source.takeError();

  bool Runs = std::ranges::any_of(Members, &Unit::Runs);
  std::string Output = *Source + ".o";
  Strings Command = objectCommand(Shop, Base.Tools.With, Members.front()->IsTimed);
  llvm::append_range(Command, diagnosticFlags(Base));
  // Before GCC 14 a call in C of a function with no #include is a warning, and -w would hide it.
  if (Base.AddsNothing && !Base.IsClang && Base.Tools.With.Lang == Language::C)
    std::ranges::replace(Command, "-w", "-Werror=implicit-function-declaration");
  // Launchers pass on only compiles that write an object.
  if (!Runs && Shop.Launcher.empty())
    Command.emplace_back("-fsyntax-only");
  Command.insert(Command.end(), {*Source, "-o", Output, "-MD", "-MF", *Source + ".d"});
  Expected<Completion> Done = runTool(Shop, "compile", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return Compilation{.Errors = parseErrors(Done->Output)};

  Compilation Result;
  CompiledObject &Object = Result.Object.emplace();
  if (Error Failure = readInputs(Shop, *Source + ".d").moveInto(Result.Read))
    return makeError(Base.Tools.With.Path +
                     " succeeded but wrote nothing: " + toString(std::move(Failure)));
  if (!Runs)
    return Result;
  for (const Unit *Each : Members)
    if (Each->Runs)
      Object.Entries.push_back(Each->Id);
  if (Error Failure = readBytes(Output).moveInto(Object.Bytes))
    return Failure;
  if (Error Failure = reflect(Shop, Base.Tools.With, Program, Object.Bytes).moveInto(Object.Types))
    return Failure;
  return Result;
}

Expected<Compilation> compileUnits(const Workshop &Shop, ArrayRef<const Unit *> Members,
                                   bool WithCode) {
  if (!WithCode)
    return compileProgram(Shop, Members, programOf(Members, "", /*WithCode=*/false));
  // A list of fields may lead to a type that needs another.
  for (std::string Lists = Members.front()->NamesAllFields ? NoBindings.str() : "";;) {
    Expected<std::string> Program = completeProgram(Shop, Members, Lists);
    if (!Program)
      return Program.takeError();
    Expected<Compilation> Done = compileProgram(Shop, Members, *Program);
    if (!Done || !Done->Object)
      return Done;
    std::string Asked = writeFieldLists(Done->Object->Types);
    if (StringRef(Lists).contains(Asked)) {
      Done->Object->Types.FieldLists = std::move(Lists);
      return Done;
    }
    Lists += Asked;
  }
}

} // namespace docproof
