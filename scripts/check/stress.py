#!/usr/bin/env python3
"""Mix threads, signals, appends, flushes and kills on shared objects: stress.py SECONDS [SEED].

Each round runs in a process of its own, and its seed picks what it does. The script stops at the
first hang, crash or wrong byte, and names that seed.
"""

import faulthandler
import io
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import bytepair

HANG_SECONDS = 60


class Interrupt(KeyboardInterrupt):
    pass


def interrupt(rng: random.Random, work: Callable[[], object]) -> None:
    """A signal handler raises once, somewhere in the work."""

    def handle(*_: object) -> None:
        if is_armed:
            raise Interrupt

    signal.signal(signal.SIGALRM, handle)
    is_armed = True
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, 10 ** rng.uniform(-5, -2))
            work()
        finally:
            is_armed = False
    except Interrupt:
        pass
    signal.setitimer(signal.ITIMER_REAL, 0)


def line(writer: int, number: int) -> bytes:
    return b"%d %d %s\n" % (writer, number, b"%x" % (number * 2654435761) * (number % 40))


def counts_of_whole_lines(original: bytes) -> Counter[int]:
    """Each writer's lines must be right, and in order from the first."""
    counts = Counter[int]()
    for found in original.splitlines(keepends=True):
        writer = int(found.split()[0])
        assert found == line(writer, counts[writer]), found
        counts[writer] += 1
    return counts


def options(rng: random.Random) -> dict[str, int]:
    return {
        "level": rng.choice([1, 2, 4, 5]),
        "threads": rng.randint(1, 3),
        "chunk_size": rng.choice([500, 33_000, 100_000]),
    }


@contextmanager
def in_threads(work: Callable[[int], None], count: int) -> Iterator[None]:
    threads = [threading.Thread(target=work, args=[n + 1]) for n in range(count)]
    for thread in threads:
        thread.start()
    yield
    for thread in threads:
        thread.join()


def share_a_writer(rng: random.Random, path: Path) -> None:
    is_text = rng.random() < 0.3  # which only one thread may use
    file = bytepair.open(path, rng.choice("wa") + "bt"[is_text], **options(rng))
    accepted, flush_every = Counter[int](), rng.choice([7, 300, 10_000])

    def write(writer: int) -> None:
        for number in range(3000):
            file.write(line(writer, number).decode() if is_text else line(writer, number))
            accepted[writer] += 1
            if number % flush_every == writer:
                file.flush()

    def write_and_close(writer: int) -> None:
        with suppress(Interrupt, ValueError), file:
            write(writer)

    def write_and_close_in_main() -> None:
        write(0)
        file.close()

    with in_threads(write_and_close, 0 if is_text else rng.randrange(3)), suppress(ValueError):
        interrupt(rng, write_and_close_in_main)
    with suppress(Interrupt):
        file.close()
    with suppress(bytepair.TruncatedError):
        counts = counts_of_whole_lines(bytepair.decompress(path.read_bytes()))
        assert accepted <= counts <= accepted + Counter([0]), (accepted, counts)


def share_a_reader(rng: random.Random, path: Path) -> None:
    original = b"".join(line(0, number) for number in range(3000))
    path.write_bytes(bytepair.compress(original, **options(rng)))
    file = bytepair.open(path, threads=rng.randint(1, 3))

    def read(reader: int) -> None:
        own = random.Random(reader + seed)
        for _ in range(60):
            with suppress(OSError):  # until a seek, after an interrupt
                piece = own.choice([file.readline, file.read1, file.read])(own.randrange(70_000))
                assert piece in original
            if own.random() < 0.3:
                with suppress(OSError):
                    file.seek(own.randrange(len(original)))

    seed = rng.getrandbits(32)
    with in_threads(read, rng.randrange(3)):
        for _ in range(5):
            interrupt(rng, lambda: read(0))
    assert (file.seek(0), file.read()) == (0, original)


def append_and_kill(rng: random.Random, path: Path) -> None:
    children = []
    for writer in range(3):
        settings = options(rng)
        if (child := os.fork()) == 0:
            try:
                for start in range(0, 2000, 200):
                    with bytepair.open(path, "a", **settings) as file:
                        for number in range(start, start + 200):
                            file.write(line(writer, number))
                            if number % 70 == 0:
                                file.flush()
            except bytepair.BytepairError:  # the one that was killed left a cut stream
                os._exit(3)
            os._exit(0)
        children.append(child)
    if kills := rng.random() < 0.5:
        time.sleep(rng.uniform(0, 0.03))
        os.kill(children[0], signal.SIGKILL)
    statuses = {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children}
    assert statuses <= ({0, 3, -signal.SIGKILL} if kills else {0}), statuses
    saved = io.BytesIO()
    with suppress(bytepair.TruncatedError if kills else ()), bytepair.open(path) as file:
        while piece := file.read1():
            saved.write(piece)
    counts = counts_of_whole_lines(saved.getvalue()[: saved.getvalue().rfind(b"\n") + 1])
    assert kills or counts == dict.fromkeys(range(3), 2000)


def kill_the_command(rng: random.Random, path: Path) -> None:
    path.write_bytes(original := b"".join(line(0, number) for number in range(20_000)))
    level, number = rng.choice("257"), rng.choice([signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have ignored it
    command = [sys.executable, "-m", "bytepair", "c", f"-{level}", f"-T{rng.randint(1, 2)}", path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        time.sleep(rng.uniform(0, 0.15))
        child.send_signal(number)
    for made in set(path.parent.iterdir()) - {path}:
        assert made.suffix == ".bpe" and bytepair.decompress(made.read_bytes()) == original, made


def run_round(seed: int) -> str:
    rng = random.Random(seed)
    scenes = [share_a_writer, share_a_reader, append_and_kill, kill_the_command]
    (scene,) = rng.choices(scenes, [8, 4, 2, 1])
    with tempfile.TemporaryDirectory() as folder:
        if (child := os.fork()) == 0:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            sys.setswitchinterval(rng.choice([1e-5, 5e-3]))
            sys.unraisablehook = lambda _: None  # an interrupt can land in a finaliser
            threading.excepthook = lambda failure: fail(failure.exc_value)
            try:
                scene(rng, Path(folder, "data"))
            except BaseException as error:
                fail(error)
            os._exit(0)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            sys.exit(f"{scene.__name__} ended with status {status}; its seed is {seed}")
    return scene.__name__


def fail(error: BaseException | None) -> None:
    traceback.print_exception(error)
    os._exit(1)


if __name__ == "__main__":
    deadline, first_seed = time.monotonic() + float(sys.argv[1]), int((*sys.argv, 0)[2])
    rounds = Counter[str]()
    while time.monotonic() < deadline:
        rounds[run_round(first_seed + rounds.total())] += 1
    print(f"No hang, crash or wrong byte in {rounds.total()} rounds: {dict(rounds)}")
