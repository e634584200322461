#!/usr/bin/env bash
# Compile all the C with clang-cl for Microsoft's target, with warnings as errors.
#
#   scripts/release/msvc.sh [CLANG-CL'S OPTIONS...]      the default is to optimise as setup.py does
#
# Run `scripts/release/windows.sh python` first, for Python's headers. MinGW's headers stand in for
# Microsoft's, and nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sources=(bytepair/_native/{,*/}*.c bytepair/standalone/{bpe,crc,index,unbpe,windows}.c bytepair/embedded/*.c)

clang --driver-mode=cl --target=x86_64-pc-windows-msvc /std:c11 /W4 /WX /c "/Fo$work/" "${@:-/clang:-O3}" \
    /DPy_LIMITED_API=0x030B0000 /Ibytepair/_native /FIscripts/release/msvc_prelude.h \
    /imsvc build/windows/python/include /imsvc /usr/x86_64-w64-mingw32/include -- "${sources[@]}"
echo "${#sources[@]} files compile for x86_64-pc-windows-msvc"
