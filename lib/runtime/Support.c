/* What examples call, whether docproof runs them or a debugger does. */

#include "Channel.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void docproof_text(const char *Text) { docproof_piece(DocproofText, Text, strlen(Text)); }

void docproof_string(const char *Text, size_t MostBytes) {
  if (Text)
    docproof_piece(DocproofQuoted, Text, strnlen(Text, MostBytes));
  else
    docproof_text("nullptr");
}

void docproof_address(const volatile void *Address) {
  if (Address)
    docproof_number(DocproofAddress, (long long)(size_t)Address);
  else
    docproof_text("nullptr");
}

void docproof_float(float Value) {
  uint32_t Bits = 0;
  memcpy(&Bits, &Value, sizeof Bits);
  docproof_number(DocproofFloat, Bits);
}

void docproof_double(double Value) {
  long long Bits = 0;
  memcpy(&Bits, &Value, sizeof Bits);
  docproof_number(DocproofDouble, Bits);
}

/* Each processor has a long double of its own, so this one is made text here: the shortest that
 * reads back as the same value, as std::to_chars gives. */
void docproof_long_double(long double Value) {
  enum { MostDigits = 40 };
  const int Saved = errno;
  char Scientific[64];
  char Fixed[64];
  int Decimals = -1;
  do
    snprintf(Scientific, sizeof Scientific, "%.*Le", ++Decimals, Value);
  while (Decimals < MostDigits && strtold(Scientific, NULL) != Value);
  const char *Exponent = strchr(Scientific, 'e');
  Decimals -= Exponent ? (int)strtol(Exponent + 1, NULL, 10) : 0;
  const int Length = snprintf(Fixed, sizeof Fixed, "%.*Lf", Decimals > 0 ? Decimals : 0, Value);
  char *Shorter = (size_t)Length <= strlen(Scientific) ? Fixed : Scientific;
  /* The example may have set a locale. */
  if (strchr(Shorter, ','))
    *strchr(Shorter, ',') = '.';
  docproof_text(__builtin_isnan(Value) ? "nan" : Shorter);
  errno = Saved;
}

const char *docproof_variable(const char *Name) {
  const char *Value = getenv(Name);
  return Value ? Value : "";
}

static long long processorTime(void) {
  struct timespec Now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Now);
  return Now.tv_sec * 1000000000LL + Now.tv_nsec;
}

static void flushOutput(void) {
  int Saved = errno;
  docproof_flush();
  fflush(stdout);
  fflush(stderr);
  errno = Saved;
}

/* The time spent in steps, without the talk between them. */
static long long TimeInSteps, StepStart;

static int HasFinished;

static void leaveStep(void) {
  if (StepStart)
    TimeInSteps += processorTime() - StepStart;
  flushOutput();
}

int docproof_step(int Index) {
  static int HasStarted;
  leaveStep();
  if (!HasStarted++) {
    docproof_event(DocproofFirstStepAt, processorTime());
    errno = 0;
  }
  docproof_event(DocproofStep, Index);
  StepStart = Index == DocproofNoStep ? 0 : processorTime();
  return 0;
}

int docproof_mark(int Id) {
  flushOutput();
  docproof_event(DocproofMark, Id);
  return Id;
}

void docproof_checkpoint(int Id) {
  flushOutput();
  docproof_event(DocproofCheckpoint, Id);
}

void docproof_aside(int Id) { docproof_event(DocproofAside, Id); }

void docproof_unmark(int *Open) {
  if (*Open < 0)
    return;
  flushOutput();
  docproof_event(DocproofUnmark, *Open);
  *Open = -1;
}

void docproof_finish(void) {
  leaveStep();
  HasFinished = 1;
  docproof_event(DocproofFinished, TimeInSteps);
}

void docproof_exit(int Status) {
  leaveStep();
  docproof_event(DocproofLeftMain, TimeInSteps);
  exit(Status);
}

void docproof_returned(void) {
  if (!HasFinished)
    docproof_event(DocproofReturned, 0);
}

void docproof_leave(void) {
  docproof_returned();
  exit(0);
}

static int HasReachedEnd;

void docproof_reach_end(void) { HasReachedEnd = 1; }

int docproof_run_at_start(void (*Steps)(void)) {
  docproof_start_libraries();
  HasReachedEnd = 0;
  Steps();
  if (!HasReachedEnd)
    docproof_leave();
  return 0;
}

/* After sync_with_stdio(false), libstdc++'s streams have buffers of their own. Any part of the
 * program may use them, so they are found by the linker's names. */
extern void *DocproofCout __asm__("_ZSt4cout") __attribute__((weak));
extern void *DocproofClog __asm__("_ZSt4clog") __attribute__((weak));
void docproof_flush_stream(void **Stream) __asm__("_ZNSo5flushEv") __attribute__((weak));

void docproof_flush(void) {
  void **const Streams[] = {&DocproofCout, &DocproofClog};
  for (int I = 0; I < 2; ++I)
    /* Until a stream is constructed, its first word is zero. */
    if (docproof_flush_stream && Streams[I] && *Streams[I])
      docproof_flush_stream(Streams[I]);
}

/* These stand in for definitions that only other examples need. */
__thread char DocproofUnlinkedLocal;

#ifdef __cplusplus
extern "C"
#endif
    void docproof_unlinked(void) {
  fputs("docproof: called a function that has no definition\n", stderr);
  raise(SIGKILL);
}

static __thread sigjmp_buf *Guard;

void docproof_escape(int Result) {
  if (Guard)
    siglongjmp(*Guard, Result);
}

void docproof_assertion(const char *File, int Line, const char *Source) {
  docproof_escape(DocproofAsserted);
  flushOutput();
  docproof_text(File);
  docproof_event(DocproofPlace, Line);
  docproof_text(Source);
}

void docproof_fail(void) {
  docproof_event(DocproofAssertion, 0);
  _Exit(1);
}

int docproof_guard(int (*Case)(void *), void *Argument) {
  sigjmp_buf Here;
  sigjmp_buf *Outer = Guard;
  int Result = sigsetjmp(Here, 0);
  if (Result == 0) {
    Guard = &Here;
    Result = Case(Argument);
  }
  Guard = Outer;
  return Result;
}

static void onCrash(int Signal) {
  docproof_escape(DocproofCrashed + Signal);
  signal(Signal, SIG_DFL);
  raise(Signal);
}

void docproof_catch_crashes(int On) {
  enum { Count = 6 };
  static const int Crashes[Count] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  static struct sigaction Saved[Count];
  static stack_t SavedStack;
  /* The handler needs a stack of its own when the crash is an overflow. */
  static char Spare[1 << 16];
  static int Depth;
  if (On ? Depth++ > 0 : --Depth > 0)
    return;
  struct sigaction Action;
  memset(&Action, 0, sizeof Action);
  Action.sa_handler = onCrash;
  Action.sa_flags = SA_NODEFER | SA_ONSTACK;
  stack_t Stack;
  memset(&Stack, 0, sizeof Stack);
  Stack.ss_sp = Spare;
  Stack.ss_size = sizeof Spare;
  sigaltstack(On ? &Stack : &SavedStack, On ? &SavedStack : NULL);
  for (int I = 0; I < Count; ++I)
    sigaction(Crashes[I], On ? &Action : &Saved[I], On ? &Saved[I] : NULL);
}
