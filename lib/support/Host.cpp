#include "lib/support/Host.h"

#include <dlfcn.h>
#include <fstream>
#include <gnu/lib-names.h>
#include <unistd.h>

namespace docproof {

uint64_t residentBytes(int ProcessId) {
  uint64_t Reserved = 0;
  uint64_t Resident = 0;
  std::ifstream("/proc/" + std::to_string(ProcessId) + "/statm") >> Reserved >> Resident;
  return Resident * sysconf(_SC_PAGESIZE);
}

bool isInCLibrary(StringRef Name) {
  static void *const WithMaths = dlopen(LIBM_SO, RTLD_LAZY);
  return WithMaths && dlsym(WithMaths, Name.str().c_str());
}

} // namespace docproof
