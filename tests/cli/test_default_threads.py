"""The default number of threads, under the process's limits and a container's."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from processes import MIB, get, limit, limits_memory, put, succeeds
from support import ENVIRONMENT

from bytepair import compress, decompress
from bytepair._cli.commands.defaults import settings_for
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, TEST, Job
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.reader import FrameReader, read_frames
from bytepair._system import resources
from bytepair._system.pool import OrderedPool
from bytepair._system.sources import MemorySource

resource = pytest.importorskip("resource", reason="not on Windows: resource limits")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these limits are Linux's")


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Makes a machine of 16 cores, with these files in place of /proc/self and /sys/fs/cgroup."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16))
    monkeypatch.setattr(resources, "physical_memory", lambda: 64 << 30)
    monkeypatch.setattr(resources, "_PROCESS", str(tmp_path))
    monkeypatch.setattr(resources, "_CGROUPS", str(tmp_path / "sys"))

    def machine(files, **limits):
        soft = {getattr(resource, name): size * MIB for name, size in limits.items()}
        unlimited = resource.RLIM_INFINITY
        monkeypatch.setattr(resource, "getrlimit", lambda k: (soft.get(k, unlimited), unlimited))
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(str(content))

    return machine


def threads(action=COMPRESS, **options):
    return settings_for(Job(action, (), **options)).threads


@pytest.mark.parametrize(
    "gib, expected", [(16, [8, 8, 8, 3]), (4, [8, 6, 3, 1]), (1, [8, 1, 1, 1])]
)
def test_without_limits_the_threads_fit_half_of_the_machine(machine, monkeypatch, gib, expected):
    machine({})
    monkeypatch.setattr(resources, "physical_memory", lambda: gib << 30)
    by_level = [threads(level=level) for level in (2, 7, 9)]
    assert [*by_level, threads(level=9, chunk_size=64 * MIB)] == expected


@pytest.mark.parametrize("place", ["sys", "sys/a", "sys/a/b:c"])
@pytest.mark.parametrize(
    "name, content, expected",
    [
        ("cpu.max", "250000 100000\n", 3),
        ("cpu.max", "1000 100000\n", 1),
        ("cpu.max", "max 100000\n", 8),
        ("memory.max", 200 * MIB, 4),
        ("memory.high", 200 * MIB, 4),
        ("memory.max", MIB, 1),
        ("memory.max", "max\n", 8),
    ],
)
def test_the_tightest_limit_of_nested_cgroups_holds(machine, place, name, content, expected):
    loose = {"sys/a/b:c/cpu.max": "900000 100000", "sys/a/b:c/memory.max": 9000 * MIB}
    sibling = {"sys/d/cpu.max": "1000 100000", "sys/d/memory.max": MIB}
    process = {"cgroup": "0::/a/b:c\n"}
    machine({**process, **loose, **sibling, f"{place}/{name}": content})
    assert threads(level=5, chunk_size=MIB) == expected


@pytest.mark.parametrize(
    "name, content, expected",
    [
        ("sys/cpu/cpu.cfs_quota_us", 100000, 2),
        ("sys/cpu/job/cpu.cfs_quota_us", 150000, 3),
        ("sys/cpu/job/cpu.cfs_quota_us", -1, 8),
        ("sys/memory/memory.limit_in_bytes", 200 * MIB, 4),
        ("sys/memory/task/memory.limit_in_bytes", 200 * MIB, 4),
        ("sys/memory/task/memory.limit_in_bytes", 9223372036854771712, 8),
    ],
)
def test_version_1_mounted_from_the_container_s_own_cgroup(machine, name, content, expected):
    periods = {f"sys/cpu/{folder}cpu.cfs_period_us": 50000 for folder in ("", "job/")}
    cgroup = "4:memory:/box/task\n3:cpuset:/box\n2:cpu,cpuacct:/box/job\n0::/\n"
    machine({"cgroup": cgroup, **periods, name: content})
    assert threads(level=5, chunk_size=MIB) == expected


@pytest.mark.parametrize("cgroup", ["0::/../other\n", "4:memory:/../boxes\n"])
def test_a_cgroup_that_the_process_is_not_in_does_not_count(machine, cgroup):
    limits = {"sys/memory.max": MIB, "sys/memory/memory.limit_in_bytes": MIB}
    machine({"cgroup": cgroup, **limits})
    assert threads() == 8


@pytest.mark.parametrize(
    "limits, expected",
    [
        ({"RLIMIT_DATA": 100}, 5),
        ({"RLIMIT_DATA": 100, "RLIMIT_STACK": 32}, 2),
        ({"RLIMIT_AS": 100}, 1),
        ({"RLIMIT_AS": 400}, 4),
    ],
)
def test_stacks_and_arenas_count_against_the_process_s_limits(machine, limits, expected):
    machine({}, **limits)
    assert (threads(), threads(threads=7)) == (expected, 7)


def test_memory_in_use_counts(machine):
    pages = 50 * MIB // resource.getpagesize()
    machine({"statm": f"{pages} 0 0 0 0 {pages} 0\n"}, RLIMIT_DATA=100)
    assert threads() == 2


@pytest.mark.parametrize("action", [DECOMPRESS, TEST])
@pytest.mark.parametrize(
    "limit, chunk_sizes, expected",
    [
        (500, [1], [8]),
        (500, [8], [2]),
        (500, [1, 1, 4, 1, 16], [8, 5, 1]),
        (3000, [16], [8]),
        (60, [1], [1]),
    ],
)
def test_decoding_has_as_many_threads_as_its_frames_leave_room_for(
    machine, monkeypatch, action, limit, chunk_sizes, expected
):
    machine({"cgroup": "0::/\n", "sys/memory.max": limit * MIB})
    chosen, use_threads = [], OrderedPool.use_threads
    monkeypatch.setattr(
        OrderedPool, "use_threads", lambda pool, n: chosen.append(n) or use_threads(pool, n)
    )
    packed = b"".join(compress(bytes(n * MIB), 1, chunk_size=n * MIB) for n in chunk_sizes)
    frames = read_frames(MemorySource(memoryview(packed)), FrameReader(None))
    chunks = decode_frames(frames, ChunkCoder(settings_for(Job(action, ()))))
    assert [len(chunk) // MIB for _, chunk in chunks] == chunk_sizes
    assert chosen == expected


def test_threads_that_were_asked_for_are_not_fitted(machine):
    machine({"cgroup": "0::/\n", "sys/memory.max": MIB})
    settings = settings_for(Job(DECOMPRESS, (), threads=5))
    assert (settings.threads, settings.fits_memory) == (5, False)


def run_on_eight_cores(*arguments, **options):
    script = (
        "import os, sys; os.sched_getaffinity = lambda _: range(8);"
        "from bytepair._cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, check=False, **options)


@pytest.fixture(scope="module")
def hard():
    """Data that makes the most tokens."""
    return random.Random(1).randbytes(MIB // 2).translate(bytes(n % 200 for n in range(256))) * 16


@limits_memory
@pytest.mark.parametrize("kind, size", [("DATA", 80), ("DATA", 180), ("AS", 120), ("AS", 400)])
def test_compressing_fits_a_real_limit(hard, kind, size):
    put("a", hard)
    limited = limit(f"RLIMIT_{kind}", size * MIB)
    succeeds(run_on_eight_cores("c", "-5", "--chunk-size=1M", "a", preexec_fn=limited))
    assert decompress(get("a.bpe")) == hard


@limits_memory
@pytest.mark.parametrize("size", [165, 200, 260])
def test_the_threads_heaps_leave_room_for_the_work(hard, size):
    """At a fast level, the heaps that glibc reserves take far more than the work does."""
    put("a", hard * 3)
    succeeds(run_on_eight_cores("c", "-2", "a", preexec_fn=limit("RLIMIT_AS", size * MIB)))


@limits_memory
@pytest.mark.parametrize("kind, size", [("DATA", 60), ("AS", 90)])
def test_decompressing_fits_a_real_limit(hard, kind, size):
    put("a.bpe", compress(hard[: 4 * MIB], 4, chunk_size=4 * MIB) * 12)
    limited = limit(f"RLIMIT_{kind}", size * MIB)
    succeeds(run_on_eight_cores("test", "a.bpe", preexec_fn=limited))
