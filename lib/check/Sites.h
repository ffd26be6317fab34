// Sorts examples by how they are built, before anything is preprocessed.

#ifndef DOCPROOF_CHECK_SITES_H
#define DOCPROOF_CHECK_SITES_H

#include "lib/check/Case.h"
#include "lib/project/Project.h"

namespace docproof {

/// The examples of one file that have the same toolchain.
struct Site {
  CaseFile *Home = nullptr;
  std::vector<Case *> Cases;
  /// The file's declarations are read from this site.
  bool GivesNames = false;
  /// Where its flags came from.
  std::string Origin;
  /// Its examples are C, and cannot include their file, which is C++.
  bool IsForeign = false;

  const std::string &path() const { return Home->File.Path; }
  bool isCode() const { return docproof::isCode(Home->File.Kind) && !IsForeign; }
};

/// Sites whose programs start in the same way.
struct SiteGroup {
  /// With its toolchain, Includes and AddsNothing.
  Context Start;
  std::vector<Site> Sites;

  bool needsBuilding() const {
    return llvm::any_of(Sites, [](const Site &Member) {
      return llvm::any_of(Member.Cases, [](const Case *Subject) { return !Subject->Settled; });
    });
  }
};

/// Also settles the cases that their text alone decides.
Expected<std::vector<SiteGroup>> findSites(CaseFiles &Files, const Project &Tree, bool IsListing);

} // namespace docproof

#endif
