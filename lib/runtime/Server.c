/* Turns a program of examples into a server that forks once for each request.
 *
 * It forks before any static initialiser of the user's has run, so every example gets a
 * process as fresh as if it had been started alone. A request on standard input
 * is a 32-bit length and that many bytes: the marker, then the example's index,
 * its directory, its input file and NAME=VALUE entries, each ended by a zero byte. When the
 * input ends, the server kills what is running and exits. */

#include "Channel.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FrameHead = DocproofMarkerSize + 2, RecordHead = 3 };

static char Request[DocproofRequestSize];
static uint32_t RequestSize;
static int Channel = STDOUT_FILENO;
static char **Arguments;
/* A process that the example forks must not speak for its steps. */
static pid_t Owner;

static __thread char Frame[DocproofFrameSize];
static __thread size_t Filled;

static void putNumber(char *Into, unsigned long long Number, int Size) {
  for (int I = 0; I < Size; ++I)
    Into[I] = (char)(Number >> (8 * I));
}

static void sendFrame(void) {
  memcpy(Frame, Request, DocproofMarkerSize);
  putNumber(Frame + DocproofMarkerSize, Filled, 2);
  int Saved = errno;
  while (write(Channel, Frame, FrameHead + Filled) < 0 && (errno == EINTR || errno == EAGAIN))
    ;
  errno = Saved;
  Filled = 0;
}

static void addRecord(int Kind, const void *Data, uint16_t Size) {
  if (FrameHead + Filled + RecordHead + Size > sizeof Frame)
    sendFrame();
  char *Record = Frame + FrameHead + Filled;
  Record[0] = (char)Kind;
  putNumber(Record + 1, Size, 2);
  if (Size)
    memcpy(Record + RecordHead, Data, Size);
  Filled += RecordHead + Size;
}

/* A record of the greatest size is continued by the next. */
void docproof_piece(int Kind, const void *Data, size_t Size) {
  const uint16_t Most = DocproofFrameSize - FrameHead - RecordHead;
  const char *Rest = (const char *)Data;
  for (; Size >= Most; Size -= Most, Rest += Most)
    addRecord(Kind, Rest, Most);
  addRecord(Kind, Rest, (uint16_t)Size);
}

void docproof_number(int Kind, long long Number) {
  char Bytes[8];
  putNumber(Bytes, (unsigned long long)Number, sizeof Bytes);
  addRecord(Kind, Bytes, sizeof Bytes);
}

void docproof_event(int Kind, long long Number) {
  int IsProgress = Kind == DocproofStep || Kind == DocproofValue || Kind == DocproofFinished ||
                   Kind == DocproofReturned || Kind == DocproofCaught;
  if (IsProgress && getpid() != Owner) {
    Filled = 0;
    return;
  }
  docproof_number(Kind, Number);
  sendFrame();
}

static char *nextField(char *Field) { return Field + strlen(Field) + 1; }

int docproof_selected(void) { return (int)strtol(Request + DocproofMarkerSize, NULL, 10); }

/* A failure here is no fault of the example's. */
static int require(int Result, const char *Action) {
  if (Result >= 0)
    return Result;
  docproof_text(Action);
  docproof_event(DocproofServerFailed, errno);
  _exit(1);
}

static int readFully(void *Into, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Count = read(STDIN_FILENO, (char *)Into + Done, Size - Done);
    if (Count <= 0)
      return 0;
    Done += (size_t)Count;
  }
  return 1;
}

static int readRequest(void) {
  unsigned char Size[4];
  if (!readFully(Size, sizeof Size))
    return 0;
  RequestSize = Size[0] | Size[1] << 8 | Size[2] << 16 | (uint32_t)Size[3] << 24;
  return RequestSize < sizeof Request && readFully(Request, RequestSize);
}

/* Orphans become this process's children, even those that left the group. */
static void killDescendants(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    char List[4096];
    int File = open("/proc/thread-self/children", O_RDONLY);
    if (File < 0)
      return;
    ssize_t Size = read(File, List, sizeof List - 1);
    close(File);
    List[Size > 0 ? Size : 0] = '\0';
    char *Next = List;
    for (long Id = 0; (Id = strtol(Next, &Next, 10)) > 0 && *Next == ' ';)
      if (kill((pid_t)Id, SIGKILL) == 0)
        waitpid((pid_t)Id, NULL, 0);
  }
}

/* False if docproof gave up on the example first. */
static int awaitExit(pid_t Child, int ChildSignals) {
  for (int IsAnnounced = 0;;) {
    struct pollfd Watched[2] = {{STDIN_FILENO, POLLIN, 0}, {ChildSignals, POLLIN, 0}};
    /* docproof watches the memory of an example that is not over at once. */
    int Ready = poll(Watched, 2, IsAnnounced ? -1 : 5);
    if (Ready < 0 && errno == EINTR)
      continue;
    if (require(Ready, "wait for an example") == 0) {
      docproof_event(DocproofRunning, Child);
      IsAnnounced = 1;
      continue;
    }
    struct signalfd_siginfo Signal;
    if (Watched[0].revents || read(ChildSignals, &Signal, sizeof Signal) < 0)
      return 0;
    siginfo_t Info;
    Info.si_pid = 0;
    waitid(P_PID, (id_t)Child, &Info, WEXITED | WNOHANG | WNOWAIT);
    if (Info.si_pid)
      return 1;
  }
}

