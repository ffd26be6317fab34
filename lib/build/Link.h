// Links the units of one object with what they need.
//
// The linker says which symbols are missing and where the user's libraries are.
// Whenever that is news, the units are divided again by lib/build/Needs.h.

#ifndef DOCPROOF_BUILD_LINK_H
#define DOCPROOF_BUILD_LINK_H

#include "lib/build/Compile.h"
#include "lib/build/LibraryLocator.h"
#include "lib/build/Needs.h"
#include "lib/build/RuntimeObjects.h"
#include "lib/model/Executable.h"

namespace docproof {

struct Linked {
  Units Members;
  /// Null on failure.
  std::shared_ptr<const Executable> Program;
  LinkFailure Failure;
};

using SupplierLookup = std::function<Expected<std::shared_ptr<const Suppliers>>(const Unit &)>;

class Linker {
public:
  Linker(const Workshop &Shop, RuntimeObjects &Runtimes, SupplierLookup FindSuppliers)
      : Shop(Shop), Runtimes(Runtimes), FindSuppliers(std::move(FindSuppliers)), Sources(Shop),
        Dependencies(Shop) {}

  /// \p Members are those of the object's units that are to run.
  Expected<std::vector<Linked>> link(const CompiledObject &Object, const Units &Members);

private:
  class Job;

  const Workshop &Shop;
  RuntimeObjects &Runtimes;
  SupplierLookup FindSuppliers;
  SourceLibrary Sources;
  LibraryIndex Libraries;
  LibraryLocator Dependencies;
};

} // namespace docproof

#endif
