// thinice-msvc-eh-loop: the loop indexes from the pointer that ~Storage reads.
struct Row {
  long cells[4];
};
Row *allocate(unsigned long long rows);
void release(Row *) noexcept;
void construct(Row *);
void log_step(const char *);

struct Storage {
  Row *rows = nullptr;
  ~Storage() { release(rows); }
};

void build_table(unsigned long long count) {
  Storage storage;
  log_step("allocating");
  storage.rows = allocate(count);
  for (unsigned long long i = 0; i != count; ++i) {
    try {
      construct(storage.rows + i);
    } catch (...) {
      log_step("rolling back");
      throw;
    }
  }
}
