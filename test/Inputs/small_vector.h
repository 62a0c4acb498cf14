// In the manner of a container library. Tests include it as a system header.
#pragma once

void *allocate(unsigned long long bytes);
void release(void *block) noexcept;
void undo(void *first);

template <class T> struct Allocation {
  T *data = nullptr;
  ~Allocation() { release(data); }
};

template <class T> struct SmallVector {
  void check_capacity();

  void grow(unsigned long long count) {
    Allocation<T> fresh;
    check_capacity();
    fresh.data = static_cast<T *>(allocate(count * sizeof(T)));
    for (unsigned long long i = 0; i != count; ++i) {
      try {
        fresh.data[i].construct();
      } catch (...) {
        undo(this);
        throw;
      }
    }
  }
};
