"""A session survives whatever clangd itself survives."""

from client import Buffer, frame
from project import SCAN, WARNING, EditorTest, severities


class BadMessages(EditorTest):
    def setUp(self):
        super().setUp()
        self.scan = self.edit(SCAN)

    def assert_goes_on(self, complaint):
        self.scan.replace("long scan", "\nlong scan")
        finding, = self.scan.findings()
        self.assertEqual((finding["severity"], finding["range"]), (WARNING, self.scan.range_of("asm")))
        self.assertEqual(self.scan.symbols(), ["scan"])
        self.assertEqual(self.client.shut_down(), 0)
        self.assertIn(complaint, self.client.log())

    def test_broken_headers(self):
        for header in b"Content-Length: many", b"Content-Length: -2", b"Content-Type: text":
            self.client.write(header + b"\r\n\r\n{}")
        self.client.write(bytes(range(11, 256)) * 100)
        self.assert_goes_on("thinice-clangd: skipping a message with no valid Content-Length")

    def test_a_length_that_never_comes(self):
        self.client.write(b"Content-Length: 99999999999999\r\n\r\n{}")
        self.assert_goes_on("larger than the limit of 128 MiB")

    def test_an_oversized_message(self):
        self.client.write(b"Content-Length: %d\r\n\r\n" % (129 << 20))
        for _ in range(129):
            self.client.write(b" " * (1 << 20))
        self.assert_goes_on("larger than the limit of 128 MiB")

    def test_bodies_that_are_not_json(self):
        for body in b"", b"{", b'{"method": "\xff"}', b"[" * 300:
            self.client.write(frame(body))
        self.assert_goes_on("JSON parse error")

    def test_parameters_of_the_wrong_shape(self):
        for method in "didOpen", "didChange", "didSave":
            for params in None, [], {"textDocument": 7}, {**self.scan.identifier, "contentChanges": [{}, 3]}:
                self.client.notify(f"textDocument/{method}", params)
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"compilationDatabaseChanges": {"": 1}}})
        asked = self.client.ask("textDocument/codeAction", self.scan.identifier)
        self.assertIn("error", self.client.first(lambda m: m.get("id") == asked))
        Buffer(self.client, "untitled:new.c", SCAN)
        self.assert_goes_on("Failed to decode")

    def test_messages_that_are_larger_than_a_pipe_in_both_directions(self):
        name = "x" * 500_000
        self.scan.set_text(f"int {name};\n{SCAN}")
        self.assertEqual(severities(self.scan.findings()), [WARNING])
        self.assertEqual(self.scan.symbols(), [name, "scan"])
