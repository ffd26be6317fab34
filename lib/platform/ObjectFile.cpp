#include "lib/platform/ObjectFile.h"

#include "lib/model/Types.h"
#include "lib/support/Text.h"

#include "lib/support/Host.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/Triple.h"

#include <re2/re2.h>

namespace docproof {
namespace object = llvm::object;
using enum object::SymbolRef::Flags;

template <typename T> static T orDefault(Expected<T> Value) {
  return llvm::expectedToStdOptional(std::move(Value)).value_or(T());
}

static std::optional<unsigned> sectionOf(const object::SymbolRef &Symbol) {
  auto Holder = llvm::expectedToStdOptional(Symbol.getSection());
  if (!Holder || *Holder == Symbol.getObject()->section_end())
    return std::nullopt;
  return (*Holder)->getIndex();
}

/// The linker keeps one copy of a section in a group. That is how inline code is compiled.
static bool isInGroup(const object::SymbolRef &Symbol) {
  return sectionOf(Symbol) &&
         object::ELFSectionRef(*llvm::cantFail(Symbol.getSection())).getFlags() &
             llvm::ELF::SHF_GROUP;
}

static bool isImport(const object::SymbolRef &Symbol) {
  uint32_t Flags = orDefault(Symbol.getFlags());
  return Flags & SF_Undefined || (Flags & (SF_Weak | SF_Common) && !isInGroup(Symbol));
}

static void addSymbol(const object::ELFSymbolRef &Symbol, ObjectFile &Into) {
  uint32_t Flags = orDefault(Symbol.getFlags());
  StringRef Name = orDefault(Symbol.getName());
  ObjectFile::Symbol New{.Section = Into.IsShared ? 0 : sectionOf(Symbol).value_or(0),
                         .IsWeak = Flags & (SF_Weak | SF_Common) ||
                                   Symbol.getBinding() == llvm::ELF::STB_GNU_UNIQUE ||
                                   isInGroup(Symbol),
                         .IsHidden = (Flags & SF_Hidden) != 0,
                         .IsVariable = Symbol.getELFType() == llvm::ELF::STT_OBJECT,
                         .IsThreadLocal = Symbol.getELFType() == llvm::ELF::STT_TLS};
  if (Flags & SF_Global && !(Flags & SF_Undefined))
    Into.Defined[Name] = New;
  if (Flags & SF_Global && isImport(Symbol))
    Into.Imported[Name] = New;
  if (New.Section && !Name.starts_with(".") &&
      (Name.consume_back("_runEv") || Name.consume_back("_runv") || Name.consume_back("_run")) &&
      Name.contains(ExamplePrefix))
    Into.Entries[Name.substr(Name.rfind(ExamplePrefix))] = New.Section;
}

static void readRelocations(const object::SectionRef &Table, ObjectFile::Section &Into) {
  for (const object::RelocationRef &Relocation : Table.relocations()) {
    object::symbol_iterator Symbol = Relocation.getSymbol();
    if (Symbol == Table.getObject()->symbol_end())
      continue;
    if (isImport(*Symbol))
      Into.Imports.push_back(orDefault(Symbol->getName()).str());
    else
      Into.Sections.push_back(sectionOf(*Symbol).value_or(0));
  }
}

/// Any code can walk a section that has a plain name, from __start_NAME. Those of sanitizers and
/// profilers only describe other sections.
static bool isRegistry(StringRef Section) {
  return !Section.empty() && llvm::all_of(Section, isIdentifierCharacter) &&
         !startsWithOneOf(Section, {"__", "asan_", "hwasan_", "xray_"});
}

static void readSections(const object::ELFObjectFileBase &File, ObjectFile &Result) {
  std::vector<StringRef> Names;
  for (const object::SectionRef &Section : File.sections()) {
    Names.resize(Section.getIndex() + 1);
    Names.back() = orDefault(Section.getName());
  }
  Result.Sections.resize(Names.size());
  llvm::StringMap<unsigned> Functions;
  for (auto [Index, Name] : llvm::enumerate(Names))
    if (StringRef Function = Name; Function.consume_front(".text."))
      Functions[Function] = Index;

  for (const object::SectionRef &Section : File.sections()) {
    auto Index = static_cast<unsigned>(Section.getIndex());
    StringRef Name = Names[Index];
    Result.Sections[Index].Name = Name;
    Result.Sections[Index].Bytes = orDefault(Section.getContents());
    if (auto Target = llvm::expectedToStdOptional(Section.getRelocatedSection());
        Target && *Target != File.section_end() && !Name.contains(".debug_"))
      readRelocations(Section, Result.Sections[(*Target)->getIndex()]);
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
}

llvm::DenseSet<unsigned> ObjectFile::sectionsReachedFrom(std::vector<unsigned> Starts) const {
  llvm::DenseSet<unsigned> Reached;
  while (!Starts.empty()) {
    unsigned Next = Starts.back();
    Starts.pop_back();
    if (Reached.insert(Next).second)
      llvm::append_range(Starts, Sections[Next].Sections);
  }
  return Reached;
}

Symbols importsReached(ArrayRef<const ObjectFile *> Files, unsigned Entry) {
  Symbols Met;
  std::vector<std::pair<const ObjectFile *, std::vector<unsigned>>> Pending{
      {Files.front(), {Entry}}};
  for (const ObjectFile *File : Files)
    Pending.emplace_back(File, File->Roots);
  while (!Pending.empty()) {
    auto [File, Starts] = std::move(Pending.back());
    Pending.pop_back();
    for (unsigned Index : File->sectionsReachedFrom(std::move(Starts)))
      for (StringRef Name : File->Sections[Index].Imports) {
        // So the linker's --wrap names the function that it wraps.
        Name.consume_front("__real_");
        if (!Met.insert(Name.str()).second)
          continue;
        // The first strong definition wins, or else the first weak one.
        const ObjectFile *Winner = nullptr;
        for (const ObjectFile *Next : Files)
          if (Next->Defined.contains(Name) && (!Winner || (Winner->Defined.lookup(Name).IsWeak &&
                                                           !Next->Defined.lookup(Name).IsWeak)))
            Winner = Next;
        if (Winner)
          Pending.push_back({Winner, {Winner->Defined.lookup(Name).Section}});
      }
  }
  return Met;
}

Expected<ObjectFile> ObjectFile::parse(llvm::MemoryBufferRef Bytes, Depth How) {
  auto Opened = object::ObjectFile::createELFObjectFile(Bytes);
  if (!Opened)
    return Opened.takeError();
  const auto &File = llvm::cast<object::ELFObjectFileBase>(**Opened);
  ObjectFile Result{.IsShared = !File.isRelocatableObject()};
  if (!Result.IsShared && How == Depth::Sections)
    readSections(File, Result);
  for (const object::ELFSymbolRef &Symbol :
       Result.IsShared ? File.getDynamicSymbolIterators() : File.symbols())
    if (How == Depth::Sections || !isInGroup(Symbol))
      addSymbol(Symbol, Result);
  return Result;
}

std::string plainNameOf(StringRef Symbol) {
  static const RE2 Arguments("<[^<>]*>|\\[.*");
  std::string Name = llvm::demangle(Symbol);
  while (RE2::GlobalReplace(&Name, Arguments, "") > 0)
    ;
  StringRef Word = StringRef(Name).split('(').first;
  return Word.substr(Word.find_last_of(": ~") + 1).str();
}

Strings findSourceNames(llvm::MemoryBufferRef Object) {
  Strings Names;
  if (auto File = orDefault(object::ObjectFile::createELFObjectFile(Object)))
    for (const object::ELFSymbolRef Symbol : File->symbols())
      if (Symbol.getELFType() == llvm::ELF::STT_FILE)
        Names.emplace_back(llvm::sys::path::filename(orDefault(Symbol.getName())));
  // The compiler's start-up code is in every shared library.
  std::erase(Names, "crtstuff.c");
  return Names;
}

bool hasInLoadedData(StringRef Object, StringRef Text) {
  auto File = orDefault(object::ObjectFile::createELFObjectFile({Object, ""}));
  return !File || llvm::any_of(File->sections(), [&](const object::ELFSectionRef Section) {
    return Section.getFlags() & llvm::ELF::SHF_ALLOC &&
           orDefault(Section.getContents()).contains(Text);
  });
}

Expected<std::string> bypassWrappers(llvm::MemoryBufferRef Object, const Symbols &Wrapped) {
  llvm::objcopy::ConfigManager Edit;
  llvm::BumpPtrAllocator Arena;
  for (const std::string &Name : Wrapped)
    Edit.Common.SymbolsToRename[Name] = llvm::StringSaver(Arena).save("__real_" + Name);
  auto File = object::createBinary(Object);
  if (!File)
    return File.takeError();
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  if (Error Failure = llvm::objcopy::executeObjcopyOnBinary(Edit, **File, Out))
    return Failure;
  return Bytes;
}

Error disownInlineCode(std::string &Object, ArrayRef<std::string> Ids) {
  Expected<ObjectFile> Graph = ObjectFile::parse({Object, ""});
  if (!Graph)
    return Graph.takeError();
  std::vector<unsigned> Starts = Graph->Roots;
  for (const std::string &Id : Ids)
    Starts.push_back(Graph->Entries.lookup(Id));
  llvm::DenseSet<unsigned> Reached = Graph->sectionsReachedFrom(Starts);

  auto File = llvm::cantFail(object::ObjectFile::createELFObjectFile({Object, ""}));
  auto Order = File->isLittleEndian() ? llvm::endianness::little : llvm::endianness::big;
  using llvm::support::endian::read32;
  // A group lists its sections after a word of flags. Its own name is a symbol in it.
  llvm::DenseSet<unsigned> Disowned;
  char *Table = nullptr;
  for (object::ELFSectionRef Section : File->sections()) {
    StringRef Bytes = orDefault(Section.getContents());
    if (Section.getType() == llvm::ELF::SHT_SYMTAB)
      Table = &Object[Section.getOffset()];
    std::vector<unsigned> Group{static_cast<unsigned>(Section.getIndex())};
    for (size_t At = 4; Section.getType() == llvm::ELF::SHT_GROUP && At < Bytes.size(); At += 4)
      Group.push_back(read32(Bytes.data() + At, Order));
    if (Group.size() > 1 &&
        llvm::none_of(Group, [&](unsigned Index) { return Reached.contains(Index); }))
      Disowned.insert(Group.begin(), Group.end());
  }
  // Each symbol starts with the offset of its name. `_Z3foov` becomes `Z3foov`.
  size_t Size = File->is64Bit() ? sizeof(llvm::ELF::Elf64_Sym) : sizeof(llvm::ELF::Elf32_Sym);
  for (const object::SymbolRef &Symbol : File->symbols())
    if (Disowned.contains(sectionOf(Symbol).value_or(0)) &&
        orDefault(Symbol.getName()).size() > 1 &&
        !orDefault(Symbol.getName()).starts_with("DW.ref.")) {
      char *Name = Table + (Size * Symbol.getRawDataRefImpl().d.b);
      llvm::support::endian::write32(Name, read32(Name, Order) + 1, Order);
    }
  return Error::success();
}

bool haveSameInstances(const ObjectFile &First, const ObjectFile &Second) {
  llvm::StringMap<std::string> CodeByName;
  for (const ObjectFile *File : {&First, &Second})
    for (const ObjectFile::Section &Section : File->Sections) {
      auto SymbolOf = [](StringRef Name) { return Name.substr(Name.find("._Z")).substr(1); };
      if (!startsWithOneOf(Section.Name, {".text.", ".data.", ".rodata."}) ||
          !StringRef(llvm::demangle(SymbolOf(Section.Name))).contains('<'))
        continue;
      // A function that is only declared so far is an import, and later a section.
      Symbols Used(Section.Imports.begin(), Section.Imports.end());
      for (unsigned Index : Section.Sections)
        Used.insert(SymbolOf(File->Sections[Index].Name).str());
      Used.erase("");
      std::string Code = Section.Bytes.str() + llvm::join(Used, " ");
      if (CodeByName.try_emplace(Section.Name, Code).first->second != Code)
        return false;
    }
  return true;
}

Symbols findStartUp(StringRef Object) {
  std::optional<ObjectFile> File = llvm::expectedToStdOptional(ObjectFile::parse({Object, ""}));
  Symbols Names;
  if (!File)
    return Names;
  auto IsIgnored = [&](unsigned Index) {
    StringRef Name = File->Sections[Index].Name;
    return Name.starts_with(".gcc_except") || Name.contains("docproof_runtimeL16watchTermination");
  };
  std::erase_if(File->Roots, IsIgnored);
  // The runtime's own initialiser shares a table with any other of its priority.
  for (unsigned Root : File->Roots)
    std::erase_if(File->Sections[Root].Sections, IsIgnored);
  static const RE2 Plumbing(
      R"(^\.(init|fini)_array|^\.(text(\.startup)?|rodata.*)$|__ioinit|_GLOBAL__sub_I|__static_initialization|__cxx_global_var_init|^\.\w+\._Z(GV)?NS[t3].*2idE$)");
  for (unsigned Index : File->sectionsReachedFrom(File->Roots)) {
    const ObjectFile::Section &Section = File->Sections[Index];
    if (!RE2::PartialMatch(Section.Name, Plumbing))
      Names.insert(Section.Name);
    for (StringRef Name : Section.Imports)
      if (!startsWithOneOf(Name, {"_ZNSt8ios_base4Init", "__cxa_atexit", "__dso_handle",
                                  "_GLOBAL_OFFSET_TABLE_"}))
        Names.insert(Name.str());
  }
  return Names;
}

bool hasTemplateStatic(const Symbols &StartUp) {
  return llvm::any_of(StartUp, [](StringRef Section) {
    // A function's own static variables start when it is called.
    StringRef Variable = Section.substr(Section.find("._Z")).substr(1);
    return startsWithOneOf(Section, {".bss.", ".tbss.", ".data._"}) &&
           !startsWithOneOf(Variable, {"_ZZ", "_ZGVZ"}) &&
           StringRef(llvm::demangle(Variable)).contains('<');
  });
}

bool isSystemSymbol(const std::string &Symbol) {
  static const RE2 Reserved(
      R"(^(_Z(T[VISTCHW]|GV)?N?[KVRO]*(S[tabsiod]|9__gnu_cxx|10__cxxabiv1)|_Z(n[wa]|d[la])|_ZT[IS](PK?)?D?[a-z]$|_[_A-Y]|(docproof_|Docproof)|\.TOC\.|(atexit|at_quick_exit|pthread_atfork)$))");
  return RE2::PartialMatch(Symbol, Reserved) || isInCLibrary(Symbol);
}

bool hidesWhoUsesWhat(StringRef Object) {
  auto IsTable = [](StringRef Name) { return isOneOf(Name, {".got2", ".toc", ".opd"}); };
  auto Opened = llvm::expectedToStdOptional(object::ObjectFile::createELFObjectFile({Object, ""}));
  if (!Opened || !(*Opened)->makeTriple().isPPC())
    return false;
  ObjectFile File = orDefault(ObjectFile::parse({Object, ""}));
  for (auto [Index, Section] : llvm::enumerate(File.Sections))
    if (IsTable(Section.Name) && !llvm::all_of(importsReached({&File}, Index), isSystemSymbol))
      return true;
  return false;
}

} // namespace docproof
