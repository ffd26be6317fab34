#include "lib/build/Libraries.h"

#include "lib/support/Files.h"

#include "llvm/ADT/SetVector.h"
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

Strings takenWhole(ArrayRef<std::string> Inputs) {
  Strings Whole;
  bool IsOn = false;
  for (StringRef Each : Inputs)
    for (StringRef Word : llvm::split(Each, ','))
      if (Word.ends_with("-whole-archive"))
        IsOn = !Word.contains("-no-");
      else if (IsOn)
        Whole.push_back(Word.str());
  return Whole;
}

/// What cannot be read here, such as a linker script, has no parts.
LibraryIndex::Library LibraryIndex::read(const std::string &Path) {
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
  } else if (auto Whole = llvm::expectedToStdOptional(ObjectFile::parse(*Result.File))) {
    for (StringRef Symbol : Whole->Defined.keys())
      Result.Parts[Symbol] = *Result.File;
  }
  return Result;
}

const LibraryIndex::Library &LibraryIndex::open(const std::string &Path) {
  return Opened.get(Path, [&] { return read(Path); });
}

/// \p Symbol is one that it should define.
const ObjectFile &LibraryIndex::part(llvm::MemoryBufferRef Bytes, StringRef Symbol) {
  return Parts.get(std::to_string(reinterpret_cast<uintptr_t>(Bytes.getBufferStart())), [&] {
    // A member that is left for link-time optimisation may do anything.
    auto Part = llvm::expectedToStdOptional(ObjectFile::parse(Bytes));
    return Part && Part->Defined.contains(Symbol) ? std::move(*Part)
                                                  : ObjectFile{.ActsUnasked = true};
  });
}

const ObjectFile *LibraryIndex::findDefinition(StringRef Symbol, ArrayRef<std::string> Libraries) {
  for (const std::string &Path : Libraries)
    if (const Library &Each = open(Path); Each.Parts.contains(Symbol))
      return &part(Each.Parts.lookup(Symbol), Symbol);
  return nullptr;
}

std::vector<const ObjectFile *> LibraryIndex::partsOf(const std::string &Path) {
  llvm::SetVector<const ObjectFile *> All;
  for (const auto &Each : open(Path).Parts)
    All.insert(&part(Each.second, Each.first()));
  return {All.begin(), All.end()};
}

} // namespace docproof
