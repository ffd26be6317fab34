// Ends a C++ program of examples. It comes after them, so they see nothing of
// what it includes.

#ifndef DOCPROOF_RUNTIME_MAIN_H
#define DOCPROOF_RUNTIME_MAIN_H

#include "Channel.h"

#include <exception>
#include <typeinfo>

extern "C" std::type_info *docproof_thrown_type() __asm__("__cxa_current_exception_type");

extern "C" void docproof_flush() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
  // They have buffers of their own after sync_with_stdio(false).
  std::ostream *const Streams[] = {&std::cout, &std::clog};
  for (std::ostream *Stream : Streams)
    if (Stream->rdbuf())
      Stream->rdbuf()->pubsync();
#endif
}

#ifdef __cpp_exceptions
extern "C" bool docproof_name_exception() {
  docproof_flush();
  docproof_text(docproof_thrown_type()->name());
  docproof_event(DocproofThrownType, 0);
  try {
    throw;
  } catch (const std::exception &Thrown) {
    docproof_text(Thrown.what());
  } catch (const char *Thrown) {
    docproof_text(Thrown ? Thrown : "");
  } catch (...) {
    return false;
  }
  return true;
}

namespace docproof_runtime {

[[noreturn]] inline void terminate() {
  if (docproof_thrown_type()) {
    docproof_name_exception();
    docproof_event(DocproofUncaught, 0);
  }
  __builtin_abort();
}

/// Sees what escapes a thread, a destructor or a static initialiser.
__attribute__((constructor(102))) static void watchTermination() { std::set_terminate(terminate); }

} // namespace docproof_runtime
#endif

static void docproof_dispatch();

int main() {
#ifdef __cpp_exceptions
  // Catches in its own right, as the example may set another terminate handler.
  try {
    docproof_dispatch();
  } catch (...) {
    // What pthread_exit throws is no C++ exception, and must go on.
    if (!std::current_exception())
      throw;
    docproof_runtime::terminate();
  }
#else
  docproof_dispatch();
#endif
  docproof_returned();
}

#endif
