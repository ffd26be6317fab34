#include "lib/build/Precompiled.h"

#include "lib/build/Compile.h"
#include "lib/support/Serial.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace docproof {
namespace {

/// The files that went into a precompiled header, and its own digest.
using Record = std::pair<InputRecord, Digest>;

Digest digestOfFile(const std::string &Path) {
  auto Bytes =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Bytes ? digestOf((*Bytes)->getBuffer()) : "";
}

void precompile(const Workshop &Shop, const Context &Base, const Digest &Key) {
  const Compiler &With = Base.Tools.With;
  // In the cache's folder, so that it can be renamed into place.
  std::string Output = Shop.Store.pathOf("pch", Shop.Folder.newPath("unfinished"));
  std::string Rule = Shop.Folder.newPath("system", ".d");
  Strings Command = objectCommand(Shop, With, /*Optimizes=*/false);
  for (StringRef Operand : *Base.Hoistable)
    Command.insert(Command.end(), {"-include", Operand.trim("<>").str()});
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
    Shop.Store.store("precompiled", Key, encode(Record(*Inputs, Own)));
  else
    removeTree(Output);
  if (Done && !Done->succeeded())
    Shop.Store.store("unusable", Key, "");
}

} // namespace

Digest PrecompiledHeaders::keyFor(const Unit &Subject) const {
  const Context &Base = *Subject.Base;
  const Compiler &With = Base.Tools.With;
  // A launcher may not ship the file. C's headers are quick to read.
  if (!Shop.Store.isOn() || !Shop.Launcher.empty() || With.Lang == Language::C || Subject.IsTimed ||
      Subject.KeepsIncludes || Base.Hoistable->empty() ||
      With.hasFlag({"-include", "-imacros", "-iquote"}))
    return {};
  Digest Key = With.key() + digestOfParts(*Base.Hoistable);
  return Shop.Store.load("unusable", Key) ? "" : Key;
}

std::string PrecompiledHeaders::find(const Unit &Subject) {
  Digest Key = keyFor(Subject);
  return Key.empty() ? "" : Found.get(Key, [&]() -> std::string {
    std::optional<Record> Known = decode<Record>(Shop.Store.load("precompiled", Key));
    if (!Known || !Shop.Inputs.isCurrent(Subject.Base->Tools.With, Known->first))
      return "";
    // GCC finds one only by this ending.
    std::string Link = Shop.Folder.newPath("system", ".h.gch");
    return llvm::sys::fs::create_link(Shop.Store.pathOf("pch", Known->second), Link) ||
                   digestOfFile(Link) != Known->second
               ? ""
               : Link;
  });
}

void PrecompiledHeaders::make(const Unit &Subject) {
  if (Digest Key = keyFor(Subject); !Key.empty() && find(Subject).empty())
    Made.get(Key, [&] {
      precompile(Shop, *Subject.Base, Key);
      return true;
    });
}

void PrecompiledHeaders::giveUp(const Unit &Subject) {
  Shop.Store.store("unusable", keyFor(Subject), "");
}

void usePrecompiled(const std::string &Precompiled, bool IsClang, Strings &Command) {
  auto First = llvm::find(Command, "/dev/null");
  First[-1] = IsClang ? "-include-pch" : "-include";
  *First = IsClang ? Precompiled : StringRef(Precompiled).rsplit('.').first.str();
}

} // namespace docproof
