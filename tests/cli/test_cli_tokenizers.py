"""train --split, and tokenize on each kind of file."""

import gzip
import itertools
import re

import pytest
from peers import BYTES, awkward_strings, document, tiktoken_content, write_json
from processes import (
    Terminal,
    fails,
    finish,
    folder,
    get,
    limit,
    limits_memory,
    plant,
    put,
    read_until,
    succeeds,
)
from support import LOG, PROSE, run, text
from systems import posix_case

from bytepair import Tokenizer, Vocabulary, compress
from bytepair._cli.commands.train.tokenizer import _lines

SPECIAL = ["<|endoftext|>", "<pad>"]
TRAINED = Tokenizer.train([LOG, PROSE], 700, special=SPECIAL)
VOCABULARY = Vocabulary.train([LOG], 400)
TEXT = text(600_000) + "".join(awkward_strings(500, 1, SPECIAL)).encode() + b"\xff\xe4\xb8"
TABLES = {
    "t.json": ([], TRAINED.encode),
    "r.tiktoken": (["--split", "gpt2"], lambda data: load_ranks().encode(data)),
    "v.bpv": ([], VOCABULARY.encode),
}


def load_ranks():
    return Tokenizer.load("r.tiktoken", split="gpt2")


def saved(tokenizer):
    tokenizer.save("expected.json")
    return get("expected.json")


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    put("a.log", LOG)
    TRAINED.save("t.json")
    VOCABULARY.save("v.bpv")
    put("r.tiktoken", tiktoken_content({TRAINED.decode_bytes([n]): n for n in range(698)}))


def test_a_folder_gives_the_library_s_tokenizer():
    plant({"texts/a.bpe": compress(LOG, chunk_size=999), "texts/more/b.txt": PROSE})
    options = "--split", "gpt4", "--special", SPECIAL[0], "--special", SPECIAL[1], "--size", "700"
    summary = succeeds(run("train", "texts", *options, "-o", "new.json")).decode()
    assert get("new.json") == get("t.json")
    assert re.fullmatch(r"new.json: 700 tokens, from [\d,]+ distinct words in .*\n", summary)


def test_lines_from_a_pipe():
    data = b"  \n  \r\n \r".join(TEXT.splitlines())
    result = run("train", "--split", "gpt4o", "--lines", "--size", "900", "-o", "-", stdin=data)
    assert succeeds(result) == saved(Tokenizer.train(data.splitlines(True), 900, split="gpt4o"))


@pytest.mark.parametrize("size", [1, 2, 3, 5, 100])
def test_lines_do_not_depend_on_where_reads_end(size):
    data = b"one\r\ntwo\r\rthree\n\n\r\nfour\r"
    reads = [data[at : at + size] for at in range(0, len(data), size)]
    lines = [b"".join(parts) for parts in _lines([reads])]
    assert [line for line in lines if line] == data.splitlines(keepends=True)


def test_too_little_text_gives_fewer_tokens_and_says_so():
    result = run("train", "--split", "gpt4", "--size", "999", "-o", "new.json", stdin=b"abc")
    assert "too few pairs for 999 tokens" in succeeds(result).decode()
    assert len(Tokenizer.load("new.json")) == 258


def test_a_file_in_a_folder_may_fail_alone():
    plant({"texts/a.gz": gzip.compress(PROSE)[:12], "texts/b": LOG})
    fails(run("train", "texts", "-q", "--split", "gpt4", "--size", "300", "-o", "n.json"), "gzip")
    assert get("n.json") == saved(Tokenizer.train([LOG], 300))


@limits_memory
def test_more_text_than_memory_streams():
    lines = b"some words again and again\n" * 40_000
    put("big.bpe", compress(lines) * 150)
    small = limit("RLIMIT_DATA", 100 << 20)
    arguments = "big.bpe", "--split", "gpt4", "--size", "270", "-o", "new.json"
    assert "162.0 MB" in succeeds(run("train", *arguments, preexec_fn=small)).decode()
    result = run("tokenize", "-D", "new.json", "--count", stdin=lines * 150, preexec_fn=small)
    assert int(succeeds(result)) == 150 * Tokenizer.load("new.json").count(lines)


