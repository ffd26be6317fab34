// What `\include a.cpp` or an untagged block means depends on the settings of the tool that renders the
// page. This reads those few settings from Doxyfile, conf.py, mkdocs.yml and an AsciiDoc book's main
// page, as text: nothing in them is run.

#ifndef DOCPROOF_PROJECT_RENDERERS_H
#define DOCPROOF_PROJECT_RENDERERS_H

#include "lib/model/Document.h"

namespace docproof {

/// The Doxyfiles that may apply to the files in \p Folder, nearest first.
Strings findDoxyfiles(StringRef Folder, StringRef Root);

/// The words of a Doxyfile's setting, without their quotes.
Strings readDoxygenSetting(StringRef Doxyfile, StringRef Key);

/// For the files of \p Kind in \p Folder, of the project at \p Root.
RendererSettings readRendererSettings(StringRef Folder, StringRef Root, FileKind Kind);

} // namespace docproof

#endif
