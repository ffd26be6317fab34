/* Ends a C program of examples. */

#ifndef DOCPROOF_RUNTIME_MAINC_H
#define DOCPROOF_RUNTIME_MAINC_H

#include "Channel.h"

static void docproof_dispatch(void);

/* See Main.h. */
int docproof_main(void) __asm__("__wrap_main");
int docproof_main(void) {
  docproof_dispatch();
  docproof_returned();
  return 0;
}

#endif
