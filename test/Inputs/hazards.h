// One-line hazards, for tests in which the construct itself does not matter.
#pragma once

// lsr-callbr-exit: a warning for clang 9-11, and a remark for the others.
#define SHARED_EXIT(name) \
  long name(const int *ring, long *last) { \
    long slot, used; \
    for (slot = 0;; slot++) { \
      used = slot + 1; \
      __asm__ goto("btl $31, %0; jc %l1" : : "r"(ring[slot]) : "cc" : done); \
      used = slot; \
      if (!ring[slot]) \
        break; \
    } \
  done: \
    *last = slot; \
    return used; \
  }

// callbr-critical-edge: only ever a remark.
#define SHARED_LABEL(name) \
  void name(volatile int *port, int count) { \
    while (count--) { \
      __asm__ goto("jmp %l0" : : : : skip); \
      *port = 1; \
    skip: \
      *port = 0; \
    } \
  }

// A candidate that the probe refutes.
#define OWN_LABEL(name) \
  void name(volatile int *port) { \
    for (;;) { \
      __asm__ goto("jmp %l0" : : : : done); \
      *port = 1; \
    } \
  done: \
    *port = 0; \
  }
