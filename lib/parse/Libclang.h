// Asks libclang. It runs in a helper process, so that a file which crashes it
// or fills its memory costs only the answers about that file.

#ifndef DOCPROOF_PARSE_LIBCLANG_H
#define DOCPROOF_PARSE_LIBCLANG_H

#include "lib/parse/CompilerFacts.h"
#include "lib/parse/Facts.h"
#include "lib/parse/ToolInvoker.h"

namespace docproof {

/// With this and a file as its arguments, docproof is the helper.
inline constexpr StringRef HelperOption = "--answer";

/// The helper's whole job: replaces the question in the file by its answer.
Error answerQuestionIn(StringRef Path);

/// Nothing if the helper failed. Question::Arguments are filled in from \p With.
Expected<std::optional<Answer>> askLibclang(Question Asked, const Compiler &With,
                                            const CompilerFacts &Facts, const ToolInvoker &Invoker);

} // namespace docproof

#endif
