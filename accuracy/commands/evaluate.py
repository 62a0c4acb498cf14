"""Gives the plugin's recall and precision on generated programs, by family.

A program should get a thinice warning exactly when a release in --clang fails on it, for whatever defect.
An "unconfirmed" warning is no hit, and on a clean program it is a false alarm. With --source-only every warning counts.
"""

import argparse
import json
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from ..corpus import Case, read_cases
from ..ranges import format_range
from ..tidy import HOST_DIALECT, Finding, Tidy, add_tidy_arguments

Warnings = dict[Case, list[Finding] | None]  # None where clang-tidy broke


def run_batch(cases: list[Case], folder: Path, tidy: Tidy) -> Warnings:
    """One run for all the files. When it fails, halving finds the file at fault and saves the other results."""
    findings = tidy.run(folder, "-p", ".", *(case.name for case in cases))
    if findings is not None:
        return {case: [finding for finding in findings if finding.is_warning and case.name in dict(finding.places)]
                for case in cases}
    if len(cases) == 1:
        return {cases[0]: None}
    half = len(cases) // 2
    return run_batch(cases[:half], folder, tidy) | run_batch(cases[half:], folder, tidy)


def analyse(cases: list[Case], root: Path, tidy: Tidy, confirm: bool) -> Warnings:
    if len({case.name for case in cases}) < len(cases):
        raise ValueError(f"{root} names a file twice, so findings cannot be told apart: use 'score' for that table")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for path in {path for case in cases for path in case.inputs(root)}:
            shutil.copyfile(path, folder / path.name)
        database = [{"directory": scratch, "file": case.name,
                     "arguments": ["clang", *case.arguments(HOST_DIALECT), "-c", case.name]} for case in cases]
        (folder / "compile_commands.json").write_text(json.dumps(database))
        tidy.configure(folder, confirm)
        return run_batch(cases, folder, tidy)


def judge(fails: bool, warnings: list[Finding] | None, source_only: bool) -> str:
    if warnings is None:
        return "broke"
    if not fails:
        return "false alarm" if warnings else "quiet"
    return "hit" if any(source_only or warning.is_confirmed for warning in warnings) else "missed"


def figure(part: int, whole: int) -> str:
    return f"{part}/{whole}" + (f" ({part / whole:.1%})" if whole else "")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tidy_arguments(parser)
    parser.add_argument("--table", required=True, type=Path, nargs="+", action="extend", metavar="T")
    parser.add_argument("--source-only", action="store_true", help="turn confirmation off")
    parser.add_argument("--list", action="store_true", help="print each miss and false alarm")
    parser.add_argument("--min-recall", type=float, default=0, metavar="F", help="for each family, from 0 to 1")
    parser.add_argument("--min-precision", type=float, default=0, metavar="F", help="for each family, from 0 to 1")


def run(options: argparse.Namespace) -> int:
    tidy = Tidy(options)
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    labelled: dict[str, set[int]] = defaultdict(set)
    for table in options.table:
        cases = [case for case in read_cases(table) if case.measured & tidy.releases]
        if not cases:
            raise ValueError(f"{table} has no label for clang {options.clang}")
        for case, warnings in analyse(cases, table.parent, tidy, not options.source_only).items():
            verdict = judge(bool(case.failing & tidy.releases), warnings, options.source_only)
            verdicts[case.defect][verdict] += 1
            labelled[case.defect] |= case.measured & tidy.releases
            if verdict == "broke" or options.list and verdict not in ("hit", "quiet"):
                print(f"{verdict}: {table.parent / case.file} {case.flags}  [{case.symptom}]",
                      *(warning.message for warning in warnings or []), sep="\n    ")

    failed = False
    for family, counts in verdicts.items():
        hits = counts["hit"]
        failing, warned = hits + counts["missed"], hits + counts["false alarm"]
        print(f"{family:16} recall {figure(hits, failing)}, precision {figure(hits, warned)}, {counts['quiet']} quiet, "
              f"{counts['broke']} broke; labelled by clang {format_range(labelled[family])}")
        failed |= counts["broke"] > 0 or hits < options.min_recall * failing or hits < options.min_precision * warned
    return int(failed)
