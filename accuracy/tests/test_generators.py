import unittest

from ..generators import FAMILIES


class GeneratorTest(unittest.TestCase):
    def test_a_seed_decides_the_program(self) -> None:
        for family in FAMILIES.values():
            for seed in range(50):
                self.assertEqual(family.program(seed), family.program(seed))

    def test_seeds_differ(self) -> None:
        for family in FAMILIES.values():
            sources = {next(iter(family.program(seed).files.values())) for seed in range(50)}
            self.assertEqual(len(sources), 50, family.name)
