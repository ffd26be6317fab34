// A check can take seconds, and the server must answer the editor meanwhile. So checks run on a thread
// of their own, one at a time, the newest request first.

#ifndef DOCPROOF_TOOL_LSP_RUNNER_H
#define DOCPROOF_TOOL_LSP_RUNNER_H

#include "lib/check/Check.h"

#include <deque>
#include <thread>

namespace docproof {

class BackgroundRunner {
public:
  struct Job {
    std::string Path;
    /// Of one example; unset for the whole file.
    std::optional<unsigned> Line;

    bool operator==(const Job &) const = default;
  };
  /// Called on the runner's thread, and never for a run that was cancelled.
  using Delivery = std::function<void(const Job &, Expected<Outcome>)>;

  BackgroundRunner(Request Base, Delivery Deliver)
      : Base(std::move(Base)), Deliver(std::move(Deliver)) {}
  BackgroundRunner(const BackgroundRunner &) = delete;
  ~BackgroundRunner() { cancel(); }

  /// Cancels the run in progress. Unless \p Next covers it, that run is repeated afterwards.
  void start(const Job &Next);

private:
  void cancel();
  void work();

  Request Base;
  Delivery Deliver;
  /// Only the thread touches it while there is one.
  std::deque<Job> Pending;
  std::thread Thread;
};

} // namespace docproof

#endif
