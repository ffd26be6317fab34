#include "lib/support/Console.h"

#include "lib/support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <termios.h>
#include <unistd.h>

namespace docproof {

std::error_code writeTo(Stream Which, StringRef Text) {
  llvm::raw_fd_ostream Out(static_cast<int>(Which), /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

bool isCapableTerminal(Stream Which) {
  return isatty(static_cast<int>(Which)) && StringRef(getenv("TERM")) != "dumb";
}

std::optional<std::string> readInput(Duration Timeout) {
  if (!waitUntilReadable(STDIN_FILENO, Timeout))
    return "";
  std::array<char, 1 << 16> Buffer;
  ssize_t Count = read(STDIN_FILENO, Buffer.data(), Buffer.size());
  return Count > 0 ? std::optional(std::string(Buffer.data(), Count)) : std::nullopt;
}

std::shared_ptr<void> readSingleKeys() {
  termios Saved{};
  if (tcgetattr(STDIN_FILENO, &Saved) != 0)
    return nullptr;
  termios Raw = Saved;
  Raw.c_lflag &= ~(ICANON | ECHO);
  tcsetattr(STDIN_FILENO, TCSANOW, &Raw);
  return {nullptr, [Saved](void *) { tcsetattr(STDIN_FILENO, TCSANOW, &Saved); }};
}

} // namespace docproof
