"""A scratch project, and thinice-clangd running in it."""

import json
import os
import pathlib
import select
import tempfile
import unittest

from client import CAPABILITIES, PATIENCE, Buffer, Client, poll

REPOSITORY = pathlib.Path(__file__).resolve().parents[3]
PROXY = pathlib.Path(os.environ.get("THINICE_BIN", REPOSITORY / "build/bin")).resolve() / "thinice-clangd"
CLANGD_OPTIONS = ["--background-index=false", "--clang-tidy=false", "--log=error", "--pch-storage=memory"]

WARNING, INFORMATION, HINT = 2, 3, 4
CHECK = "thinice-asm-goto-loop"
LINUX = "--target=x86_64-linux-gnu"

# Has a warning on `asm`, with a fix-it.
SCAN = """\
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
"""

# A clean analysis publishes nothing. The remark on this shows that one has ended.
REMARK = """\
void pulse(volatile int *port, int count) {
  while (count--) {
    __asm__ goto("jmp %l0" : : : : skip);
    *port = 1;
  skip:
    *port = 0;
  }
}
"""

# Has a warning from clangd.
DIVISION = "int ratio(void) { return 1 / 0; }\n"

GATED = '#ifdef GATED\n#include "gate.h"\n#endif\n'


def severities(findings):
    return [finding["severity"] for finding in findings]


def notes(finding):
    return "\n".join(note["message"] for note in finding["relatedInformation"])


class Gate:
    """A header that is a named pipe. It holds up the analysis that includes it, for as long as a test likes."""

    def __init__(self, path):
        self._path = path
        os.mkfifo(path)

    def _try_to_open(self):
        try:
            return open(os.open(self._path, os.O_WRONLY | os.O_NONBLOCK), "wb")
        except OSError:
            return None

    def let_one_through(self):
        """Unlike catch(), leaves the header unchanged on disk."""
        poll(self._try_to_open, "an analysis to start").close()

    def catch(self):
        """Waits for an analysis to arrive. It goes on when the returned file is closed."""
        held = poll(self._try_to_open, "an analysis to start")
        # The next analysis gets a pipe of its own.
        self._path.unlink()
        os.mkfifo(self._path)
        return held

    @staticmethod
    def is_abandoned(held):
        """Waits for the analysis that is held to be killed."""
        watch = select.poll()
        watch.register(held, select.POLLERR)
        return bool(watch.poll(PATIENCE * 1000))


class EditorTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="thinice-editor-")
        self.addCleanup(scratch.cleanup)
        self.home = pathlib.Path(scratch.name).resolve()
        self.root = self.home / "my project é"
        (self.root / ".git").mkdir(parents=True)
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "TMPDIR": str(self.home)}

    def write(self, name, text):
        """Replaces the file in one step, since an analysis may be reading it."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.home / "draft"
        draft.write_bytes(text.encode())
        return draft.replace(path)

    def database(self, *sources, flags=(), folder="."):
        self.write(f"{folder}/compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": source, "arguments": ["clang", LINUX, "-O2", *flags, "-c", source]}
            for source in sources]))

    def gate(self):
        """Holds up the analysis of each file that starts with GATED, and not clangd."""
        self.write(".thinice.yaml", "builds: [{name: gated, flags: [-DGATED]}]\n")
        return Gate(self.root / "gate.h")

    def launch(self, *arguments):
        self.client = Client([PROXY, *arguments], self.root, self.environment)
        self.addCleanup(self.client.dispose)
        return self.client

    def start(self, *arguments, clangd="clangd-22", capabilities=CAPABILITIES, options=None):
        self.launch(f"--clangd={clangd}", *CLANGD_OPTIONS, *arguments)
        return self.client.initialize(capabilities, options)

    def uri(self, name):
        return (self.root / name).as_uri()

    def open(self, name, text=None, **options):
        """With no text, opens what is on disk."""
        if text is None:
            text = (self.root / name).read_bytes().decode()
        return Buffer(self.client, self.uri(name), text, **options)

    def edit(self, text, **options):
        """Starts a session on a project of one source file."""
        self.write("scan.c", text)
        self.database("scan.c")
        self.start(**options)
        return self.open("scan.c")
