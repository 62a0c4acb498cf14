// A miss: clang 9-11 leave this asm with a stale label.
// XFAIL: *
// RUN: %tidy %s -- %linux -O2 -fno-pic | %expect %s
// CHECK: warning: {{.*}} (lsr-callbr-exit)

_Bool test_bit(int word, int *slot) {
  asm goto("btl $8, %0; jc %l1" : : "r"(0) : : yes);
  return 0;
yes:
  return 1;
}
int arch_faults(int word, int *slot) { return __builtin_expect(test_bit(word, slot), 0); }
int faults(int word, int *slot) { return arch_faults(word, slot); }

long scan(int *words, int *copy, int count) {
  int i = 0, total = 0, result = 0;
  do {
    int word = words[i];
    if (faults(word, copy))
      goto done;
    total += word;
    if (word)
      break;
  } while (++i < count);
done:
  result = i;
  return result;
}
