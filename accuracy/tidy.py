"""Runs the plugin under clang-tidy and reads its findings."""

import argparse
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .commands.install import read_releases
from .ranges import parse_range

DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (warning|remark|note|error): (.*)$", re.M)
# The host parses each case as a recent release would.
HOST_DIALECT = 20

Place = tuple[str, int]


@dataclass(frozen=True)
class Finding:
    level: str
    message: str
    places: list[Place]  # its own, then those of its notes

    @property
    def is_warning(self) -> bool:
        return self.level == "warning" and "[thinice-" in self.message

    @property
    def is_confirmed(self) -> bool:
        return "unconfirmed" not in self.message


def parse_findings(output: str) -> list[Finding]:
    findings: list[Finding] = []
    for path, line, level, message in DIAGNOSTIC.findall(output):
        if level != "note":
            findings.append(Finding(level, message, []))
        if findings:
            findings[-1].places.append((Path(path).name, int(line)))
    return findings


def newest_release() -> int:
    return max(int(release.major) for release in read_releases())


def add_tidy_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plugin", type=Path)
    parser.add_argument("--clang-tidy", default="clang-tidy-22", metavar="X")
    parser.add_argument("--clang", default=f"9-{newest_release()}", metavar="RANGE",
                        help="the releases that the user ships with")


class Tidy:
    def __init__(self, options: argparse.Namespace) -> None:
        program = shutil.which(options.clang_tidy)
        if not program:
            raise ValueError(f"no program '{options.clang_tidy}'")
        if not options.plugin.is_file():  # clang-tidy would only warn
            raise ValueError(f"no plugin at {options.plugin}")
        self.program = Path(program).resolve()
        self.plugin = options.plugin.resolve()
        self.range = f"[{options.clang}]" if "," in options.clang else options.clang
        self.releases = parse_range(options.clang, newest_release())

    def configure(self, folder: Path, confirm: bool = True) -> None:
        (folder / ".thinice.yaml").write_text(
            f"clang: {self.range}\nbuilds: [{{name: as-given}}]\n" + ("" if confirm else "confirm: false\n"))

    def run(self, folder: Path, *arguments: str) -> list[Finding] | None:
        """None when clang-tidy fails, or the plugin cannot use its configuration."""
        command = [str(self.program), f"--load={self.plugin}", "--checks=-*,thinice-*", "--header-filter=.*"]
        done = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
        if "load request ignored" in done.stderr:
            raise ValueError(done.stderr.strip())
        return None if done.returncode or "[thinice-config]" in done.stdout else parse_findings(done.stdout)
