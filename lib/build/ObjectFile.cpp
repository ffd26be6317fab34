#include "lib/build/ObjectFile.h"

#include "lib/model/Types.h"
#include "lib/support/Files.h"
#include "lib/support/Text.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ELFObjectFile.h"

#include <dlfcn.h>

namespace docproof {
namespace object = llvm::object;

template <typename T> static T orDefault(Expected<T> Value) {
  return llvm::expectedToStdOptional(std::move(Value)).value_or(T());
}

static std::optional<unsigned> sectionOf(const object::SymbolRef &Symbol) {
  auto Holder = llvm::expectedToStdOptional(Symbol.getSection());
  if (!Holder || *Holder == Symbol.getObject()->section_end())
    return std::nullopt;
  return (*Holder)->getIndex();
}

static void addSymbol(const object::ELFSymbolRef &Symbol, ObjectFile &Into) {
  using enum object::SymbolRef::Flags;
  uint32_t Flags = orDefault(Symbol.getFlags());
  if (Flags & SF_Global)
    (Flags & SF_Undefined ? Into.Referenced : Into.Defined)[orDefault(Symbol.getName())] = {
        .Section = Symbol.getObject()->isRelocatableObject() ? sectionOf(Symbol).value_or(0) : 0,
        .IsWeak = (Flags & (SF_Weak | SF_Common)) != 0 ||
                  Symbol.getBinding() == llvm::ELF::STB_GNU_UNIQUE,
        .IsVariable = Symbol.getELFType() == llvm::ELF::STT_OBJECT,
        .IsThreadLocal = Symbol.getELFType() == llvm::ELF::STT_TLS};
}

static void readSymbols(const object::ELFObjectFileBase &File, ObjectFile &Into) {
  for (const object::ELFSymbolRef &Symbol : File.symbols()) {
    addSymbol(Symbol, Into);
    StringRef Name = orDefault(Symbol.getName());
    unsigned Section = sectionOf(Symbol).value_or(0);
    if (Section == 0)
      continue;
    if (StringRef Entry = Name; !Name.starts_with(".") &&
                                (Entry.consume_back("_runEv") || Entry.consume_back("_runv") ||
                                 Entry.consume_back("_run")) &&
                                Entry.contains(ExamplePrefix))
      Into.Entries[Entry.substr(Entry.rfind(ExamplePrefix))] = Section;
  }
}

static void readRelocations(const object::SectionRef &Table, ObjectFile::Section &Into) {
  for (const object::RelocationRef &Each : Table.relocations()) {
    object::symbol_iterator Symbol = Each.getSymbol();
    if (Symbol == Table.getObject()->symbol_end())
      continue;
    if (std::optional<unsigned> Target = sectionOf(*Symbol))
      Into.Sections.push_back(*Target);
    else
      Into.Undefined.push_back(orDefault(Symbol->getName()).str());
  }
}

/// Whether start-up does more than construct <iostream>'s sentinel.
static bool initializesAnything(const ObjectFile &File, ArrayRef<StringRef> Names) {
  llvm::DenseSet<unsigned> Handlers{
      static_cast<unsigned>(llvm::find(Names, ".gcc_except_table") - Names.begin())};
  return llvm::any_of(File.sectionsReachedFrom(File.Roots, Handlers), [&](unsigned Index) {
    bool IsPlumbing = llvm::any_of(std::array{"_array", "__ioinit", "_GLOBAL__sub_I",
                                              "__static_initialization", ".text.startup"},
                                   [&](StringRef Part) { return Names[Index].contains(Part); });
    return !IsPlumbing || !llvm::all_of(File.Sections[Index].Undefined, [](StringRef Name) {
      return startsWithOneOf(
          Name, {"_ZNSt8ios_base4Init", "__cxa_atexit", "__dso_handle", "_GLOBAL_OFFSET_TABLE_"});
    });
  });
}

/// docproof is linked with the same C and C++ libraries as examples are.
static bool replacesSystemFunction(const ObjectFile &File) {
  return llvm::any_of(File.Defined, [](const auto &Each) {
    return !Each.second.IsWeak && dlsym(RTLD_DEFAULT, Each.getKeyData());
  });
}

/// Any code can walk a section that has a plain name, from __start_NAME. Those of sanitizers and
/// profilers only describe other sections.
static bool isRegistry(StringRef Section) {
  return !Section.empty() && llvm::all_of(Section, isIdentifierCharacter) &&
         !startsWithOneOf(Section, {"__", "asan_", "hwasan_", "xray_"});
}

static void readSections(const object::ELFObjectFileBase &File, ObjectFile &Result) {
  std::vector<StringRef> Names;
  for (const object::SectionRef &Each : File.sections()) {
    Names.resize(Each.getIndex() + 1);
    Names.back() = orDefault(Each.getName());
  }
  Result.Sections.resize(Names.size());
  llvm::StringMap<unsigned> Functions;
  for (auto [Index, Name] : llvm::enumerate(Names))
    if (StringRef Function = Name; Function.consume_front(".text."))
      Functions[Function] = Index;

  for (const object::SectionRef &Each : File.sections()) {
    auto Index = static_cast<unsigned>(Each.getIndex());
    StringRef Name = Names[Index];
    Result.Sections[Index].Name = Name;
    if (auto Target = llvm::expectedToStdOptional(Each.getRelocatedSection());
        Target && *Target != File.section_end())
      readRelocations(Each, Result.Sections[(*Target)->getIndex()]);
    // Only the unwind tables refer to a function's table of handlers.
    if (Name.consume_front(".gcc_except_table")) {
      auto Owner = Functions.find(Name.substr(1));
      (Owner == Functions.end() ? Result.Roots : Result.Sections[Owner->second].Sections)
          .push_back(Index);
    } else if (startsWithOneOf(Name, {".init", ".fini", ".preinit", ".ctors", ".dtors"}) ||
               isRegistry(Name)) {
      Result.Roots.push_back(Index);
    }
  }
  readSymbols(File, Result);
  Result.ActsUnasked = initializesAnything(Result, Names) || replacesSystemFunction(Result);
}

llvm::DenseSet<unsigned>
ObjectFile::sectionsReachedFrom(std::vector<unsigned> Starts,
                                const llvm::DenseSet<unsigned> &Barred) const {
  llvm::DenseSet<unsigned> Reached;
  while (!Starts.empty()) {
    unsigned Next = Starts.back();
    Starts.pop_back();
    if (!Barred.contains(Next) && Reached.insert(Next).second)
      llvm::append_range(Starts, Sections[Next].Sections);
  }
  return Reached;
}

Expected<ObjectFile> ObjectFile::parse(llvm::MemoryBufferRef Bytes) {
  auto Opened = object::ObjectFile::createELFObjectFile(Bytes);
  if (!Opened)
    return Opened.takeError();
  const auto &File = llvm::cast<object::ELFObjectFileBase>(**Opened);
  ObjectFile Result{.Path = Bytes.getBufferIdentifier().str(),
                    .IsShared = !File.isRelocatableObject(),
                    .ActsUnasked = true};
  if (!Result.IsShared)
    readSections(File, Result);
  else
    for (const object::ELFSymbolRef &Symbol : File.getDynamicSymbolIterators())
      addSymbol(Symbol, Result);
  return Result;
}

Expected<ObjectFile> ObjectFile::read(StringRef Path) {
  Expected<std::string> Bytes = readBytes(Path);
  Expected<ObjectFile> Result = Bytes ? parse({*Bytes, Path}) : Bytes.takeError();
  if (!Result)
    return makeError("the compiler wrote no usable object file: " + toString(Result.takeError()));
  return Result;
}

Strings findTemplateStatics(StringRef Object) {
  auto File = llvm::expectedToStdOptional(object::ObjectFile::createELFObjectFile({Object, ""}));
  if (!File)
    return {};
  Strings Guards;
  for (const object::SymbolRef &Symbol : (*File)->symbols())
    // A guard variable, but not a function's, nor the standard library's.
    if (StringRef Name = orDefault(Symbol.getName());
        Name.starts_with("_ZGV") && !startsWithOneOf(Name, {"_ZGVZ", "_ZGVNSt"}) &&
        sectionOf(Symbol) && StringRef(llvm::demangle(Name)).contains('<'))
      Guards.push_back(Name.str());
  llvm::sort(Guards);
  return Guards;
}

Error writeChanged(const ObjectFile &Object, ArrayRef<std::string> Hidden,
                   ArrayRef<std::string> Private, StringRef Path) {
  auto Opened = object::createBinary(Object.Path);
  if (!Opened)
    return Opened.takeError();
  llvm::objcopy::ConfigManager Changes;
  Strings Renamed;
  for (const std::string &Each : Private)
    Renamed.push_back(Each + ".own");
  for (auto [Old, New] : llvm::zip(Private, Renamed))
    Changes.Common.SymbolsToRename[Old] = New;
  for (const std::string &Each : Hidden)
    Changes.Common.SymbolsToRename[Each] = Object.Referenced.lookup(Each).IsThreadLocal
                                               ? "DocproofUnlinkedLocal"
                                               : "docproof_unlinked";
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  if (Error Failure = llvm::objcopy::executeObjcopyOnBinary(Changes, *Opened->getBinary(), Out))
    return Failure;
  return writeFile(Path, Bytes);
}

} // namespace docproof
