// Reads `.docproof.yaml` and --config.

#ifndef DOCPROOF_PROJECT_CONFIGFILE_H
#define DOCPROOF_PROJECT_CONFIGFILE_H

#include "lib/model/Config.h"

namespace docproof {

inline constexpr StringRef ConfigFileName = ".docproof.yaml";

/// Lays the keys of \p Yaml over \p Base. Paths in it are relative to
/// \p Directory; \p Origin is its file, or the option that it came from.
Expected<Config> parseConfig(StringRef Yaml, StringRef Origin, StringRef Directory, Config Base);

/// Whether \p Yaml has `InheritParentConfig: true`. Its lists then add to those of its Base.
bool inheritsParent(StringRef Yaml);

/// Whether `Exclude` matches \p Path or a folder above it.
bool isExcluded(StringRef Path, const Config &Settings);

} // namespace docproof

#endif
