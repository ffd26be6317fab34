// --lsp. It runs beside clangd, and offers only what is about examples. They run when a file is saved
// or a lens is used, never because it is opened or typed in.

#ifndef DOCPROOF_TOOL_LSP_SERVER_H
#define DOCPROOF_TOOL_LSP_SERVER_H

#include "lib/check/Request.h"

namespace docproof {

/// \p Base has the options for every check. Returns the exit status.
int serveEditor(const Request &Base);

} // namespace docproof

#endif
