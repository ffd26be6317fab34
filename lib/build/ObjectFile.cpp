#include "lib/build/ObjectFile.h"

#include "lib/model/Types.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"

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

static void readSymbols(const object::ObjectFile &File, ObjectFile &Into) {
  for (const object::SymbolRef &Symbol : File.symbols()) {
    StringRef Name = orDefault(Symbol.getName());
    uint32_t Flags = orDefault(Symbol.getFlags());
    if (Flags & object::SymbolRef::SF_Undefined)
      continue;
    unsigned Section = sectionOf(Symbol).value_or(0);
    if (Flags & object::SymbolRef::SF_Global)
      Into.Defined[Name] = {
          Section, (Flags & (object::SymbolRef::SF_Weak | object::SymbolRef::SF_Common)) != 0 ||
                       object::ELFSymbolRef(Symbol).getBinding() == llvm::ELF::STB_GNU_UNIQUE};
    if (StringRef Entry = Name; !Name.starts_with(".") &&
                                (Entry.consume_back("_runEv") || Entry.consume_back("_run")) &&
                                Entry.contains(ExamplePrefix))
      Into.Entries[Entry.substr(Entry.rfind(ExamplePrefix))] = Section;
    // A guard variable, but not a function's, nor the standard library's.
    if (Name.starts_with("_ZGV") && !startsWithOneOf(Name, {"_ZGVZ", "_ZGVNSt"}) &&
        StringRef(llvm::demangle(Name)).contains('<'))
      Into.TemplateStatics.push_back(Name.str());
  }
  llvm::sort(Into.TemplateStatics);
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
  std::vector<bool> Seen(Names.size());
  for (std::vector<unsigned> Pending = File.Roots; !Pending.empty();) {
    unsigned Next = Pending.back();
    Pending.pop_back();
    if (Seen[Next] || Names[Next] == ".gcc_except_table")
      continue;
    Seen[Next] = true;
    bool IsPlumbing = llvm::any_of(std::array{"_array", "__ioinit", "_GLOBAL__sub_I",
                                              "__static_initialization", ".text.startup"},
                                   [&](StringRef Part) { return Names[Next].contains(Part); });
    if (!IsPlumbing || !llvm::all_of(File.Sections[Next].Undefined, [](StringRef Name) {
          return startsWithOneOf(Name, {"_ZNSt8ios_base4Init", "__cxa_atexit", "__dso_handle",
                                        "_GLOBAL_OFFSET_TABLE_"});
        }))
      return true;
    llvm::append_range(Pending, File.Sections[Next].Sections);
  }
  return false;
}

Expected<ObjectFile> ObjectFile::read(StringRef Path) {
  auto Opened = object::ObjectFile::createObjectFile(Path);
  if (!Opened)
    return makeError("the compiler wrote no usable object file: " + toString(Opened.takeError()));
  const object::ObjectFile &File = *Opened->getBinary();
  ObjectFile Result{.Path = Path.str()};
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
    if (auto Target = llvm::expectedToStdOptional(Each.getRelocatedSection());
        Target && *Target != File.section_end())
      readRelocations(Each, Result.Sections[(*Target)->getIndex()]);
    // Only the unwind tables refer to a function's table of handlers.
    if (Name.consume_front(".gcc_except_table")) {
      auto Owner = Functions.find(Name.substr(1));
      (Owner == Functions.end() ? Result.Roots : Result.Sections[Owner->second].Sections)
          .push_back(Index);
    } else if (startsWithOneOf(Name, {".init_array", ".fini_array", ".ctors"})) {
      Result.Roots.push_back(Index);
    }
  }
  readSymbols(File, Result);
  Result.HasInitializers = initializesAnything(Result, Names);
  return Result;
}

} // namespace docproof
