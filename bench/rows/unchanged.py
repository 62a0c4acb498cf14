"""What the cache saves on a project that has not changed."""

from collections.abc import Iterator

from ..session import Session
from ..table import Figure, at_most


def measure(session: Session) -> Iterator[Figure]:
    for workload in session.workloads:
        yield at_most(f"Unchanged: {workload.name}", workload.warm.cpu / workload.cold.cpu, 0.05, "of the cold run",
                      [f"cold {workload.cold.cpu:.2f} s, again {workload.warm.cpu:.3f} s"])
