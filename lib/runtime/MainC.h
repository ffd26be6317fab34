/* Ends a C program of examples. */

#ifndef DOCPROOF_RUNTIME_MAINC_H
#define DOCPROOF_RUNTIME_MAINC_H

#include "Channel.h"

static void docproof_dispatch(void);

void docproof_flush(void) {}

int main(void) {
  docproof_dispatch();
  docproof_returned();
  return 0;
}

#endif
