// Entry point for generated programs: prints checksum(). It uses no C library, which makes a link cheap.
unsigned long checksum(void);

void *memset(void *to, int byte, unsigned long size) {
  for (char *p = to; size--;) *p++ = byte;
  return to;
}

void *memcpy(void *to, const void *from, unsigned long size) {
  for (unsigned long i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

static void system_call(long number, long a, long b, long c) {
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
}

__attribute__((force_align_arg_pointer)) void _start(void) {
  enum { WRITE = 1, EXIT = 60 };
  char text[16];
  unsigned long sum = checksum();
  for (int i = 0; i < 16; i++) text[i] = "0123456789abcdef"[sum >> (60 - 4 * i) & 15];
  system_call(WRITE, 1, (long)text, sizeof text);
  system_call(EXIT, 0, 0, 0);
}
