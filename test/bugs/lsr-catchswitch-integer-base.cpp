// A miss: clang 9-12 crash on this.
// XFAIL: *
// RUN: %tidy %s -- %msvc -fexceptions -O2 | %expect %s
// CHECK: warning: {{.*}} (lsr-catchswitch)

void connect(), send(long), sync(), log_value(long) noexcept;
long reserve();
extern bool tracing;

struct Guard {
  long long base = 0;
  ~Guard() {
    if (tracing)
      log_value(0);
    log_value(base);
  }
};

void route(unsigned long long count) {
  Guard guard;
  connect();
  guard.base = reserve();
  for (unsigned long long i = 0; i < count; i++) {
    try {
      send(guard.base + i);
      sync();
    } catch (int) {
      log_value(count);
      throw;
    }
  }
  connect();
}
