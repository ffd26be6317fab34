#include "lib/parse/Libclang.h"
#include "tool/Commands.h"
#include "tool/Terminal.h"
#include "tool/lsp/Server.h"

using namespace docproof;

static Expected<int> run(ArrayRef<const char *> Arguments) {
  if (Arguments.size() == 3 && Arguments[1] == HelperOption) {
    if (Error Failure = answerQuestionIn(Arguments[2]))
      return Failure;
    return 0;
  }
  Expected<Options> Given = parseOptions(Arguments);
  if (!Given)
    return Given.takeError();
  if (Error Failure = takeOverSignals())
    return Failure;
  if (Given->Init) {
    if (Error Failure = writeInitialConfig(*Given))
      return Failure;
    return 0;
  }
  if (Given->Serve)
    return serveEditor(Given->Check);
  if (Given->Watch)
    return watch(*Given);
  Expected<Outcome> Done = checkAndReport(*Given);
  if (!Done)
    return Done.takeError();
  return Done->Findings.exitStatus();
}

int main(int Count, const char **Arguments) {
  return exitStatusOf(run({Arguments, static_cast<size_t>(Count)}));
}
