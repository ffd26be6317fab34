/* Stands in for Server.c in a program written by --emit: there is one example,
 * and values go to standard output in a plain form. */

#include "Channel.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

int docproof_selected(void) { return 0; }

/* The build script links this object last. */
void docproof_start_libraries(void) {}

void docproof_piece(int Kind, const void *Data, size_t Size) {
  if (Kind == DocproofText || Kind == DocproofUsersText)
    fwrite(Data, 1, Size, stdout);
  else if (Kind == DocproofQuoted)
    printf("\"%.*s\"", (int)Size, (const char *)Data);
}

void docproof_number(int Kind, long long Number) {
  const unsigned FloatBits = (unsigned)Number;
  float Float = 0;
  double Double = 0;
  memcpy(&Float, &FloatBits, sizeof Float);
  memcpy(&Double, &Number, sizeof Double);
  if (Kind == DocproofCharacter || Kind == DocproofCodePoint)
    printf("'%c'", (int)Number);
  else if (Kind == DocproofSigned || Kind == DocproofEnumerator)
    printf("%lld", Number);
  else if (Kind == DocproofUnsigned || Kind == DocproofAddress)
    printf("%llu", (unsigned long long)Number);
  else if (Kind == DocproofFloat)
    printf("%.9g", Float);
  else if (Kind == DocproofDouble)
    printf("%.17g", Double);
}

void docproof_event(int Kind, long long Number) {
  if (Kind == DocproofPlace)
    printf(":%lld: failed: ", Number);
  else if (Kind == DocproofThrownType)
    printf(" thrown: ");
  else if (Kind == DocproofValue || Kind == DocproofAssertion || Kind == DocproofCaught ||
           Kind == DocproofUncaught || Kind == DocproofFalsified)
    printf("\n");
  fflush(stdout);
  /* A debugger stops here, with the failed line on the stack. */
  if (Kind == DocproofAssertion)
    raise(SIGABRT);
}
