"""The cores and the memory that this process may use, by its own limits and its container's.

The standard library gives the process's limits, and knows nothing of cgroups.
"""

import os
import sys
from itertools import accumulate, product

from bytepair._system import physical_memory

_MIB = 1 << 20
_USUAL_STACK = 8 * _MIB
# glibc reserves this much address space for each thread's heap, and twice that while it aligns one.
_ARENA = 64 * _MIB
_PYTHON_GROWTH = 8 * _MIB
_CGROUP_MEMORY_LIMITS = ("memory.max", "memory.high", "memory.limit_in_bytes")
_PROCESS, _CGROUPS = "/proc/self", "/sys/fs/cgroup"


def usable_cores() -> int:
    if sys.platform != "linux":
        return os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    for folder in _cgroup_folders("cpu"):
        share = _numbers(f"{folder}/cpu.max") or (
            _numbers(f"{folder}/cpu.cfs_quota_us") + _numbers(f"{folder}/cpu.cfs_period_us")
        )
        if len(share) == 2:  # with no limit, only the period is a number
            quota, period = share
            cores = min(cores, -(-quota // period))
    return cores


def affordable_threads(wanted: int, each: int, shared: int) -> int:
    """From 1 to `wanted`: how many fit, if they need `each` bytes apiece and `shared` together."""
    # Half of the machine is left to other programs.
    wanted = min(wanted, (physical_memory() // 2 - shared) // each)
    if wanted <= 1 or sys.platform == "win32":
        return max(wanted, 1)
    import resource

    pages = _numbers(f"{_PROCESS}/statm") or [0] * 7
    mapped, resident, _, _, _, data, _ = (count * resource.getpagesize() for count in pages)
    stack, _ = resource.getrlimit(resource.RLIMIT_STACK)
    # The process's limits also count what is reserved but never touched, and holes in a heap.
    reserved = each * 3 // 2 + (_USUAL_STACK if stack == resource.RLIM_INFINITY else stack)
    # Each limit, with what counts against it already and what a thread adds.
    limits = [
        (resource.getrlimit(resource.RLIMIT_AS)[0], mapped + _ARENA, reserved + _ARENA),
        (resource.getrlimit(resource.RLIMIT_DATA)[0], data, reserved),
    ]
    for folder, name in product(_cgroup_folders("memory"), _CGROUP_MEMORY_LIMITS):
        limits += [(limit, resident, each + _MIB) for limit in _numbers(f"{folder}/{name}")]
    for limit, used, cost in limits:
        if limit != resource.RLIM_INFINITY:
            wanted = min(wanted, (limit - used - _PYTHON_GROWTH - shared) // cost)
    return max(wanted, 1)


def _cgroup_folders(controller: str) -> list[str]:
    """This process's cgroup, and the mounted ones above it, whose limits hold too."""
    paths: dict[str, str] = {}
    for line in _read(f"{_PROCESS}/cgroup").splitlines():
        controllers, _, path = line.partition(":")[2].partition(":")
        paths.update(dict.fromkeys(controllers.split(","), path))
    # Version 1 has a mount for each controller. Version 2 has one, and names no controller.
    mount = f"{_CGROUPS}/{controller}" if controller in paths else _CGROUPS
    names = [name for name in paths.get(controller, paths.get("", "")).split("/") if name]
    if ".." in names:  # the process is outside the cgroups that it can see
        return []
    # A container may have mounted its own cgroup, so that the path's first names are not there.
    while names and not os.path.isdir(os.path.join(mount, *names)):
        del names[0]
    return list(accumulate(names, os.path.join, initial=mount))


def _numbers(path: str) -> list[int]:
    """Without "max" and -1, which both mean that there is no limit."""
    return [int(word) for word in _read(path).split() if word.isdecimal()]


def _read(path: str) -> str:
    """Nothing, where the system has no such file or hides it."""
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
