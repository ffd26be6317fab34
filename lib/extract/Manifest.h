// Reads a tests.json: an array of examples whose code is kept in files.

#ifndef DOCPROOF_EXTRACT_MANIFEST_H
#define DOCPROOF_EXTRACT_MANIFEST_H

#include "lib/model/Document.h"

namespace docproof {

/// A bad entry is a malformed example; only bad JSON is an error.
Error readManifest(Document &Manifest);

} // namespace docproof

#endif
