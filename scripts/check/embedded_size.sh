#!/bin/sh
# Measures the embedded decoder for a Cortex-M0, and fails if it is over either limit.
# Needs Debian's gcc-arm-none-eabi.
set -eu

code_limit=1500
state_limit=700

embedded=$(dirname "$0")/../../bytepair/embedded
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

compile() {
    arm-none-eabi-gcc -Os -mcpu=cortex-m0 -mthumb -std=c99 -pedantic -Wall -Wextra -Wconversion \
        -Werror -I "$embedded" -c "$@"
}

fail() {
    echo "$0: $1" >&2
    exit 1
}

# Column 1 is code and constants; column 4 adds variables.
size_of() {
    arm-none-eabi-size "$build/$1" | awk -v column="$2" 'NR == 2 { print $column }'
}

compile "$embedded/bytepair_embedded.c" -fstack-usage -o "$build/decoder.o"
echo 'bytepair_decoder state;' | compile -include bytepair_embedded.h -x c - -o "$build/state.o"

code=$(size_of decoder.o 1)
state=$(size_of state.o 4)
# Nothing recurses, so the sum over all functions is a bound.
stack=$(awk '{ sum += $2 } END { print sum }' "$build/decoder.su")
outside=$(arm-none-eabi-nm --undefined-only "$build/decoder.o")

echo "code and constants: $code bytes (limit $code_limit)"
echo "state: $state bytes (limit $state_limit)"
echo "stack: at most $stack bytes"

[ -z "$outside" ] || fail "the decoder calls code that was not counted: $outside"
[ "$(size_of decoder.o 4)" -eq "$code" ] || fail "the decoder has global variables"
[ "$code" -le "$code_limit" ] || fail "the code is too large"
[ "$state" -le "$state_limit" ] || fail "the state is too large"
