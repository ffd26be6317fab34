// How the model's values print themselves.

#include "lib/model/Result.h"
#include "lib/model/Toolchain.h"
#include "lib/support/Files.h"

namespace docproof {

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Location &Where) {
  return Out << Where.File << ':' << Where.Line << ':' << Where.Column;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Example &Subject) {
  Out << Subject.Where << '\n';
  for (const Step &Part : Subject.Steps)
    Out << ">> " << textOf(Part.Code) << textOf(Part.Output) << textOf(Part.End.Written);
  return Out;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Verdict &Outcome) {
  Out << nameOf(Outcome.State);
  if (Outcome.Why != Reason::None)
    Out << ':' << nameOf(Outcome.Why) << " at line " << Outcome.Where.Line << ": "
        << Outcome.Message;
  return Out;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Library &Whole) {
  Out << Whole.Origin << ':';
  for (const LibrarySource &Source : Whole.Sources)
    Out << ' ' << displayPath(Source.Path);
  return Out;
}

} // namespace docproof
