#!/usr/bin/env bash
# Check the style of the Python and the C, and the Python's types. It changes no file.
set -euo pipefail
cd "$(dirname "$0")/../.."
. scripts/env.sh test,lint
ruff check
ruff format --check
find bytepair scripts tests -name '*.[ch]' -exec clang-format --dry-run --Werror {} +
mypy
mypy --platform win32 --cache-dir .mypy_cache/win32
