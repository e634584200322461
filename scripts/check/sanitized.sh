#!/usr/bin/env bash
# Run the tests against an extension built with ASan and UBSan. Arguments go to pytest.
# It needs gcc on Linux, and the .venv that scripts/test.sh makes.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PWD/.venv/bin:$PATH
extension=bytepair/_core.abi3.so
work=$(mktemp -d)
cp -p $extension "$work/saved"
trap 'mv "$work/saved" $extension; rm -r "$work"' EXIT
rm $extension
flags=(-std=c11 -O1 -g -fPIC -fsanitize=address,undefined -fno-sanitize-recover=all -Ibytepair/_native
    -DPy_LIMITED_API=0x030B0000 -I"$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')")
for source in bytepair/_native/{,*/}*.c; do
    printf '%s\0' "$source" -o "$work/${source//\//-}.o"
done | xargs -0 -n 3 -P "$(nproc)" gcc "${flags[@]}" -c
gcc "${flags[@]}" -shared "$work"/*.o -o $extension

# With Python's own allocator off, ASan sees the edges of every bytes object.
# The recipes are left out, since bsdtar does not pass LD_PRELOAD on.
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" PYTHONMALLOC=malloc \
    ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 pytest --numprocesses auto --dist worksteal \
    --ignore tests/cli/test_cli_recipes.py "$@"