def test_progress_is_drawn_on_a_terminal(start):
    with Terminal() as terminal:
        arguments = "train", "--split", "gpt4", "--size", "300", "-o", "new.json"
        process = start(*arguments, stderr=terminal.device, env=terminal.environment)
        read_until(terminal.screen, lambda drawn: b"counting words" in drawn)
        assert finish(process, LOG).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "words", "status"),
    [
        ("--split words", "--split takes gpt4o or gpt4 or gpt2", 2),
        ("--special <s>", "--special needs --split", 2),
        ("--split gpt4 --export e.json", "--export", 2),
        ("--split gpt4 --special <s> --special <s>", "given twice", 2),
        ("--split gpt4 --special <s> --size 256", "--size must be from 257", 2),
        ("--split gpt4 -o t.json", "already exists", 1),
        ("--split gpt4 -f -o a.log", "also an input", 1),
        ("--split gpt4 missing", "missing: No such file", 1),
        ("--split gpt4 cut.bpe", "cut.bpe: ", 1),
    ],
)
def test_a_refused_training_changes_nothing(arguments, words, status):
    put("cut.bpe", compress(LOG)[:-9])
    before = folder()
    fails(run("train", "a.log", "--size", "300", "-o", "n.json", *arguments.split()), words, status)
    assert folder() == before


@pytest.mark.parametrize("data", [b"", TEXT], ids=["empty", "text"])
@pytest.mark.parametrize("name", TABLES)
def test_ids_their_count_and_the_way_back(name, data):
    options, encode = TABLES[name]
    command, ids = ["tokenize", "-D", name, *options], encode(data)
    printed = succeeds(run(*command, stdin=data))
    is_right = printed.decode() == " ".join(map(str, ids)) + "\n"
    assert is_right
    assert succeeds(run(*command, "--count", stdin=data)) == b"%d\n" % len(ids)
    assert succeeds(run(*command, "--decode", stdin=printed)) == data


def test_ids_come_before_the_input_ends(start):
    process = start("tokenize", "-D", "t.json")
    process.stdin.write(PROSE[:999])
    early = read_until(process.stdout, lambda printed: b" " in printed)
    printed = early + finish(process, PROSE[999:]).stdout
    assert list(map(int, printed.split())) == TRAINED.encode(PROSE)


def test_decode_takes_any_white_space_and_special_tokens():
    result = run("tokenize", "-D", "t.json", "--decode", stdin=b" 104\r\n\t105  699")
    assert succeeds(result) == b"hi<pad>"


def test_colours_on_a_terminal(start):
    put("odd.txt", "the niño [red] is\there \x1b[2J".encode() + b"\xff")
    with Terminal() as terminal:
        options = {"stdout": terminal.device, "env": terminal.environment}
        process = start("tokenize", "-D", "t.json", "odd.txt", **options)
        drawn = terminal.rest().decode()
    assert finish(process).returncode == 0
    colours = re.findall(r"\x1b\[30;(\d+)m", drawn)
    assert len(colours) > 9 and all(a != b for a, b in itertools.pairwise(colours[:3]))
    assert re.sub(r"\x1b\[[\d;]*m", "", drawn).strip() == r"the niño [red] is\there \x1b[2J\xff"


@pytest.mark.parametrize(
    ("arguments", "stdin", "words", "status"),
    [
        ("-D t.json --count --decode", b"", "together", 2),
        ("-D r.tiktoken", b"", "needs --split gpt4o, gpt4 or gpt2", 2),
        ("-D r.tiktoken --split o200k", b"", "--split takes gpt4o or gpt4 or gpt2", 2),
        ("-D v.bpv --split gpt2", b"", "is a vocabulary", 2),
        ("-D t.json --split gpt2", b"", "has its own split", 1),
        ("-D a.log", b"", "a.log: not a tokenizer.json or a .tiktoken file", 1),
        ("-D missing", b"", "missing: No such file", 1),
        ("-D tokenizer.json", b"a\0", "standard input: the tokenizer has no token for the byte", 1),
        ("-D t.json --decode", b"5 -1", "'-1' is not an id", 1),
        ("-D t.json --decode", b"700", "no token has the id 700", 1),
        ("-D v.bpv --decode", b"400", "no token has the id 400", 1),
        posix_case("/dev/zero", "-D t.json --decode /dev/zero", b"", "is not an id", 1),
        posix_case(
            "/dev/zero",
            "-D t.json --count /dev/zero",
            b"",
            "no break between words for over 64 MiB",
            1,
        ),
    ],
)
def test_what_tokenize_refuses(arguments, stdin, words, status, tmp_path):
    write_json(tmp_path, document(tokens=BYTES[1:]))
    fails(run("tokenize", *arguments.split(), stdin=stdin), words, status)


def test_ids_are_not_appended_to_their_own_input():
    with open("a.log", "ab") as log:
        fails(run("tokenize", "-D", "t.json", "a.log", stdout=log), "also an input")
