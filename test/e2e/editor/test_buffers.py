"""What is analysed is the text in the editor, and places fit that text."""

from client import CAPABILITIES, Buffer, clangds, ours
from project import DIVISION, HINT, INFORMATION, REMARK, SCAN, WARNING, EditorTest, severities

WIDE = SCAN.replace("    asm", "    /* é€😀 */ asm").replace("testl", "/* ü😀 */ testl") + REMARK


class Unsaved(EditorTest):
    def test_a_finding_comes_and_goes_with_edits(self):
        scan = self.edit("int unrelated;\n")
        self.assertEqual(scan.diagnostics(), [])
        scan.set_text(SCAN)
        self.assertEqual(severities(scan.findings()), [WARNING])
        scan.replace("long scan", "\n\nlong scan")
        self.assertEqual(scan.findings()[0]["range"], scan.range_of("asm"))
        scan.set_text("int unrelated;\n")
        self.assertEqual(scan.diagnostics(), [])

    def test_a_file_that_was_never_saved(self):
        self.database("new.c")
        self.start()
        self.assertEqual(severities(self.open("new.c", SCAN).findings()), [WARNING])

    def test_code_with_errors_does_not_look_clean(self):
        scan = self.edit(SCAN.replace("long consumed;", ""))
        notice, = ours(scan.diagnostics(lambda shown: ours(shown) and clangds(shown)))
        self.assertEqual(notice["severity"], INFORMATION)
        self.assertRegex(notice["message"], "^not analysed: .*undeclared identifier 'consumed'")

    def test_a_file_open_under_two_names_has_two_texts(self):
        scan = self.edit(SCAN)
        (self.root / "link.c").symlink_to("scan.c")
        link = self.open("link.c", REMARK)
        self.assertEqual(severities(link.findings()), [HINT])
        link.close()
        scan.replace("long scan", "\nlong scan")
        finding, = scan.findings()
        self.assertEqual(finding["range"], scan.range_of("asm"))
        self.assertEqual(finding["relatedInformation"][-1]["location"]["uri"], scan.uri)


class Positions(EditorTest):
    def check_places(self, text, codec="utf-16-le"):
        """Covers the finding, an incremental edit and the fix-it, each after wide characters."""
        scan = self.open("scan.c", text, codec=codec)
        scan.replace("😀 */ asm", "😀😀 */ asm")
        finding, _ = scan.findings()
        self.assertEqual(finding["range"], scan.range_of("asm"))
        scan.apply(scan.code_actions(finding)[0]["edit"]["changes"][scan.uri])
        self.assertEqual(severities(scan.findings()), [HINT])
        return scan

    def setUp(self):
        super().setUp()
        self.write("scan.c", WIDE)
        self.database("scan.c")

    def test_utf16_is_the_default(self):
        self.start()
        self.check_places(WIDE)

    def test_utf8_by_clangds_extension(self):
        self.start(clangd="clangd-14", capabilities={**CAPABILITIES, "offsetEncoding": ["utf-8"]})
        self.check_places(WIDE, "utf-8")

    def test_utf32_by_the_standard(self):
        self.start(capabilities={**CAPABILITIES, "general": {"positionEncodings": ["utf-32"]}})
        self.check_places(WIDE, "utf-32-le")

    def test_crlf_and_a_byte_order_mark_that_the_editor_drops(self):
        text = WIDE.replace("\n", "\r\n")
        self.write("scan.c", "\ufeff" + text)
        self.start()
        self.assertNotRegex(self.check_places(text).text, "[^\r]\n")

    def test_a_byte_order_mark_that_the_editor_sends(self):
        self.start()
        self.check_places("\ufeff" + WIDE.replace("\n", " ", 4))

    def test_a_note_in_a_closed_file_leaves_out_its_byte_order_mark(self):
        line = "static inline " + SCAN.replace("\n", " ")
        self.write("scan.h", "\ufeff" + line)
        self.start()
        finding, = self.open("scan.c", '#include "scan.h"\nlong run(int *p) { return scan(p, 0); }\n').findings()
        place = finding["relatedInformation"][0]["location"]
        self.assertEqual(place["uri"], self.uri("scan.h"))
        self.assertEqual(place["range"]["start"], {"line": 0, "character": line.index("asm")})

    def test_an_editor_on_another_machine(self):
        self.write("scan.h", "static inline " + SCAN)
        self.start(f"--path-mappings=/far/away={self.root}")
        scan = Buffer(self.client, "file:///far/away/scan.c",
                      '#include "scan.h"\nlong run(int *p) { return scan(p, 0); }\n' + DIVISION)
        finding = ours(scan.diagnostics(lambda shown: ours(shown) and clangds(shown)))[0]
        self.assertEqual(finding["relatedInformation"][0]["location"]["uri"], "file:///far/away/scan.h")
