- id: thinice
  name: thinice
  description: Finds the lines that make a clang release crash or miscompile. Builds itself on first use.
  entry: scripts/pre-commit-hook
  language: script
  types_or: [c, c++]
  require_serial: true # It runs files in parallel by itself.

- id: thinice-system
  name: thinice
  description: The same check, with the thinice on the PATH.
  entry: thinice check
  language: system
  types_or: [c, c++]
  require_serial: true
