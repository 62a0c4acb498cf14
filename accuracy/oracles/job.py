"""One case on one real clang: how to run its tools, and how they can fail."""

import os
import re
import resource
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

CRASH = re.compile(r"Stack dump|error in backend|due to signal|LLVM ERROR")
# Limits are in CPU time, so that a busy machine does not turn a slow compile into a hang.
COMPILE_SECONDS = 3

Done = subprocess.CompletedProcess[str]


class Unsupported(Exception):
    """This release rejects the case with an ordinary error."""


class Failure(Exception):
    """The compiler crashed or hung."""

    def __init__(self, symptom: str, log: str = "") -> None:
        super().__init__(symptom)
        self.log = log


@dataclass(frozen=True)
class Job:
    compilers: Path
    release: int
    arguments: list[str]  # the source file comes last
    folder: Path
    redzone: Path
    runner: Path

    def tool(self, name: str) -> Path:
        return find_tool(self.compilers, self.release, name)

    def run(self, *command: str | Path, stdin: str | None = None, seconds: int = COMPILE_SECONDS,
            redzone: bool = False) -> Done:
        environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
        if redzone:
            environment["LD_PRELOAD"] = str(self.redzone)
        with subprocess.Popen(command, cwd=self.folder, env=environment, text=True, errors="replace",
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            with suppress(ProcessLookupError):
                resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
                resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
            stdout, stderr = process.communicate(stdin)
        # At the hard limit the kernel sends SIGKILL. A driver whose child gets it says so.
        if process.returncode == -signal.SIGKILL or "unable to execute command: Killed" in stderr:
            raise Failure("hang")
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)

    def clang(self, *extra: str, redzone: bool = False) -> Done:
        done = self.run(self.tool("clang"), "-fno-crash-diagnostics", *self.arguments, *extra, redzone=redzone)
        if done.returncode == 0:
            return done
        if done.returncode != 1 or CRASH.search(done.stderr):
            raise Failure("crash", done.stderr)
        raise Unsupported(done.stderr)

    def object(self, *extra: str, redzone: bool = False) -> str:
        """Compiles to case.o, and returns what the compiler printed."""
        return self.clang("-c", "-o", "case.o", *extra, redzone=redzone).stderr

    def ir(self, *extra: str) -> str:
        return self.clang("-S", "-emit-llvm", "-o", "-", *extra).stdout


def find_tool(compilers: Path, release: int, name: str) -> Path:
    """This release's tool, or the nearest older one where the release ships without it."""
    for older in range(release, 0, -1):
        if (compilers / str(older) / name).exists():
            return compilers / str(older) / name
    raise FileNotFoundError(f"no {name} for clang {release} in {compilers}")
