#include "lib/generate/Program.h"

#include "lib/generate/Chunks.h"
#include "lib/generate/Runtime.h"
#include "lib/generate/StandardHeaders.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace docproof {

std::string includesOf(const Context &Base) {
  std::string Text;
  for (const std::string &Operand : Base.Includes)
    Text += "#include " + Operand + "\n";
  return Text;
}

std::string includeOf(StringRef Path) {
  return Path.empty()
             ? ""
             : (Path.contains('"') ? "#include <" + Path + ">\n" : "#include \"" + Path + "\"\n")
                   .str();
}

std::vector<const Context *> contextsOf(ArrayRef<const Unit *> Members) {
  llvm::SetVector<const Context *, std::vector<const Context *>> All;
  for (const Unit *Member : Members)
    All.insert(Member->Base.get());
  return All.takeVector();
}

/// Keeps the project's macros from docproof's own code.
static std::string shielded(const Context &Base, StringRef Code) {
  std::string Text = macroPragmas("push", Base.ClashingMacros);
  for (const std::string &Name : Base.ClashingMacros)
    Text += "#undef " + Name + "\n";
  return Text + Code.str() + macroPragmas("pop", Base.ClashingMacros);
}

static std::string includeRuntime(const Context &Base, ArrayRef<StringRef> Headers) {
  // The warnings that the user makes errors are meant for the examples.
  std::string Text = "#pragma GCC diagnostic push\n";
  for (StringRef Flag : Base.Tools.With.Flags)
    if (Flag.consume_front("-Werror=") &&
        llvm::all_of(Flag, [](char C) { return llvm::isAlnum(C) || C == '-' || C == '+'; }))
      Text += ("#pragma GCC diagnostic ignored \"-W" + Flag + "\"\n").str();
  for (StringRef Name : Headers)
    Text += ("#include \"" + RuntimeFolder + "/" + Name + "\"\n").str();
  return shielded(Base, Text + "#pragma GCC diagnostic pop\n");
}

std::string replaceAssert(const Context &Base) {
  return Base.AddsNothing ? "#ifdef assert\n#undef assert\n#define assert(Condition) "
                            "DOCPROOF_ASSERT(Condition)\n#endif\n"
                          : "#undef assert\n#define assert DOCPROOF_ASSERT\n";
}

static std::string runtimeFor(ArrayRef<const Unit *> Members) {
  const Context &Base = *Members.front()->Base;
  auto Any = [&](bool UnitPrologue::*Need) {
    return llvm::any_of(Members, [&](const Unit *Member) { return Member->Prologue.*Need; });
  };
  std::vector<StringRef> Headers{Base.Tools.With.Lang == Language::C ? "CheckC.h" : "Check.h"};
  if (Any(&UnitPrologue::Prints) || Any(&UnitPrologue::HasOperators))
    Headers.emplace_back("CheckEqual.h");
  if (Any(&UnitPrologue::HasProperty))
    Headers.emplace_back("Property.h");
  std::string Text = Any(&UnitPrologue::HasOperators) ? "#define DOCPROOF_EXAMPLE_OPERATORS\n" : "";
  Text += includeRuntime(Base, Headers);
  // Only now, so that the library's own assertions still obey NDEBUG.
  Text += replaceAssert(Base);
  if (!Base.AddsNothing)
    Text += "#undef assert_eq\n#define assert_eq DOCPROOF_ASSERT_EQ\n";
  // These are errors from GCC 14 and Clang 16 on. The library itself may still lean on them.
  if (Base.Tools.With.Lang == Language::C)
    for (StringRef Name : {"implicit-function-declaration", "implicit-int", "int-conversion",
                           "incompatible-pointer-types"})
      Text += ("#pragma GCC diagnostic error \"-W" + Name + "\"\n").str();
  if (Base.Tools.With.Lang == Language::C && Base.IsClang)
    Text += "#pragma GCC diagnostic ignored \"-Wincompatible-pointer-types-discards-qualifiers\"\n";
  return Text;
}

static std::string mainFor(ArrayRef<const Unit *> Members) {
  const Context &Base = *Members.front()->Base;
  // This code is in no file, but gcovr drops an object that names one which cannot be opened.
  std::string Text = "#line 1 \"/dev/null\"\nstatic void docproof_dispatch(void) {\n"
                     "switch (docproof_selected()) {\n";
  size_t Index = 0;
  for (const Unit *Member : Members)
    if (Member->Runs)
      Text += "case " + std::to_string(Index++) + ": " + Member->Entry + "(); break;\n";
  return Text + "}}\n" +
         includeRuntime(Base, Base.Tools.With.Lang == Language::C ? StringRef("MainC.h")
                                                                  : StringRef("Main.h"));
}

std::string programOf(ArrayRef<const Unit *> Members, StringRef Values, bool WithCode) {
  assert(llvm::all_of(Members,
                      [&](const Unit *Member) {
                        return Member->Base->Family == Members.front()->Base->Family;
                      }) &&
         "only units of one family may share a program");
  assert((Members.size() == 1 ||
          llvm::none_of(Members,
                        [](const Unit *Member) { return Member->Batching.NeedsOwnProgram; })) &&
         "a unit that could be felt must be alone");
  const Context &Base = *Members.front()->Base;
  std::set<std::string> Headers;
  for (const Unit *Member : Members)
    Headers.insert(Member->Prologue.StandardHeaders.begin(),
                   Member->Prologue.StandardHeaders.end());
  if (Members.front()->Prologue.HasAllHeaders)
    for (std::string &Header : allStandardHeaders(Base.Tools.With.Lang))
      Headers.insert(std::move(Header));
  std::string Text;
  // GCC trips over a standard header that comes after a module which has it too.
  if (!Base.Tools.With.Modules.empty() && (!Base.AddsNothing || Members.front()->Runs))
    Text = includeIfPresent(Strings(Headers.begin(), Headers.end())) +
           includeIfPresent(standardHeadersOfRuntime());
  Text += ("#ifndef " + HasIncludesMacro + "\n" + includesOf(Base) + "#endif\n").str();
  std::string Preambles;
  Text += ("#ifndef " + HasOwnFileMacro + "\n").str();
  for (const Context *Base : contextsOf(Members)) {
    Text +=
        Base->OwnModule.empty() ? includeOf(Base->OwnFile) : "import " + Base->OwnModule + ";\n";
    Preambles += Base->Preamble;
  }
  Text += "#endif\n";
  if (!WithCode)
    return Text + Preambles;
  Text += includeIfPresent(Strings(Headers.begin(), Headers.end())) +
          (Members.front()->Prologue.KeepsIncludes ? "" : Preambles) + runtimeFor(Members) +
          shielded(Base, Values);
  for (const Unit *Member : Members)
    Text += Member->Code;
  return std::ranges::any_of(Members, &Unit::Runs) ? Text + mainFor(Members) : Text;
}

} // namespace docproof
