#include "lib/build/Libraries.h"

#include "lib/support/Files.h"

#include "llvm/Object/Archive.h"

namespace docproof {
namespace object = llvm::object;

static bool isNamedBy(StringRef Path, ArrayRef<std::string> Inputs) {
  StringRef Name = filename(Path);
  if (!Name.ends_with(".a") && !Name.contains(".so"))
    return false;
  return llvm::any_of(Inputs, [&](StringRef Input) {
    // `-l` may stand apart from its name, and a linker script may lead to a versioned file.
    Input.consume_front("-l");
    Input.consume_front(":");
    return Input.contains(Name) || Name.starts_with(filename(Input)) ||
           Name.starts_with(("lib" + Input + ".").str());
  });
}

Strings findLibraries(StringRef Output, ArrayRef<std::string> Inputs) {
  Strings Found;
  for (StringRef Each : llvm::split(Output, '\n')) {
    // A line is a file or `archive(member)`; mold starts it with a word.
    Each.consume_front("trace: ");
    StringRef Path = Each.ends_with(")") ? Each.rsplit('(').first : Each;
    if (isNamedBy(Path, Inputs) && !llvm::is_contained(Found, Path) && isFile(Path))
      Found.push_back(Path.str());
  }
  return Found;
}

/// What cannot be read here, such as a linker script, has no parts.
LibraryIndex::Library LibraryIndex::open(const std::string &Path) {
  auto File = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return {};
  Library Result{.File = std::move(*File)};
  if (auto Archive = llvm::expectedToStdOptional(object::Archive::create(*Result.File))) {
    std::map<uint64_t, llvm::MemoryBufferRef> Members;
    for (const object::Archive::Symbol &Symbol : (*Archive)->symbols()) {
      auto Member = llvm::expectedToStdOptional(Symbol.getMember());
      if (!Member)
        continue;
      auto [Entry, IsNew] = Members.try_emplace(Member->getChildOffset());
      if (IsNew)
        Entry->second = llvm::expectedToStdOptional(Member->getMemoryBufferRef())
                            .value_or(llvm::MemoryBufferRef());
      Result.Parts.try_emplace(Symbol.getName(), Entry->second);
    }
    Result.Reader = std::move(*Archive);
  } else if (auto Shared = llvm::expectedToStdOptional(ObjectFile::parse(*Result.File))) {
    for (StringRef Symbol : Shared->Defined.keys())
      Result.Parts[Symbol] = *Result.File;
  }
  return Result;
}

const ObjectFile *LibraryIndex::findDefinition(StringRef Symbol, ArrayRef<std::string> Libraries) {
  for (const std::string &Path : Libraries) {
    const Library &Each = Opened.get(Path, [&] { return open(Path); });
    auto Found = Each.Parts.find(Symbol);
    if (Found == Each.Parts.end())
      continue;
    llvm::MemoryBufferRef Bytes = Found->second;
    return &Parts.get(std::to_string(reinterpret_cast<uintptr_t>(Bytes.getBufferStart())), [&] {
      // A member that is left for link-time optimisation may do anything.
      auto Part = llvm::expectedToStdOptional(ObjectFile::parse(Bytes));
      return Part && Part->Defined.contains(Symbol) ? std::move(*Part)
                                                    : ObjectFile{.ActsUnasked = true};
    });
  }
  return nullptr;
}

} // namespace docproof
