"""`c --recompress`."""

import gzip
import os
import random
import re
import signal
import subprocess
import time
from contextlib import suppress

import pytest
import zstandard
from packers import FOREIGN, PACKERS
from processes import (
    any_shell,
    fails,
    folder,
    get,
    limit,
    limits_memory,
    plant,
    put,
    run_traced,
    succeeds,
    tree,
)
from support import BYTEPAIR, IS_EXHAUSTIVE, LOG, PROSE, noise, run
from systems import need_link, on_linux, on_posix

from bytepair import Vocabulary, compress, decompress
from bytepair._cli.commands import convert
from bytepair._cli.commands.convert.conversion import Conversion
from bytepair._cli.commands.convert.recompression import _are_equal
from bytepair._cli.table.job import Job

RECOMPRESS = "c", "-4", "--recompress"
ZIPPED, CLASSIC, SMALL = gzip.compress(LOG), compress(LOG), compress(LOG, 4)
LZ4 = b"\x04\x22\x4d\x18" + bytes(100)


def recompress(*arguments, **options):
    return run(*RECOMPRESS, *arguments, **options)


def notes(result):
    assert result.returncode == 0
    return result.stderr.decode().splitlines()


def test_names_follow_the_content():
    inputs = {f"{n}.log{end}": pack(LOG) for n, (end, pack) in enumerate(PACKERS.items())}
    names = [f"{n}.log.bpe" for n in range(len(PACKERS))]
    for old, new, data in [
        ("a.tgz", "a.tar.bpe", ZIPPED),
        ("b.TXZ", "b.tar.bpe", FOREIGN["xz"](LOG)),
        ("bare", "bare.bpe", ZIPPED),
        ("misnamed.zst", "misnamed.bpe", ZIPPED),
        ("zipped.bpe", "zipped.bpe", ZIPPED),
        ("plain.gz", "plain.gz.bpe", LOG),
        (".gz", ".gz.bpe", ZIPPED),
        ("joined.gz", "joined.bpe", gzip.compress(LOG[:99]) + gzip.compress(LOG[99:])),
    ]:
        inputs[old] = data
        names.append(new)
    plant({f"in/{name}": data for name, data in inputs.items()})
    succeeds(recompress("-r", "in/.", "--output-dir", "out"))
    assert tree("in") == inputs
    succeeds(recompress("-r", "--rm", "in"))
    assert tree("in") == tree("out") == dict.fromkeys(names, SMALL)


def test_pipes_and_threads_give_the_same_bytes():
    data = LOG * 20
    put("a.gz", packed := gzip.compress(data, 1))
    put("a.bpe", compress(data, chunk_size=300_000))
    expected = compress(data, 4, chunk_size=1 << 18)
    options = "--chunk-size", "256K", "-c", "--rm"
    assert succeeds(recompress(*options, "-T1", stdin=packed)) == expected
    assert succeeds(recompress(*options, "-T3", "a.gz", "a.bpe")) == expected * 2
    assert len(folder()) == 2
    assert succeeds(recompress("-d", stdin=SMALL)) == LOG  # as tar extracts


@on_posix("owners and modes")
def test_owner_mode_and_times_carry_over():
    owner = (123, 456) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    for name, data in {"a.gz": ZIPPED, "b.bpe": CLASSIC}.items():
        put(name, data, 0o440)
        os.chown(name, *owner)
        os.utime(name, (5, 7))
    succeeds(recompress("--rm", "-m", "a.gz", "b.bpe"))
    for status in map(os.stat, ["a.bpe", "b.bpe"]):
        assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o440)
        assert (status.st_atime, status.st_mtime, status.st_size) == (5, 7, len(SMALL))


def test_a_bpe_file_is_replaced_only_when_that_is_asked_for():
    put("a.bpe", CLASSIC)
    fails(recompress("a.bpe"), "needs --rm or -f")
    fails(recompress("-fk", "a.bpe"), "and no -k")
    fails(recompress("-f", "a.bpe", "-o", "a.bpe"), "also an input")
    fails(recompress("--rm", "a.bpe", "-o", "a.bpe"), "also an input")
    succeeds(recompress("-r", "."))
    assert folder() == {"a.bpe": CLASSIC}
    succeeds(recompress("-f", "a.bpe"))
    assert folder() == {"a.bpe": SMALL}


def test_a_glob_of_two_does_not_destroy_the_second():
    plant(files := {"a.bpe": CLASSIC, "b.bpe": compress(PROSE)})
    line = fails(recompress("-f", "a.bpe", "b.bpe"), "could be an input")
    assert folder() == files
    succeeds(any_shell(line.split("`")[1]))
    assert folder() == {"a.bpe": SMALL, "b.bpe": compress(PROSE, 4)}


