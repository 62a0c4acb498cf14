"""A whole session with each supported clangd."""

import json
import shutil
import subprocess

from client import PATIENCE, clangds, ours
from project import CHECK, DIVISION, HINT, PROXY, REMARK, REPOSITORY, SCAN, WARNING, EditorTest, notes, severities


class Session(EditorTest):
    def check_session(self, release):
        self.write("scan.c", SCAN + REMARK + DIVISION)
        self.database("scan.c")
        server = self.start(clangd=f"clangd-{release}")["serverInfo"]
        self.assertIn(f"clangd version {release}.", server["version"])

        scan = self.open("scan.c")
        shown = scan.diagnostics(lambda shown: ours(shown) and clangds(shown))
        self.assertEqual([d["code"] for d in clangds(shown)], ["-Wdivision-by-zero"])
        warning, remark = ours(shown)
        self.assertEqual((warning["code"], warning["severity"]), (CHECK, WARNING))
        self.assertEqual(warning["range"], scan.range_of("asm"))
        self.assertRegex(warning["message"], r"^clang 9-11 miscompile .*\(lsr-callbr-exit\)$")
        self.assertRegex(notes(warning), "(?s)confirmed in IR.*workaround: ")
        self.assertEqual({note["location"]["uri"] for note in warning["relatedInformation"]}, {scan.uri})
        self.assertEqual((remark["code"], remark["severity"]), (CHECK, HINT))
        self.assertEqual(scan.symbols(), ["scan", "pulse", "ratio"])

        fix, = scan.code_actions(warning, only=["quickfix"])
        self.assertEqual((fix["kind"], fix["diagnostics"]), ("quickfix", [warning]))
        scan.apply(fix["edit"]["changes"][scan.uri])
        shown = scan.diagnostics(lambda shown: ours(shown) and clangds(shown))
        self.assertEqual([d["code"] for d in clangds(shown)], ["-Wdivision-by-zero"])
        self.assertEqual(severities(ours(shown)), [HINT])

        scan.close()
        self.client.wait(lambda: scan.publications()[-1]["diagnostics"] == [])
        self.assertEqual(self.client.shut_down(), 0)
        self.assertNotIn("thinice-clangd:", self.client.log())

    def test_clangd_14(self):
        self.check_session(14)

    def test_clangd_19(self):
        self.check_session(19)

    def test_clangd_22(self):
        self.check_session(22)

    def test_the_examples_have_the_same_findings_as_on_the_command_line(self):
        shutil.copytree(REPOSITORY / "examples", self.root, dirs_exist_ok=True)
        printed = subprocess.run([PROXY.with_name("thinice"), "check"], cwd=self.root, env=self.environment,
                                 capture_output=True, text=True, timeout=PATIENCE).stdout
        self.start()
        shown = []
        for entry in json.loads((self.root / "compile_commands.json").read_text()):
            for finding in self.open(entry["file"]).findings():
                start, level = finding["range"]["start"], {WARNING: "warning", HINT: "remark"}[finding["severity"]]
                shown.append(f"{entry['file']}:{start['line'] + 1}:{start['character'] + 1}: {level}: "
                             f"{finding['message']} [{finding['code']}]")
        self.assertCountEqual(shown, [line for line in printed.splitlines() if "[thinice-" in line])
