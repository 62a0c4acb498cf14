// thinice-asm-goto-loop: the asm and the break leave the loop for one label.
long scan(const int *samples, int sentinel) {
  long consumed;
  for (long i = 0;; i++) {
    consumed = i + 1;
    asm goto("testl %0, %0; js %l[done]" : : "r"(samples[i]) : "cc" : done);
    consumed = i;
    if (samples[i] == sentinel)
      break;
  }
done:
  return consumed;
}
