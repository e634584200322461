"""The manual's recipes that need more than one run to their end. tests/docs runs the others."""

import sys

from manual import code, commands
from processes import PACKED, execute, get, need, put, read_until, succeeds, tree

from bytepair import compress, decompress


def test_tail(start):
    need("tail")
    put("app.log", b"one\n")
    write, follow = commands("cli.md#live-logs")
    program, *arguments = write.partition(" | ")[0].split()
    source = start(*arguments, program=program)
    options, _, name = write.partition(" | bytepair ")[2].partition(" >> ")
    with open(name, "ab") as log:
        start(*options.split(), stdin=source.stdout, stdout=log)
    reader = start(*follow.split()[1:])
    read_until(reader.stdout, b"one\n".__eq__)
    with open("app.log", "ab") as log:
        log.write(b"two\n")
    read_until(reader.stdout, b"two\n".__eq__)


def log_with_rotation(rest, handler="RotatingFileHandler", **options):
    program = code("recipes.md#logging-from-python", "python").replace(
        "RotatingFileHandler", handler
    )
    if handler.startswith("Timed"):
        program = program.replace("maxBytes=50_000_000, backupCount=20", "backupCount=1")
    program = program.replace("50_000_000", "50_000")
    return execute(sys.executable, "-c", program + rest, **options)


def test_logging_compresses_each_finished_file():
    succeeds(log_with_rotation("for n in range(5000): logging.info('request %d', n)"))
    assert sorted(tree()) == ["service.log", "service.log.1.bpe", "service.log.2.bpe"]
    finished = [decompress(get(f"service.log.{number}.bpe")) for number in (2, 1)]
    lines = b"".join([*finished, get("service.log")]).splitlines()
    assert lines[1:] == [b"INFO:root:request %d" % number for number in range(5000)]
    assert get("service.log.1.bpe") == compress(finished[1], 7)


def test_logging_by_time_drops_the_oldest_file():
    put("service.log.2001-01-01_00.bpe", PACKED)
    succeeds(log_with_rotation("handler.doRollover()", "TimedRotatingFileHandler"))
    [finished] = set(tree()) - {"service.log"}
    assert decompress(get(finished)).strip() == b"INFO:root:started"


def test_logging_loses_nothing_if_the_command_fails():
    put("service.log.1.bpe", PACKED)
    rest = "for n in range(3000): logging.info('request %d', n)"
    assert log_with_rotation(rest, BYTEPAIR_THREADS="wrong").stderr.count(b"\n") == 1
    assert get("service.log.2.bpe") == PACKED
    assert (get("service.log.1") + get("service.log")).count(b"\n") == 3001
