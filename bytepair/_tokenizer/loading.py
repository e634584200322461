"""Telling the kinds of tokenizer file apart, by their content."""

import re
from collections.abc import Mapping

from bytepair._errors import UnusableInputError
from bytepair._tokenizer.json_file import read_json
from bytepair._tokenizer.model import MAX_FILE_SIZE, Model
from bytepair._tokenizer.tiktoken_file import read_tiktoken
from bytepair._vocabulary.file import MAGIC

_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*[{\[]")


def is_json(content: bytes) -> bool:
    return _JSON_START.match(content) is not None


def read_model(content: bytes, split: str | None, special: Mapping[str, int] | None) -> Model:
    if len(content) > MAX_FILE_SIZE:
        raise UnusableInputError("the file is larger than the limit for a tokenizer, 64 MiB")
    if content.startswith(MAGIC):
        raise UnusableInputError("this is a .bpv file, which Vocabulary.load reads")
    if not is_json(content):
        return read_tiktoken(content, split, special)
    if split is not None or special is not None:
        raise UnusableInputError(
            "a tokenizer.json has its own split and special tokens, so none may be given"
        )
    return read_json(content)
