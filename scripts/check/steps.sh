# Sourced by .ci/run and scripts/release.sh, which are written for Debian, as root.
unset PYTHONDONTWRITEBYTECODE # the tests start Python a thousand times
export PIP_COMPILE=false      # most modules of pandas, Dask and the like are never imported
# Once ccache is installed, C that has not changed is not compiled again, even in another clone.
export PATH=/usr/lib/ccache:$PATH CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

# Without one of these programs, the tests that use it are skipped.
test_packages=(busybox file git less libarchive-tools logrotate make man-db ripgrep strace time xz-utils zstd)

install_packages() {
    if [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# Public files are no part of the project. Tests of them run where they lie beside it.
with_public_files() (
    for pair in BYTEPAIR_CORPUS:corpus BYTEPAIR_LARGE:large BYTEPAIR_FORMAT_1994:format-1994; do
        [[ ! -d ../shared/${pair#*:} ]] || export "${pair%:*}=$PWD/../shared/${pair#*:}"
    done
    "$@"
)

# step TITLE COMMAND...
step() {
    printf '\n== %s\n' "$1"
    local TIMEFORMAT="== $1 took %0R s (processors: %0U s user, %0S s system)"
    time "${@:2}"
}
