// The one pool of threads that a run has, so that no more than -j compilers ever run. Its tasks can
// add tasks, and the first that fails stops those that have not begun.

#ifndef DOCPROOF_SUPPORT_WORKERS_H
#define DOCPROOF_SUPPORT_WORKERS_H

#include "lib/support/Basics.h"

#include "llvm/Support/ThreadPool.h"

#include <condition_variable>
#include <deque>

namespace docproof {

class Workers {
public:
  using Task = std::function<Error()>;

  explicit Workers(unsigned Count) : Pool(llvm::hardware_concurrency(Count)) {}

  unsigned size() const { return Pool.getMaxConcurrency(); }

  /// Once a task has failed, those that have not started are dropped.
  void add(Task Next) { enqueue(Urgent, {std::move(Next), true}); }

  /// For work that a later stage will need, which finishStage() does not wait for.
  void addAhead(Task Next) { enqueue(Urgent, {std::move(Next), false}); }

  /// The same, but it starts only when a worker has nothing else.
  void addSpare(Task Next) { enqueue(Spare, {std::move(Next), false}); }

  /// Waits for the tasks that add() was given, or for all once one has failed.
  Error finishStage() {
    std::unique_lock Lock(Mutex);
    StageEnded.wait(Lock, [&] { return InStage == 0; });
    Lock.unlock();
    return HasFailed ? finish() : Error::success();
  }

  /// Waits for all tasks, and returns the first failure.
  Error finish() {
    Pool.wait();
    return HasFailed ? makeError(FirstFailure) : Error::success();
  }

private:
  struct Entry {
    Task Work;
    bool IsInStage;
  };

  void enqueue(std::deque<Entry> &Queue, Entry Next) {
    std::scoped_lock Lock(Mutex);
    InStage += Next.IsInStage;
    Queue.push_back(std::move(Next));
    Pool.async([this] { runOne(); });
  }

  void runOne() {
    std::unique_lock Lock(Mutex);
    std::deque<Entry> &Queue = Urgent.empty() ? Spare : Urgent;
    Entry Next = std::move(Queue.front());
    Queue.pop_front();
    Lock.unlock();
    if (Error Failure = HasFailed ? Error::success() : Next.Work()) {
      std::string Message = toString(std::move(Failure));
      if (!HasFailed.exchange(true))
        FirstFailure = Message;
    }
    Lock.lock();
    if (Next.IsInStage && --InStage == 0)
      StageEnded.notify_all();
  }

  std::mutex Mutex;
  std::condition_variable StageEnded;
  std::deque<Entry> Urgent;
  std::deque<Entry> Spare;
  size_t InStage = 0;
  std::atomic<bool> HasFailed = false;
  std::string FirstFailure;
  llvm::DefaultThreadPool Pool;
};

} // namespace docproof

#endif
