"""The options that every reader and writer takes, checked once."""

from typing import Any, NamedTuple

from bytepair._checks import checked_integer, checked_threads
from bytepair._format.container import MAX_CHUNK_SIZE
from bytepair._format.levels import DEFAULT_LEVEL, LEVELS
from bytepair._vocabulary.vocabulary import Vocabulary


class Settings(NamedTuple):
    level: int
    threads: int
    chunk_size: int
    vocabulary: Vocabulary | None
    shapes: bool
    cuts_by_content: bool  # chunks may be shorter than `chunk_size`, since the caller gave none
    fits_memory: bool = False  # a reader uses fewer than `threads` if its frames leave no room

    def options(self) -> dict[str, Any]:
        """The arguments of open() that give these settings."""
        return {
            "level": self.level,
            "threads": self.threads,
            "chunk_size": None if self.cuts_by_content else self.chunk_size,
            "vocabulary": self.vocabulary,
            "shapes": self.shapes,
        }


class _Unstated(int):
    """A default that can be told from the same number given by a caller."""


UNSTATED_LEVEL: int = _Unstated(DEFAULT_LEVEL)


def checked_level(level: int) -> int:
    return checked_integer("level", level, min(LEVELS), max(LEVELS))


def checked_settings(
    level: int = UNSTATED_LEVEL,
    threads: int = 1,
    chunk_size: int | None = None,
    vocabulary: Vocabulary | None = None,
    shapes: bool = True,
    compresslevel: int | None = None,
) -> Settings:
    if compresslevel is not None and level is not UNSTATED_LEVEL:
        raise TypeError("level and compresslevel are the same option, so give only one")
    if vocabulary is not None and not isinstance(vocabulary, Vocabulary):
        raise TypeError(f"vocabulary must be a Vocabulary, not {type(vocabulary).__name__}")
    level = checked_level(level if compresslevel is None else compresslevel)
    cuts_by_content = chunk_size is None and not LEVELS[level].is_classic
    if chunk_size is None:
        chunk_size = LEVELS[level].chunk_size
    chunk_size = checked_integer("chunk size", chunk_size, 1, MAX_CHUNK_SIZE)
    threads = checked_threads(threads)
    return Settings(level, threads, chunk_size, vocabulary, bool(shapes), cuts_by_content)
