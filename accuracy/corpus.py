"""A table of cases (cases.tsv) and the compile flags that a row stands for."""

import csv
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .ranges import format_range, parse_range

CASES = Path(__file__).resolve().parent / "cases"
TABLE = CASES / "cases.tsv"
MARK = "// hazard"

# The symptom on each release that accepts the case, or None where all is well.
Outcomes = Mapping[int, str | None]


@dataclass(frozen=True)
class Case:
    file: str
    defect: str
    flags: str
    oracle: str
    fails: str = "-"
    passes: str = "-"
    symptom: str = "-"

    def __str__(self) -> str:
        return f"{self.file} {self.flags}"

    @property
    def name(self) -> str:
        return Path(self.file).name

    @property
    def failing(self) -> set[int]:
        return parse_range(self.fails)

    @property
    def measured(self) -> set[int]:
        return self.failing | parse_range(self.passes)

    @property
    def outcomes(self) -> Outcomes:
        outcomes: dict[int, str | None] = dict.fromkeys(parse_range(self.passes))
        for symptom, releases in re.findall(r"([^; ][^;]*) ([\d,-]+)(?:;|$)", self.symptom):
            outcomes |= dict.fromkeys(parse_range(releases), symptom)
        return outcomes

    def with_outcomes(self, outcomes: Outcomes) -> "Case":
        releases: dict[str | None, set[int]] = {}
        for release in sorted(outcomes):
            releases.setdefault(outcomes[release], set()).add(release)
        passing = releases.pop(None, set())
        return replace(self, fails=format_range(set(outcomes) - passing), passes=format_range(passing),
                       symptom="; ".join(f"{s} {format_range(r)}" for s, r in releases.items()) or "-")

    def arguments(self, release: int) -> list[str]:
        language = []
        if self.file.endswith(".cpp"):
            language = ["-std=c++20"] if release >= 14 else ["-std=c++2a", "-fcoroutines-ts"]
        return [*language, "-w", *self.flags.split()]

    def inputs(self, root: Path) -> list[Path]:
        """The source, the headers beside it, and the profiles that the flags name."""
        source = root / self.file
        profiles = re.findall(r"=([\w.-]+\.(?:sampleprof|profdata))", self.flags)
        return [source, *sorted(source.parent.glob("*.h")),
                *(source.with_name(name.replace(".profdata", ".proftext")) for name in profiles)]

    @contextmanager
    def scratch_copy(self, root: Path) -> Iterator[Path]:
        with TemporaryDirectory() as scratch:
            for path in self.inputs(root):
                shutil.copyfile(path, Path(scratch, path.name))
            yield Path(scratch)

    def merge_profiles(self, folder: Path, llvm_profdata: Path) -> None:
        """A flag that names X.profdata stands for X.proftext, merged."""
        for stem in re.findall(r"=(\w+)\.profdata", self.flags):
            subprocess.run([str(llvm_profdata), "merge", f"{stem}.proftext", "-o", f"{stem}.profdata"],
                           cwd=folder, check=True)


def read_cases(table: Path) -> list[Case]:
    with table.open(newline="") as stream:
        header, *rows = list(csv.reader(stream, delimiter="\t")) or [[]]
    if header != [field.name for field in fields(Case)] or any(len(row) != len(header) for row in rows):
        raise ValueError(f"{table} is not a table of cases")
    return [Case(*row) for row in rows]


def write_cases(table: Path, cases: list[Case]) -> None:
    rows = [tuple(field.name for field in fields(Case)), *map(astuple, cases)]
    table.write_text("".join("\t".join(row) + "\n" for row in rows))
