#include "lib/build/BrokenTemplate.h"

#include "lib/platform/ObjectFile.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

constexpr StringRef Marker = "docproof_broken";

/// The body of the outermost function that has code on line \p Where of preprocessed \p Text.
static StringRef findBodyAt(const std::string &Text, const Location &Where) {
  std::vector<Token> All = lex(Text);
  // The open braces, each with whether it follows a list of parameters.
  std::vector<std::pair<size_t, bool>> Open;
  bool IsAfterParameters = false;
  bool IsInFile = false;
  unsigned Number = 0;
  const char *Counted = Text.data();
  for (auto [Index, Next] : llvm::enumerate(All)) {
    Number += std::count(std::exchange(Counted, Next.Text.begin()), Next.Text.begin(), '\n');
    if (Next.isDirective()) {
      if (StringRef Rest = DirectiveParts(Next.Text).Rest; !Rest.consumeInteger(10, Number)) {
        --Number;
        IsInFile = resolvePath("/", Rest.ltrim().drop_front().rsplit('"').first) ==
                   resolvePath("/", Where.File);
      }
      continue;
    }
    if (Next.is("{"))
      Open.emplace_back(Index, IsAfterParameters);
    if (auto Body = llvm::find_if(Open, [](auto Brace) { return Brace.second; });
        IsInFile && Number == Where.Line && Body != Open.end())
      return spelling(
          Tokens(All).take_front(skipBrackets(All, Body->first)).drop_front(Body->first));
    if (Next.is("}") && !Open.empty())
      Open.pop_back();
    IsAfterParameters = Next.is(")") || (IsAfterParameters &&
                                         Next.isAny({"const", "noexcept", "override", "&", "&&"}));
  }
  return {};
}

Expected<Units> findFellowUsers(const ToolInvoker &Invoker, const Units &Batch, const Unit &Blamed,
                                const CompileError &Fault) {
  const Compiler &With = Blamed.Base->Tools.With;
  Expected<Preprocessing> Whole = preprocess(Invoker, With, programOf(Batch, ""), {});
  if (!Whole)
    return Whole.takeError();
  std::string Text = std::move(Whole->Text).value_or("");
  StringRef Body = findBodyAt(Text, Fault.Where);
  if (Body.empty())
    return Units();
  Text.replace(Body.data() - Text.data(), Body.size(), ("{ ::" + Marker + "(); }").str());
  std::string Path = Invoker.Folder.newPath("mended", ".ii");
  if (Error Failure =
          writeFile(Path, ("extern \"C\" [[noreturn]] void " + Marker + "();\n" + Text).str()))
    return Failure;
  Strings Command = objectCommand(Invoker, With, /*Optimizes=*/false);
  Command.insert(Command.end(), {Path, "-o", Path + ".o"});
  if (Expected<Completion> Done = runTool(Invoker, "compile", std::move(Command)); !Done)
    return Done.takeError();
  std::string Bytes = readIfPresent(Path + ".o");
  ObjectFile Graph =
      llvm::expectedToStdOptional(ObjectFile::parse({Bytes, ""})).value_or(ObjectFile());

  auto InstancesOf = [&](const Unit &Subject) {
    std::vector<unsigned> Marked;
    llvm::copy_if(
        Graph.sectionsReachedFrom({Graph.Entries.lookup(Subject.Id)}), std::back_inserter(Marked),
        [&](unsigned Index) { return llvm::is_contained(Graph.Sections[Index].Imports, Marker); });
    return Marked;
  };
  Units Fellows;
  // Of several instances, only some may be broken.
  if (std::vector<unsigned> Broken = InstancesOf(Blamed); Broken.size() == 1)
    llvm::copy_if(Batch, std::back_inserter(Fellows), [&](const Unit *Other) {
      return Other != &Blamed && InstancesOf(*Other) == Broken;
    });
  return Fellows;
}

} // namespace docproof
