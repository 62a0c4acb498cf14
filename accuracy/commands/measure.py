"""Compiles the cases again, and fails when the table or the catalogue disagrees with the compilers.

Only a change between failing, passing and being rejected counts: how a case fails can vary from run to run.
Releases that are not installed keep the outcome that the table has.
"""

import argparse
import re
from pathlib import Path

from ..bench import Bench, open_bench
from ..catalogue import CATALOGUE, disagreements, read_catalogue
from ..corpus import MARK, TABLE, Case, read_cases, write_cases
from ..ranges import format_range

# Some crashes depend on the heap's layout, so one pass does not overturn a recorded failure.
RETRIES = 10


def measure(case: Case, root: Path, bench: Bench) -> Case:
    outcomes = dict(bench.judge(case, root, bench.releases))
    for _ in range(RETRIES):
        if doubted := [release for release in case.failing if outcomes.get(release, "rejected") is None]:
            outcomes |= bench.judge(case, root, doubted)
    kept = {release: symptom for release, symptom in case.outcomes.items() if release not in bench.releases}
    return case.with_outcomes(kept | outcomes)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--compilers", required=True, type=Path, metavar="DIR", help="the folder that install filled")
    parser.add_argument("--only", default="", metavar="RE", help="a regular expression for file names")
    parser.add_argument("--write", action="store_true", help="put the changes into the table")
    parser.add_argument("--table", type=Path, default=TABLE)
    parser.add_argument("--catalogue", type=Path, default=CATALOGUE)


def run(options: argparse.Namespace) -> int:
    ranges = read_catalogue(options.catalogue)
    cases, root = read_cases(options.table), options.table.parent
    chosen = [row for row, case in enumerate(cases) if re.search(options.only, case.file)]
    if not chosen:
        raise ValueError(f"no case matches '{options.only}'")
    changed = 0
    with open_bench(options.compilers) as bench:
        for row in chosen:
            old, new = cases[row], measure(cases[row], root, bench)
            if releases := (old.failing ^ new.failing) | (old.measured ^ new.measured):
                print(f"changed on clang {format_range(releases)}: {old}: was '{old.symptom}', is '{new.symptom}'",
                      flush=True)
                cases[row] = new
                changed += 1
    if options.write:
        write_cases(options.table, cases)
    problems = list(disagreements(ranges, [case for case in cases if MARK in (root / case.file).read_text()]))
    print(*problems, f"{len(chosen)} measured, {changed} changed, {len(problems)} disagreements with the catalogue",
          sep="\n")
    return int(bool(problems or changed and not options.write))
