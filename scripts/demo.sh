#!/usr/bin/env bash
# Set up .venv, compress a file, restore it, and print the benchmark.
#   scripts/demo.sh [FILE]
set -euo pipefail
file=${1:+$(cd "$(dirname "$1")" && pwd)/$(basename "$1")}
cd "$(dirname "$0")/.."
. scripts/env.sh ""
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
original=${file:-testdata/samples/server.log}

bytepair c -v "$original" "$work/packed.bpe"
bytepair d -v "$work/packed.bpe" "$work/restored"
cmp "$original" "$work/restored"
echo "The restored file is the same as the original."
echo
bytepair bench ${file:+"$file"}
