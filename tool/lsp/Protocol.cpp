#include "tool/lsp/Protocol.h"

#include "lib/report/Places.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include "tool/Terminal.h"

#include "lib/support/Console.h"
#include "llvm/Support/FormatVariadic.h"

#include <re2/re2.h>

namespace docproof {

bool Connection::readMore() {
  std::optional<std::string> More = readInput(std::chrono::hours(1));
  Unread += More.value_or("");
  return More && !interruptingSignal();
}

std::optional<std::string> Connection::receive() {
  static const RE2 Length(R"((?im)content-length: *(\d+) *\r?$)", RE2::Latin1);
  static const RE2 EndOfHeader(R"((\r?\n\r?\n))", RE2::Latin1);
  // Escapes make a file's text longer in JSON.
  constexpr size_t Longest = 4 * MaxTextFileSize;
  for (;;) {
    re2::StringPiece Gap;
    while (!RE2::PartialMatch(Unread, EndOfHeader, &Gap)) {
      // No header is long, so anything before this is the rest of a broken message.
      constexpr size_t LongestHeader = 4096;
      Unread.erase(0, Unread.size() - std::min(Unread.size(), LongestHeader));
      if (!readMore())
        return std::nullopt;
    }
    std::string Header = Unread.substr(0, Gap.data() - Unread.data());
    Unread.erase(0, Header.size() + Gap.size());
    size_t Size = 0;
    if (!RE2::PartialMatch(Header, Length, &Size) || Size > Longest) {
      replyWithError(nullptr, RpcError::Parse,
                     "a message needs a Content-Length of at most " + formatSize(Longest));
      continue;
    }
    while (Unread.size() < Size)
      if (!readMore())
        return std::nullopt;
    std::string Content = Unread.substr(0, Size);
    Unread.erase(0, Size);
    return Content;
  }
}

void Connection::send(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  std::string Content = llvm::formatv("{0}", json::Value(std::move(Message)));
  std::scoped_lock Lock(Sending);
  // If the editor has gone, so has the input, which ends the server.
  llvm::consumeError(
      printOutput("Content-Length: " + std::to_string(Content.size()) + "\r\n\r\n" + Content));
}

void Connection::reply(const json::Value &Id, json::Value Result) {
  send(json::Object{{"id", Id}, {"result", std::move(Result)}});
}

void Connection::replyWithError(const json::Value &Id, RpcError Code, const Twine &Message) {
  send(json::Object{{"id", Id},
                    {"error", json::Object{{"code", static_cast<int>(Code)},
                                           {"message", printable(Message.str())}}}});
}

void Connection::notify(StringRef Method, json::Value Parameters) {
  send(json::Object{{"method", Method}, {"params", std::move(Parameters)}});
}

Expected<json::Value> parseMessage(StringRef Content) {
  // LLVM's parser recurses without a limit, so the depth is measured first.
  constexpr int Deepest = 200;
  int Depth = 0;
  bool IsInString = false;
  for (size_t I = 0; I < Content.size(); ++I) {
    char C = Content[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      IsInString = !IsInString;
    else if (!IsInString && (C == ']' || C == '}'))
      --Depth;
    else if (!IsInString && (C == '[' || C == '{') && ++Depth > Deepest)
      return makeError("the message is nested too deeply");
  }
  return json::parse(Content);
}

std::string pathOfUri(StringRef Uri) {
  if (!Uri.consume_front("file://"))
    return {};
  std::string Path;
  for (Uri = Uri.substr(Uri.find('/')); !Uri.empty(); Uri = Uri.drop_front())
    if (std::string Byte;
        Uri.starts_with("%") && Uri.size() > 2 && llvm::tryGetFromHex(Uri.substr(1, 2), Byte)) {
      Path += Byte;
      Uri = Uri.drop_front(2);
    } else {
      Path += Uri.front();
    }
  return Path.empty() ? "" : resolvePath("/", Path);
}

/// docproof counts from 1, and the protocol from 0.
static json::Value position(unsigned Line, unsigned Column) {
  return json::Object{{"line", std::max(Line, 1U) - 1}, {"character", Column - 1}};
}

json::Value rangeOf(unsigned Line, unsigned Begin, unsigned End) {
  return json::Object{{"start", position(Line, Begin)}, {"end", position(Line, End)}};
}

json::Value rangeIn(StringRef Text, size_t Begin, size_t End) {
  LineTable Table(Text);
  auto At = [&](size_t Offset) {
    const char *Place = Text.take_front(Offset).end();
    return position(Table.lineOf(Place), utf16ColumnOf(Table, Place));
  };
  return json::Object{{"start", At(Begin)}, {"end", At(End)}};
}

} // namespace docproof