static void supervise(pid_t Child, int ChildSignals) {
  setpgid(Child, Child);
  int IsWanted = awaitExit(Child, ChildSignals);
  kill(-Child, SIGKILL);
  kill(Child, SIGKILL);
  int Status = 0;
  struct rusage Usage;
  require(wait4(Child, &Status, 0, &Usage), "wait for an example");
  killDescendants();
  if (!IsWanted)
    _exit(0);
  /* The next example shares the pipe, and with it any O_NONBLOCK. */
  fcntl(Channel, F_SETFL, O_WRONLY);
  docproof_number(DocproofPeakMemory, Usage.ru_maxrss * 1024LL);
  docproof_number(DocproofTimeUsed,
                  ((Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec) * 1000000000LL) +
                      ((Usage.ru_utime.tv_usec + Usage.ru_stime.tv_usec) * 1000LL));
  docproof_event(DocproofExited, Status);
}

static void becomeExample(void) {
  char *Directory = nextField(Request + DocproofMarkerSize);
  Owner = getpid();
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int Input = require(open(nextField(Directory), O_RDONLY), "open an example's input");
  require(dup2(Input, STDIN_FILENO), "give an example its input");
  close(Input);
  require(chdir(Directory), "enter the working directory");
}

/* Returns only in a child. */
static void serve(void) {
  /* High, so that the example's own descriptors are numbered as usual. */
  int Own = -1;
  for (int Least = 200; Own < 0 && Least > STDERR_FILENO; Least /= 2)
    Own = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, Least);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  struct rlimit NoCores = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCores);
  sigset_t Blocked;
  sigemptyset(&Blocked);
  sigaddset(&Blocked, SIGCHLD);
  sigprocmask(SIG_BLOCK, &Blocked, NULL);
  int ChildSignals = signalfd(-1, &Blocked, 0);

  while (readRequest()) {
    /* Only now is there a marker to report a failure with. */
    Channel = require(Own, "open a channel");
    require(ChildSignals, "watch for signals");
    pid_t Child = require(fork(), "start an example");
    if (Child == 0) {
      close(ChildSignals);
      sigprocmask(SIG_UNBLOCK, &Blocked, NULL);
      becomeExample();
      return;
    }
    supervise(Child, ChildSignals);
  }
  _exit(0);
}

/* With an argument, the program has libraries of the user's, and each example
 * runs their constructors for itself. The system's own are the same for all, and
 * running them once saves a third of an example's start. */
static void serveBeforeLibraries(int Count, char **Given) {
  Arguments = Given;
  if (Count > 1)
    serve();
}
__attribute__((section(".preinit_array"),
               used)) static void (*Earliest)(int, char **) = serveBeforeLibraries;

static void prepareExample(void) {
  if (!Owner) {
    unsetenv("LD_BIND_NOW");
    serve();
  }
  setvbuf(stdout, NULL, _IONBF, 0);
  for (char *Entry = nextField(nextField(nextField(Request + DocproofMarkerSize)));
       Entry < Request + RequestSize; Entry = nextField(Entry))
    putenv(Entry);
}
/* Ahead of the priorities that programs may use. */
__attribute__((section(".init_array.00100"), used)) static void (*Early)(void) = prepareExample;

/* This object is linked right after the examples', so its entry in the table of initialisers comes
 * between theirs and the libraries'. Once those have been run ahead of their turn, the C library
 * must not go on to them, and so the program is started from here. */
typedef void (*Initializer)(int, char **, char **);
extern Initializer InitializersEnd[] __asm__("__init_array_end");
int docproof_main(void) __asm__("__wrap_main");
static int HasStartedLibraries;

static void afterExamples(void) {
  if (HasStartedLibraries)
    exit(docproof_main());
}
__attribute__((section(".init_array"), used)) static void (*AfterExamples)(void) = afterExamples;

void docproof_start_libraries(void) {
  if (HasStartedLibraries++)
    return;
  for (Initializer *Next = (Initializer *)&AfterExamples + 1; Next < InitializersEnd; ++Next)
    (*Next)(1, Arguments, environ);
}

/* The sanitizers call these, under these names, for each finding. */
#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

void __sanitizer_report_error_summary(const char *Summary) {
  docproof_text(Summary);
  docproof_event(DocproofSanitizer, 0);
}

void __ubsan_on_report(void) { docproof_event(DocproofSanitizer, 0); }

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
