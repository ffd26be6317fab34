// A folder of build products, shared by rival processes and bounded in size.
//
// Nothing here is ever invalidated: a key is a digest of all that its entry
// depends on. Entries are written in one step and carry a checksum, so a
// damaged, missing or unusable one is a miss and costs only time.

#ifndef DOCPROOF_SUPPORT_CACHE_H
#define DOCPROOF_SUPPORT_CACHE_H

#include "lib/support/Digest.h"

namespace docproof {

class Cache {
public:
  /// With an empty \p Directory nothing is kept. \p Version sets apart what
  /// different builds of docproof store.
  Cache(std::string Directory, std::string Version);

  bool isOn() const { return !Directory.empty(); }

  std::optional<std::string> load(StringRef Kind, StringRef Key) const;
  void store(StringRef Kind, StringRef Key, StringRef Bytes) const;

  /// Removes the least recently used entries past \p MaxBytes.
  void prune(uint64_t MaxBytes) const;

  /// For an entry that a tool reads in place, at pathOf(). The caller guards against damage.
  bool adopt(StringRef Kind, StringRef Key, const std::string &File) const;
  std::string pathOf(StringRef Kind, StringRef Key) const;

private:
  std::string Directory;
  std::string Version;
  mutable std::atomic<bool> HasGrown = false;
};

} // namespace docproof

#endif
