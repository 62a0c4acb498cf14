"""Source files with their compile commands."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Unit:
    directory: Path
    file: Path
    arguments: Sequence[str]

    @property
    def name(self) -> str:
        """Enough of the path to tell the files of a workload apart."""
        return "/".join(self.file.parts[-2:])


@dataclass(frozen=True)
class Project:
    name: str
    folder: Path
    """Holds a compilation database of just these units."""
    units: Sequence[Unit]


def read_database(folder: Path) -> list[Unit]:
    return [Unit(Path(entry["directory"]), Path(entry["directory"], entry["file"]),
                 entry.get("arguments") or shlex.split(entry["command"]))
            for entry in json.loads((folder / "compile_commands.json").read_text())]


def write_project(folder: Path, units: Sequence[Unit]) -> Project:
    folder.mkdir(parents=True, exist_ok=True)
    entries = [{"directory": str(unit.directory), "file": str(unit.file), "arguments": unit.arguments}
               for unit in units]
    (folder / "compile_commands.json").write_text(json.dumps(entries, indent=1))
    return Project(folder.name, folder, units)


def write_one_file_project(file: Path, text: str, flags: Sequence[str]) -> Project:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    driver = "clang" if file.suffix == ".c" else "clang++"
    return write_project(file.parent, [Unit(file.parent, file, [driver, *flags, "-c", str(file)])])
