// thinice-chr-coroutine: with dispatch.profile, `dispatch` is hot.
#include "task.h"

void trace(const char *) noexcept;
void spawn(Task) noexcept;
void reply(int) noexcept;

static Task serve(int socket) {
  reply(socket);
  co_return;
}

extern "C" Task dispatch(int socket, unsigned options) {
  if (__builtin_expect(options & 1, 0))
    trace("verbose");
  if (__builtin_expect(options & 2, 0))
    trace("audit");
  spawn(serve(socket));
  co_return;
}
