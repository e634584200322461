#!/usr/bin/env bash
# Run the tests at both ends of what pyproject.toml allows: on the oldest Python with every lower
# bound, and on the newest Python with the newest packages. It needs micromamba.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/versions
rm -rf "$work"
mkdir -p "$work"

# test_on NAME PYTHON CONSTRAINTS PYTEST_ARGUMENTS...
test_on() (
    micromamba create --yes --quiet --prefix "$work/$1" --override-channels -c conda-forge "$2" pip &&
        PATH=$work/$1/bin:$PATH &&
        echo "== $1: $(python --version)" &&
        pip install --quiet --disable-pip-version-check --constraint "$3" --editable ".[test]" &&
        python -m compileall -q bytepair &&
        pytest "${@:4}"
)

# Each "NAME>=VERSION" becomes NAME==VERSION. The test tools that have no bound stay free.
grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+"' pyproject.toml | tr -d '"' | sed 's/>=/==/' >"$work/lowest.txt"
oldest=$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' pyproject.toml)

status=0
test_on lowest "python=$oldest" "$work/lowest.txt" "$@" || status=1
test_on newest python /dev/null "$@" || status=1
exit $status
