/* Reports the stack of an example that crashes, when docproof asks for that. */

#include "Channel.h"

#include <link.h>
#include <signal.h>
#include <string.h>
#include <unwind.h>

enum { MostFrames = 64 };

static int sendIfInModule(struct dl_phdr_info *Module, size_t Size, void *Given) {
  const size_t Address = *(size_t *)Given - Module->dlpi_addr;
  (void)Size;
  for (int I = 0; I < Module->dlpi_phnum; ++I)
    if (Module->dlpi_phdr[I].p_type == PT_LOAD &&
        Address - Module->dlpi_phdr[I].p_vaddr < Module->dlpi_phdr[I].p_memsz) {
      docproof_text(Module->dlpi_name);
      docproof_event(DocproofFrame, (long long)Address);
      return 1;
    }
  return 0;
}

static _Unwind_Reason_Code sendFrameOf(struct _Unwind_Context *Context, void *Count) {
  int WasInterrupted = 0;
  size_t Address = _Unwind_GetIPInfo(Context, &WasInterrupted);
  /* A return address may belong to the next line. */
  Address -= !WasInterrupted;
  dl_iterate_phdr(sendIfInModule, &Address);
  return ++*(int *)Count < MostFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void traceAndDie(int Signal) {
  int Count = 0;
  _Unwind_Backtrace(sendFrameOf, &Count);
  raise(Signal);
}

static void traceCrashes(void) {
  static const int Crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  /* The handler needs a stack of its own when the crash is an overflow. */
  static char Spare[1 << 17];
  stack_t Stack;
  memset(&Stack, 0, sizeof Stack);
  Stack.ss_sp = Spare;
  Stack.ss_size = sizeof Spare;
  sigaltstack(&Stack, NULL);
  struct sigaction Action;
  memset(&Action, 0, sizeof Action);
  Action.sa_handler = traceAndDie;
  Action.sa_flags = SA_NODEFER | SA_ONSTACK | SA_RESETHAND;
  for (size_t I = 0; I < sizeof Crashes / sizeof *Crashes; ++I)
    sigaction(Crashes[I], &Action, NULL);
}

/* Right after the server's, and before any of the example's. */
__attribute__((section(".init_array.00101"), used)) static void (*Tracing)(void) = traceCrashes;
