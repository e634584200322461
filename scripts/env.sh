# Sourced by the other scripts: installs this checkout into .venv, and puts that first on PATH.
#   . scripts/env.sh [EXTRA,...]

# Of all that an installation depends on, and of the extension that it built.
installation_checksum() {
    {
        pwd
        grep __version__ bytepair/__init__.py
        cat pyproject.toml setup.py
        find bytepair -type f \( -path '*/_native/*' -o -path '*/standalone/*.[ch]' -o -name '_core*.so' \) \
            -exec cksum {} + | sort
    } | cksum
}

# pip compiles all the C whenever it runs, so each extra has a stamp that tells if it need not.
is_installed() {
    for extra in base ${1//,/ }; do
        [[ $(cat ".venv/$extra.stamp" 2>/dev/null) == "$(installation_checksum)" ]] || return 1
    done
}

[ -x .venv/bin/pip ] || "${PYTHON:-python3}" -m venv .venv
PATH=$PWD/.venv/bin:$PATH
if ! is_installed "${1:-}"; then
    echo "Building bytepair in .venv ..." >&2
    pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}" || return
    for extra in base ${1:+${1//,/ }}; do
        installation_checksum >".venv/$extra.stamp"
    done
fi
# An editable install compiles no Python, and the tests start the command a thousand times.
python -m compileall -q bytepair