def test_damaged_inputs_are_reported_and_kept():
    bad = {"empty.gz": b"", "short.xz": b"\xfd7z", "plain.bpe": LOG, "tail.gz": ZIPPED + b"more"}
    for number, (end, pack) in enumerate(list(PACKERS.items())[1:]):
        whole = pack(LOG)
        bad[f"cut{number}{end}"] = whole[:-1]
        bad[f"flipped{number}{end}"] = whole[:900] + bytes([whole[900] ^ 4]) + whole[901:]
    plant(bad | {"good.gz": ZIPPED})
    result = recompress("-rf", "--rm", ".")
    assert result.returncode == 1 and result.stderr.count(b"\n") == len(bad)
    assert all(name.encode() in result.stderr for name in bad)
    assert folder() == bad | {"good.bpe": SMALL}


def test_what_would_grow_in_place_is_kept():
    files = {"a.zst": zstandard.compress(noise(5000)), "b.bpe": SMALL, "c.lz4": LZ4}
    plant(files | {"tiny": b"x"})
    lines = notes(run("c", "--recompress", "-r", "--rm", "."))
    assert len(lines) == 3 and sum("would grow by" in line for line in lines) == 2
    assert folder() == files | {"tiny.bpe": compress(b"x")}
    succeeds(recompress("-q", "--rm", "a.zst"))
    fails(recompress("c.lz4"), "cannot decode")
    assert b"grew by" in recompress("-v", "a.zst", "--output-dir", "out").stderr
    assert decompress(get("out/a.bpe")) == noise(5000)


@pytest.mark.parametrize("force", [(), ("-f",)])
def test_two_inputs_never_take_one_name(force):
    kept = {"a.zst": zstandard.compress(LOG), "b": PROSE, "b.gz": gzip.compress(PROSE)}
    plant(kept | {"a.gz": ZIPPED, "b.bpe": CLASSIC})
    result = recompress("-r", "--rm", *force, ".")
    assert result.returncode == 1 and result.stderr.count(b"\n") == 3
    assert folder() == kept | {"a.bpe": SMALL, "b.bpe": SMALL}


def test_the_next_run_finishes_a_removal_only_for_the_same_content():
    kept = {}
    for name, copy in {
        "longer": compress(LOG + b"x", 4),
        "shorter": compress(LOG[:-1], 4),
        "other": compress(LOG[:-1] + b"x", 4),
        "unended": SMALL[:-32],
        "foreign": ZIPPED,
    }.items():
        kept |= {f"{name}.gz": ZIPPED, f"{name}.bpe": copy}
    kept |= {"cut.gz": ZIPPED[:-1], "cut.bpe": SMALL}
    plant(kept | {"same.gz": ZIPPED, "same.bpe": CLASSIC, "plain": LOG, "plain.bpe": SMALL})
    fails(recompress("same.gz"), "already exists")
    inputs = [name for name in folder() if not name.endswith(".bpe")]
    result = recompress("--rm", "-m", *inputs)
    assert result.returncode == 1 and result.stderr.count(b"holds something else") == 5
    assert b"cut.gz: the gzip data is cut short" in result.stderr
    assert folder() == kept | {"same.bpe": CLASSIC, "plain.bpe": SMALL}


def test_forcing_a_second_run_brings_the_outputs_to_the_new_level():
    plant({"a.gz": ZIPPED, "a.bpe": CLASSIC})
    succeeds(recompress("-rf", "."))
    assert folder() == {"a.gz": ZIPPED, "a.bpe": SMALL}


def test_a_bpe_file_that_was_passed_over_is_not_written_over():
    plant(files := {"a.gz": ZIPPED, "a.bpe": compress(PROSE), "b.gz": ZIPPED, "b.bpe": SMALL})
    for options in "-r", "-rfk":
        fails(recompress(options, "."), "a.bpe already exists, and holds something else")
    assert folder() == files


def test_pieces_are_compared_however_they_are_cut():
    rng = random.Random(0)

    def cut(data):
        ends = sorted(rng.choices(range(len(data) + 1), k=3))
        return (data[a:b] for a, b in zip([0, *ends], [*ends, None], strict=True))

    for _ in range(2000):
        first, second = (bytes(rng.choices(b"ab", k=rng.randrange(4))) for _ in "12")
        assert _are_equal(cut(first), cut(second)) == (first == second)


def test_a_link_is_neither_replaced_nor_taken_for_a_copy():
    plant({"a.gz": CLASSIC})
    need_link("a.gz", "a.bpe")
    fails(recompress("--rm", "a.gz"), "a.bpe")
    fails(recompress("-f", "a.bpe"), "symbolic link")
    assert os.path.islink("a.bpe") and get("a.gz") == CLASSIC


@on_linux("seeing a writer")
def test_a_bpe_file_in_use_is_not_replaced():
    plant({"open.bpe": CLASSIC, "linked.bpe": CLASSIC})
    os.link("linked.bpe", "twin.bpe")
    with open("open.bpe", "ab"):
        assert len(notes(recompress("-rf", "."))) == 3
    assert list(folder().values()) == [CLASSIC] * 3


