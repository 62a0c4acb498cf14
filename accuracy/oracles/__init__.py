"""Ways to tell whether a real clang mishandles a case. Each returns a symptom, or None."""

from collections.abc import Callable

from . import quick, thorough
from .job import Job

# Part of every cache key: raise it when an oracle starts to give other answers.
REVISION = 1

ORACLES: dict[str, Callable[[Job], str | None]] = {
    "compile": thorough.compiles,
    "verify": thorough.verifies,
    "token-phi": thorough.token_phi,
    "run": thorough.runs,
    "run-and-labels": thorough.runs_and_keeps_labels,
    "labels": thorough.keeps_labels,
    "run-i686": thorough.runs_on_i686,
    "inalloca": thorough.keeps_inalloca,
    "catch-slot": thorough.keeps_catch_slot,
    "keeps-handler": thorough.keeps_handler,
    "dead-token": thorough.dead_token,
    "quick-compile": quick.compiles,
    "quick-verify": quick.verifies,
    "quick-catch-slot": quick.verifies_with_catch_slot,
    "quick-token-phi": quick.token_phi,
    "reference": quick.matches_reference,
    "reference-and-labels": quick.matches_reference_and_keeps_labels,
}
