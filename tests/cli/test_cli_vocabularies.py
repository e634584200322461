"""train, tokenize, -D and bench --records."""

import json
import os
import re

import pytest
from processes import Terminal, fails, finish, folder, get, put, succeeds
from support import LOG, PROSE, run, split_stream
from systems import posix_case

from bytepair import Vocabulary, compress

LINES = LOG.splitlines(keepends=True)
LOGS = Vocabulary.train(LINES, 600)


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    put("a.log", LOG)
    LOGS.save("logs.bpv")


def test_train_by_line_gives_the_library_s_vocabulary_and_a_true_summary():
    summary = succeeds(run("train", "a.log", "--lines", "--size", "600", "-o", "v.bpv")).decode()
    assert get("v.bpv") == LOGS.to_bytes()
    assert f"600 tokens, id {LOGS.id}" in summary
    half = Vocabulary.train(LINES, 300)
    for vocabulary in LOGS, half:
        figure = len(LOG) / sum(len(vocabulary.encode(line)) for line in LINES)
        assert re.search(rf"{len(vocabulary)} +{figure:.2f}", summary)


def test_each_file_is_a_sample_and_the_export_is_the_library_s():
    put("b.txt", PROSE)
    arguments = "a.log", "b.txt", "-q", "--size", "300", "-o", "v.bpv", "--export", "t.json"
    assert succeeds(run("train", *arguments)) == b""
    vocabulary = Vocabulary.train([LOG, PROSE], 300)
    vocabulary.export("expected.json")
    assert (get("v.bpv"), get("t.json")) == (vocabulary.to_bytes(), get("expected.json"))


def test_train_is_a_filter_too():
    result = run("train", "--lines", "--size", "600", "-o", "-", stdin=LOG)
    assert succeeds(result) == LOGS.to_bytes()


@pytest.mark.parametrize(
    ("arguments", "words", "status"),
    [
        ("--size 100 -o v.bpv", "--size must be from 256", 2),
        ("--size 300 -o v.bpv --export ./v.bpv", "the same file", 2),
        ("--size 900000 -o v.bpv --export t.json", "the largest size", 1),
        ("--size 300 -o logs.bpv", "already exists", 1),
        ("--size 300 -o v.bpv --export logs.bpv", "already exists", 1),
        ("--size 300 -f -o a.log", "also an input", 1),
        ("missing --size 300 -o v.bpv", "missing: No such file", 1),
        posix_case(
            "/dev/zero",
            "/dev/zero --size 300 -o v.bpv",
            "/dev/zero takes the samples past the limit",
            1,
        ),
    ],
)
def test_a_refused_training_changes_nothing(arguments, words, status):
    before = folder()
    fails(run("train", "a.log", *arguments.split()), words, status)
    assert folder() == before


@pytest.mark.parametrize("data", [b"", LOG + b"\xff\x1b"], ids=["empty", "log"])
def test_tokenize_prints_the_ids(data):
    expected = " ".join(map(str, LOGS.encode(data))) + "\n"
    assert succeeds(run("tokenize", "-D", "logs.bpv", stdin=data)).decode() == expected


def test_tokenize_on_a_terminal_colours_the_text_and_keeps_it_text(start):
    put("odd.txt", "GET [red]niño :smile: \x1b[2J".encode() + b"\xff")
    with Terminal() as terminal:
        process = start(
            "tokenize",
            "-D",
            "logs.bpv",
            "odd.txt",
            stdout=terminal.device,
            env=terminal.environment,
        )
        drawn = terminal.rest().decode()
    assert finish(process).returncode == 0
    colours = re.findall(r"\x1b\[30;(\d+)m", drawn)
    assert len(set(colours)) == 2
    assert re.sub(r"\x1b\[[\d;]*m", "", drawn).strip() == r"GET [red]niño :smile: \x1b[2J\xff"


def test_every_command_takes_the_vocabulary_and_list_names_it():
    put("small", b"".join(LINES[:5]))
    succeeds(run("c", "-D", "logs.bpv", "small"))
    [listed] = json.loads(succeeds(run("list", "--json", "small.bpe")))
    assert (listed["vocabularies"], listed["codecs"]) == ([LOGS.id], ["vocabulary"])
    assert LOGS.id in succeeds(run("list", "small.bpe")).decode()
    succeeds(run("test", "-D", "logs.bpv", "small.bpe"))
    assert succeeds(run("d", "-cD", "logs.bpv", "small.bpe")) == get("small")
    assert succeeds(run("recover", "-D", "logs.bpv", "small.bpe", "-")) == get("small")


@pytest.mark.parametrize("given", [(), ("-D", "other.bpv")])
def test_a_missing_or_wrong_vocabulary_names_the_id_and_writes_nothing(given):
    Vocabulary.train([PROSE], 600).save("other.bpv")
    put("a.bpe", compress(b"".join(LINES[:5]), vocabulary=LOGS))
    fails(run("d", *given, "a.bpe"), f"needs vocabulary {LOGS.id}")
    fails(run("test", *given, "a.bpe"), f"needs vocabulary {LOGS.id}")
    result = run("recover", *given, "a.bpe", "a")
    assert result.returncode == 1 and LOGS.id in result.stderr.decode()
    assert not os.path.exists("a")


def test_recover_needs_no_header_to_use_the_vocabulary():
    _, *records = split_stream(compress(LOG[:900], chunk_size=300, vocabulary=LOGS))
    result = run("recover", "-D", "logs.bpv", "-", "-", stdin=b"".join(records))
    assert (result.returncode, result.stdout) == (1, LOG[:900])


def test_the_vocabulary_is_checked_first_and_never_written_over():
    put("cut.bpv", LOGS.to_bytes()[:-9])
    before = folder()
    fails(run("c", "-D", "cut.bpv", "a.log"), "cut.bpv: the vocabulary is cut")
    fails(run("c", "-D", "a.log", "a.log"), "not a bytepair vocabulary")
    fails(run("c", "-D", "logs.bpv", "-fo", "logs.bpv", "a.log"), "also an input")
    assert folder() == before


def test_bench_measures_the_second_half_of_the_lines():
    [result] = json.loads(succeeds(run("bench", "--records", "--json", "a.log")))["files"]
    training, records = LINES[:350], LINES[350:]
    vocabulary = Vocabulary.train(training, sum(map(len, training)) // 16)
    ours, *theirs = result["results"]
    assert result["size"] == sum(map(len, records))
    assert ours["compressed_size"] == sum(len(vocabulary.compress(line)) for line in records)
    assert [row["codec"] for row in theirs] == ["zstd -3 dictionary", "zstd -19 dictionary"]


def test_bench_refuses_too_few_records():
    fails(run("bench", "--records", "-", stdin=b"one\ntwo\n"), "too few")


def test_without_a_size_train_makes_what_the_samples_support():
    put("short", LOG[:8000])
    put("dull", b"ab" * 5000)
    put("empty", b"")
    assert b" 500 tokens" in succeeds(run("train", "short", "-o", "short.bpv"))
    succeeds(run("train", "dull", "-o", "dull.bpv"))
    assert 256 < len(Vocabulary.load("dull.bpv")) < 300
    assert b"for 32,768 tokens" in succeeds(run("train", "short", "--split", "gpt4", "-o", "t"))
    fails(run("train", "empty", "-o", "empty.bpv"), "empty")
