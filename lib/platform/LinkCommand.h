// How a program of examples is linked. All the options here are those of GNU ld, gold and lld.

#ifndef DOCPROOF_PLATFORM_LINKCOMMAND_H
#define DOCPROOF_PLATFORM_LINKCOMMAND_H

#include "lib/model/Toolchain.h"

namespace docproof {

/// Links \p Objects, which \p Tools and the compilers of \p Sources made, and then \p Inputs: the
/// libraries and options. An example's own definition of a symbol comes first, and wins.
Strings linkCommand(const Toolchain &Tools, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs,
                    bool NeedsCxx = false);

/// The text of a `.s` file that defines \p Symbols and has no code.
std::string assemblyDefining(ArrayRef<std::string> Symbols);

/// Makes of \p Input a shared library that exports what \p VersionScripts say.
Strings sharedLinkCommand(const Compiler &With, const std::string &Input,
                          ArrayRef<std::string> VersionScripts);

/// The option for a linker that starts and links several times faster than the default one.
/// Empty if there is none, or if linkers differ in what they accept of such a program.
std::string quickLinkerOption(const Toolchain &Tools);

/// The inputs that link all of the archive or shared library \p File, used or not.
Strings takenWhole(const std::string &File);

/// Sends the calls of \p Symbol to its wrapper, whose name the second function gives.
std::string wrapOption(const std::string &Symbol);
std::string wrapperOf(const std::string &Symbol);

/// Gives \p Symbol a definition that fails when it is called. A shared library's own uses stay.
std::string standInOption(const std::string &Symbol, bool IsThreadLocal);

/// Keeps shared libraries from taking \p Symbols for their own. It may write the file \p Script.
Error addPrivacyOptions(ArrayRef<std::string> Symbols, const std::string &Script, Strings &Into);

inline constexpr StringRef StripOption = "-Wl,-S";

/// Gives the name `main` to the function that starts the examples, for a debugger.
inline constexpr StringRef RealMainOption = "-Wl,--defsym=main=__wrap_main";

/// The files that the linker takes for \p Argument, a path or `-lNAME`, searching \p Folders.
Strings findLinkedFiles(StringRef Argument, ArrayRef<std::string> Folders, bool IsStatic);

} // namespace docproof

#endif
