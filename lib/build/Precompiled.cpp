#include "lib/build/Precompiled.h"

#include "lib/build/Compile.h"
#include "lib/model/Document.h"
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
  /// For system headers. For the other kinds the key covers them.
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

/// With less, the system's headers are most of the work, and those serve many files at once.
bool hasMuchProjectCode(const Context &Base) {
  constexpr uint64_t Much = 64 << 10;
  uint64_t Total = 0;
  for (const std::string &Path : *Base.Dependencies)
    if (uint64_t Size = 0; !Base.Facts->isSystemFile(Path) && !llvm::sys::fs::file_size(Path, Size))
      Total += Size;
  return Total >= Much;
}

} // namespace

std::vector<PrecompiledHeaders::Start> PrecompiledHeaders::startsOf(const Units &Batch) const {
  const Unit &First = *Batch.front();
  const Context &Base = *First.Base;
  const Compiler &With = Base.Tools.With;
  // A launcher may not ship the file. C's headers are quick to read.
  if (!Services.Launcher.empty() || !With.Modules.empty() || With.Lang == Language::C ||
      First.Batching.IsTimed || First.Caching.LooksForFiles ||
      With.hasFlag({"-include", "-imacros"}))
    return {};
  bool SeesLines =
      llvm::any_of(Batch, [](const Unit *Member) { return Member->Caching.SeesLines; });
  std::vector<Start> All;
  auto Add = [&](Kind What, const Twine &Text, const Digest &Content, const Digest &Layout) {
    Digest Origin = digestOfParts({With.key(), Text.str()});
    if (!Services.Store.load("unusable", Origin))
      All.push_back({What, Text.str(), Origin,
                     Base.Facts->Identity + Origin + Content + (SeesLines ? Layout : ""), Layout});
  };
  if (!Base.Includes.empty())
    Add(Kind::Includes, includesOf(Base) + "#define " + HasIncludesMacro + "\n",
        Base.IncludesContent, Base.IncludesLayout);
  else if (kindOfFile(Base.OwnFile) == FileKind::Header && Base.Preamble.empty() &&
           contextsOf(Batch).size() == 1 && hasMuchProjectCode(Base))
    Add(Kind::OwnFile, includeOf(Base.OwnFile) + "#define " + HasOwnFileMacro + "\n", Base.Content,
        Base.Layout);
  if (!First.Prologue.KeepsIncludes && !Base.Hoistable->empty())
    Add(Kind::SystemHeaders, includesOf({.Includes = *Base.Hoistable}), "", "");
  return All;
}

const PrecompiledHeader &PrecompiledHeaders::load(const Context &Base, const Start &Wanted) {
  return Loaded.get(Wanted.Key, [&]() -> PrecompiledHeader {
    std::optional<Record> Cached = decode<Record>(Services.Store.load("precompiled", Wanted.Key));
    if (!Cached || (Cached->Inputs && !Services.Inputs.isCurrent(Base.Tools.With, *Cached->Inputs)))
      return {};
    std::string Link = newPath(Services);
    if (llvm::sys::fs::create_link(Services.Store.pathOf("pch", Cached->Own), Link) ||
        digestOfFile(Link) != Cached->Own || !restoreHeaders(Services, *Cached, Link))
      return {};
    return {Link, Wanted.What != Kind::SystemHeaders && Cached->Layout == Wanted.Layout,
            Wanted.Origin};
  });
}

const PrecompiledHeader &PrecompiledHeaders::make(const Context &Base, const Start &Wanted) {
  return Made.get(Wanted.Key, [&]() -> PrecompiledHeader {
    bool IsSystems = Wanted.What == Kind::SystemHeaders;
    PrecompiledHeader New{newPath(Services), !IsSystems, Wanted.Origin};
    std::optional<Strings> Read = precompile(Services, Base, Wanted.Text, New.Path);
    if (!Read)
      return {};
    Record Kept{.Layout = Wanted.Layout, .Own = digestOfFile(New.Path)};
    for (const std::string &Path : *Read)
      if (Base.IsClang && !Base.Facts->isSystemFile(Path))
        Kept.Headers[Path] = readIfPresent(Path);
    if (Services.Folder.isOlderThanAny(*Read))
      return {};
    if (IsSystems)
      Kept.Inputs =
          Services.Inputs.record(Base.Tools.With, *Read, Services.Folder.madeAt(), Wanted.Text);
    if (Services.Store.isOn() && (!IsSystems || Kept.Inputs) &&
        Services.Store.adopt("pch", Kept.Own, New.Path))
      Services.Store.store("precompiled", Wanted.Key, encode(Kept));
    return New;
  });
}

void PrecompiledHeaders::expect(const Unit &Subject) {
  std::scoped_lock Lock(Mutex);
  ++Demand[Subject.Base->Family];
}

PrecompiledHeader PrecompiledHeaders::find(const Units &Batch) {
  const Context &Base = *Batch.front()->Base;
  std::unique_lock Lock(Mutex);
  bool IsWorthMaking = Demand[Base.Family] >= ManyCompiles;
  Lock.unlock();
  for (const Start &Wanted : startsOf(Batch)) {
    PrecompiledHeader Found = load(Base, Wanted);
    // The family's compiles may each have another own file.
    if (IsWorthMaking && Wanted.What != Kind::OwnFile &&
        (Found.Path.empty() || (Wanted.What == Kind::Includes && !Found.IsExact)))
      Found = make(Base, Wanted);
    if (!Found.Path.empty())
      return Found;
  }
  return {};
}

void PrecompiledHeaders::makeForLater(const Units &Batch, bool IsCodeEdited) {
  const Context &Base = *Batch.front()->Base;
  for (const Start &Wanted : Services.Store.isOn() ? startsOf(Batch) : std::vector<Start>()) {
    if (!load(Base, Wanted).Path.empty())
      return;
    if (!IsCodeEdited || Wanted.What == Kind::SystemHeaders) {
      make(Base, Wanted);
      return;
    }
  }
}

void PrecompiledHeaders::giveUp(const PrecompiledHeader &Used) {
  Services.Store.store("unusable", Used.Origin, "");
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
