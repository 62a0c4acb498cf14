"""Compares the ranges in the defect catalogue with what the compilers did to the marked cases."""

from collections.abc import Iterator, Mapping, Set
from pathlib import Path

import yaml

from .corpus import Case
from .ranges import format_range, parse_range

CATALOGUE = Path(__file__).resolve().parents[1] / "config" / "defects.yaml"

# These cases read an output on the taken path, which is a defect of its own in older releases.
RELATED = dict.fromkeys(["callbr-output-spill", "callbr-output-rejoin", "callbr-output-flag"], "callbr-output-taken")

# Failures of a marked case that no defect in the catalogue describes.
EXCEPTIONS = {
    # A crash in the early coroutine support. The catalogue's defect is the wrong result that starts in 12.
    "msvc-eh/x86_inalloca_await_arg.cpp": {9, 10, 11},
}


def read_catalogue(path: Path) -> dict[str, set[int]]:
    """Each defect's releases, those of its variants included."""
    try:
        catalogue = yaml.safe_load(path.read_text())
        return {defect["id"]: {release for entry in [defect, *defect.get("variants", [])]
                               for release in parse_range(str(entry["clang"]), catalogue["newest"])}
                for defect in catalogue["defects"]}
    except (yaml.YAMLError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a catalogue: {error!r}") from error


def disagreements(ranges: Mapping[str, Set[int]], marked: list[Case]) -> Iterator[str]:
    for defect, releases in ranges.items():
        if unproven := releases - {release for case in marked if case.defect == defect for release in case.failing}:
            yield f"{defect}: no marked case fails on clang {format_range(unproven)}"
    for case in marked:
        explained = {*ranges.get(case.defect, ()), *ranges.get(RELATED.get(case.defect, ""), ()),
                     *EXCEPTIONS.get(case.file, ())}
        if unexplained := case.failing - explained:
            yield f"{case.defect}: does not explain why clang {format_range(unexplained)} fails on {case}"
