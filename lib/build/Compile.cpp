#include "lib/build/Compile.h"

#include "lib/build/Precompiled.h"
#include "lib/generate/FieldLists.h"
#include "lib/parse/Libclang.h"
#include "lib/parse/Skeleton.h"
#include "lib/platform/ObjectFile.h"
#include "lib/platform/Reflection.h"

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
  // Once it has warned of a function that cannot be constant, GCC gives no reason for later errors.
  if (Base.GccVersion >= 13 && Base.Tools.With.Lang == Language::Cxx &&
      !Base.Tools.With.hasFlag({"-pedantic-errors", "-Werror="}))
    Flags.emplace_back("-Wno-invalid-constexpr");
  if (Base.GccVersion >= 16)
    Flags.emplace_back("-fno-diagnostics-show-nesting");
  return Flags;
}

/// Nothing if \p Program cannot be preprocessed.
Expected<std::optional<std::vector<TypeShape>>>
askAbout(const ToolInvoker &Invoker, const Context &Base, StringRef Program, Question Asked) {
  const Compiler &With = Base.Tools.With;
  Expected<Preprocessing> Done = preprocess(Invoker, With, Program, {});
  if (!Done)
    return Done.takeError();
  if (!Done->Text)
    return std::nullopt;
  if (Error Failure = writeSource(Invoker, With, textForLibclang(*Done->Text, Detail::Whole))
                          .moveInto(Asked.Source))
    return Failure;
  auto Given = askLibclang(std::move(Asked), With, *Base.Facts, Invoker);
  if (!Given)
    return Given.takeError();
  return Given->value_or(Answer()).Types;
}

} // namespace

Strings objectCommand(const ToolInvoker &Invoker, const Compiler &With, bool Optimizes) {
  // A launcher would not ship the module files, or notice a change in them.
  Strings Command = With.ModuleFlags.empty() ? Invoker.Launcher : Strings();
  llvm::append_range(Command, compilerCommand(With, Optimizes));
  Command.insert(Command.end(), {"-ffunction-sections", "-fdata-sections", "-pipe", "-c"});
  return Command;
}

Expected<std::string> completeProgram(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members,
                                      StringRef FieldLists) {
  std::string TypeProbes = markCValues(Members);
  if (TypeProbes.empty())
    return programOf(Members, FieldLists);
  auto Shapes = askAbout(Invoker, *Members.front()->Base, programOf(Members, TypeProbes),
                         {.MarkerPrefix = ExamplePrefix.str()});
  if (!Shapes)
    return Shapes.takeError();
  // The compiler will say whose fault that is. Values of no type would put the others at fault too.
  if (!*Shapes)
    return programOf(Members, TypeProbes) + "\n#error the program cannot be preprocessed\n";
  return programOf(Members, printCValues(Members, **Shapes));
}

