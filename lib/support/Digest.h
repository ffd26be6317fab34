// Content hashes, which name cache entries and compare inputs.

#ifndef DOCPROOF_SUPPORT_DIGEST_H
#define DOCPROOF_SUPPORT_DIGEST_H

#include "lib/support/Basics.h"

#include "llvm/Support/xxhash.h"

namespace docproof {

/// 128 bits, as hexadecimal text.
using Digest = std::string;

inline Digest digestOf(StringRef Bytes) {
  llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, /*LowerCase=*/true, 16) +
         llvm::utohexstr(Hash.low64, /*LowerCase=*/true, 16);
}

/// The digest of several parts, which keeps their boundaries.
inline Digest digestOfParts(ArrayRef<std::string> Parts) {
  std::string Framed;
  for (const std::string &Part : Parts)
    Framed.append(std::to_string(Part.size())).append(":").append(Part);
  return digestOf(Framed);
}

inline uint64_t shortHash(StringRef Bytes) { return llvm::xxh3_64bits(Bytes); }

} // namespace docproof

#endif
