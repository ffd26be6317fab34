// The stage that turns units into programs.
//
// Units are built together. One that does not compile is evicted by the place
// of its error, and the rest are built again; where an error has no such place,
// the batch is halved until it has an owner.

#ifndef DOCPROOF_BUILD_BUILDER_H
#define DOCPROOF_BUILD_BUILDER_H

#include "lib/build/Link.h"
#include "lib/build/Precompiled.h"
#include "lib/build/StandardLibrary.h"
#include "lib/build/UnitCache.h"
#include "lib/parse/BuildServices.h"

#include <deque>

namespace docproof {

/// What became of a unit. With nothing set, it compiled and is not to run.
struct Built {
  const Unit *Subject = nullptr;
  CompileErrors Errors;
  std::optional<LinkFailure> Unlinked;
  std::optional<EntryPoint> Entry;
};

class Builder {
public:
  /// Called from any worker, with units that share a program or a fate.
  using Delivery = std::function<void(std::vector<Built>)>;

  Builder(const BuildServices &Services, PartStore &Parts, LibraryLookup FindLibrary,
          Delivery Deliver);

  /// Adds the work to the pool. With \p Isolated, each unit is built alone.
  void start(const Units &All, bool Isolated);

  /// Work that has not begun is dropped.
  void cancel() { IsCancelled = true; }

  /// To be called once the pool has finished.
  void saveCache() { Stored.save(); }

private:
  using Shifts = std::map<const Unit *, int>;
  /// Slower or stricter ways to build a unit, each kept for those that fail without it.
  enum class Remedy : uint8_t { NameFields, AllHeaders };

  void prepareRuntimes(const Units &Fresh);
  void schedule(Units Batch);
  void split(const Units &Batch);
  Expected<Compilation> compileQuickly(const Units &Batch);
  Error compile(const Units &Batch);
  Error reuse(const Digest &Object, const Units &Members, const Shifts &Moved);
  Error blameFellowUsers(const Units &Batch, std::vector<CompileErrors> &Blamed);
  Error evict(const Units &Batch, const CompileErrors &Errors);
  Error handleUnplaced(const Units &Batch, const CompileErrors &Errors);
  Expected<bool> leaksInitializers(const Units &Batch, const CompiledObject &Object);
  Error link(const CompiledObject &Object, const Units &Members, const Shifts &Moved);
  std::optional<Remedy> findRemedy(const Unit &Failed, const CompileErrors &Errors);
  const Unit *replace(const Unit &Failed, Unit Next, CompileErrors Errors);
  bool retry(const Unit &Failed, CompileErrors &Errors,
             std::map<std::optional<Remedy>, Units> &Into);
  const Unit *original(const Unit *Subject);

  const BuildServices &Services;
  Delivery Deliver;
  RuntimeObjects Runtimes;
  Linker Link;
  UnitCache Stored;
  StandardLibrary Standard;
  PrecompiledHeaders Precompiled;
  std::atomic<bool> IsCancelled = false;
  std::mutex Mutex;
  std::deque<Unit> Retries;
  std::map<const Unit *, const Unit *> Originals;
  /// For each retry, the errors of the unit before it.
  std::map<const Unit *, CompileErrors> Earlier;
  /// How often each error in a template has come up.
  std::map<std::tuple<std::string, unsigned, std::string>, unsigned> Faults;
};

} // namespace docproof

#endif
