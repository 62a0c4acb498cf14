// The host crashes on this file, but no source check has a candidate in it, so
// the probe never runs.
// XFAIL: *
// RUN: %tidy %s -- %linux %coroutines -O2 | %expect %s

#include <task.h>

// CHECK: warning: {{.*}} [thinice-compiler-crash]
Task park() {
  __builtin_coro_suspend(true);
  co_await Yield{};
}
