// --lsp, which shows failed examples in an editor. It runs beside clangd, and checks with the same
// code as the command line. Examples run when a file is saved or a lens is used, never because it is
// opened or typed in: opening a stranger's file must be safe.

#ifndef DOCPROOF_TOOL_LSP_SERVER_H
#define DOCPROOF_TOOL_LSP_SERVER_H

#include "lib/check/Request.h"

namespace docproof {

/// \p Base has the options for every check. Returns the exit status.
int serveEditor(const Request &Base);

} // namespace docproof

#endif
