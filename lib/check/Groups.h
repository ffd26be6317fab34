// Sorts examples by compiler, flags and configured includes. Only those of one group could share a
// run of the preprocessor or a program, so this comes before either.

#ifndef DOCPROOF_CHECK_GROUPS_H
#define DOCPROOF_CHECK_GROUPS_H

#include "lib/check/Case.h"
#include "lib/project/Project.h"

namespace docproof {

/// The examples of one file that have the same toolchain.
struct FileCases {
  CaseFile *Whole = nullptr;
  std::vector<Case *> Cases;
  /// The file's declarations are read with this toolchain.
  bool GivesNames = false;
  /// Where its flags came from.
  std::string Origin;
  /// Its examples are C, and cannot include their file, which is C++.
  bool IsForeign = false;

  const std::string &path() const { return Whole->Doc.Path; }
  bool isCode() const { return docproof::isCode(Whole->Doc.Kind) && !IsForeign; }
};

/// Files whose programs start in the same way.
struct ToolchainGroup {
  /// With its toolchain, Includes and AddsNothing.
  Context Start;
  std::vector<FileCases> Files;

  bool needsBuilding() const {
    return llvm::any_of(Files, [](const FileCases &Member) {
      return llvm::any_of(Member.Cases, [](const Case *Subject) { return !Subject->Settled; });
    });
  }
};

/// Also settles the cases that their text alone decides.
Expected<std::vector<ToolchainGroup>> groupByToolchain(CaseFiles &Files, const Project &Tree,
                                                       bool IsListing);

} // namespace docproof

#endif
