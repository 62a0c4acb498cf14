"""One run of the benchmark. A measurement that several rows need is made once."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import workloads
from .process import BenchError, Run, side_by_side
from .project import Project, Unit, write_project
from .tools import Tools


@dataclass(frozen=True)
class FileCosts:
    unit: Unit
    floor: Run
    clang: Run
    module: Run


class Workload:
    def __init__(self, project: Project, tools: Tools, repeat: int):
        self.project = project
        self.name = project.name
        self._tools = tools
        self._repeat = repeat

    @cached_property
    def files(self) -> list[FileCosts]:
        return [self._measure(unit) for unit in self.project.units]

    def _measure(self, unit: Unit) -> FileCosts:
        return FileCosts(unit, *side_by_side(self._repeat, lambda: self._tools.floor(self.project, unit),
                                             lambda: self._tools.compile(unit),
                                             lambda: self._tools.module(self.project, unit)))

    @property
    def cold(self) -> Run:
        """`thinice check` with an empty cache."""
        return self._cold_and_warm[0]

    @property
    def warm(self) -> Run:
        """The same command again."""
        return self._cold_and_warm[1]

    @cached_property
    def _cold_and_warm(self) -> list[Run]:
        cache = self.project.folder / "cache"

        def check() -> Run:
            return self._tools.check(self.project, cache=cache)

        def check_afresh() -> Run:
            if cache.exists():
                shutil.rmtree(cache)
            return check()

        return side_by_side(self._repeat, check_afresh, check)


@dataclass
class Session:
    tools: Tools
    workloads_folder: Path
    workload_names: Sequence[str]
    wanted_files: re.Pattern[str]
    repeat: int

    @cached_property
    def workloads(self) -> list[Workload]:
        chosen = []
        for name in self.workload_names:
            units = [unit for unit in workloads.load(self.workloads_folder, name)
                     if self.wanted_files.search(str(unit.file))]
            if units:
                chosen.append(Workload(write_project(self.tools.scratch / name, units), self.tools, self.repeat))
        if not chosen:
            raise BenchError(f"no file matches '{self.wanted_files.pattern}'")
        return chosen
