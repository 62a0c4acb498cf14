"""The hook `thinice`, which compiles itself on first use."""

from repository import RepositoryTest
from support import LLVM


class SelfBuildingHook(RepositoryTest):
    def test_builds_once_then_refuses_and_accepts(self):
        self.environment["THINICE_LLVM"] = LLVM
        self.use_hook("thinice", verbose=True)
        first, second = self.refuse_fix_and_accept()
        self.assertIn(f"building itself for LLVM {LLVM}", first)
        self.assertNotIn("building itself", second)
