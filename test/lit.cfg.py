"""The lit suite. Run a part of it with `lit -v build/test/checks`; `-Dlib=DIR` tests the libraries in DIR."""

import os
import shlex
import shutil
import sys

import lit.formats

config = globals()["config"]
config.name = "thinice"
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "docs", "e2e", "fuzz", "unit"]
config.environment["PATH"] = config.llvm_tools + os.pathsep + config.environment["PATH"]
config.available_features.add(f"host-{config.host_major}")

inputs = shlex.quote(os.path.join(config.test_source_root, "Inputs"))
examples = shlex.quote(os.path.join(config.test_source_root, "docs", "Inputs"))
module = shlex.quote(os.path.join(config.thinice_lib, "libthinice.so"))
passes = shlex.quote(os.path.join(config.thinice_lib, "libthinice-passes.so"))
# A line that starts with a space is quoted source.
diagnostic = "^([^ ].*)?(warning|error|remark):"

config.substitutions += [
    # clang-tidy with every check of thinice, whatever .clang-tidy lies above the test.
    ("%tidy", f"clang-tidy 2>&1 --load={module} --quiet --config='{{Checks: \"-*,thinice-*\"}}'"),
    ("%module", module),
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
