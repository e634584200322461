#!/bin/sh
# Runs the embedded decoder on an emulated BBC micro:bit: a Cortex-M0 with 16 KiB of RAM.
# Needs bytepair on the PATH, and Debian's gcc-arm-none-eabi and qemu-system-arm.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
cd "$build"

# Two streams, so that there are classic frames, an index and a stored frame.
cat "$root"/testdata/samples/* >original
bytepair c -3 --chunk-size 32768 <original >packed.bpe
echo "too short to shrink" | tee -a original | bytepair c >>packed.bpe

arm-none-eabi-gcc -Os -mcpu=cortex-m0 -mthumb -std=c99 -Wall -Wextra -Werror -nostdlib \
    -I "$root/bytepair/embedded" -T "$root/scripts/release/cortex_m/microbit.ld" -o firmware.elf \
    "$root/scripts/release/cortex_m/start.s" "$root/scripts/release/cortex_m/main.c" \
    "$root/bytepair/embedded/bytepair_embedded.c"

timeout 60 qemu-system-arm -machine microbit -display none -monitor none -serial none \
    -semihosting -kernel firmware.elf
echo "An emulated Cortex-M0 decoded $(wc -c <packed.bpe) bytes to $(wc -c <original)," \
    "and refused a cut copy and a damaged one."
