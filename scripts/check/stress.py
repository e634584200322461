#!/usr/bin/env python3
"""Mix threads, signals, appends, flushes and kills on shared objects: stress.py SECONDS [SEED].

Each round runs in a process of its own, and its seed picks what it does. The script stops at the
first hang, crash, wrong byte or lost line, and names that seed.
"""

import faulthandler
import mmap
import os
import random
import re
import shlex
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


def interrupt(rng: random.Random, work: Callable[[], object]) -> bool:
    """A signal handler raises once, somewhere in the work. False if that ended too soon."""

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
        return True
    signal.setitimer(signal.ITIMER_REAL, 0)
    return False


def line(writer: int, number: int) -> bytes:
    return b"<%d %d %s\n" % (writer, number, b"%x" % (number * 2654435761) * (number % 40))


def counts_of_whole_lines(original: bytes) -> Counter[int]:
    """Each writer's lines must be right, and in order from the first."""
    counts = Counter[int]()
    for found in original.splitlines(keepends=True):
        writer = int(found[1:].split()[0])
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
    appends, was_interrupted = rng.random() < 0.5, False
    file = bytepair.open(path, "wa"[appends] + "bt"[is_text], **options(rng))
    accepted, flushed, flush_every = Counter[int](), Counter[int](), rng.choice([7, 300, 10_000])

    def write(writer: int) -> None:
        for number in range(3000):
            file.write(line(writer, number).decode() if is_text else line(writer, number))
            accepted[writer] += 1
            if number % flush_every == writer:
                file.flush()
                flushed[writer] = number + 1

    def write_and_close(writer: int) -> None:
        with suppress(Interrupt, ValueError), file:
            write(writer)

    def write_and_close_in_main() -> None:
        write(0)
        file.close()

    with in_threads(write_and_close, 0 if is_text else rng.randrange(3)), suppress(ValueError):
        was_interrupted = interrupt(rng, write_and_close_in_main)
    with suppress(Interrupt):
        file.close()
    with suppress(bytepair.TruncatedError):
        counts = counts_of_whole_lines(bytepair.decompress(path.read_bytes()))
        # An append that was interrupted is cut back to its last flush.
        kept = flushed if appends and was_interrupted else accepted
        assert kept <= counts <= accepted + Counter([0]), (kept, counts, accepted)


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


def mend_if_torn(path: Path) -> bool:
    """Append nothing. If that is refused, run the command that the error offers."""
    try:
        bytepair.open(path, "a").close()
    except bytepair.BytepairError as refusal:
        offer = re.search("`(.*)`", str(refusal))
        assert offer and "torn frame" in str(refusal), refusal
        script = f'bytepair() {{ {shlex.quote(sys.executable)} -m bytepair "$@"; }}; {offer[1]}'
        subprocess.run(["bash", "-c", script], stderr=subprocess.DEVNULL, check=True)
        return True
    return False


def serve(rng: random.Random, path: Path, writer: int, flushed: memoryview) -> None:
    """Append in several streams, and note in shared memory how many lines have been flushed."""
    settings, lines_a_stream = options(rng), rng.choice([50, 200, 2000])
    for start in range(0, 2000, lines_a_stream):
        with bytepair.open(path, "a", **settings) as file:
            for number in range(start, start + lines_a_stream):
                file.write(line(writer, number))
                if number % 23 == 0:
                    file.flush()
                    flushed[writer] = number + 1
        flushed[writer] = start + lines_a_stream


def saved_lines(path: Path) -> Counter[int]:
    """A kill can fall between two chunks of one line. The next writer's line then follows that."""
    counts = Counter[int]()
    for found in bytepair.decompress(path.read_bytes()).splitlines(keepends=True):
        whole = re.search(rb"<(\d+) (\d+) [^<]*\n", found)
        if whole is not None:
            writer = int(whole[1])
            assert whole[0] == line(writer, counts[writer]), found
            counts[writer] += 1
    return counts


