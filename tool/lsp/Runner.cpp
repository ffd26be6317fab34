#include "tool/lsp/Runner.h"

#include "lib/support/Process.h"

namespace docproof {

void BackgroundRunner::cancel() {
  if (!Thread.joinable())
    return;
  setCancelled(true);
  Thread.join();
  setCancelled(false);
}

void BackgroundRunner::start(const Job &Next) {
  cancel();
  std::erase_if(Pending, [&](const Job &Queued) {
    return Queued == Next || (Queued.Path == Next.Path && !Next.Line);
  });
  Pending.push_front(Next);
  Thread = std::thread([this] { work(); });
}

void BackgroundRunner::work() {
  for (; !Pending.empty(); Pending.pop_front()) {
    Request Asked = Base;
    Asked.Paths = {Pending.front().Path};
    Asked.Wanted = {};
    if (std::optional<unsigned> Line = Pending.front().Line)
      Asked.Wanted.Lines[Asked.Paths.front()] = {*Line};
    Asked.PlanUpdates = true;
    Journal Log;
    Expected<Outcome> Done = check(Asked, Log);
    if (interruptingSignal())
      return llvm::consumeError(Done.takeError());
    Deliver(Pending.front(), std::move(Done));
  }
}

} // namespace docproof
