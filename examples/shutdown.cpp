// thinice-unreachable-token: nothing jumps to `retry` any more.
void flush();
void log_failure();

void shut_down() {
  flush();
  return;
retry:
  try {
    flush();
  } catch (...) {
    log_failure();
  }
}
