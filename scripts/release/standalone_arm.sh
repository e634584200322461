#!/usr/bin/env bash
# Build unbpe as one static file for 64-bit Arm, and run the command's tests on it under qemu-user.
# Arguments go to pytest. It needs the .venv of `. scripts/env.sh test`.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
make --silent -C bytepair/standalone CC=aarch64-linux-gnu-gcc LDFLAGS=-static OUT="$work" \
    CFLAGS="-O3 -Wall -Wextra -Wshadow -Werror"
BYTEPAIR_STANDALONE=$work BYTEPAIR_EMULATOR=qemu-aarch64 \
    .venv/bin/pytest -q tests/standalone -k test_command "$@"
