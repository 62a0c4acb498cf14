"""`targets` in .thinice.yaml."""

from project import REPOSITORY, SCAN, WARNING, EditorTest, notes


class Targets(EditorTest):
    def test_code_for_windows_is_checked(self):
        self.write(".thinice.yaml", "targets: [windows-x64]\n")
        self.write("table.cpp", f"#ifdef _WIN32\n{(REPOSITORY / 'examples/table.cpp').read_text()}#endif\n")
        self.database("table.cpp")
        self.start()
        warning, = (finding for finding in self.open("table.cpp").findings() if finding["severity"] == WARNING)
        self.assertIn("in build 'windows-x64'", notes(warning))

    def test_headers_of_linux_are_not_found_for_windows(self):
        self.write(".thinice.yaml", "targets: [windows-x64]\n")
        self.write(".xwin-cache/splat/crt/include/vcruntime.h", "")
        self.write(".xwin-cache/splat/sdk/include/ucrt/corecrt.h", "")
        self.write("scan.c", f"#if !__has_include(<sysexits.h>) && __has_include(<vcruntime.h>)\n{SCAN}#endif\n")
        self.database("scan.c")
        self.start()
        warning, = (finding for finding in self.open("scan.c").findings() if finding["severity"] == WARNING)
        self.assertIn("in build 'windows-x64'", notes(warning))
