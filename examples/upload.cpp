// thinice-msvc-eh-coroutine: a guard changes inside a try in a coroutine.
#include "task.h"

void send();
void acknowledge();
void roll_back() noexcept;

struct Transaction {
  bool committed = false;
  ~Transaction() {
    if (!committed)
      roll_back();
  }
};

Task upload() {
  co_await Yield{};
  Transaction transaction;
  try {
    send();
    transaction.committed = true;
  } catch (int) {
  }
  acknowledge();
}
