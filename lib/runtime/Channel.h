/* How a running example talks to docproof. This header is C and C++, and
 * includes nothing, so that it hides no missing #include.
 *
 * One pipe carries the example's output and, in order with it, frames. A frame
 * is the run's random marker, a 16-bit length and records; a record is its
 * kind, a 16-bit length and data. Pieces build up a text, which the next event
 * takes. The program may run on another processor, so all numbers go with their
 * lowest byte first. */

#ifndef DOCPROOF_RUNTIME_CHANNEL_H
#define DOCPROOF_RUNTIME_CHANNEL_H

enum {
  DocproofMarkerSize = 16,
  /* A write of up to PIPE_BUF bytes is never split by another's. */
  DocproofFrameSize = 4096,
  DocproofRequestSize = 1 << 20,
  DocproofNoStep = -1
};

enum DocproofRecord {
  /* Pieces. A number is 64 bits; for a float or a double, its own bits. */
  DocproofText,
  /* What the user's own operator<< or formatter wrote. */
  DocproofUsersText,
  DocproofQuoted,
  DocproofCharacter,
  DocproofCodePoint,
  DocproofSigned,
  DocproofUnsigned,
  DocproofFloat,
  DocproofDouble,
  DocproofAddress,
  /* Names a type, for the Enumerator, Field or Opaque that follows. */
  DocproofType,
  DocproofEnumerator,
  DocproofField,
  DocproofOpaque,
  DocproofCounterexample,
  /* With 0, 1 and 2: the start of a list that has no order, the end of each item, and its end. */
  DocproofUnordered,
  /* Events. Each carries a long long. */
  DocproofRunning,
  DocproofStep,
  DocproofMark,
  DocproofUnmark,
  DocproofCheckpoint,
  DocproofValue,
  DocproofAside,
  DocproofReached,
  /* With 1 and 0: before and after the statement that is to end its step. */
  DocproofAtEnding,
  DocproofFinished,
  DocproofLeftMain,
  DocproofReturned,
  DocproofPlace,
  DocproofAssertion,
  DocproofThrownType,
  DocproofCaught,
  DocproofUncaught,
  DocproofSanitizer,
  DocproofFrame,
  DocproofCause,
  DocproofFalsified,
  DocproofTested,
  DocproofFirstStepAt,
  DocproofPeakMemory,
  DocproofTimeUsed,
  DocproofServerFailed,
  DocproofExited
};

/* How a case of a property ended. A crash is DocproofCrashed plus the signal. */
enum DocproofCase {
  DocproofHeld,
  DocproofDiscarded,
  DocproofWasFalse,
  DocproofThrew,
  DocproofAsserted,
  DocproofCrashed
};

#ifdef __cplusplus
extern "C" {
#endif

void docproof_piece(int Kind, const void *Data, __SIZE_TYPE__ Size);
void docproof_event(int Kind, long long Number);

/* The example that this process is to run. */
int docproof_selected(void);

void docproof_text(const char *Text);
void docproof_number(int Kind, long long Number);
void docproof_string(const char *Text, __SIZE_TYPE__ MostBytes);
void docproof_address(const volatile void *Address);
void docproof_float(float Value);
void docproof_double(double Value);
void docproof_long_double(long double Value);

int docproof_step(int Index);
/* Between these runs a statement that has a marker. Only the first call of docproof_unmark on what
 * docproof_mark returned counts. */
int docproof_mark(int Id);
void docproof_unmark(int *Open);
/* What was printed since the last checkpoint belongs to this mark. */
void docproof_checkpoint(int Id);
/* The value that was just shown is no output. It counts only if its statement printed nothing, which
 * is the mark's, or with a negative Id the step's. */
void docproof_aside(int Id);
void docproof_finish(void);
void docproof_returned(void);
/* Ends an example that returns where no caller could tell. */
__attribute__((noreturn)) void docproof_leave(void);
/* Runs the static initialisers that come after the examples' own, which is where steps may run. */
void docproof_start_libraries(void);
/* Runs steps from an initialiser. They call docproof_reach_end unless they return early. */
int docproof_run_at_start(void (*Steps)(void));
void docproof_reach_end(void);
/* Ends an example that is a program, as a return from `main` would. */
__attribute__((noreturn)) void docproof_exit(int Status);

/* Starts the text of a failed assertion, which docproof_fail ends. */
void docproof_assertion(const char *File, int Line, const char *Source);
__attribute__((noreturn)) void docproof_fail(void);

/* Runs a case of a property, and survives its crash or failed assertion. */
int docproof_guard(int (*Case)(void *), void *Argument);
void docproof_catch_crashes(int On);
/* Leaves the guarded case, if there is one. */
void docproof_escape(int Result);
const char *docproof_variable(const char *Name);
void docproof_flush(void);

#ifdef __cplusplus
}
#endif

#endif
