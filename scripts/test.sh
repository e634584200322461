#!/usr/bin/env bash
# Set up .venv and run the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/env.sh test
pytest --numprocesses auto --dist worksteal --maxprocesses 8 "$@"
