"""A real editor."""

import json
import pathlib
import subprocess

from client import PATIENCE
from project import CHECK, CLANGD_OPTIONS, HINT, PROXY, REMARK, SCAN, WARNING, EditorTest, severities

SCRIPT = pathlib.Path(__file__).resolve().with_name("neovim.lua")


class Neovim(EditorTest):
    def test_a_finding_is_shown_fixed_and_brought_back_by_undo(self):
        indent = "    /* é€😀 */ "
        self.write("scan.c", SCAN.replace("    asm", indent + "asm") + REMARK)
        self.database("scan.c")
        self.environment.update(SERVER=json.dumps([str(PROXY), "--clangd=clangd-22", *CLANGD_OPTIONS]),
                                SCRIPT=str(SCRIPT))
        result = subprocess.run(["nvim", "--headless", "--clean", "-n", "scan.c", "-c", "lua dofile(vim.env.SCRIPT)"],
                                cwd=self.root, env=self.environment, stdin=subprocess.DEVNULL,
                                capture_output=True, text=True, timeout=4 * PATIENCE)
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        # Neovim's own columns are in bytes.
        self.assertEqual(report["opened"][0],
                         {"code": CHECK, "severity": WARNING, "line": 4, "column": len(indent.encode())})
        self.assertEqual(severities(report["fixed"]), [HINT])
        self.assertEqual(report["undone"], report["opened"])
