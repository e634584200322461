#!/usr/bin/env bash
# Compile the extension and unbpe with gcc and with clang, with warnings as errors.
set -euo pipefail
cd "$(dirname "$0")/../.."
include=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
for compiler in gcc clang; do
    # Some warnings come only from the optimiser.
    printf '%s\0' bytepair/_native/{,*/}*.c bytepair/standalone/{bpe,crc,index,posix,unbpe}.c |
        xargs -0 -n 1 -P "${JOBS:-$(nproc)}" $compiler -std=c11 -O2 -Wall -Wextra -Wshadow -Werror -fPIC \
            -DPy_LIMITED_API=0x030B0000 -isystem "$include" -Ibytepair/_native -o /dev/null -c
    echo "$compiler: no warnings"
done
