"""Commands that could cost a file, give a part for the whole, or show it to more people."""

import bz2
import gzip
import lzma
import os
import signal

import pytest
import zstandard
from manual import code
from processes import (
    MIB,
    PACKED,
    fails,
    finish,
    folder,
    get,
    plant,
    put,
    shell,
    succeeds,
    temporary_file,
    tree,
)
from support import LOG, PROSE, noise, run
from systems import IS_WINDOWS, native, on_linux, on_posix

from bytepair import Vocabulary, compress, decompress

VOCABULARY = Vocabulary.train([LOG], 300)
COMPRESSED = {
    "gzip": gzip.compress(LOG),
    "zstd": zstandard.compress(LOG),
    "xz": lzma.compress(LOG),
    "bzip2": bz2.compress(LOG),
    "lz4": b"\x04\x22\x4d\x18" + LOG,
    "bytepair": PACKED,
}


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(name):
    return os.stat(name).st_mode & 0o777


@pytest.mark.parametrize(
    "command, victim",
    [
        ("grep e a.bpe", "a.bpe"),
        ("grep e plain a.bpe", "a.bpe"),
        ("grep -f plain a.bpe", "plain"),
        ("grep --vocabulary v e a.bpe", "v"),
        ("grep -r e .", "a.bpe"),
        ("list a.bpe", "a.bpe"),
        ("-l a.bpe", "a.bpe"),
        ("list -r .", "a.bpe"),
        ("d -rc .", "a.bpe"),
        ("tail a.bpe", "a.bpe"),
        ("tail -D v a.bpe", "v"),
        ("tokenize -D v plain", "plain"),
        ("tokenize -D v plain", "v"),
        ("explain --file plain", "plain"),
        ("bench --levels 1 plain", "plain"),
        ("train plain --size 300 -o new", "plain"),
        ("recover a.bpe -", "a.bpe"),
    ],
)
def test_no_command_prints_into_its_input(command, victim):
    plant(before := {"a.bpe": PACKED, "plain": LOG, "v": VOCABULARY.to_bytes()})
    with open(victim, "ab") as output:
        result = run(*command.split(), stdout=output)
    fails(result, "standard output is", status=1 + command.startswith("grep"))
    assert folder() == before


@pytest.mark.parametrize("how", ["", "-f", "-m", "-r", "--output-dir out"])
@pytest.mark.parametrize(
    "command", ["d --range 0:9 a.bpe", "-d --range 9: a.bpe", "c --format 1994 a"]
)
def test_only_the_whole_takes_a_name_made_from_the_input(command, how):
    plant(before := {"a.bpe": PACKED, "a": PROSE})
    fails(run(*command.split(), *how.split()), "needs -c or an output name", status=2)
    assert tree() == before


@pytest.mark.skipif(not IS_WINDOWS and os.uname().sysname != "Linux", reason="nothing tells here")
@pytest.mark.parametrize(
    "command, name, status",
    [
        ("-r logs", "a", 0),
        ("c logs/a", "a", 1),
        ("-dr logs", "a.bpe", 0),
        ("d logs/a.bpe", "a.bpe", 1),
    ],
)
@pytest.mark.parametrize("cause", ["is open for writing", "has other hard links"])
def test_rm_leaves_a_file_that_is_in_use_as_it_is(command, name, status, cause):
    plant({f"logs/{name}": (content := PACKED if name == "a.bpe" else LOG)})
    with open(f"logs/{name}", "ab" if "open" in cause else "rb"):
        if "links" in cause:
            os.link(f"logs/{name}", "link")
        fails(run(*command.split(), "--rm"), f"{name} {cause}, so it is left as it is", status)
    assert tree("logs") == {name: content}


@on_linux("leases")
def test_rm_sees_a_writer_that_comes_meanwhile_and_survives_sigio(start):
    put("a", content := noise(4 * MIB, 1).translate(bytes(n % 200 for n in range(256))))
    process = start("c", "-9", "-T1", "--rm", "a")
    temporary_file()
    process.send_signal(signal.SIGSTOP)
    with open("a", "ab"):
        process.send_signal(signal.SIGIO)
        process.send_signal(signal.SIGCONT)
        fails(finish(process), "open for writing")
    assert folder() == {"a": content}


@on_linux("leases")
def test_a_copy_takes_a_file_that_is_in_use_and_rm_keeps_it():
    plant({"logs/a": LOG})
    with open("logs/a", "ab"):
        fails(run("-r", "--rm", "logs", "--output-dir", "out"), "was not removed", status=0)
    assert tree() == {"logs/a": LOG, "out/logs/a.bpe": compress(LOG)}


@pytest.mark.parametrize("streams_left", [0, 3])
@pytest.mark.parametrize("command", ["c -c", "c -c --format 1994", "d -c"])
def test_a_file_that_is_cut_while_it_is_read_is_an_error(start, command, streams_left):
    put("a", (stream := compress(noise(2 * MIB))) * 6)
    process = start(*command.split(), "-T1", "a")
    process.stdout.read(1)
    os.truncate("a", len(stream) * streams_left)
    fails(finish(process), "a was cut short while it was read")


