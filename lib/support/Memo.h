// Work that several threads may ask for and that is done once for each key.

#ifndef DOCPROOF_SUPPORT_MEMO_H
#define DOCPROOF_SUPPORT_MEMO_H

#include "lib/support/Basics.h"

#include <mutex>

namespace docproof {

template <typename Value> class Memo {
public:
  /// The result stays valid as long as the memo. Other keys are not held up.
  template <typename Function> const Value &get(const std::string &Key, Function Compute) {
    std::unique_lock Lock(Mutex);
    Slot &Entry = Slots[Key];
    Lock.unlock();
    std::scoped_lock Computing(Entry.Mutex);
    if (!Entry.Result)
      Entry.Result.emplace(Compute());
    return *Entry.Result;
  }

private:
  struct Slot {
    std::mutex Mutex;
    std::optional<Value> Result;
  };
  std::mutex Mutex;
  std::map<std::string, Slot> Slots;
};

/// For work that can fail: all who ask get the same error.
template <typename Value> class FallibleMemo {
public:
  template <typename Function> Expected<Value> get(const std::string &Key, Function Compute) {
    const auto &[Made, Failure] = Outcomes.get(Key, [&]() -> std::pair<Value, std::string> {
      auto Result = Compute();
      if (!Result)
        return {Value(), toString(Result.takeError())};
      return {std::move(*Result), ""};
    });
    if (!Failure.empty())
      return makeError(Failure);
    return Made;
  }

private:
  Memo<std::pair<Value, std::string>> Outcomes;
};

} // namespace docproof

#endif
