"""`targets` in .thinice.yaml."""

from project import REPOSITORY, SCAN, WARNING, EditorTest, notes


class Targets(EditorTest):
    def expect_warning_for_windows(self, name, source):
        self.write(".thinice.yaml", "targets: [windows-x64]\n")
        self.write(name, source)
        self.database(name)
        self.start()
        warning, = (finding for finding in self.open(name).findings() if finding["severity"] == WARNING)
        self.assertIn("in build 'windows-x64'", notes(warning))

    def test_code_for_windows_is_checked(self):
        hazard = (REPOSITORY / "examples/table.cpp").read_text()
        self.expect_warning_for_windows("table.cpp", f"#ifdef _WIN32\n{hazard}#endif\n")

    def test_headers_of_linux_are_not_found_for_windows(self):
        self.write(".xwin-cache/splat/crt/include/vcruntime.h", "")
        self.write(".xwin-cache/splat/sdk/include/ucrt/corecrt.h", "")
        self.expect_warning_for_windows(
            "scan.c", f"#if !__has_include(<sysexits.h>) && __has_include(<vcruntime.h>)\n{SCAN}#endif\n")
