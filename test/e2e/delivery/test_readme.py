"""The README is in step with the catalogue."""

import unittest

from support import BUILD, SOURCE, run


class Readme(unittest.TestCase):
    maxDiff = None

    def test_table_of_defects_is_current(self):
        _, table, _ = (SOURCE / "README.md").read_text().split("<!-- defects -->")
        self.assertEqual(table.strip(), run(BUILD / "bin/thinice", "list", "--markdown", folder=SOURCE).strip(),
                         "put the output of `thinice list --markdown` between the README's markers")
