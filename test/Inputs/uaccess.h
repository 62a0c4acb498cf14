// In the manner of a kernel's header. Tests include it as a system header.
#pragma once

#define load_or_fault(word, label) \
  asm goto("btl $31, %0; jc %l1" : : "r"(word) : "cc" : label)

static inline long scan_ring(const int *ring, int stop, long *last) {
  long slot, used;
  for (slot = 0;; slot++) {
    used = slot + 1;
    asm goto("btl $31, %0; jc %l1" : : "r"(ring[slot]) : "cc" : done);
    used = slot;
    if (ring[slot] == stop)
      break;
  }
done:
  *last = slot;
  return used;
}

static inline long scan_to_zero(const int *ring, long *last) {
  return scan_ring(ring, 0, last);
}
