// What every unit's code has, whether it is made of steps or is a page's whole program: the names of
// its functions and namespaces, and an opening and an end that keep its macros to itself.

#ifndef DOCPROOF_LIB_GENERATE_UNITFRAME_H
#define DOCPROOF_LIB_GENERATE_UNITFRAME_H

#include "lib/generate/Arrange.h"
#include "lib/generate/Program.h"

namespace docproof {

class UnitFrame {
public:
  UnitFrame(const Script &Code, const Arrangement &Layout, Unit &Result)
      : Code(Code), Layout(Layout), Items(Layout.Items), Result(Result), IsCxx(Code.isCxx()),
        Opening{Code.Subject.codeFile(), Result.FirstLine}, Out(Opening.File, Opening.Line),
        Macros(macrosChangedBy(Code.Parts)) {
    Out.moveTo(Opening);
    Out.directives(macroPragmas("push", Macros));
  }

protected:
  static constexpr StringRef MainArguments =
      "static char docproof_name[] = \"example\";"
      "static char *docproof_arguments[] = {docproof_name, 0};";

  std::string part(unsigned Number) const { return Code.Id + "_part" + std::to_string(Number); }
  std::string versionName(unsigned Number) const { return Code.Id + "_g" + std::to_string(Number); }

  std::string entryHead() const {
    return (Result.Runs ? "void "
            : IsCxx     ? "inline void "
                        : "static void ") +
           Code.Id + "_run(void) {";
  }

  Strings namespacesOf(Place Where) const {
    Strings Names = IsCxx && Where != Place::Global ? Code.Namespaces : Strings();
    if (Where == Place::Own && Layout.HasOwnNamespace)
      Names.push_back(Code.Id);
    return Names;
  }

  std::string path(Place Where) const {
    std::string Path;
    for (const std::string &Name : namespacesOf(Where))
      Path += Name.empty() ? "" : "::" + Name;
    return Path;
  }

  std::string open(Place Where) const {
    std::string Text;
    for (const std::string &Name : namespacesOf(Where))
      Text += "namespace " + Name + " { ";
    return Text;
  }

  std::string close(Place Where) const { return std::string(namespacesOf(Where).size(), '}'); }

  void finish() {
    Out.directives(macroPragmas("pop", Macros));
    // Fails if the code has left a scope open, which makes later errors suspect.
    if (IsCxx)
      Out << "typedef int " + Code.Id + "_end; typedef ::" + Code.Id + "_end " + Code.Id + "_end;";
    Result.Entry = (IsCxx ? path(Place::Own) + "::" : "") + Code.Id + "_run";
    Result.Code = Out.text() + "\n";
    Result.Caching.Shape = Out.shape();
  }

  void writeInclude(const Chunk &From, StringRef Directive) {
    Out.directives("\n");
    Out.moveTo(From.locate(Directive.begin()));
    Out << directiveFrom(From.File, Directive);
    bool KeepsAssert = llvm::is_contained(Macros, "assert") ||
                       (Code.Base->AddsNothing && llvm::is_contained(Macros, "NDEBUG"));
    Out.directives(KeepsAssert ? "\n" : replaceAssert(*Code.Base));
  }

  const Script &Code;
  const Arrangement &Layout;
  ArrayRef<Placed> Items;
  Unit &Result;
  bool IsCxx;
  Location Opening;
  CodeWriter Out;
  /// Those to restore at the end.
  Strings Macros;
};

} // namespace docproof

#endif
