// Ends a C++ program of examples. It comes after them, so they see nothing of
// what it includes.

#ifndef DOCPROOF_RUNTIME_MAIN_H
#define DOCPROOF_RUNTIME_MAIN_H

#include "Channel.h"

#include <exception>
#include <typeinfo>

// NOLINTBEGIN(misc-definitions-in-headers): a program includes this once.

extern "C" std::type_info *docproof_thrown_type() __asm__("__cxa_current_exception_type");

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
#if defined(_GLIBCXX_STRING) || defined(_LIBCPP_STRING)
  } catch (const std::string &Thrown) {
    docproof_text(Thrown.c_str());
#endif
  } catch (...) {
    return false;
  }
  return true;
}

namespace docproof_runtime {

/// The linker sends calls of std::set_terminate to the first of these, so that no handler of the
/// example's can make an uncaught exception look like another ending.
std::terminate_handler
    setHandler(std::terminate_handler) __asm__("__wrap__ZSt13set_terminatePFvvE");
__attribute__((weak)) std::terminate_handler
    setRealHandler(std::terminate_handler) __asm__("__real__ZSt13set_terminatePFvvE");

static std::terminate_handler OwnHandler;

std::terminate_handler setHandler(std::terminate_handler Handler) {
  const std::terminate_handler Before = OwnHandler;
  OwnHandler = Handler;
  return Before;
}

[[noreturn]] inline void terminate() {
  if (docproof_thrown_type()) {
    docproof_name_exception();
    docproof_event(DocproofUncaught, 0);
  }
  if (OwnHandler && OwnHandler != terminate)
    OwnHandler();
  __builtin_abort();
}

/// Sees what escapes a thread, a destructor or a static initialiser.
__attribute__((constructor(102))) static void watchTermination() {
  (setRealHandler ? setRealHandler : std::set_terminate)(terminate);
}

} // namespace docproof_runtime
#endif

static void docproof_dispatch();

/// The linker starts the program here, so that the examples' file may have a `main` of its own.
int docproof_main() __asm__("__wrap_main");
int docproof_main() {
#ifdef __cpp_exceptions
  // Catches in its own right, as a shared library may set another terminate handler.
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
  return 0;
}

// NOLINTEND(misc-definitions-in-headers)

#endif
