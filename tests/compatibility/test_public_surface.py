"""Every name, argument and flag here must keep working. Add to these lists; never take away."""

import inspect
import re
from importlib.metadata import distribution

import pytest
import typer

import bytepair
from bytepair._cli.parsing.app import app
from bytepair._cli.parsing.arguments import normalise
from bytepair._cli.table.commands import FILTER

OPTIONS = "threads=1, chunk_size=None, vocabulary=None, shapes=True"
SIGNATURES = {
    "compress": f"(data, level=2, *, {OPTIONS}, compresslevel=None)",
    "decompress": "(data, *, threads=1, vocabulary=None, max_size=None)",
    "open": f"(file, mode='rb', level=2, *, {OPTIONS}, encoding=None, errors=None, newline=None,"
    " compresslevel=None)",
    "register": "()",
    "BytepairFile.__init__": f"(self, file, mode='rb', level=2, *, {OPTIONS}, compresslevel=None)",
    "BytepairFile.peek": "(self, size=0)",
    "BytepairFile.read": "(self, size=-1)",
    "BytepairFile.seek": "(self, offset, whence=0)",
    "BytepairCompressor": f"(level=2, *, {OPTIONS})",
    "BytepairCompressor.compress": "(self, data)",
    "BytepairCompressor.flush": "(self)",
    "BytepairCompressor.finish": "(self)",
    "BytepairDecompressor": "(*, vocabulary=None)",
    "BytepairDecompressor.decompress": "(self, data, max_length=-1)",
    "BytepairDecompressor.finish": "(self)",
    "Vocabulary.train": "(samples, size)",
    "Vocabulary.load": "(path)",
    "Vocabulary.from_bytes": "(data)",
    "Vocabulary.save": "(self, path)",
    "Vocabulary.to_bytes": "(self)",
    "Vocabulary.export": "(self, path)",
    "Vocabulary.encode": "(self, data)",
    "Vocabulary.decode": "(self, ids)",
    "Vocabulary.compress": "(self, record)",
    "Vocabulary.decompress": "(self, packed, max_size=None)",
    "Vocabulary.compress_many": "(self, records, *, threads=1)",
    "Vocabulary.decompress_many": "(self, packed, *, threads=1, max_size=None)",
    "Tokenizer.train": "(texts, size, *, split='gpt4', special=(), threads=1)",
    "Tokenizer.load": "(path, *, split=None, special=None)",
    "Tokenizer.save": "(self, path)",
    "Tokenizer.encode": "(self, text, *, special=False)",
    "Tokenizer.encode_many": "(self, texts, *, special=False, threads=1)",
    "Tokenizer.count": "(self, text)",
    "Tokenizer.decode": "(self, ids)",
    "Tokenizer.decode_bytes": "(self, ids)",
}
MEMBERS = {
    "BytepairCompressor": "compress finish flush",
    "BytepairDecompressor": "decompress eof finish needs_input unused_data",
    "BytepairFile": "close closed detach fileno flush isatty mode name peek read read1 readable"
    " readinto readinto1 readline readlines seek seekable tell truncate writable write writelines",
    "Vocabulary": "compress decode decompress encode export from_bytes id load save to_bytes train"
    " compress_many decompress_many",
    "Tokenizer": "count decode decode_bytes encode encode_many load save train",
}
CONVERSION = (
    "--level -o --output -c --stdout --to-stdout -m --multiple -f --force -k --keep --rm -T"
    " --threads -D --vocabulary --chunk-size --flush-interval --range --format -q --quiet -v"
    " --verbose -d --decompress --uncompress -t --test -V --version -r --recursive --output-dir"
    " --rsyncable --no-sparse --no-shapes -n --no-name -l --list --recompress"
)
FLAGS = {
    **dict.fromkeys(("c", "compress", "d", "decompress", FILTER), CONVERSION),
    "test": "-D --vocabulary -T --threads -q --quiet -v --verbose -r --recursive",
    "list": "-v --verbose --json -r --recursive",
    "grep": "--since --until --vocabulary",
    "tail": "-n --lines -f --follow -D --vocabulary -c --bytes -F",
    "recover": "-D --vocabulary -f --force",
    "bench": "--levels --against --no-shapes --records -T --threads --json --plot",
    "explain": "--file",
    "train": "-o --output --size --lines --export -f --force -q --quiet --split --special",
    "tokenize": "-D --vocabulary --count --decode --split",
}


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_names():
    names = {name.partition(".")[0] for name in SIGNATURES} | {"BytepairError", "TruncatedError"}
    assert set(bytepair.__all__) == names
    assert public(dir(bytepair)) - {"embedded"} == names
    assert re.fullmatch(r"\d+\.\d+\.\d+", bytepair.__version__)
    assert bytepair.TruncatedError.__bases__ == (bytepair.BytepairError, EOFError)


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    assert public(dir(getattr(bytepair, name))) == set(MEMBERS[name].split())


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    thing = bytepair
    for part in name.split("."):
        thing = getattr(thing, part)
    parameters = inspect.signature(thing).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    assert str(bare) == SIGNATURES[name]


def test_commands_and_flags():
    found = {
        name: {flag for option in command.params for flag in option.opts if flag.startswith("-")}
        for name, command in typer.main.get_command(app).commands.items()
    }
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}
    for flag, level in ("-1", "1"), ("-9", "9"), ("--fast", "1"), ("--best", "9"):
        assert normalise(["c", flag]) == ["c", "--level", level]


def test_entry_points():
    found = {(point.group, point.name) for point in distribution("bytepair").entry_points}
    scripts = {("console_scripts", name) for name in ("bytepair", "bytepaircat")}
    assert found == scripts | {("fsspec.specs", "bytepair")}
