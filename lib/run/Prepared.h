// One example with all that running it takes, as a CTest test stores it.

#ifndef DOCPROOF_RUN_PREPARED_H
#define DOCPROOF_RUN_PREPARED_H

#include "lib/model/Result.h"
#include "lib/run/Session.h"

namespace docproof {

struct PreparedTest {
  Example Subject;
  /// Set if nothing is left to run.
  std::optional<Verdict> Settled;
  std::vector<KnownFailure> KnownFailures;
  Conditions Under;
  Executable Program;
  /// Without its Program.
  EntryPoint Entry;
};

// Only the fields that running, judging and the text report read.
void fieldsOf(Line &L, auto &Visit) { Visit(L.Text, L.Number, L.Column); }
void fieldsOf(MarkedStatement &M, auto &Visit) {
  Visit(M.Id, M.StatedFrom, M.StatedTo, M.IsCheckpoint, M.MayLookAhead, M.Wording);
}
void fieldsOf(Ending &E, auto &Visit) {
  Visit(E.Kind, E.Type, E.Text, E.TextMayNameType, E.Status, E.Written, E.Statement);
}
void fieldsOf(Step &S, auto &Visit) {
  Visit(S.Code, S.Output, S.Stated, S.End, S.MarkedStatements, S.Comparison, S.ShowsValue,
        S.HidesValue, S.Wording, S.Summaries, S.AssertedLines, S.ShowsOutcome, S.CoversEarlierSteps,
        S.OpensScope, S.OutputFile, S.CutOff);
}
void fieldsOf(Example &E, auto &Visit) {
  Visit(E.Where, E.CodeFile, E.Name, E.Runner, E.IsProgram, E.IsPlain, E.Steps, E.Asks.CompileOnly,
        E.Asks.MaxTime, E.Asks.Repeat, E.Asks.Frequency, E.Asks.Input);
}
void fieldsOf(Verdict &V, auto &Visit) {
  Visit(V.State, V.Why, V.Where, V.Message, V.Detail, V.Notes, V.Hint, V.MissingNames,
        V.Particulars);
}
void fieldsOf(KnownFailure &K, auto &Visit) { Visit(K.Why, K.Particulars, K.FailedSteps); }
void fieldsOf(PreparedTest &T, auto &Visit) {
  Visit(T.Subject, T.Settled, T.KnownFailures, T.Under.Files, T.Under.Timeout, T.Under.MaxOutput,
        T.Under.MaxMemory, T.Under.Directory, T.Under.Seed, T.Under.Emulator, T.Program.Path,
        T.Program.Types, T.Program.HasLibraries, T.Entry.Index, T.Entry.LineShift,
        T.Entry.HasProperty);
}

} // namespace docproof

#endif
