#include "lib/build/Precompiled.h"

#include "lib/build/Compile.h"
#include "lib/parse/Views.h"
#include "lib/support/Serial.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

namespace docproof {
namespace {

/// The files that went into a precompiled header, and its own digest.
using Record = std::pair<InputRecord, Digest>;

Digest digestOfFile(const std::string &Path) {
  auto Bytes =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Bytes ? digestOf((*Bytes)->getBuffer()) : "";
}

std::string openingOf(const Units &Batch) {
  return openingOf(*Batch.front()->Base, ownFilesOf(Batch)) + Batch.front()->Base->Preamble;
}

std::optional<Preprocessed> look(const Workshop &Shop, const Units &Batch,
                                 const std::string &Before = "") {
  Strings Files = ownFilesOf(Batch);
  return llvm::expectedToStdOptional(
             viewOf(Shop, Batch.front()->Base->Tools.With, Before + openingOf(Batch), Files, Files))
      .value_or(View())
      .Seen;
}

/// What \p Ask said when the tokens and directives were last the same. An edit to an example moves
/// lines, which would otherwise run the preprocessor again.
template <typename T>
T remembered(const Workshop &Shop, StringRef Kind, const Units &Batch,
             llvm::function_ref<T()> Ask) {
  const CompilerFacts &Facts = Shop.Inputs.factsOf(Batch.front()->Base->Tools.With);
  std::set<Digest> Contents;
  for (const Unit *Member : Batch)
    Contents.insert(Member->Base->Content);
  Encoder Parts;
  Parts(Facts.Identity, openingOf(Batch), Contents);
  for (const std::string &Path : *Batch.front()->Base->Dependencies)
    forEachToken(Facts.isSystemFile(Path) ? "" : readIfPresent(Path), [&](const Token &Next) {
      if (Next.isDirective())
        Parts(Next.Text);
    });
  if (std::optional<T> Known = decode<T>(Shop.Store.load(Kind, digestOf(Parts.Bytes))))
    return *Known;
  T Answer = Ask();
  Shop.Store.store(Kind, digestOf(Parts.Bytes), encode(Answer));
  return Answer;
}

} // namespace

const Strings &PrecompiledHeaders::headersFor(const Units &Batch) {
  const Unit &First = *Batch.front();
  const Compiler &With = First.Base->Tools.With;
  static const Strings None;
  // A launcher may not ship the file. C's headers are quick to read.
  if (!Shop.Store.isOn() || !Shop.Launcher.empty() || With.Lang == Language::C || First.IsTimed ||
      First.KeepsIncludes || With.hasFlag({"-include", "-imacros", "-iquote"}))
    return None;
  return Leading.get(With.key() + openingOf(Batch), [&] {
    Strings Names;
    for (const std::string &Path : remembered<Strings>(Shop, "leading", Batch, [&] {
           return look(Shop, Batch).value_or(Preprocessed()).LeadingHeaders;
         })) {
      StringRef Name = Path;
      for (const std::string &Folder : Shop.Inputs.factsOf(With).SearchPath)
        if (isInside(Path, Folder) && Path.size() - Folder.size() < Name.size())
          Name = StringRef(Path).drop_front(Folder.size() + 1);
      // These are read anew each time that they are included.
      if (!isOneOf(Name, {"cassert", "assert.h"}))
        Names.push_back(Name.str());
    }
    return Shop.Store.load("unusable", With.key() + digestOfParts(Names)) ? Strings() : Names;
  });
}

bool PrecompiledHeaders::areHarmlessFirst(const Units &Batch, const Strings &Headers) const {
  return remembered<bool>(Shop, "harmless", Batch, [&] {
    std::optional<Preprocessed> Before = look(Shop, Batch);
    std::optional<Preprocessed> After =
        look(Shop, Batch, "#include <" + llvm::join(Headers, ">\n#include <") + ">\n");
    return Before && After && Before->UnorderedContent == After->UnorderedContent &&
           Before->Macros == After->Macros;
  });
}

std::string PrecompiledHeaders::find(const Units &Batch) {
  const Strings &Headers = headersFor(Batch);
  const Compiler &With = Batch.front()->Base->Tools.With;
  Digest Key = With.key() + digestOfParts(Headers);
  std::string Path = Headers.empty() ? "" : Found.get(Key, [&]() -> std::string {
    std::optional<Record> Known = decode<Record>(Shop.Store.load("precompiled", Key));
    if (!Known || !Shop.Inputs.isCurrent(With, Known->first))
      return "";
    // GCC finds one only by this ending.
    std::string Link = Shop.Folder.newPath("system", ".h.gch");
    return llvm::sys::fs::create_link(Shop.Store.pathOf("pch", Known->second), Link) ||
                   digestOfFile(Link) != Known->second
               ? ""
               : Link;
  });
  return !Path.empty() && areHarmlessFirst(Batch, Headers) ? Path : "";
}

void PrecompiledHeaders::make(const Units &Batch) {
  const Strings &Headers = headersFor(Batch);
  if (Headers.empty() || !find(Batch).empty() || !areHarmlessFirst(Batch, Headers))
    return;
  const Context &Base = *Batch.front()->Base;
  const Compiler &With = Base.Tools.With;
  // In the cache's folder, so that it can be renamed into place.
  std::string Output = Shop.Store.pathOf("pch", Shop.Folder.newPath("unfinished"));
  std::string Rule = Shop.Folder.newPath("system", ".d");
  Strings Command = objectCommand(Shop, With, /*Optimizes=*/false);
  for (const std::string &Name : Headers)
    Command.insert(Command.end(), {"-include", Name});
  if (Base.IsClang)
    Command.insert(Command.end(), {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"});
  Command.insert(Command.end(),
                 {"-x", "c++-header", "/dev/null", "-o", Output, "-MD", "-MF", Rule});
  // Without it, later runs only take longer.
  auto Done = llvm::expectedToStdOptional(runTool(Shop, "precompile", std::move(Command)));
  auto Read = Done && Done->succeeded() ? llvm::expectedToStdOptional(readInputs(Shop, Rule))
                                        : std::nullopt;
  auto Inputs = Read ? Shop.Inputs.record(With, *Read, Shop.Folder.madeAt()) : std::nullopt;
  if (Digest Own = digestOfFile(Output);
      Inputs && !llvm::sys::fs::rename(Output, Shop.Store.pathOf("pch", Own)))
    Shop.Store.store("precompiled", With.key() + digestOfParts(Headers),
                     encode(Record(*Inputs, Own)));
  else
    removeTree(Output);
}

void PrecompiledHeaders::giveUp(const Units &Batch) {
  Shop.Store.store("unusable",
                   Batch.front()->Base->Tools.With.key() + digestOfParts(headersFor(Batch)), "");
}

void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command) {
  auto First = llvm::find(Command, "/dev/null");
  First[-1] = IsClang ? "-include-pch" : "-include";
  *First = IsClang ? Precompiled : StringRef(Precompiled).rsplit('.').first.str();
}

} // namespace docproof
