#!/usr/bin/env bash
# Compile the extension and unbpe with gcc and with clang, with warnings as errors.
set -euo pipefail
cd "$(dirname "$0")/../.."
include=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
# Some of gcc's warnings come from its optimiser. clang's need no code to be generated.
for compiler in "gcc -O2 -c -o /dev/null" "clang -fsyntax-only"; do
    printf '%s\0' bytepair/_native/{,*/}*.c bytepair/standalone/{bpe,crc,index,posix,unbpe}.c |
        xargs -0 -n 1 -P "${JOBS:-$(nproc)}" $compiler -std=c11 -Wall -Wextra -Wshadow -Werror -fPIC \
            -DPy_LIMITED_API=0x030B0000 -isystem "$include" -Ibytepair/_native
    echo "${compiler%% *}: no warnings"
done
