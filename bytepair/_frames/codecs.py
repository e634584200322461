"""One chunk to a frame's body and back. The table of codecs is bytepair/_native/codec_table.c."""

from collections.abc import Callable
from typing import Any, NamedTuple

from zlib_ng.zlib_ng import crc32

from bytepair import _core
from bytepair._errors import DamageError
from bytepair._format.container import KINDS, STORED, VOCABULARY, Frame
from bytepair._frames.settings import Settings
from bytepair._system.buffers import Bytes


class Encoded(NamedTuple):
    kind: int
    body: Bytes
    original_size: int
    check: int


class ChunkCoder:
    """Encodes and decodes chunks. Threads may share it: each call borrows a workspace."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._idle_workspaces: list[_core.Workspace] = []

    def encode(self, chunk: Bytes) -> Encoded:
        """The smallest of the chunk's codings. The chunk must not change meanwhile."""
        kind, body, vocabulary = STORED, chunk, self.settings.vocabulary
        if vocabulary is not None and len(record := vocabulary.compress(chunk)) < len(body):
            kind, body = VOCABULARY, record
        level, shapes = self.settings.level, self.settings.shapes
        if smaller := self.run(_core.Workspace.encode, chunk, level, len(body) - 1, shapes):
            kind, body = smaller
        return Encoded(kind, body, len(chunk), crc32(chunk))

    def decode(self, frame: Frame) -> bytes:
        chunk = _core.Draft(frame.record.original_size)
        self.decode_into(memoryview(chunk), frame)
        return chunk.finish()

    def decode_into(self, out: memoryview, frame: Frame) -> None:
        """Fill `out` with the frame's chunk, or raise."""
        kind, vocabulary = frame.record.kind, self.settings.vocabulary
        try:
            if kind == STORED:
                out[:] = frame.body
            elif kind == VOCABULARY:
                assert vocabulary is not None  # the reader has checked
                chunk = vocabulary._loaded.decompress(bytes(frame.body), len(out))
                if chunk is None or len(chunk) != len(out):
                    raise ValueError("it does not expand to its size")
                out[:] = chunk
            else:
                self.run(_core.Workspace.decode, kind, frame.body, out)
            if crc32(out) != frame.record.check:
                raise ValueError("its checksum does not match")
        except ValueError as cause:
            message = f"damaged {KINDS[kind]} frame at offset {frame.position}: {cause}"
            raise DamageError(message) from None

    def run(self, method: Callable[..., Any], *arguments: object) -> Any:
        """Call a method of Workspace, on one that no other thread is using."""
        try:
            workspace = self._idle_workspaces.pop()
        except IndexError:
            workspace = _core.Workspace()
        result = method(workspace, *arguments)
        self._idle_workspaces.append(workspace)
        return result
