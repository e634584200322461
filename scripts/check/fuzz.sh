#!/usr/bin/env bash
# Fuzz the C codecs under ASan and UBSan, the container with Hypothesis, and the
# readers of tokenizer files with forged ones.
#
#   scripts/check/fuzz.sh SECONDS [HARNESS...]
#
# Each harness (tests/fuzz/NAME.c, `container` or `tokenizer_files`; the default is all) runs for
# SECONDS.
# JOBS is how many run at once, SEED fixes libFuzzer's seed, and COVERAGE=1 adds a report of
# branch coverage. It needs clang.
# Inputs, logs and findings stay in build/fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."
export seconds=${1:?usage: scripts/check/fuzz.sh SECONDS [HARNESS...]} work=build/fuzz
shift
. scripts/env.sh test
jobs=${JOBS:-$(nproc)}
all=$(basename -s .c tests/fuzz/*.c)
harnesses=${*:-$all container tokenizer_files}

build() { # FOLDER FLAG...
    local folder=$1 flags=(-g1 -O1 -Ibytepair/_native -Ibytepair/embedded -Ibytepair/standalone "${@:2}")
    rm -rf "$folder"
    mkdir -p "$folder/objects"
    for source in bytepair/_native/{,*/}*.c bytepair/embedded/*.c bytepair/standalone/{bpe,crc,index}.c; do
        [[ $source == */python/* ]] || printf '%s\0' "$source" -o "$folder/objects/${source//\//-}.o"
    done | xargs -0 -n 3 -P "$jobs" clang "${flags[@]}" -fsanitize=fuzzer-no-link -c
    for name in $harnesses; do
        [[ ! -f tests/fuzz/$name.c ]] ||
            clang "${flags[@]}" -fsanitize=fuzzer "tests/fuzz/$name.c" "$folder"/objects/*.o -o "$folder/$name"
    done
}

run() {
    local log=$work/$1.log
    if [[ $1 == container ]]; then
        BYTEPAIR_FUZZ_SECONDS=$seconds python -m pytest -qs tests/library/test_forged_container.py
    elif [[ $1 == tokenizer_files ]]; then
        BYTEPAIR_FUZZ_SECONDS=$seconds python -m pytest -qs tests/tokenizer/test_tokenizer_files.py -k forged
    else
        "$work/bin/$1" "$work/corpus/$1" -max_total_time="$seconds" -seed="${SEED:-0}" -timeout=20 \
            -artifact_prefix="$work/$1-"
    fi >"$log" 2>&1 || {
        tail -n 60 "$log"
        return 1
    }
    echo "$1: $(grep -E '^Done|forged (containers|tokenizers)' "$log")"
}
export -f run

build $work/bin -fsanitize=address,undefined -fno-sanitize-recover=all
PYTHONPATH=tests/helpers python tests/fuzz/make_seeds.py $work/corpus
printf '%s\n' $harnesses | xargs -P "$jobs" -I{} bash -c 'run {}'

if [[ -n ${COVERAGE:-} ]]; then
    build $work/coverage -fprofile-instr-generate -fcoverage-mapping
    binaries=()
    for name in $harnesses; do
        [[ -f tests/fuzz/$name.c ]] || continue
        LLVM_PROFILE_FILE=$work/coverage/$name.profraw $work/coverage/$name $work/corpus/$name -runs=0 2>/dev/null
        binaries+=(-object "$work/coverage/$name")
    done
    llvm-profdata merge $work/coverage/*.profraw -o $work/coverage/all.profdata
    llvm-cov report "${binaries[@]:1}" -instr-profile=$work/coverage/all.profdata -ignore-filename-regex=tests/
fi
