#!/usr/bin/env bash
# Usage: generated.sh PYTHON MODULE CLANG-TIDY
# A small seeded run of each generator, labelled by Debian's compilers.
set -euo pipefail
python=$1 module=$2 tidy=$3
skipped=77

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/compilers"
for release in 13 14 16 19 22; do
  if [[ ! -e /usr/lib/llvm-$release/bin/clang ]]; then
    echo "skipped: clang-$release is not installed"
    exit "$skipped"
  fi
  ln -s "/usr/lib/llvm-$release/bin" "$scratch/compilers/$release"
done

# measure FAMILY RELEASES
measure() {
  "$python" -B -m accuracy generate "$1" --seeds 0-19 --clang "$2" \
    --compilers "$scratch/compilers" --out "$scratch/$1" --cache "$scratch/labels"
  "$python" -B -m accuracy evaluate "$module" --clang-tidy "$tidy" --clang "$2" \
    --table "$scratch/$1/cases.tsv" --list --min-recall 0.8 --min-precision 0.8
}

measure chr 14,22
measure asm-goto-loop 14
measure asm-goto-output 16,22
measure funclet-loop 13,19
measure coroutine-eh 13,19
