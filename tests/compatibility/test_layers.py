"""Imports and includes point down the layers, as docs/architecture.md lists them."""

import ast
import re
from pathlib import Path

import pytest

import bytepair

PACKAGE = Path(bytepair.__file__).parent
NATIVE = PACKAGE / "_native"
PYTHON_LAYERS = [
    "__main__",
    "_cli",
    "_cli.parsing",
    "_cli.commands",
    "_cli.help",
    "_cli.table",
    "_cli.files",
    "_cli.display",
    "__init__",
    "_register",
    "_fsspec",
    "_file",
    "_in_memory",
    "_foreign",
    "_frames",
    "_tokenizer",
    "_vocabulary",
    "_format",
    "_system",
    "_core",
    "_reference",
    "_checks",
    "_errors",
]
C_LAYERS = [
    *("python", ".", "search", "tokenizer", "vocabulary"),
    *("cuts", "shapes", "wide", "classic", "common"),
]
with_c_source = pytest.mark.skipif(not NATIVE.is_dir(), reason="a wheel has no C source")


def python_layer(name):
    """Of a module or of a name in one. What is in no other layer is a public name."""
    name = name.removeprefix("bytepair").removeprefix(".")
    layers = [layer for layer in PYTHON_LAYERS if f"{name}.".startswith(f"{layer}.")]
    assert layers or name == "__version__" or not name.startswith("_"), f"{name} is in no layer"
    return PYTHON_LAYERS.index(max(layers, key=len, default="__init__"))


def imported_names(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def upward_imports(module, source):
    ours = [name for name in imported_names(source) if name.split(".")[0] == "bytepair"]
    return [name for name in ours if python_layer(name) < python_layer(module)]


def wrong_includes(path, source):
    """Those that point up, or go past a codec's one header for its callers."""

    def is_right(header):
        if ".." in header.parts:
            return False
        if (NATIVE / path.parent / header).exists() and len(header.parts) == 1:
            return True
        folder = str(header.parent)
        is_lower = C_LAYERS.index(folder) > C_LAYERS.index(str(path.parent))
        return is_lower and folder in (".", "common", header.stem)

    headers = re.findall(r'#include "(.*)"', source)
    return [header for header in headers if not is_right(Path(header))]


def test_no_import_points_up():
    paths = sorted(PACKAGE.rglob("*.py"))
    assert len(paths) > 50
    for path in paths:
        module = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
        assert upward_imports(module, path.read_bytes()) == [], module


@with_c_source
def test_no_include_points_up_and_only_the_binding_knows_python():
    paths = sorted(NATIVE.rglob("*.[ch]"))
    assert len(paths) > 40
    for path in paths:
        source = path.read_text(encoding="utf-8")
        assert wrong_includes(path.relative_to(NATIVE), source) == [], path
        assert "<Python.h>" not in source or path.parent.name == "python", path


def test_an_upward_import_is_found():
    source = "import bytepair\nfrom bytepair import _core\ndef f(): from bytepair._file import open"
    assert upward_imports("_frames.reader", source) == ["bytepair", "bytepair._file.open"]


@with_c_source
def test_a_wrong_include_is_found():
    wrong = ["codec_table.h", "python/binding.h", "classic/merger.h", "../codec_table.h"]
    source = "\n".join(f'#include "{h}"' for h in ["wide.h", "classic/classic.h", *wrong])
    assert wrong_includes(Path("wide/new.c"), source) == wrong
