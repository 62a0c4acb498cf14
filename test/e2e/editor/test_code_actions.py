"""Fix-its, and editors that lack parts of the protocol."""

from client import clangds, ours
from project import HINT, REMARK, SCAN, EditorTest, severities


class CodeActions(EditorTest):
    def test_fixes_stand_beside_clangds_and_only_where_asked(self):
        scan = self.edit(SCAN + "int same(int a) { if (a = 1) return 1; return 0; }\n")
        shown = scan.diagnostics(lambda shown: ours(shown) and clangds(shown))
        (finding,), (theirs,) = ours(shown), clangds(shown)
        our_fixes = scan.code_actions(finding, only=["quickfix"])
        their_fixes = scan.code_actions(theirs, only=["quickfix"])
        self.assertEqual(len(our_fixes), 1)
        self.assertTrue(their_fixes)
        self.assertNotIn(our_fixes[0], their_fixes)
        self.assertNotIn(our_fixes[0], scan.code_actions(finding, only=["refactor"]))
        both = {"range": {"start": finding["range"]["start"], "end": theirs["range"]["end"]}}
        self.assertEqual(scan.code_actions(both, only=["quickfix"], diagnostics=[theirs]),
                         our_fixes + their_fixes)

    def test_an_editor_with_no_capabilities_gets_commands_and_notes_in_the_message(self):
        scan = self.edit(SCAN + REMARK, capabilities={})
        finding, _ = scan.findings()
        self.assertNotIn("relatedInformation", finding)
        self.assertIn("\n\nscan.c:5:5: note: workaround: ", finding["message"])

        command = scan.code_actions(finding)[0]
        asked = self.client.ask("workspace/executeCommand", command)
        edit = self.client.first(lambda m: m.get("method") == "workspace/applyEdit")
        scan.apply(edit["params"]["edit"]["changes"][scan.uri])
        self.client.send(id=edit["id"], result={"applied": True})
        self.client.reply(asked)
        self.assertEqual(severities(scan.findings()), [HINT])
