"""Runs the plugin on each case of the corpus and compares its warnings with what real compilers did.

A case must get a warning exactly when a release in --clang mishandles it. The exception is
unreachable-token, which no release fails on: it must get a remark. An "unconfirmed" warning is no hit,
and on a clean case it is a false alarm, except where the profile is an old release's that the host cannot apply.
Placement: the finding or one of its notes is on a marked line. Wording: it names a defect of the right family,
and most of the releases that it names have that defect. Exits 0 when all four figures reach --at-least.
"""

import argparse
import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..corpus import TABLE, Case, read_cases
from ..tidy import Tidy, add_tidy_arguments
from ..verdict import RIGHT, judge


def read_known_misses(path: Path) -> dict[str, list[str]]:
    """The verdicts that are expected, by case."""
    lines = [line.partition("#")[0].strip() for line in path.read_text().splitlines()] if path.exists() else []
    return {case: verdicts.split(" or ") for verdicts, _, case in (line.partition(": ") for line in lines if line)}


def count_surprises(verdicts: dict[Case, str], known: dict[str, list[str]], tidy: Tidy) -> int:
    surprises = 0
    for case, verdict in verdicts.items():
        expected = known.get(str(case), [])
        if verdict not in RIGHT:
            print(f"{verdict}: {case}" + ("  # known" if verdict in expected else ""))
            surprises += verdict not in expected
        elif expected and case.measured <= tidy.releases:  # a narrower range can hide a miss without fixing it
            print(f"fixed, so remove it from known-misses.txt: {case}")
            surprises += 1
    return surprises


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tidy_arguments(parser)
    parser.add_argument("--table", type=Path, default=TABLE, metavar="T")
    parser.add_argument("--defects", default="", metavar="RE", help="a regular expression for the defect column")
    parser.add_argument("--at-least", type=float, default=0.95, metavar="F")
    parser.add_argument("--strict", action="store_true",
                        help="also fail on a wrong verdict that known-misses.txt lacks, and on a fixed one that it has")
    parser.add_argument("--jobs", type=int, default=2, metavar="N")


def run(options: argparse.Namespace) -> int:
    tidy, root = Tidy(options), options.table.parent
    cases = [case for case in read_cases(options.table)
             if re.search(options.defects, case.defect) and case.measured & tidy.releases]
    affected: dict[str, set[int]] = defaultdict(set)
    for case in cases:
        affected[case.defect] |= case.failing
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = dict(zip(cases, pool.map(lambda case: judge(case, root, affected[case.defect], tidy), cases)))
    surprises = count_surprises(verdicts, read_known_misses(root / "known-misses.txt"), tidy)
    for defect in affected:
        counts = Counter(verdict for case, verdict in verdicts.items() if case.defect == defect)
        print(f"{defect:30}", ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items())))

    total = Counter(verdicts.values())
    found = total["hit"] + total["misplaced"] + total["misworded"]
    figures = {"recall": (found, found + total["missed"]),
               "precision": (found, found + total["false alarm"]),
               "placement": (found - total["misplaced"], found),
               "wording": (found - total["misworded"], found)}
    print(", ".join(f"{name} {a}/{b}" for name, (a, b) in figures.items()) + f", {total['broke']} broke")
    too_low = any(a < options.at_least * b for a, b in figures.values())
    return int(not found or total["broke"] > 0 or too_low or options.strict and surprises > 0)
