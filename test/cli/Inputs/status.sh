#!/bin/sh
# status.sh COMMAND...: puts the command's errors and exit code into its output.
"$@" 2>&1
echo "exit $?"
