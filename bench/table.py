"""Figures, their targets, and how they are printed."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    work: str
    value: str
    target: str
    is_met: bool
    details: Sequence[str] = ()

    def row(self) -> str:
        return f"| {self.work} | {self.value} | {self.target} | {'met' if self.is_met else '**missed**'} |"


def at_most(work: str, ratio: float, limit: float, of: str, details: Sequence[str] = ()) -> Figure:
    return Figure(work, f"{ratio:.3f}", f"at most {limit:g} {of}", ratio <= limit, details)


def heading(version: str, repeat: int) -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (f"{version}; {len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}; "
            f"best of {repeat}\n\n| Work | Figure | Target | Result |\n|---|---|---|---|")


def details(figures: Iterable[Figure]) -> str:
    return "\n".join(f"\n{figure.work}:\n\n" + "\n".join(f"- {line}" for line in figure.details)
                     for figure in figures if figure.details)
