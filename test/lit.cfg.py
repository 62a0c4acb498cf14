"""The lit suite. Run a part of it with `lit -v build/test/cli` or `lit -v build/checks`.

`-Dlib=DIR` tests the libraries in DIR, and the programs in DIR/../bin.
"""

import os
import shlex
import shutil
import sys

import lit.formats

here = os.path.dirname(__file__)
sys.path.insert(0, here)
import lit_format  # noqa: E402

config = globals()["config"]
config.name = "thinice-" + config.suite
test_format = lit_format.TestsOfChecks if config.suite == "checks" else lit.formats.ShTest
config.test_format = test_format(execute_external=False)
config.test_source_root = os.path.join(os.path.dirname(here), config.suite)
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "docs", "e2e", "fuzz", "unit"]
config.environment["PATH"] = os.pathsep.join([*config.llvm_tools, config.environment["PATH"]])
# The cache is off, unless a test names a folder for it.
config.environment["THINICE_CACHE_DIR"] = ""
# Nor can headers that the developer has fetched change a result.
config.environment["XDG_DATA_HOME"] = os.path.join(config.test_exec_root, "no-data")
config.available_features.add(f"host-{config.host_major}")
programs = ["bear", "cvise", "dpkg-deb", "dpkg-query", "gcc", "meson", *(f"clang-{major}" for major in range(9, 24))]
config.available_features.update(filter(shutil.which, programs))
if os.path.exists("/usr/include/zlib.h"):
    config.available_features.add("zlib")

inputs = shlex.quote(os.path.join(here, "Inputs"))
examples = shlex.quote(os.path.join(here, "docs", "Inputs"))
module = shlex.quote(os.path.join(config.thinice_lib, "libthinice.so"))
passes = shlex.quote(os.path.join(config.thinice_lib, "libthinice-passes.so"))
program = shlex.quote(os.path.join(os.path.dirname(os.path.abspath(config.thinice_lib)), "bin", "thinice"))
helpers = shlex.quote(os.path.join(here, "cli", "Inputs"))
# A line that starts with a space is quoted source.
diagnostic = "^([^ ].*)?(warning|error|remark):"

config.substitutions += [
    # clang-tidy with every check of thinice, whatever .clang-tidy lies above the test.
    ("%tidy", f"clang-tidy 2>&1 --load={module} --quiet --config='{{Checks: \"-*,thinice-*\"}}'"),
    ("%module", module),
    # The command, with its errors among its output and "exit N" as the last line.
    ("%thinice", "%status %program"),
    ("%status", f"sh {helpers}/status.sh"),
    ("%program", program),
    ("%catalogue", program + "-catalogue"),
    ("%helpers", helpers),
    # Enters a fresh repository that has the one-line hazards; %parts adds the parts of the test.
    ("%project", "rm -rf %t && mkdir -p %t/.git && cd %t && cp %inputs/hazards.h %inputs/hazard.c ."),
    ("%parts", "split-file --leading-lines %s %t"),
    # FileCheck that fails on any diagnostic that it was not told of. Notes are optional.
    ("%expect", "FileCheck --allow-empty --implicit-check-not='{{" + diagnostic + "}}'"),
    ("%clean", f"not grep -E '{diagnostic}'"),
    # Runs the passes on the test; every line that they print must be expected.
    ("%check-passes", "%run-passes %s | FileCheck %s --match-full-lines --implicit-check-not='{{.}}'"),
    ("%run-passes", f"opt -load-pass-plugin={passes} -passes=thinice -disable-output 2>&1"),
    # Unpacks the parts of the test into a fresh folder, and enters it.
    ("%unpack", "rm -rf %t && split-file --leading-lines %s %t && cd %t"),
    ("%inputs", inputs),
    ("%coroutines", f"-std=c++20 -isystem {examples}"),
    ("%hot", f"-gline-tables-only -fprofile-sample-use={inputs}/hot.sampleprof"),
    ("%database", f"%python {inputs}/database.py"),
    ("%hazards", f"%linux -isystem {inputs}"),
    ("%python", shlex.quote(sys.executable) + " -B"),
    ("%linux", "--target=x86_64-linux-gnu"),
    ("%msvc", "--target=x86_64-pc-windows-msvc"),
    ("%host", str(config.host_major)),
]
config.recursiveExpansionLimit = 3

others = (shutil.which(f"clang-tidy-{major}") for major in range(23, 13, -1) if major != config.host_major)
other = next(filter(None, others), None)
if other:
    config.available_features.add("other-clang-tidy")
    config.substitutions.append(("%other-clang-tidy", shlex.quote(other)))
