"""Many records or texts in few calls to C."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from bytepair import _core
from bytepair._checks import checked_threads
from bytepair._errors import BytepairError
from bytepair._system.pool import ordered_map

Batch = tuple[bytes, ...]
Item = TypeVar("Item")
Result = TypeVar("Result")

# A batch's results are still in the processor's cache when Python copies them.
_BATCH_SIZE = 128 << 10


def refuse_single_text(items: object, name: str) -> None:
    """A single text is iterable too, but would be taken for its characters or byte values."""
    if isinstance(items, str | bytes | bytearray):
        raise TypeError(f"{name} must be a list or an iterator, not one {type(items).__name__}")


def _naming_item(noun: str, index: int, function: Callable[[Item], Result], item: Item) -> Result:
    try:
        return function(item)
    except (BytepairError, TypeError) as error:
        raise type(error)(f"{noun} {index}: {error}") from None


def _snapshots(items: Iterable[Any], as_bytes: Callable[[Any], bytes]) -> Iterator[Any]:
    """An iterator may refill one buffer, so each item is copied before the next is asked for."""
    for item in items:
        if type(item) is not bytes and type(item) is not str:
            with suppress(TypeError):  # work() raises it again, with the index
                item = as_bytes(item)
        yield item


def map_in_batches(
    noun: str,
    items: Iterable[Any],
    threads: int,
    *,
    as_bytes: Callable[[Any], bytes],
    do_many: Callable[[Batch], list[Result]],
    do_one: Callable[[bytes], object],
) -> list[Result]:
    """`do_many` stops short at an item that is at fault, and `do_one` raises that item's error."""
    threads = checked_threads(threads)
    refuse_single_text(items, f"{noun}s")
    inputs = tuple(items if type(items) in (list, tuple) else _snapshots(items, as_bytes))
    total_size, are_bytes = _core.measure_items(inputs)
    step = len(inputs) // (total_size // _BATCH_SIZE + 1) + 1

    def work(start: int) -> list[Result]:
        batch = inputs[start : start + step]
        if not are_bytes:
            batch = tuple(
                _naming_item(noun, i, as_bytes, item) for i, item in enumerate(batch, start)
            )
        done = do_many(batch)
        if len(done) < len(batch):
            _naming_item(noun, start + len(done), do_one, batch[len(done)])
        assert len(done) == len(batch)
        return done

    batches = ordered_map(work, range(0, len(inputs), step), threads, _BATCH_SIZE)
    return list(chain.from_iterable(batches))
