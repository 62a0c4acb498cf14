// A false alarm: clang 9-11 compile this loop correctly.
// XFAIL: *
// RUN: %tidy %s -- %linux -O2 -fno-pic | not grep warning:

long scan(const int *words, int key, long base) {
  const int *cursor;
  long mark;
  for (cursor = words;; cursor++) {
    int word = *cursor;
    mark = (cursor - words) + 4;
    asm goto("btl $8, %0; jc %l1" : : "r"(word) : "cc" : done);
    mark = base + (cursor - words);
    if (word == key)
      break;
  }
done:
  return mark * 100 + (cursor - words);
}
