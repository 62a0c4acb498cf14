import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from ..catalogue import disagreements, read_catalogue
from ..corpus import Case


def compare(ranges: dict[str, set[int]], fails: dict[str, str]) -> list[str]:
    return list(disagreements(ranges, [Case("a.c", defect, "-O2", "run", text) for defect, text in fails.items()]))


class CatalogueTest(unittest.TestCase):
    def test_variants_widen_the_range(self) -> None:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "defects.yaml")
            path.write_text("{newest: 23, defects: [{id: a, clang: 9, variants: [{clang: 22+}, {clang: none}]}]}")
            self.assertEqual(read_catalogue(path), {"a": {9, 22, 23}})

    def test_range_too_wide(self) -> None:
        self.assertEqual(compare({"a": {9, 10}}, {"a": "9"}), ["a: no marked case fails on clang 10"])

    def test_range_too_narrow(self) -> None:
        self.assertEqual(compare({"a": {9}}, {"a": "9-10"}), ["a: does not explain why clang 10 fails on a.c -O2"])

    def test_related_defect_explains(self) -> None:
        ranges = {"callbr-output-taken": {16}, "callbr-output-spill": {17}}
        self.assertEqual(compare(ranges, {"callbr-output-taken": "16", "callbr-output-spill": "16-17"}), [])
