#!/usr/bin/env bash
# Install a wheel, an sdist and a git URL (of HEAD), each into a new environment, and run the main
# job outside the checkout. It needs a `python` with the `build` package, pipx and uv.
# NEWER_PYTHON names another Python to build the wheel, since an abi3 wheel must run on older ones.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python -m build --sdist --outdir "$work/dist" >"$work/build.log" 2>&1 || { cat "$work/build.log"; exit 1; }
"${NEWER_PYTHON:-python}" -m pip wheel --quiet --no-deps --no-cache-dir --wheel-dir "$work/dist" "$work"/dist/*.tar.gz
cp testdata/samples/prose.txt "$work/original"
cd "$work"

for source in dist/*-abi3-*.whl dist/*.tar.gz "git+file://$checkout"; do
    rm -rf env
    python -m venv env
    env/bin/pip install --quiet --disable-pip-version-check "$source"
    for level in 2 9; do
        env/bin/bytepair c -f -$level -o packed.bpe original
        env/bin/bytepaircat packed.bpe | cmp - original
        env/bin/unbpe -dc packed.bpe | cmp - original
    done
    env/bin/bytepair train -q -f original -o words.bpv --size 300
    env/bin/bytepair c -D words.bpv <original | env/bin/bytepair d -D words.bpv | cmp - original
    env/bin/bytepair bench --levels 1 --json original >/dev/null
    for shipped in py.typed _core.pyi embedded/bytepair_embedded.{c,h}; do
        ls env/lib/*/site-packages/bytepair/$shipped >/dev/null
    done
    ls env/share/man/man1/bytepair{,cat}.1 env/share/bytepair/bytepair.magic >/dev/null
    echo "$source: installs and runs"
done

# The recipes for pipx and uv, as the docs give them, with the wheel and then an editable clone
# in place of the checkout. The other checks run in pip's editable install.
git clone --quiet "$checkout" clone
for tool in pipx uv; do
    recipe=$(grep -E "^$tool .*install \.$" "$checkout/docs/recipes.md")
    for source in ./dist/*-abi3-*.whl "--editable ./clone"; do
        rm -rf "$tool"
        PIPX_HOME=$work/pipx PIPX_BIN_DIR=$work/pipx/bin PIPX_MAN_DIR=$work/pipx/man \
            UV_TOOL_DIR=$work/uv/tools UV_TOOL_BIN_DIR=$work/uv/bin UV_PYTHON=$(command -v python) \
            ${recipe% .} $source >"$work/$tool.log" 2>&1 || { cat "$work/$tool.log"; exit 1; }
        "$tool/bin/bytepair" -7 <original | "$tool/bin/bytepaircat" | cmp - original
        "$tool/bin/bytepair" -7 <original | "$tool/bin/unbpe" -d | cmp - original
        echo "${recipe% .} $source: installs and runs"
    done
done
ls pipx/man/man1/bytepair.1 >/dev/null
