"""The Debian package, unpacked."""

import re

from installed import InstalledTree
from support import BUILD, CMAKE, LLVM, ProjectTest, make_scratch, run


class DebianPackage(InstalledTree, ProjectTest):
    @classmethod
    def setUpClass(cls):
        scratch = make_scratch(cls.addClassCleanup)
        run(CMAKE.with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-B", scratch, folder=scratch)
        cls.package, = scratch.glob("thinice_*.deb")
        run("dpkg-deb", "-x", cls.package, "root", folder=scratch)
        cls.prefix = scratch / "root/usr"

    def test_depends_on_its_libraries_and_its_host(self):
        depends = self.run_here("dpkg-deb", "--field", self.package, "Depends").strip()
        names = {re.sub(r"^libyaml-cpp.*", "libyaml-cpp", item.split()[0]) for item in depends.split(",")}
        self.assertLessEqual({f"clang-tidy-{LLVM}", f"libclang-common-{LLVM}-dev", f"libclang-cpp{LLVM}",
                              f"libllvm{LLVM}", "libyaml-cpp", "libstdc++6", "libc6"}, names)
        # Fails unless each is a real package, installed here in a version that fits.
        self.run_here("dpkg-checkbuilddeps", "-I", "-d", depends, "/dev/null")