static Expected<Compilation> compileProgram(const ToolInvoker &Invoker,
                                            ArrayRef<const Unit *> Members, StringRef Program,
                                            ArrayRef<std::string> Flags = {},
                                            const std::string &Precompiled = "") {
  const Context &Base = *Members.front()->Base;
  Expected<std::string> Source = writeSource(Invoker, Base.Tools.With, Program);
  if (!Source)
    return Source.takeError();

  bool Runs = std::ranges::any_of(Members, &Unit::Runs);
  std::string Output = *Source + ".o";
  Strings Command = objectCommand(Invoker, Base.Tools.With, Members.front()->Batching.IsTimed);
  if (!Precompiled.empty())
    usePrecompiled(Precompiled, Base.IsClang, Command);
  llvm::append_range(Command, diagnosticFlags(Base));
  llvm::append_range(Command, Flags);
  // Launchers pass on only compiles that write an object.
  if (!Runs && Invoker.Launcher.empty())
    Command.emplace_back("-fsyntax-only");
  Command.insert(Command.end(), {*Source, "-o", Output, "-MD", "-MF", *Source + ".d"});
  Expected<Completion> Done = runTool(Invoker, "compile", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return Compilation{.Errors = parseErrors(Done->Output)};

  Compilation Result;
  CompiledObject &Object = Result.Object.emplace();
  if (Error Failure = readInputs(Invoker, *Source + ".d").moveInto(Result.Read))
    return makeError(Base.Tools.With.Path +
                     " succeeded but wrote nothing: " + toString(std::move(Failure)));
  if (!Runs)
    return Result;
  Object.Contexts = contextsOf(Members).size();
  for (const Unit *Member : Members)
    if (Member->Runs)
      Object.Entries.push_back(Member->Id);
  if (Error Failure = readBytes(Output).moveInto(Object.Bytes))
    return Failure;
  return Result;
}

/// The objects of the project's modules that Clang reads with \p With, with debug information.
static Expected<Strings> describeModules(const ToolInvoker &Invoker, const Compiler &With,
                                         ArrayRef<std::string> DebugFlags) {
  Strings Objects;
  for (const ModuleFile &Module : With.Modules) {
    if (isOneOf(Module.Name, {"std", "std.compat"}))
      continue;
    Compiler Own = *Module.With;
    Own.ModuleFlags = With.ModuleFlags;
    std::erase_if(Own.ModuleFlags, [&](StringRef Flag) { return Flag.ends_with(Module.Path); });
    std::string Output = Invoker.Folder.newPath("module", ".o");
    Strings Command = compilerCommand(Own);
    llvm::append_range(Command, DebugFlags);
    Command.insert(Command.end(), {"-fno-eliminate-unused-debug-types", "-c", "-x", "c++",
                                   Module.Source, "-o", Output});
    Expected<Completion> Done = runTool(Invoker, "compile", std::move(Command));
    if (!Done)
      return Done.takeError();
    if (!Done->succeeded())
      return makeError("cannot compile with debug information: " +
                       parseErrors(Done->Output).front().Message);
    if (Error Failure = readBytes(Output).moveInto(Objects.emplace_back()))
      return Failure;
  }
  return Objects;
}

/// Debug information is slow to make, so only the units that print such types are compiled with it.
static Error reflect(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members, StringRef Lists,
                     CompiledObject &Object) {
  Object.Types.Signatures = findSignatures(Object.Bytes, "reflected");
  if (Object.Types.Signatures.empty())
    return Error::success();
  Expected<ObjectFile> Graph = ObjectFile::parse({Object.Bytes, ""});
  if (!Graph)
    return Graph.takeError();
  Units Reflecting;
  llvm::copy_if(Members, std::back_inserter(Reflecting), [&](const Unit *Member) {
    return Members.size() == 1 ||
           llvm::any_of(Graph->sectionsReachedFrom({Graph->Entries.lookup(Member->Id)}),
                        [&](unsigned Index) {
                          return StringRef(Graph->Sections[Index].Name)
                              .contains("docproof_runtime9reflectedI");
                        });
  });
  if (Reflecting.empty())
    Reflecting = Members.vec();
  Strings Flags{"-g2", "-gz=none", "-fno-debug-types-section"};
  if (Members.front()->Base->IsClang)
    Flags.insert(Flags.end(), {"-fstandalone-debug", "-gno-simple-template-names"});
  Expected<Compilation> Done =
      compileProgram(Invoker, Reflecting, programOf(Reflecting, Lists), Flags);
  if (Done && !Done->Object && Reflecting.size() < Members.size())
    Done = compileProgram(Invoker, Members, programOf(Members, Lists), Flags);
  if (!Done)
    return Done.takeError();
  if (!Done->Object)
    return makeError("cannot compile with debug information: " + Done->Errors.front().Message);
  const Context &Base = *Members.front()->Base;
  Expected<Strings> Modules =
      Base.IsClang ? describeModules(Invoker, Base.Tools.With, Flags) : Strings();
  if (!Modules)
    return Modules.takeError();
  return readReflectedTypes(Done->Object->Bytes, *Modules).moveInto(Object.Types.Shapes);
}

/// Templates are instantiated at the end of the file, where they find definitions of later steps.
static Expected<Compilation> checkBeginnings(const ToolInvoker &Invoker, const Unit &Whole,
                                             StringRef Lists, Compilation Done) {
  for (const auto &[Where, Code] : Whole.Beginnings) {
    Unit Beginning = Whole;
    Beginning.Code = Code;
    Expected<Compilation> Part =
        compileProgram(Invoker, {&Beginning}, programOf({&Beginning}, Lists));
    if (!Part || !Part->Object)
      return Part;
    auto Read = [](const Compilation &From) {
      return llvm::expectedToStdOptional(ObjectFile::parse({From.Object->Bytes, ""}))
          .value_or(ObjectFile());
    };
    if (!haveSameInstances(Read(*Part), Read(Done)))
      return Compilation{.Errors = {{.Where = Where,
                                     .Message = "this definition changes what the steps before it "
                                                "do; move it before them, or start another example",
                                     .IsRefusal = true}}};
  }
  return Done;
}

Expected<Compilation> compileContext(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members) {
  return compileProgram(Invoker, Members, programOf(Members, "", /*WithCode=*/false));
}

/// Most of a compile goes into the templates that are instantiated at the end of the file. A missing
/// header there stops Clang before that. These are the errors that it has found by then. GCC would stop
/// before it parses anything.
static Expected<CompileErrors> findEarlyErrors(const ToolInvoker &Invoker,
                                               ArrayRef<const Unit *> Members,
                                               const std::string &Precompiled) {
  static const std::string Absent = "docproof-stops-here";
  Expected<Compilation> Done = compileProgram(
      Invoker, Members, programOf(Members, "") + "\n#include <" + Absent + ">\n", {}, Precompiled);
  if (!Done)
    return Done.takeError();
  std::erase_if(Done->Errors,
                [](const CompileError &Error) { return Error.Message.contains(Absent); });
  return std::move(Done->Errors);
}

Expected<Compilation> compileUnits(const ToolInvoker &Invoker, ArrayRef<const Unit *> Members,
                                   const std::string &Precompiled) {
  if (Members.front()->Batching.MayLackName && Members.front()->Base->IsClang) {
    Expected<CompileErrors> Early = findEarlyErrors(Invoker, Members, Precompiled);
    if (!Early)
      return Early.takeError();
    if (llvm::any_of(*Early, [](const CompileError &Error) {
          return !undeclaredName(Error.Message).empty();
        }))
      return Compilation{.Errors = std::move(*Early)};
  }
  // A list of fields may lead to a type that needs another.
  for (std::string Lists = Members.front()->Prologue.NamesAllFields ? NoBindings.str() : "";;) {
    Expected<std::string> Program = completeProgram(Invoker, Members, Lists);
    if (!Program)
      return Program.takeError();
    Expected<Compilation> Done = compileProgram(Invoker, Members, *Program, {}, Precompiled);
    if (!Done || !Done->Object)
      return Done;
    if (Error Failure = reflect(Invoker, Members, Lists, *Done->Object))
      return Failure;
    if (Members.size() > 1 && llvm::any_of(Done->Object->Types.Shapes, [](const auto &Entry) {
          return Entry.second.size() > 1;
        }))
      return Compilation{.Errors = {{.Message = "two of the types to print have one name"}}};
    std::string Asked =
        writeFieldLists(findSignatures(Done->Object->Bytes, "unlisted"), Done->Object->Types);
    if (Lists.contains(Asked)) {
      Done->Object->Types.FieldLists = Lists;
      return checkBeginnings(Invoker, *Members.front(), Lists, std::move(*Done));
    }
    Lists += Asked;
  }
}

} // namespace docproof
