"""database.py COMMAND...: writes compile_commands.json in the working folder. A command ends in its source file."""

import json
import os
import sys

entries = [{"directory": os.getcwd(), "command": command, "file": command.split()[-1]} for command in sys.argv[1:]]
with open("compile_commands.json", "w") as stream:
    json.dump(entries, stream)
