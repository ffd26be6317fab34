// The parts of the Language Server Protocol that have nothing to do with examples: how messages are
// framed on standard input and output, and how files and positions are written.

#ifndef DOCPROOF_TOOL_LSP_PROTOCOL_H
#define DOCPROOF_TOOL_LSP_PROTOCOL_H

#include "lib/support/Basics.h"

#include "llvm/Support/JSON.h"

#include <mutex>

namespace docproof {

namespace json = llvm::json;

enum class RpcError : int16_t {
  Parse = -32700,
  InvalidRequest = -32600,
  NoSuchMethod = -32601,
  InvalidParameters = -32602,
  NotInitialized = -32002
};

class Connection {
public:
  /// The next message's content. Nothing at the end of the input, or on a signal.
  std::optional<std::string> receive();

  /// Any thread may send.
  void reply(const json::Value &Id, json::Value Result);
  void replyWithError(const json::Value &Id, RpcError Code, const Twine &Message);
  void notify(StringRef Method, json::Value Parameters);

private:
  bool readMore();
  void send(json::Object Message);

  std::string Unread;
  std::mutex Sending;
};

Expected<json::Value> parseMessage(StringRef Content);

/// Empty unless \p Uri names a file.
std::string pathOfUri(StringRef Uri);

/// A range within one line. All three count from 1, and the columns are in UTF-16.
json::Value rangeOf(unsigned Line, unsigned Begin, unsigned End);

/// The range of the bytes from \p Begin to \p End of \p Text.
json::Value rangeIn(StringRef Text, size_t Begin, size_t End);

} // namespace docproof

#endif