@pytest.mark.parametrize("sweep", ["-r logs", "-r logs --output-dir ."])
def test_a_sweep_in_place_passes_over_compressed_data_by_its_content(sweep):
    plant({f"logs/{name}": data for name, data in COMPRESSED.items()} | {"logs/text.gz": LOG})
    for _ in range(2):
        succeeds(run(*sweep.split(), "--rm"))
        assert tree("logs") == {**COMPRESSED, "text.gz.bpe": compress(LOG)}
    fails(run("-2", "logs/xz"), "logs/xz is xz data already; -f", status=0)
    succeeds(run("-f", "logs/xz"))
    assert decompress(get("logs/xz.bpe")) == COMPRESSED["xz"]


def test_a_copy_holds_every_regular_file():
    files = {**COMPRESSED, "a.bpe": PACKED, "v": VOCABULARY.to_bytes()}
    plant({f"logs/{name}": data for name, data in files.items()})
    succeeds(run("c", "-r", "-D", "logs/v", "logs", "--output-dir", "out"))
    vocabulary = Vocabulary.from_bytes(decompress(get("out/logs/v.bpe")))
    copies = {
        name: decompress(data, vocabulary=vocabulary) for name, data in tree("out/logs").items()
    }
    assert copies == {f"{name}.bpe": data for name, data in files.items()}
    joined = b"".join(files[name] for name in sorted(files))
    assert decompress(succeeds(run("c", "-rc", "logs"))) == joined


@on_posix("FIFOs")
@pytest.mark.parametrize("command", "cd")
def test_a_copy_reports_what_it_leaves_out(command):
    plant({"logs/a.bpe": PACKED, "logs/plain": LOG})
    os.symlink("a.bpe", "logs/link")
    os.mkfifo("logs/pipe")
    result = run(command, "-r", "logs", "--output-dir", "out")
    named = [line.split()[1] for line in result.stderr.decode().splitlines()]
    assert result.returncode == 0
    assert named == ["logs/link", "logs/pipe", *[native("logs/plain")] * (command == "d")]


@on_posix("modes")
@pytest.mark.parametrize("options", ["--export json", "--split gpt2"])
@pytest.mark.parametrize("samples", ["open secret", "open <secret -", "private", "nested"])
def test_what_is_trained_is_as_private_as_its_most_private_sample(options, samples):
    plant(dict.fromkeys(["open", "secret", "private/a", "nested/private/a"], LOG))
    for name, bits in ("secret", 0o600), ("private", 0o700), ("nested/private", 0o700):
        os.chmod(name, bits)
    succeeds(shell(f"bytepair train -q --size 300 -o out {options} {samples}"))
    assert mode("out") == 0o600 and ("--split" in options or mode("json") == 0o600)


@on_posix("modes")
def test_open_samples_give_an_ordinary_file():
    plant({"logs/a": LOG})
    os.chmod("logs/a", 0o777)
    succeeds(run("train", "-q", "--size", "300", "-o", "out", "logs"))
    assert mode("out") == 0o644


@on_posix("modes")
@pytest.mark.parametrize(
    "command",
    [
        "c -f -o out",
        "c -f --flush-interval 1 -o out",
        "c -f -o out plain",
        "d -f -o out a.bpe",
        "recover -f a.bpe out",
        "train -qf --size 300 -o out plain",
    ],
)
@pytest.mark.parametrize("old_mode", [0o600, 0o640])
def test_no_output_is_more_open_than_the_file_that_it_replaces(command, old_mode):
    plant({"plain": LOG, "a.bpe": PACKED})
    put("out", b"old", old_mode)
    succeeds(run(*command.split(), stdin=LOG))
    assert get("out") != b"old" and mode("out") == old_mode


@on_posix("modes")
@pytest.mark.parametrize("operand", ["private/.", "private/sub/..", "private"])
def test_the_copy_of_a_private_folder_is_private(operand):
    plant({"private/sub/a": LOG})
    os.chmod("private", 0o700)
    succeeds(run("c", "-r", operand, "--output-dir", "new/out"))
    assert mode("new/out/private" if operand == "private" else "new/out") == 0o700
    os.makedirs("old/private")
    succeeds(run("c", "-r", operand, "--output-dir", "old"))
    assert [mode(f"old/{name}") for name in tree("old")] == [0o600]


@on_posix("modes")
def test_the_documented_way_to_compress_a_file_again_fails_on_a_cut_one():
    script = code("platforms.md#versions", "sh")
    put("old.log.bpe", cut := compress(LOG, chunk_size=999)[:-999])
    assert shell(script).returncode == 1 and folder() == {"old.log.bpe": cut}
    put("old.log.bpe", compress(LOG), 0o600)
    succeeds(shell(script))
    assert folder() == {"old.log.bpe": compress(LOG, 7)} and mode("old.log.bpe") == 0o600
