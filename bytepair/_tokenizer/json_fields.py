"""Reading untrusted JSON, with errors that name the field at fault."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from bytepair._errors import UnusableInputError
from bytepair._tokenizer.model import quoted

Value = TypeVar("Value")

# Python needs up to a hundred bytes for a value that takes three in the file.
_MAX_VALUES = 1 << 23
_KINDS = {bool: "true or false", str: "a string", list: "a list", dict: "an object"}


def malformed(fault: str) -> UnusableInputError:
    return UnusableInputError(f"invalid tokenizer.json: {fault}")


def unsupported(feature: str) -> UnusableInputError:
    return UnusableInputError(f"unsupported tokenizer.json: it has {feature}")


class Fields:
    """An object of the file. A null counts as a field that is not there."""

    def __init__(self, value: object, name: str) -> None:
        if not isinstance(value, dict):
            raise malformed(f"{name} is {quoted(value)}, not an object")
        self._values: dict[str, Any] = value
        self._name = name

    @classmethod
    def parse(cls, content: bytes) -> "Fields":
        if sum(map(content.count, (b",", b":", b"[", b"{"))) > _MAX_VALUES:
            raise malformed(f"it holds more values than the limit, {_MAX_VALUES}")
        try:
            document = json.loads(content.decode("utf-8-sig"))
        except RecursionError:
            raise malformed("it nests too deep") from None
        except ValueError as cause:
            raise malformed(str(cause)) from None
        return cls(document, "the file")

    def raw(self, key: str) -> object:
        return self._values.get(key)

    def get(self, key: str, kind: type[Value], default: Value | None = None) -> Value:
        """Without a default, the field is required."""
        value = self._values.get(key)
        if value is None and default is None:
            raise malformed(f"{self._name} has no {key}")
        if value is None:
            value = default
        if not isinstance(value, kind):
            raise malformed(f"{key} in {self._name} is {quoted(value)}, not {_KINDS[kind]}")
        return value

    def refuse_others(self, known: Collection[str]) -> None:
        """A field from a later version of the format might change the ids, if it is set."""
        for key, value in self._values.items():
            if value and key not in known:
                raise unsupported(f"{quoted(key)} in {self._name}")
