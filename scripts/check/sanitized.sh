#!/usr/bin/env bash
# Run tests against an extension built with sanitizers. It needs gcc on Linux.
#
#   scripts/check/sanitized.sh address [PYTEST'S ARGUMENTS...]   ASan and UBSan; by default all tests
#   scripts/check/sanitized.sh thread [PYTEST'S ARGUMENTS...]    TSan; by default the threaded tests
#
# The checkout's extension is set aside meanwhile, so run nothing else in this checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
library() { gcc -print-file-name="lib$1.so"; }

case ${1:-} in
address)
    sanitizers=address,undefined faults=(array new-scratch used-scratch)
    preloads="$(library asan) $(library stdc++)"
    options=ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
    tests=(tests)
    # These start other people's programs, and bsdtar does not pass LD_PRELOAD on.
    left_out=(--ignore tests/docs/test_shell_examples.py --ignore tests/docs/test_figures.py
        --ignore tests/cli/test_cli_recipes.py)
    ;;
thread)
    sanitizers=thread faults=(race)
    preloads=$(library tsan)
    options=TSAN_OPTIONS=die_after_fork=0:allocator_may_return_null=1:atexit_sleep_ms=0
    tests=(tests/library/test_{appending,container_promises,file_machines,file_objects}.py
        tests/library/test_{incremental_classes,interrupts,record_batches,seeking}.py
        tests/library/test_{shaped_files,threads_and_forks}.py
        tests/tokenizer/test_tokenizer_{training,use}.py)
    # The first races on purpose. The second starts bash, which crashes with TSan preloaded.
    left_out=(--deselect tests/library/test_threads_and_forks.py::test_a_buffer_that_another_thread
        --deselect tests/library/test_appending.py::test_a_script_may_hold_the_file)
    ;;
*)
    echo "usage: $0 address|thread [PYTEST'S ARGUMENTS...]" >&2
    exit 2
    ;;
esac
. scripts/env.sh test
flags=(-std=c11 -O1 -g1 -fPIC -fsanitize="$sanitizers" -fno-sanitize-recover=all -Ibytepair/_native
    -DPy_LIMITED_API=0x030B0000 -I"$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')")

# Reports go to files, so that one counts even if no test looks at the process that wrote it.
# gcc's runtimes cannot always find room for their shadow memory among random addresses.
sanitized() { setarch --addr-no-randomize env "$options:log_path=$work/report" "$@"; }
reports() { grep -rls --include 'report.*' 'SUMMARY: .*Sanitizer' "$work"; }

gcc "${flags[@]}" scripts/check/faults.c bytepair/_native/common/codec.c -o "$work/faults"
for fault in "${faults[@]}"; do
    sanitized "$work/faults" "$fault" || true
    reports >/dev/null || { echo "$0: the fault \"$fault\" was not reported" >&2; exit 1; }
    rm "$work"/report.*
done

for source in bytepair/_native/{,*/}*.c; do
    printf '%s\0' "$source" -o "$work/${source//\//-}.o"
done | xargs -0 -n 3 -P "${JOBS:-$(nproc)}" gcc "${flags[@]}" -c
extension=bytepair/_core.abi3.so
cp -p $extension "$work/saved"
trap 'mv "$work/saved" $extension; rm -r "$work"' EXIT
rm $extension
gcc "${flags[@]}" -shared "$work"/*.o -o $extension

# With Python's own allocator off, the sanitizer knows where every bytes object begins and ends.
status=0
sanitized LD_PRELOAD="$preloads" PYTHONMALLOC=malloc pytest --numprocesses "${JOBS:-auto}" \
    --dist worksteal -o testpaths="${tests[*]}" "${left_out[@]}" "${@:2}" || status=$?
for report in $(reports); do
    head -n 80 "$report"
    status=1
done
exit $status
