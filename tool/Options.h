// The command line.

#ifndef DOCPROOF_TOOL_OPTIONS_H
#define DOCPROOF_TOOL_OPTIONS_H

#include "lib/check/Request.h"
#include "lib/report/Formats.h"

namespace docproof {

struct Options {
  Request Check;
  Format Output = Format::Text;
  std::vector<std::pair<Format, std::string>> Reports;
  TextStyle Style;
  bool Update = false;
  std::string FixesFile;
  bool Init = false;
  bool Watch = false;
  bool Serve = false;
  bool TimeReport = false;
};

/// Prints and exits for --help and --version.
Expected<Options> parseOptions(ArrayRef<const char *> Arguments);

} // namespace docproof

#endif
