"""Sets of clang releases, and the text that stands for them."""

import re
from collections.abc import Set

SPAN = re.compile(r"(\d+)(?:-(\d+)|(\+))?")


def parse_range(text: str, newest: int | None = None) -> set[int]:
    """'9-11, 14' -> {9, 10, 11, 14}. '17+' ends at `newest`; '-' and 'none' are empty."""
    if text.strip() in ("-", "none"):
        return set()
    releases: set[int] = set()
    for part in text.split(","):
        span = SPAN.fullmatch(part.strip())
        last = None if not span else newest if span[3] else int(span[2] or span[1])
        if not span or last is None or last < int(span[1]):
            raise ValueError(f"'{text}' is not a range such as 9-11, 17+ or 12-13,19")
        releases.update(range(int(span[1]), last + 1))
    return releases


def format_range(releases: Set[int]) -> str:
    starts = sorted(r for r in releases if r - 1 not in releases)
    ends = sorted(r for r in releases if r + 1 not in releases)
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends)) or "-"
