"""A file with no candidate costs what clang-tidy's own parse does, and starts no probe."""

from collections.abc import Iterator
from dataclasses import replace

from ..process import side_by_side
from ..project import write_one_file_project
from ..session import Session
from ..table import Figure, at_most

LIMIT = 1.03
ORDINARY_CODE = """\
#include <algorithm>
#include <iostream>
#include <map>
#include <regex>
#include <string>
#include <vector>

void print_words(const std::string &text) {
  std::map<std::string, int> counts;
  const std::regex word("[a-z]+");
  for (std::sregex_iterator next(text.begin(), text.end(), word), end; next != end; ++next)
    ++counts[next->str()];
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::sort(sorted.begin(), sorted.end(), [](auto &a, auto &b) { return a.second > b.second; });
  for (auto &[name, count] : sorted)
    std::cout << name << ' ' << count << '\\n';
}
"""


def measure_ordinary_code(session: Session, level: str) -> Figure:
    """This file is known to have no candidate, so here a probe is a miss."""
    tools = session.tools
    project = write_one_file_project(tools.scratch / "ordinary/words.cpp", ORDINARY_CODE, ["-std=c++20", level])
    floor, module = side_by_side(session.repeat, lambda: tools.floor(project, project.units[0]),
                                 lambda: tools.module(project, project.units[0]))
    figure = at_most(f"No candidate: standard library code at {level}", module.cpu / floor.cpu, LIMIT,
                     "times the floor, and no probe", [f"floor {floor.cpu:.3f} s, module {module.cpu:.3f} s"])
    return replace(figure, value=f"{figure.value}, with a probe", is_met=False) if module.had_children else figure


def measure(session: Session) -> Iterator[Figure]:
    for level in ("-O0", "-O2"):
        yield measure_ordinary_code(session, level)
    for workload in session.workloads:
        if quiet := [file for file in workload.files if not file.module.had_children]:
            yield at_most(f"No candidate: {workload.name}, the {len(quiet)} of {len(workload.files)} files unprobed",
                          sum(file.module.cpu for file in quiet) / sum(file.floor.cpu for file in quiet), LIMIT,
                          "times the floor",
                          [f"{file.unit.name}: floor {file.floor.cpu:.3f} s, module {file.module.cpu:.3f} s"
                           for file in quiet])
