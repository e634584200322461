#!/usr/bin/env bash
# The checks that are too slow for .ci/run. Each step installs what it needs, on Debian, as root,
# except micromamba, which must be on the PATH to fetch other Pythons.
#
#   scripts/release.sh [STEP...]      the default is every step
#
# A failure does not stop the later steps. FUZZ_SECONDS is the time for each fuzzer.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/check/steps.sh
steps=(exhaustive sanitizers processors cortex_m installs windows msvc versions fuzz)

check_exhaustive() {
    install_packages "${test_packages[@]}"
    pip install --quiet --disable-pip-version-check datasets # for the examples of docs/data-tools.md
    scripts/demo.sh
    BYTEPAIR_EXHAUSTIVE=1 BYTEPAIR_MODELS=1 with_public_files scripts/test.sh -q
}

check_sanitizers() {
    install_packages "${test_packages[@]}"
    with_public_files scripts/check/sanitized.sh address -q
    scripts/check/sanitized.sh thread -q
}

check_processors() {
    install_packages make qemu-user gcc-{aarch64-linux-gnu,s390x-linux-gnu,arm-linux-gnueabihf} \
        libc6-dev-{arm64,s390x,armhf}-cross
    scripts/release/processors.sh
    scripts/release/standalone_arm.sh
}

check_cortex_m() {
    install_packages gcc-arm-none-eabi qemu-system-arm
    scripts/release/cortex_m.sh
}

check_installs() {
    install_packages ccache git
    local newest=$PWD/build/newest-python
    micromamba create --yes --quiet --prefix "$newest" --no-rc --channel conda-forge python pip
    NEWER_PYTHON=$newest/bin/python scripts/release/install.sh
}

check_windows() {
    install_packages gcc-mingw-w64-x86-64-win32 git make wine wine64
    scripts/release/windows.sh
}

check_msvc() {
    install_packages clang gcc-mingw-w64-x86-64-win32
    scripts/release/windows.sh python
    scripts/release/msvc.sh
}

check_versions() {
    install_packages "${test_packages[@]}"
    scripts/release/versions.sh -q --numprocesses auto --dist worksteal
}

check_fuzz() {
    install_packages clang libclang-rt-dev
    scripts/check/fuzz.sh "${FUZZ_SECONDS:-120}"
    python scripts/check/stress.py "${FUZZ_SECONDS:-120}" $RANDOM
}

[[ $# -gt 0 ]] || set -- "${steps[@]}"
for name; do
    [[ " ${steps[*]} " == *" $name "* ]] || { echo "usage: $0 [STEP...], from: ${steps[*]}" >&2; exit 2; }
done
. scripts/env.sh test,lint

# Within a condition such as `step || ...`, bash would ignore the failure of all but a last command.
set +e
strictly() (
    set -e
    "$@"
)
failed=()
for name; do
    step "$name" strictly "check_$name"
    [[ $? == 0 ]] || failed+=("$name")
done
echo
[[ ${#failed[@]} == 0 ]] || { echo "Failed: ${failed[*]}" >&2; exit 1; }
echo "Passed: $*"