def kill_and_restart_appenders(rng: random.Random, path: Path) -> None:
    generations, side_by_side, torn_status = 3, rng.randint(1, 3), 3
    flushed = memoryview(mmap.mmap(-1, 8 * generations * side_by_side)).cast("Q")
    for generation in range(generations):
        children, is_last = [], generation == generations - 1
        for writer in range(generation * side_by_side, (generation + 1) * side_by_side):
            seed = rng.getrandbits(32)
            if (child := os.fork()) == 0:
                try:
                    serve(random.Random(seed), path, writer, flushed)
                except bytepair.BytepairError as refusal:
                    os._exit(torn_status if "torn frame" in str(refusal) else 1)
                os._exit(0)
            children.append(child)
        for child in rng.sample(children, 0 if is_last else rng.randint(1, side_by_side)):
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, rng.choice([signal.SIGKILL, signal.SIGTERM]))
        statuses = {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children}
        allowed = {0} if is_last else {0, torn_status, -signal.SIGKILL, -signal.SIGTERM}
        assert statuses <= allowed, statuses
        assert mend_if_torn(path) or torn_status not in statuses
    counts = saved_lines(path)
    assert all(counts[writer] >= count for writer, count in enumerate(flushed)), counts
    assert flushed[-1] == 2000


def kill_and_restart_the_logging_command(rng: random.Random, path: Path) -> None:
    """A line counts as flushed once `tail` has shown it."""
    command, shown = [sys.executable, "-m", "bytepair"], Counter[int]()
    for writer in range(2):
        number = rng.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
        logger = [*command, "c", f"-{rng.choice('245')}", "--flush-interval", "0.002"]
        with (
            open(path, "ab") as log,
            subprocess.Popen(logger, 0, stdin=subprocess.PIPE, stdout=log) as child,
        ):
            child.stdin.write(line(writer, 0))
            size = os.fstat(log.fileno()).st_size
            while os.fstat(log.fileno()).st_size == size:
                time.sleep(0.005)
            with subprocess.Popen([*command, "tail", "-n1", path], stdout=subprocess.PIPE) as tail:
                sent = 1
                while tail.poll() is None:
                    child.stdin.write(line(writer, sent))
                    sent += 1
                    time.sleep(0.0002)
                last = re.fullmatch(rb"<%d (\d+) .*\n" % writer, tail.stdout.read())
            assert tail.returncode == 0
            child.send_signal(number)
            assert child.wait() == -number
        shown[writer] = sent if number != signal.SIGKILL else int(last[1]) + 1 if last else 0
        if number == signal.SIGKILL:
            mend_if_torn(path)
    assert shown <= saved_lines(path)


def kill_the_command(rng: random.Random, path: Path) -> None:
    path.write_bytes(original := b"".join(line(0, number) for number in range(20_000)))
    level, number = rng.choice("257"), rng.choice([signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    command = [sys.executable, "-m", "bytepair", "c", f"-{level}", f"-T{rng.randint(1, 2)}", path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        time.sleep(rng.uniform(0, 0.15))
        child.send_signal(number)
    for made in set(path.parent.iterdir()) - {path}:
        assert made.suffix == ".bpe" and bytepair.decompress(made.read_bytes()) == original, made


def run_round(seed: int) -> str:
    rng = random.Random(seed)
    weights = {
        share_a_writer: 8,
        share_a_reader: 4,
        kill_and_restart_appenders: 6,
        kill_and_restart_the_logging_command: 1,
        kill_the_command: 1,
    }
    (scene,) = rng.choices(list(weights), list(weights.values()))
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
    # A shell or nohup may have ignored these, and the commands would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    deadline, first_seed = time.monotonic() + float(sys.argv[1]), int((*sys.argv, 0)[2])
    rounds = Counter[str]()
    while time.monotonic() < deadline:
        rounds[run_round(first_seed + rounds.total())] += 1
    print(f"No hang, crash, wrong byte or lost line in {rounds.total()} rounds: {dict(rounds)}")
