// A thread pool whose tasks can add tasks and can fail.

#ifndef DOCPROOF_SUPPORT_WORKERS_H
#define DOCPROOF_SUPPORT_WORKERS_H

#include "lib/support/Basics.h"

#include "llvm/Support/ThreadPool.h"

#include <deque>

namespace docproof {

class Workers {
public:
  using Task = std::function<Error()>;

  explicit Workers(unsigned Count) : Pool(llvm::hardware_concurrency(Count)) {}

  /// Once a task has failed, those that have not started are dropped.
  void add(Task Next) { enqueue(Urgent, std::move(Next)); }

  /// For work that nothing waits for. It starts only when a worker has no other.
  void addSpare(Task Next) { enqueue(Spare, std::move(Next)); }

  /// Waits for all tasks, and returns the first failure.
  Error finish() {
    Pool.wait();
    return HasFailed ? makeError(FirstFailure) : Error::success();
  }

private:
  void enqueue(std::deque<Task> &Queue, Task Next) {
    std::scoped_lock Lock(Mutex);
    Queue.push_back(std::move(Next));
    Pool.async([this] { runOne(); });
  }

  void runOne() {
    std::unique_lock Lock(Mutex);
    std::deque<Task> &Queue = Urgent.empty() ? Spare : Urgent;
    Task Next = std::move(Queue.front());
    Queue.pop_front();
    Lock.unlock();
    if (Error Failure = HasFailed ? Error::success() : Next()) {
      std::string Message = toString(std::move(Failure));
      if (!HasFailed.exchange(true))
        FirstFailure = Message;
    }
  }

  std::mutex Mutex;
  std::deque<Task> Urgent;
  std::deque<Task> Spare;
  std::atomic<bool> HasFailed = false;
  std::string FirstFailure;
  llvm::DefaultThreadPool Pool;
};

} // namespace docproof

#endif
