// A thread pool whose tasks can add tasks and can fail.

#ifndef DOCPROOF_SUPPORT_WORKERS_H
#define DOCPROOF_SUPPORT_WORKERS_H

#include "lib/support/Basics.h"

#include "llvm/Support/ThreadPool.h"

namespace docproof {

class Workers {
public:
  explicit Workers(unsigned Count) : Pool(llvm::hardware_concurrency(Count)) {}

  /// Once a task has failed, those that have not started are dropped.
  void add(std::function<Error()> Task) {
    Pool.async([this, Task = std::move(Task)] {
      if (HasFailed)
        return;
      if (Error Failure = Task()) {
        std::string Message = toString(std::move(Failure));
        if (!HasFailed.exchange(true))
          FirstFailure = Message;
      }
    });
  }

  /// Waits for all tasks, and returns the first failure.
  Error finish() {
    Pool.wait();
    return HasFailed ? makeError(FirstFailure) : Error::success();
  }

private:
  std::atomic<bool> HasFailed = false;
  std::string FirstFailure;
  llvm::DefaultThreadPool Pool;
};

} // namespace docproof

#endif
