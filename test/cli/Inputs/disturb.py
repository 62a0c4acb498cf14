"""disturb.py WHOM HOW COMMAND...: runs the command, and harms one of its processes in the middle of its work.

One process of the command must open the named pipe `gate` for reading, which holds it there.
WHOM is that `reader`, its `parent`, the `main` process or the whole `group`. HOW is a signal's name, or `starve`.
It prints how the command ended once every process that it started is gone, then what it left in TMPDIR.
"""

import ctypes
import os
import resource
import signal
import subprocess
import sys

PR_SET_CHILD_SUBREAPER = 36
PATIENCE_SECONDS = 300


def line_of_descent(process):
    """The process, its youngest child, that one's youngest child, and so on."""
    with open(f"/proc/{process}/task/{process}/children") as stream:
        children = stream.read().split()
    return [process] + (line_of_descent(int(children[-1])) if children else [])


def starve(process, gate):
    """Lets the process have no more memory, and gives it more to read than it can hold."""
    resource.prlimit(process, resource.RLIMIT_AS, (0, 0))
    try:
        while True:
            os.write(gate, b"#" * 65536)
    except BrokenPipeError:
        pass


def main(whom, how, *command):
    # Orphans become this process's children, so one that stays is waited for until the alarm.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.alarm(PATIENCE_SECONDS)
    os.makedirs("tmp", exist_ok=True)
    run = subprocess.Popen(command, stderr=subprocess.STDOUT, start_new_session=True,
                           env=dict(os.environ, TMPDIR=os.path.abspath("tmp")),
                           preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    gate = os.open("gate", os.O_WRONLY)
    line = line_of_descent(run.pid)
    victim = {"reader": line[-1], "parent": line[-2], "main": run.pid, "group": -run.pid}[whom]
    if how == "starve":
        starve(victim, gate)
    else:
        os.kill(victim, signal.Signals[how])
    status = run.wait()
    try:
        while True:
            os.wait()
    except ChildProcessError:
        print("exit", status if status >= 0 else signal.Signals(-status).name)
        print("left:", os.listdir("tmp"))


main(*sys.argv[1:])
