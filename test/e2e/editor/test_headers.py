"""Constructs in headers, seen from the source file and from the header."""

from project import HINT, INFORMATION, REMARK, SCAN, WARNING, EditorTest, notes, severities

HEADER = "static inline " + SCAN
HARMLESS_HEADER = "static inline long scan(const int *samples, int sentinel) { return *samples + sentinel; }\n"
USER = '#include "scan.h"\nlong drain(const int *ring) { return scan(ring, 0); }\n'


class Headers(EditorTest):
    def setUp(self):
        super().setUp()
        self.write("scan.h", HEADER)
        self.write("drain.c", USER)
        self.write("other.c", "int other;\n")
        self.database("other.c", "drain.c")
        self.start()

    def test_an_inline_function_is_reported_at_its_call(self):
        source = self.open("drain.c")
        finding, = source.findings()
        self.assertEqual(finding["range"]["start"], source.range_of("scan(ring")["start"])
        note = finding["relatedInformation"][0]
        self.assertEqual(note["message"], "the construct is here, in 'scan'")
        self.assertEqual(note["location"]["uri"], self.uri("scan.h"))
        self.assertEqual(note["location"]["range"]["start"], {"line": 4, "character": 4})
        self.assertEqual(list(source.code_actions(finding)[0]["edit"]["changes"]), [self.uri("scan.h")])

    def test_a_header_is_analysed_through_a_source_that_is_not_open(self):
        self.write("middle.h", '#include "scan.h"\n')
        self.write("drain.c", USER.replace("scan.h", "middle.h"))
        header = self.open("scan.h", "// Not saved.\n" + HEADER)
        finding, = header.findings()
        self.assertEqual((finding["severity"], finding["range"]), (WARNING, header.range_of("asm")))
        self.assertIn("it is compiled into 'drain' here", notes(finding))
        self.assertEqual(finding["relatedInformation"][0]["location"]["uri"], self.uri("drain.c"))

    def test_the_one_includer_is_found_among_many_sources(self):
        others = [f"other{number}.c" for number in range(9)]
        for name in others:
            self.write(name, "// Does not include scan.h.\n")
        self.database(*others, "drain.c")
        self.assertEqual(severities(self.open("scan.h", "// Not saved.\n" + HEADER).findings()), [WARNING])

    def test_a_header_that_was_never_saved(self):
        (self.root / "scan.h").unlink()
        self.assertEqual(severities(self.open("scan.h", HEADER).findings()), [WARNING])

    def test_a_source_follows_its_unsaved_header(self):
        source = self.open("drain.c")
        self.assertEqual(severities(source.findings()), [WARNING])
        header = self.open("scan.h")
        header.set_text(HARMLESS_HEADER)
        self.assertEqual(source.diagnostics(lambda shown: not shown), [])
        header.close()
        self.assertEqual(severities(source.findings()), [WARNING])

    def test_a_save_brings_in_a_header_that_changed_on_disk(self):
        source = self.open("drain.c", USER + REMARK)
        self.assertEqual(severities(source.findings()), [WARNING, HINT])
        self.write("scan.h", HARMLESS_HEADER)
        self.client.notify("textDocument/didSave", self.open("other.c").identifier)
        self.assertEqual(severities(source.findings(lambda found: len(found) == 1)), [HINT])

    def test_a_header_that_nothing_includes_says_so_until_something_does(self):
        self.write("lonely.h", HEADER)
        header = self.open("lonely.h")
        notice, = header.findings()
        self.assertEqual(notice["severity"], INFORMATION)
        self.assertIn("no source file was found that includes this header", notice["message"])
        self.open("other.c", USER.replace("scan.h", "lonely.h"))
        self.assertEqual(severities(header.findings(lambda found: found != [notice])), [WARNING])

    def test_nolint_in_a_header(self):
        self.write("drain.c", USER + "void tick(int *port) { pulse(port, *port); }\n")
        header = self.open("scan.h", HEADER.replace("done);", "done); // NOLINT") + "static inline " + REMARK)
        self.assertEqual(severities(header.findings()), [HINT])
