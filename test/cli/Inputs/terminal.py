"""terminal.py COMMAND...: runs the command on a terminal, and spells out the escape codes that it prints."""

import os
import pty
import sys

process, terminal = pty.fork()
if process == 0:
    os.execve(sys.argv[1], sys.argv[1:], dict(os.environ, TERM="xterm"))
shown = b""
try:
    while chunk := os.read(terminal, 4096):
        shown += chunk
except OSError:  # How Linux says that the other side has closed.
    pass
os.waitpid(process, 0)
print(shown.decode().replace("\r\n", "\n").replace("\r\x1b[K", "<erase>").replace("\x1b", "<esc>"))
