#include "lib/check/Rerun.h"

namespace docproof {

Error rerunChanged(CaseFiles &Files, Round Check,
                   llvm::function_ref<std::optional<Example>(const Case &)> Change,
                   llvm::function_ref<void(Document &, Case &, const Case &)> Take) {
  CaseFiles Copies;
  std::vector<std::pair<Document *, Case *>> Originals;
  for (CaseFile &File : Files) {
    std::vector<Example> Changed;
    for (Case &Subject : File.Cases)
      if (std::optional<Example> Copy = Subject.IsSelected ? Change(Subject) : std::nullopt) {
        Changed.push_back(std::move(*Copy));
        Originals.emplace_back(&File.Doc, &Subject);
      }
    if (Changed.empty())
      continue;
    // With all its examples the page gets the same flags as before.
    CaseFile &Copy = Copies.emplace_back(CaseFile{File.Doc});
    llvm::append_range(Copy.Doc.Examples, Changed);
    for (auto [Subject, Original] : llvm::zip(ArrayRef(Copy.Doc.Examples).take_back(Changed.size()),
                                              ArrayRef(Originals).take_back(Changed.size())))
      Copy.Cases.push_back({.TheExample = &Subject, .Occurrence = Original.second->Occurrence});
  }
  if (Error Failure = Copies.empty() ? Error::success() : Check(Copies))
    return Failure;
  auto Next = Originals.begin();
  for (const CaseFile &Copy : Copies)
    for (const Case &Subject : Copy.Cases) {
      Take(*Next->first, *Next->second, Subject);
      ++Next;
    }
  return Error::success();
}

} // namespace docproof
