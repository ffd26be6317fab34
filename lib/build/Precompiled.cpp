#include "lib/build/Precompiled.h"

#include "lib/build/Compile.h"
#include "lib/support/Serial.h"
#include "lib/syntax/Tokens.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <set>

namespace docproof {
namespace {

/// What the cache knows of a precompiled header.
struct Record {
  /// For system headers. The key covers the configured includes.
  std::optional<InputRecord> Inputs;
  Digest Layout;
  /// Of the file itself.
  Digest Own;
  /// With Clang, the text of the project's headers, by their paths.
  std::map<std::string, std::string> Headers;
};

void fieldsOf(Record &R, auto &Visit) { Visit(R.Inputs, R.Layout, R.Own, R.Headers); }

/// Fewer do not repay making one.
constexpr unsigned ManyCompiles = 6;

Digest digestOfFile(const std::string &Path) {
  auto Bytes =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Bytes ? digestOf((*Bytes)->getBuffer()) : "";
}

/// GCC finds one only by this ending.
std::string newPath(const BuildServices &Services) {
  return Services.Folder.newPath("start", ".h.gch");
}

std::string overlayOf(const std::string &Precompiled) { return Precompiled + ".overlay"; }

bool differOnlyInComments(const std::string &First, const std::string &Second) {
  return std::ranges::equal(lex(First), lex(Second), {}, &Token::Text, &Token::Text);
}

/// Clang refuses a precompiled header once one of its files has another size, as after any edit to an
/// example. So it is shown the old text of those. False if their code has changed, even inactive code.
bool restoreHeaders(const BuildServices &Services, const Record &Kept,
                    const std::string &Precompiled) {
  llvm::vfs::YAMLVFSWriter Overlay;
  Overlay.setUseExternalNames(false);
  for (const auto &[Path, Old] : Kept.Headers) {
    std::string Now = readIfPresent(Path);
    if (Now == Old)
      continue;
    std::string Copy = Services.Folder.newPath("header");
    if (!differOnlyInComments(Old, Now) || llvm::errorToBool(writeFile(Copy, Old)))
      return false;
    for (const std::string &Spelling : std::set{resolvePath("/", Path), realPath(Path)})
      Overlay.addFileMapping(Spelling, Copy);
  }
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Overlay.write(Out);
  return Overlay.getMappings().empty() ||
         !llvm::errorToBool(writeFile(overlayOf(Precompiled), Text));
}

/// The files that it read, or nothing if it failed. Without it, compiles only take longer.
std::optional<Strings> precompile(const BuildServices &Services, const Context &Base,
                                  StringRef Text, const std::string &Output) {
  std::string Header = Services.Folder.newPath("start", ".h");
  Strings Command = objectCommand(Services, Base.Tools.With, /*Optimizes=*/false);
  // Clang reads a macro's text from its header again, whose comments may have been edited by then.
  if (Base.IsClang)
    Command.insert(Command.end(),
                   {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
  Command.insert(Command.end(),
                 {"-x", "c++-header", Header, "-o", Output, "-MD", "-MF", Header + ".d"});
  if (llvm::errorToBool(writeFile(Header, Text)))
    return std::nullopt;
  auto Done = llvm::expectedToStdOptional(runTool(Services, "precompile", std::move(Command)));
  return Done && Done->succeeded()
             ? llvm::expectedToStdOptional(readInputs(Services, Header + ".d"))
             : std::nullopt;
}

} // namespace

Digest PrecompiledHeaders::keyFor(const Unit &Subject, Kind Wanted) const {
  const Context &Base = *Subject.Base;
  const Compiler &With = Base.Tools.With;
  // A launcher may not ship the file. C's headers are quick to read.
  if (!Services.Launcher.empty() || !With.Modules.empty() || With.Lang == Language::C ||
      Subject.Batching.IsTimed || Subject.Caching.LooksForFiles ||
      With.hasFlag({"-include", "-imacros"}) ||
      (Wanted == Kind::Includes ? Base.Includes.empty()
                                : Subject.Prologue.KeepsIncludes || Base.Hoistable->empty()))
    return {};
  Digest Start =
      Wanted == Kind::Includes ? digestOfParts(Base.Includes) : digestOfParts(*Base.Hoistable);
  if (Services.Store.load("unusable", With.key() + Start))
    return {};
  return Services.Inputs.factsOf(With).Identity + Start +
         (Wanted == Kind::Includes
              ? Base.IncludesContent + (Subject.Caching.SeesLines ? Base.IncludesLayout : "")
              : "");
}

const PrecompiledHeader &PrecompiledHeaders::load(const Unit &Subject, Kind Wanted) {
  Digest Key = keyFor(Subject, Wanted);
  return Loaded.get(Key, [&]() -> PrecompiledHeader {
    std::optional<Record> Cached =
        Key.empty() ? std::nullopt : decode<Record>(Services.Store.load("precompiled", Key));
    if (!Cached ||
        (Cached->Inputs && !Services.Inputs.isCurrent(Subject.Base->Tools.With, *Cached->Inputs)))
      return {};
    std::string Link = newPath(Services);
    if (llvm::sys::fs::create_link(Services.Store.pathOf("pch", Cached->Own), Link) ||
        digestOfFile(Link) != Cached->Own || !restoreHeaders(Services, *Cached, Link))
      return {};
    return {Link, Wanted == Kind::Includes && Cached->Layout == Subject.Base->IncludesLayout};
  });
}

const PrecompiledHeader &PrecompiledHeaders::make(const Unit &Subject, Kind Wanted) {
  Digest Key = keyFor(Subject, Wanted);
  return Made.get(Key, [&]() -> PrecompiledHeader {
    const Context &Base = *Subject.Base;
    std::string Text = Wanted == Kind::Includes
                           ? (includesOf(Base) + "#define " + HasIncludesMacro + "\n").str()
                           : includesOf({.Includes = *Base.Hoistable});
    PrecompiledHeader New{newPath(Services), Wanted == Kind::Includes};
    std::optional<Strings> Read =
        Key.empty() ? std::nullopt : precompile(Services, Base, Text, New.Path);
    if (!Read)
      return {};
    Record Kept{.Layout = Base.IncludesLayout, .Own = digestOfFile(New.Path)};
    for (const std::string &Path : *Read)
      if (Base.IsClang && !Base.Facts->isSystemFile(Path))
        Kept.Headers[Path] = readIfPresent(Path);
    if (Services.Folder.isOlderThanAny(*Read))
      return {};
    if (Wanted == Kind::SystemHeaders)
      Kept.Inputs = Services.Inputs.record(Base.Tools.With, *Read, Services.Folder.madeAt(), Text);
    if (Services.Store.isOn() && (Wanted == Kind::Includes || Kept.Inputs) &&
        Services.Store.adopt("pch", Kept.Own, New.Path))
      Services.Store.store("precompiled", Key, encode(Kept));
    return New;
  });
}

void PrecompiledHeaders::expect(const Unit &Subject) {
  std::scoped_lock Lock(Mutex);
  ++Demand[Subject.Base->Family];
}

PrecompiledHeader PrecompiledHeaders::find(const Unit &Subject) {
  std::unique_lock Lock(Mutex);
  bool IsWorthMaking = Demand[Subject.Base->Family] >= ManyCompiles;
  Lock.unlock();
  for (Kind Wanted : {Kind::Includes, Kind::SystemHeaders}) {
    PrecompiledHeader Found = load(Subject, Wanted);
    if (IsWorthMaking && (Found.Path.empty() || (Wanted == Kind::Includes && !Found.IsExact)))
      Found = make(Subject, Wanted);
    if (!Found.Path.empty())
      return Found;
  }
  return {};
}

void PrecompiledHeaders::makeForLater(const Unit &Subject, bool IsCodeEdited) {
  Kind Wanted = IsCodeEdited || keyFor(Subject, Kind::Includes).empty() ? Kind::SystemHeaders
                                                                        : Kind::Includes;
  if (Services.Store.isOn() && load(Subject, Kind::Includes).Path.empty() &&
      load(Subject, Wanted).Path.empty())
    make(Subject, Wanted);
}

void PrecompiledHeaders::giveUp(const Unit &Subject, const PrecompiledHeader &Used) {
  const Context &Base = *Subject.Base;
  bool HasIncludes = Used.IsExact || Used.Path == load(Subject, Kind::Includes).Path;
  Services.Store.store(
      "unusable",
      Base.Tools.With.key() + digestOfParts(HasIncludes ? Base.Includes : *Base.Hoistable), "");
}

void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command) {
  auto First = llvm::find(Command, "/dev/null");
  First[-1] = IsClang ? "-include-pch" : "-include";
  *First = IsClang ? Precompiled : StringRef(Precompiled).rsplit('.').first.str();
  if (IsClang)
    Command.insert(Command.end(), {"-Xclang", "-fno-validate-pch"});
  if (isFile(overlayOf(Precompiled)))
    Command.insert(Command.end(), {"-ivfsoverlay", overlayOf(Precompiled)});
}

} // namespace docproof
