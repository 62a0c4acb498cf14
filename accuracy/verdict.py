"""Judges the plugin's findings on one case of the corpus."""

import re
from collections.abc import Set
from pathlib import Path

from .corpus import MARK, Case
from .ranges import parse_range
from .tidy import HOST_DIALECT, Finding, Place, Tidy, newest_release

RIGHT = ("hit", "quiet", "unscored")


def remove_marks(folder: Path) -> set[Place]:
    """The copy that is analysed must not give the answer away."""
    marked = set()
    for path in folder.iterdir():
        text = path.read_text()
        marked |= {(path.name, number) for number, line in enumerate(text.splitlines(), 1) if MARK in line}
        path.write_text(text.replace(MARK, ""))
    return marked


def counts(finding: Finding, case: Case) -> bool:
    if case.defect == "unreachable-token":
        return finding.level == "remark" and "thinice-unreachable-token" in finding.message
    return finding.is_warning


def is_worded_right(message: str, case: Case, affected: Set[int]) -> bool:
    if case.defect == "unreachable-token":
        return True
    family = re.sub(r"^(callbr-output|corosplit)-.*", r"\1", case.defect)
    named = re.search(r"clang ((?:[\d+, -]|and)+)", message)
    spans = re.findall(r"\d+(?:-\d+|\+)?", named[1]) if named else []
    releases = parse_range(",".join(spans) or "none", newest_release())
    return f"({family}" in message and 2 * len(releases & affected) > len(releases)


def judge(case: Case, root: Path, affected: Set[int], tidy: Tidy) -> str:
    with case.scratch_copy(root) as folder:
        marked = remove_marks(folder)
        tidy.configure(folder)
        case.merge_profiles(folder, tidy.program.with_name("llvm-profdata"))
        reported = tidy.run(folder, case.name, "--", *case.arguments(HOST_DIALECT))
    if reported is None:
        return "broke"
    findings = [finding for finding in reported if counts(finding, case)]
    fails = case.failing & tidy.releases
    if "-fprofile-use=" in case.flags:  # IR profiles, trained on clang 14
        return "unscored" if not fails else "hit" if findings else "missed"
    if not fails:
        return "false alarm" if findings else "quiet"
    if not marked:
        return "unscored"  # a near miss that an old release fails on for another reason
    confirmed = [finding for finding in findings if finding.is_confirmed]
    if not confirmed:
        return "missed"
    if not any(marked.intersection(finding.places) for finding in confirmed):
        return "misplaced"
    return "hit" if any(is_worded_right(finding.message, case, affected) for finding in confirmed) else "misworded"
