import unittest

from ..corpus import TABLE, read_cases
from ..ranges import format_range, parse_range


class RangeTest(unittest.TestCase):
    def test_parses(self) -> None:
        self.assertEqual(parse_range("9, 11"), {9, 11})
        self.assertEqual(parse_range("12-13, 21+", newest=23), {12, 13, 21, 22, 23})
        self.assertEqual(parse_range("none"), set())

    def test_rejects(self) -> None:
        for text in ("", "x", "11-9", "9-", "17+"):
            with self.subTest(text), self.assertRaises(ValueError):
                parse_range(text)

    def test_formats(self) -> None:
        self.assertEqual(format_range({9, 10, 11, 14}), "9-11,14")
        self.assertEqual(format_range(set()), "-")

    def test_rows_survive_a_round_trip(self) -> None:
        for case in read_cases(TABLE):
            self.assertEqual(case.with_outcomes(case.outcomes), case)