def test_a_bpe_file_that_grows_meanwhile_is_not_replaced(monkeypatch, capfd):
    def append(*_):
        with open("a.bpe", "ab") as file:
            file.write(SMALL)

    put("a.bpe", CLASSIC)
    monkeypatch.setattr(Conversion, "_read_back", append)
    assert convert.run(Job(operands=("a.bpe",), level=4, recompress=True, force=True)) == 1
    assert "changed while it was read" in capfd.readouterr().err
    assert folder() == {"a.bpe": CLASSIC + SMALL}


@pytest.mark.parametrize(
    "files, order",
    [
        ({"a.gz": ZIPPED}, r'read\(\S*\.tmp>.*fsync\(\S*\.tmp>.*fsync\(\d+<HERE>.*unlink\S*"a.gz'),
        ({"a.bpe": CLASSIC}, r"read\(\S*\.tmp>.*fsync\(\S*\.tmp>.*rename.*fsync\(\d+<HERE>"),
        ({"a.gz": ZIPPED, "a.bpe": SMALL}, r"fsync\(\S*a.bpe>.*fsync\(\d+<HERE>.*unlink"),
    ],
)
def test_the_new_file_is_read_and_synced_before_the_old_one_goes(files, order):
    plant(files)
    options = ["-o", "trace", "-y", "-e", "trace=read,fsync,/link,/rename"]
    succeeds(run_traced(options, *RECOMPRESS, "--rm", next(iter(files))))
    trace = re.sub(r"AT_FDCWD\S* ", "", get("trace").decode())
    assert re.search(order.replace("HERE", re.escape(os.getcwd())), trace, re.DOTALL)


def test_a_vocabulary_serves_both_halves():
    (vocabulary := Vocabulary.train([LOG], 300)).save("v.bpv")
    put("a.bpe", old := compress(LOG, vocabulary=vocabulary))
    fails(recompress("-f", "a.bpe"), "vocabulary")
    assert get("a.bpe") == old
    succeeds(recompress("-f", "-D", "v.bpv", "a.bpe"))
    assert get("a.bpe") == compress(LOG, 4, vocabulary=vocabulary)


def test_the_summary_says_what_was_saved():
    put("a.gz", ZIPPED)
    [line] = notes(recompress("-v", "a.gz"))
    saved = len(ZIPPED) - len(SMALL)
    assert f"ratio {len(LOG) / len(SMALL):.2f}, saved {saved / 1000:.1f} kB" in line
    assert "a.bpe holds the same" in notes(recompress("-v", "--rm", "a.gz"))[0]


def test_options_that_cannot_go_with_it():
    fails(recompress("--flush-interval", "1"), "--recompress cannot", status=2)


@limits_memory
def test_a_long_window_and_a_long_input_need_little_memory():
    parameters = zstandard.ZstdCompressionParameters(window_log=28, enable_ldm=True)
    stream = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    assert succeeds(recompress(stdin=stream.compress(LOG) + stream.flush())) == SMALL
    put("a.zst", zstandard.compress(bytes(50 << 20)) * 6)
    small = limit("RLIMIT_AS", 200 << 20)
    succeeds(run("c", "-T1", "--recompress", "a.zst", os.devnull, preexec_fn=small))


@on_posix("process groups")
def test_a_tree_survives_being_killed_at_random():
    """With BYTEPAIR_EXHAUSTIVE set, it has 2,000 files."""
    count, kills = (2000, 25) if IS_EXHAUSTIVE else (48, 2)
    rng, expected = random.Random(0), {}
    for number in range(count):
        name, text = f"{number % 7}/{number}.log", LOG + b"needle %d\n" % number
        end = rng.choice(list(PACKERS))
        plant({f"logs/{name}{end}": PACKERS[end](text)})
        expected[f"{name}.bpe"] = text

    def converted():
        return sum(name.endswith(".bpe") for _, _, names in os.walk("logs") for name in names)

    command = [BYTEPAIR, "c", "-7", "--recompress", "-T2", "-r", "--rm", "logs"]
    for _ in range(kills):
        goal = converted() + rng.randint(1, count // kills)
        with subprocess.Popen(command, start_new_session=True) as process:
            while process.poll() is None and converted() < goal:
                time.sleep(rng.random() / 100)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert subprocess.run(command).returncode == 0
    left = {name: data for name, data in tree("logs").items() if ".bytepair-" not in name}
    is_whole = {name: decompress(data) for name, data in left.items()} == expected
    assert is_whole
    assert len(set(succeeds(run("grep", "-rh", "needle", "logs")).splitlines())) == count


@pytest.mark.parametrize("name", FOREIGN)
def test_d_names_the_format_and_the_commands_that_take_it(name):
    put("x.old", packed := FOREIGN[name](LOG))
    assert "--recompress`" in fails(run("d", stdin=packed), f"{name} data")
    _, read, _, convert, _ = fails(run("d", "x.old"), f"x.old: {name} data").split("`")
    assert succeeds(any_shell(read)) == LOG
    succeeds(any_shell(convert))
    assert decompress(get("x.old.bpe")) == LOG


def test_zstd_s_long_option_is_answered():
    for words in "c --long a", "-7 --long=27":
        fails(run(*words.split()), "--chunk-size 64M", status=2)
