"""A user's git repository, with the real pre-commit taking thinice's hooks from a local URL."""

import json
import shutil

from support import FIXED, HAZARD, SOURCE, WARNING, ProjectTest, make_scratch, run

PUBLISHED = [".pre-commit-hooks.yaml", "CMakeLists.txt", "README.md", "checks", "cmake", "config", "docs", "lib",
             "scripts", "tools"]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
INSTALLERS = ["apt", "apt-get", "dpkg", "sudo", "pip", "pip3"]


class RepositoryTest(ProjectTest):
    @classmethod
    def setUpClass(cls):
        """Publishes the working tree, which may have changes or be no repository at all."""
        cls.published = make_scratch(cls.addClassCleanup)
        for name in PUBLISHED:
            (shutil.copytree if (SOURCE / name).is_dir() else shutil.copy)(SOURCE / name, cls.published / name)
        for command in (["init"], ["add", "."], ["commit", "-m", "Publish"], ["tag", "v0"]):
            run(*GIT, *command, folder=cls.published)
        cls.pre_commit_home = make_scratch(cls.addClassCleanup) / "pre-commit home"

    def setUp(self):
        super().setUp()
        self.environment["PRE_COMMIT_HOME"] = str(self.pre_commit_home)
        self.programs = self.scratch / "programs"
        self.programs.mkdir()
        self.environment["PATH"] = f"{self.programs}:{self.environment['PATH']}"
        for name in INSTALLERS:
            (self.programs / name).write_text(f'#!/bin/sh\necho "$0 $*" >>"{self.scratch}/installed"\nexit 1\n')
            (self.programs / name).chmod(0o755)
        self.run_here(*GIT, "init")
        self.run_here("pre-commit", "install")

    def tearDown(self):
        log = self.scratch / "installed"
        self.assertEqual(log.read_text() if log.exists() else "", "", "a hook must never install a package")

    def use_hook(self, hook, **settings):
        self.stage(".pre-commit-config.yaml", json.dumps(
            {"repos": [{"repo": self.published.as_uri(), "rev": "v0", "hooks": [{"id": hook, **settings}]}]}))

    def stage(self, name, text):
        self.run_here(*GIT, "add", self.write(name, text))

    def commit_accepted(self):
        return self.run_here(*GIT, "commit", "-m", "Change")

    def commit_refused(self):
        return self.run_here(*GIT, "commit", "-m", "Change", succeeds=False)

    def refuse_fix_and_accept(self):
        """Returns what the two attempts printed."""
        self.write_database("src/scan.c")
        self.stage("src/scan.c", HAZARD)
        refused = self.commit_refused()
        self.assertRegex(refused, "src/scan.c" + WARNING)
        self.assertIn("workaround: ", refused)
        self.stage("src/scan.c", FIXED)
        accepted = self.commit_accepted()
        self.assertRegex(accepted, r"thinice\.+Passed")
        self.assertEqual(self.run_here(*GIT, "rev-list", "--count", "HEAD"), "1\n")
        return refused, accepted
