#!/usr/bin/env bash
# Check under qemu-user that other processors write and read the same bytes as this one.
#
#   scripts/release/processors.sh [FILE...]
#
# TARGETS lists compiler prefixes with their emulators. The default is 64-bit Arm (NEON), a
# big-endian target and a 32-bit one, from Debian's gcc-PREFIX and qemu-user packages.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[[ $# -gt 0 ]] || set -- testdata/samples/* testdata/golden/{wide,shaped}*.bpe
sources=(tests/codecs/cross_check.c)
for source in bytepair/_native/{,*/}*.c; do
    [[ $source == */python/* ]] || sources+=("$source")
done
flags=(-std=c11 -O3 -Wall -Wextra -Werror -Ibytepair/_native)

cc "${flags[@]}" "${sources[@]}" -o "$work/check"
"$work/check" "$@" >"$work/expected"
for target in ${TARGETS:-aarch64-linux-gnu:aarch64 s390x-linux-gnu:s390x arm-linux-gnueabihf:arm}; do
    "${target%:*}-gcc" -static "${flags[@]}" "${sources[@]}" -o "$work/check"
    "qemu-${target#*:}" "$work/check" "$@" | diff "$work/expected" -
    echo "${target%:*}: the same $(wc -l <"$work/expected") results"
done
