"""The installed compilers, ready to judge cases."""

import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .corpus import CASES, Case, Outcomes
from .oracles import ORACLES
from .oracles.job import Failure, Job, Unsupported

RUNNER = Path(__file__).resolve().parent / "oracles" / "runner.c"


@dataclass(frozen=True)
class Bench:
    compilers: Path
    redzone: Path
    runner: Path

    @property
    def releases(self) -> set[int]:
        return {int(path.name) for path in self.compilers.iterdir()
                if path.name.isdigit() and (path / "clang").exists()}

    def version(self, release: int) -> str:
        command = [str(self.compilers / str(release) / "clang"), "--version"]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()[0]

    def judge(self, case: Case, root: Path, releases: Iterable[int]) -> Outcomes:
        """Releases that reject the case with an ordinary error are left out."""
        outcomes: dict[int, str | None] = {}
        with case.scratch_copy(root) as folder:
            for release in sorted(releases):
                job = Job(self.compilers, release, [*case.arguments(release), case.name], folder,
                          self.redzone, self.runner)
                case.merge_profiles(folder, job.tool("llvm-profdata"))
                try:
                    outcomes[release] = ORACLES[case.oracle](job)
                except Failure as failure:
                    outcomes[release] = str(failure)
                except Unsupported:
                    continue
        return outcomes


@contextmanager
def open_bench(compilers: Path) -> Iterator[Bench]:
    with TemporaryDirectory() as scratch:
        bench = Bench(compilers.absolute(), Path(scratch, "redzone.so"), Path(scratch, "runner.o"))
        if not compilers.is_dir() or not bench.releases:
            raise ValueError(f"no compilers in {compilers}: run 'python3 -m accuracy install {compilers}'")
        cc = ["cc", "-O1", "-fno-builtin", "-fno-stack-protector"]
        subprocess.run([*cc, "-shared", "-fPIC", str(CASES / "redzone.c"), "-o", str(bench.redzone)], check=True)
        subprocess.run([*cc, "-c", str(RUNNER), "-o", str(bench.runner)], check=True)
        yield bench
