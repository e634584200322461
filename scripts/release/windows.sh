#!/usr/bin/env bash
# Build a Windows wheel and unbpe.exe with MinGW, install the wheel under Wine, and test it there.
#
#   scripts/release/windows.sh            build, and run every test
#   scripts/release/windows.sh python     only fetch the Python for Windows
#   scripts/release/windows.sh build
#   scripts/release/windows.sh test [PYTEST'S ARGUMENTS...]
#
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32; micromamba, to fetch a Python for
# Windows; and the .venv of `. scripts/env.sh test,lint`. Everything stays in build/windows/.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/windows
python=$work/python compiler=x86_64-w64-mingw32-gcc warnings="-Wall -Wextra -Wshadow -Werror"
PATH=$PWD/.venv/bin:$PATH
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,wbemprox=;ucrtbase=n,b" LC_ALL=C.UTF-8
export WINEPATH="Z:$python/Library/bin"
unset PYTHONDONTWRITEBYTECODE # the tests start Python hundreds of times

# A heap at a random address now and then covers a page that Wine needs, and the process dies unheard.
wine() { setarch --addr-no-randomize wine "$@"; }

# Under Wine, Python can start only if its standard streams are pipes.
windows_python() { true | PYTHONPYCACHEPREFIX=Z:$work/bytecode wine "$python/python.exe" "$@" 2>&1 | cat; }

fetch_python() {
    [[ ! -f $python/python.exe ]] || return 0
    mkdir -p "$work"
    rm -rf "$python"
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge \
        --no-rc python=3.11 >/dev/null
    rm -rf "${python:?}/lib" # pip, laid out for Linux; to Wine this folder would be Lib's twin
}

install_packages() {
    uv pip install --quiet --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --only-binary :all: --link-mode copy --target "$python/Lib/site-packages" \
        --requirements pyproject.toml --extra test pip pytest-timeout
}

# setuptools names the extension for the system that it runs on, so the build has two steps.
build_wheel() (
    rm -rf "$work/source" "$work/dist"
    mkdir "$work/source"
    git ls-files --cached --others --exclude-standard bytepair share setup.py pyproject.toml README.md LICENSE |
        xargs cp --parents --target-directory "$work/source"
    cd "$work/source"
    uv pip install --quiet --target tools 'setuptools>=77'
    export PYTHONPATH=tools PYTHONWARNINGS=ignore CC=$compiler LDSHARED="$compiler -shared" CFLAGS=$warnings
    python setup.py --quiet build_py build_ext --plat-name win_amd64 --include-dirs "$python/include" \
        --link-objects "$python/python3.dll" build_scripts
    mv build/lib*/bytepair/_core.abi3.so "$(echo build/lib*/bytepair)/_core.pyd"
    python setup.py --quiet bdist_wheel --skip-build --plat-name win_amd64 --dist-dir "$work/dist"
)

build() {
    fetch_python
    install_packages
    wine winecfg -v win10 >/dev/null 2>&1
    $compiler $warnings -shared scripts/release/wine_random.c -o "$python/bcryptprimitives.dll"
    cp scripts/release/wine_clock.py "$python/Lib/site-packages/sitecustomize.py"
    build_wheel
    make --silent -C bytepair/standalone all CC=$compiler CFLAGS="-O3 $warnings" OUT="$work/standalone"
    $compiler $warnings -O1 -shared bytepair/embedded/*.c -o "$work/embedded.dll"
    windows_python -m pip install --quiet --no-index --no-deps --force-reinstall --no-warn-script-location \
        --disable-pip-version-check "Z:$(echo "$work"/dist/*.whl)"
}

run_tests() {
    # What this system writes, for the tests to read and to compare with what they write.
    python tests/helpers/exchange.py "$work/exchange"
    # Wine asks its server about every file, and the answer comes soonest from the same core.
    wineserver --kill || true
    taskset --cpu-list --pid "$(python -c 'import os; print(max(os.sched_getaffinity(0)))')" $$ >/dev/null
    # The checkout's package has no extension for Windows, and must not hide the wheel's.
    BYTEPAIR_STANDALONE=Z:$work/standalone BYTEPAIR_EMBEDDED=Z:$work/embedded.dll \
        BYTEPAIR_EXCHANGE=Z:$work/exchange PYTHONSAFEPATH=1 \
        windows_python -m pytest -o "cache_dir=Z:$work/pytest" --timeout 300 "$@"
}

read_files_from_windows() {
    PYTHONPATH=Z:$PWD/tests/helpers windows_python -P tests/helpers/exchange.py "Z:$work/from-windows"
    BYTEPAIR_EXCHANGE=$work/from-windows pytest -q tests/compatibility/test_exchange.py
}

trap 'wineserver --kill 2>/dev/null || true' EXIT # only that of our own WINEPREFIX
case ${1:-all} in
all)
    build
    run_tests
    read_files_from_windows
    ;;
python) fetch_python ;;
build) build ;;
test) run_tests "${@:2}" ;;
*)
    echo "usage: $0 [python | build | test [PYTEST'S ARGUMENTS...]]" >&2
    exit 2
    ;;
esac
