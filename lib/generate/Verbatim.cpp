// Writes a page's program exactly as it stands, and an entry that calls its real `main`.

#include "lib/generate/Insertions.h"
#include "lib/generate/UnitFrame.h"
#include "lib/generate/UnitWriter.h"

namespace docproof {
namespace {

class VerbatimWriter : UnitFrame {
public:
  using UnitFrame::UnitFrame;

  void write() {
    const Chunk &Whole = Code.Parts.back();
    if (IsCxx && Result.Runs)
      Out << "static int " + Code.Id + "_start = (docproof_start_libraries(), docproof_step(0));";
    Insertions Added;
    for (const Placed &Piece : Items)
      Added.insert(Piece.Added.begin(), Piece.Added.end());
    StringRef Rest = Whole.Text;
    for (const Token &Next : Whole.All)
      if (Next.isDirective() && DirectiveParts(Next.Text).isInclude()) {
        Out.copy(Whole, Rest.take_front(Next.Text.begin() - Rest.begin()), Added);
        writeInclude(Whole, Next.Text);
        Rest = Rest.take_back(Rest.end() - Next.Text.end());
      }
    Out.copy(Whole, Rest.drop_back(), Added);
    Out.directives(macroPragmas("pop", std::exchange(Macros, {})) + "\n");
    // Nothing that the program leaves unfinished can go on into this.
    Out << (IsCxx ? "namespace " + Code.Id + " {} extern \"C\"" : "_Static_assert(1, \"\");") +
               " int " + Code.Id + "_main(int, char **, char **) __asm__(\"__real_main\");" +
               entryHead() + "docproof_step(0);" + MainArguments;
    bool Throws = Whole.Source->End.Kind == EndingKind::Throws;
    Out << (Throws ? "try {" : "")
        << "docproof_exit(" + Code.Id + "_main(1, docproof_arguments, docproof_arguments + 1));";
    if (Throws)
      writeHandler(Whole, Out);
    Out << "docproof_exit(0); }";
    finish();
  }
};

} // namespace

void writeVerbatim(const Script &Code, const Arrangement &Layout, Unit &Into) {
  VerbatimWriter(Code, Layout, Into).write();
}

} // namespace docproof
