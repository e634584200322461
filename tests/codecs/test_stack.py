"""The C stays within the stack that docs/limits.md states."""

import os
import platform
import sys

import pytest
from doubles import run_python
from support import TESTDATA

STATED_NEED = 16 << 10
SMALLEST_STACK = (32 if sys.version_info < (3, 15) else 52) << 10  # that Python allows

# A new thread's stack is all zeros, so its lowest byte that is not shows how deep it has been.
PROGRAM = f"""
    import ctypes, pathlib, random, threading, bytepair
    from bytepair import _core

    libc = ctypes.CDLL(None)
    libc.pthread_self.restype = ctypes.c_void_p

    def depth():
        attributes = ctypes.create_string_buffer(256)
        low, size = ctypes.c_void_p(), ctypes.c_size_t()
        libc.pthread_getattr_np(ctypes.c_void_p(libc.pthread_self()), attributes)
        libc.pthread_attr_getstack(attributes, ctypes.byref(low), ctypes.byref(size))
        return len(ctypes.string_at(low, size.value).lstrip(bytes(1)))

    testdata = pathlib.Path({str(TESTDATA)!r})
    inputs = [path.read_bytes() for path in (testdata / "samples").iterdir()]
    letters = random.Random(1).randbytes(600)
    inputs += [b"".join(letters[:n] for n in range(600)), bytes(300_000), letters * 300]

    def use_everything():
        for data in inputs:
            for level in range(1, 10):
                assert bytepair.decompress(bytepair.compress(data, level)) == data
            for kernel in range(len(_core.kernel_names())):
                workspace = _core.Workspace(kernel)
                workspace.gage_measure(workspace.gage_encode(data, 3, 1 << 20))
                kind, body = workspace.encode(data, 5, 1 << 20) or (None, None)
                kind and workspace.decode(kind, body, bytearray(len(data)))
        for path in (testdata / "golden").glob("*wide*.bpe"):
            if "vocabulary" not in path.name:
                bytepair.decompress(path.read_bytes())
        for path in (testdata / "golden").glob("shaped*.bpe"):
            data = bytepair.decompress(path.read_bytes())
            for kernel in range(len(_core.kernel_names())):
                # Only a long chunk is sampled, or put in bins.
                _core.Workspace(kernel).encode(data * (70_000 // len(data) + 1), 8, 1 << 20, True)
        vocabulary = bytepair.Vocabulary.train(inputs[:3], 1000)
        for record in inputs[0][:500], inputs[0]:
            assert vocabulary.decompress(vocabulary.compress(record)) == record
            vocabulary.encode(record)
            vocabulary.decompress_many(vocabulary.compress_many([record]))
        tokenizer = bytepair.Tokenizer.train(inputs[:3], 1000, special=["<s>"])
        tokenizer.encode_many([*inputs, "红楼梦中人的故事<s>"], special=True)

    def measure():
        before = depth()
        use_everything()
        print(depth() - before)

    use_everything()  # so that imports, and the linker's first lookups, are not counted
    for size, work in (1 << 20, measure), ({SMALLEST_STACK}, use_everything):
        threading.stack_size(size)
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
"""


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan pads every frame")
@pytest.mark.skipif(
    (platform.libc_ver()[0], platform.machine()) != ("glibc", "x86_64"),
    reason="the stack is found through glibc, which allows one of 32 KiB on x86-64",
)
def test_the_greatest_need_fits_a_small_thread(tmp_path):
    assert 2000 < int(run_python(PROGRAM, tmp_path)) <= STATED_NEED
