"""NOLINT, .clang-tidy and .thinice.yaml."""

from project import CHECK, HINT, INFORMATION, REMARK, REPOSITORY, SCAN, WARNING, EditorTest, notes, severities

TABLE = (REPOSITORY / "examples/table.cpp").read_text()
WINDOWS = "builds:\n  - name: as-given\n  - {name: windows, flags: [--target=x86_64-pc-windows-msvc, -fexceptions]}\n"


class Settings(EditorTest):
    def test_nolint_counts_before_it_is_saved(self):
        scan = self.edit(SCAN + REMARK)
        scan.replace("done);", f"done); // NOLINT({CHECK})")
        self.assertEqual(severities(scan.findings()), [HINT])
        scan.replace(CHECK, "another-check")
        self.assertEqual(severities(scan.findings()), [WARNING, HINT])

    def test_clang_tidy_turns_a_check_off_with_no_keystroke(self):
        self.write(".clang-tidy", "Checks: '-*,bugprone-*'\nExtraArgs: [-DFROM_TIDY]\n")
        scan = self.edit(f"#ifdef FROM_TIDY\n{SCAN}#endif\n")
        self.assertEqual(severities(scan.findings()), [WARNING])
        self.write(".clang-tidy", f"Checks: 'thinice-*,-{CHECK}'\nExtraArgs: [-DFROM_TIDY]\n")
        self.assertEqual(scan.diagnostics(lambda shown: not shown), [])

    def test_a_mistake_is_a_warning_until_it_is_mended(self):
        self.write(".thinice.yaml", "clang: soon\n")
        scan = self.edit(SCAN)
        mistake, = scan.findings()
        self.assertEqual((mistake["code"], mistake["severity"]), ("thinice-config", WARNING))
        self.assertIn(".thinice.yaml", mistake["message"])
        self.write(".thinice.yaml", "clang: 19+\n")
        remark, = scan.findings(lambda found: found != [mistake])
        self.assertEqual((remark["code"], remark["severity"]), (CHECK, HINT))

    def start_on_windows_code(self, text):
        self.write(".thinice.yaml", WINDOWS)
        self.write("table.cpp", f"#ifdef _WIN32\n{text}#endif\n")
        self.database("table.cpp")
        self.start()
        return self.open("table.cpp")

    def test_a_build_for_another_target(self):
        findings = self.start_on_windows_code(TABLE).findings()
        warning, = (finding for finding in findings if finding["severity"] == WARNING)
        self.assertEqual(warning["code"], "thinice-msvc-eh-loop")
        self.assertIn("in build 'windows'", notes(warning))

    def test_another_targets_missing_headers_are_named(self):
        notice, = self.start_on_windows_code("#include <windows.h>\n").findings()
        self.assertEqual(notice["severity"], INFORMATION)
        self.assertRegex(notice["message"], "in build 'windows': .*'windows.h' file not found")
