// What a run did, for -v and --time-report. Any thread may write to it.

#ifndef DOCPROOF_SUPPORT_JOURNAL_H
#define DOCPROOF_SUPPORT_JOURNAL_H

#include "lib/support/Text.h"

#include <functional>
#include <mutex>

namespace docproof {

class Journal {
public:
  struct Total {
    Duration Time{};
    unsigned Count = 0;
  };

  /// Adds its lifetime to an activity's total.
  class Timer {
  public:
    Timer(Journal &Owner, StringRef Activity) : Owner(Owner), Activity(Activity) {}
    Timer(const Timer &) = delete;
    ~Timer() {
      std::scoped_lock Lock(Owner.Mutex);
      Total &Sum = Owner.Totals[Activity.str()];
      Sum.Time += std::chrono::steady_clock::now() - Start;
      ++Sum.Count;
    }

  private:
    Journal &Owner;
    StringRef Activity;
    std::chrono::steady_clock::time_point Start = std::chrono::steady_clock::now();
  };

  void remark(const Twine &Message) {
    std::scoped_lock Lock(Mutex);
    if (OnRemark)
      OnRemark(Message.str());
  }

  void progress(size_t Done, size_t All) {
    std::scoped_lock Lock(Mutex);
    if (OnProgress)
      OnProgress(Done, All);
  }

  /// To be read once the work is over.
  const std::map<std::string, Total> &totals() const { return Totals; }

  std::function<void(StringRef)> OnRemark;
  std::function<void(size_t Done, size_t All)> OnProgress;

private:
  std::mutex Mutex;
  std::map<std::string, Total> Totals;
};

} // namespace docproof

#endif
