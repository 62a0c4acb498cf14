"""`cmake --install` into a prefix that is then moved, and the ways to use the module from there."""

from installed import InstalledTree
from support import BUILD, CMAKE, CXX, FIXED, HAZARD, LLVM_BIN, REMARK_ONLY, WARNING, ProjectTest, make_scratch, run


class MovedPrefix(InstalledTree, ProjectTest):
    @classmethod
    def setUpClass(cls):
        scratch = make_scratch(cls.addClassCleanup)
        run(CMAKE, "--install", BUILD, "--strip", "--prefix", scratch / "first", folder=scratch)
        cls.prefix = (scratch / "first").rename(scratch / "moved here")

    def test_cmake_runs_the_module_as_it_compiles(self):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(user CXX)\n"
                                     "add_library(user OBJECT scan.cpp pulse.cpp)\n")
        self.write("scan.cpp", HAZARD)
        self.write("pulse.cpp", REMARK_ONLY)
        tidy = f"{LLVM_BIN}/clang-tidy;--load={self.module};--checks=-*,thinice-*;--warnings-as-errors=thinice-*"
        # A debug build, so that the module has to work out the release build's command by itself.
        self.run_here(CMAKE, "-B", "build", "-DCMAKE_BUILD_TYPE=Debug", f"-DCMAKE_CXX_COMPILER={CXX}",
                      f"-DCMAKE_CXX_CLANG_TIDY={tidy}")
        failed = self.run_here(CMAKE, "--build", "build", succeeds=False)
        self.assertRegex(failed, "scan.cpp" + WARNING.replace("warning", "error"))
        self.assertIn("in build 'release'", failed)
        self.write("scan.cpp", FIXED)
        self.assertIn("pulse.cpp:3:5: remark: ", failed + self.run_here(CMAKE, "--build", "build"))

    def test_run_clang_tidy_loads_the_module(self):
        self.write_database("scan.c", "pulse.c")
        self.write("scan.c", HAZARD)
        self.write("pulse.c", REMARK_ONLY)
        command = [LLVM_BIN / "run-clang-tidy", "-clang-tidy-binary", LLVM_BIN / "clang-tidy", "-p", "build",
                   "-load", self.module, "-checks=-*,thinice-*", "-extra-arg=-w"]
        output = self.run_here(*command)
        self.assertRegex(output, "scan.c" + WARNING)
        self.assertIn("pulse.c:3:5: remark: ", output)
        self.assertIn("scan.c:5:5: error: ", self.run_here(*command, "-warnings-as-errors=thinice-*", succeeds=False))
