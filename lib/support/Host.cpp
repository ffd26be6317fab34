#include "lib/support/Host.h"

#include "llvm/Support/MemoryBuffer.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <unistd.h>

namespace docproof {

static std::string readProcessFile(int ProcessId, StringRef Name) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream("/proc/" + Twine(ProcessId) + "/" + Name);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

uint64_t residentBytes(int ProcessId) {
  uint64_t Pages = 0;
  llvm::to_integer(
      StringRef(readProcessFile(ProcessId, "statm")).split(' ').second.split(' ').first, Pages);
  return Pages * sysconf(_SC_PAGESIZE);
}

int parentProcessId() { return getppid(); }

Strings commandLineOf(int ProcessId) {
  std::string Joined = readProcessFile(ProcessId, "cmdline");
  Strings Arguments;
  for (StringRef Rest = Joined; !Rest.empty(); Rest = Rest.split('\0').second)
    Arguments.push_back(Rest.split('\0').first.str());
  return Arguments;
}

std::string identityOfProcess(int ProcessId) {
  constexpr size_t StartTimeField = 19;
  std::string Status = readProcessFile(ProcessId, "stat");
  llvm::SmallVector<StringRef> Fields;
  StringRef(Status).rsplit(") ").second.split(Fields, ' ');
  return (Twine(ProcessId) + "-" + (Fields.size() > StartTimeField ? Fields[StartTimeField] : ""))
      .str();
}

std::string fileThatHolds(const void *Address) {
  Dl_info Holder{};
  return dladdr(Address, &Holder) ? Holder.dli_fname : "";
}

bool isInCLibrary(StringRef Name) {
  static void *const WithMaths = dlopen(LIBM_SO, RTLD_LAZY);
  return WithMaths && dlsym(WithMaths, Name.str().c_str());
}

} // namespace docproof
