"""Reading a .tiktoken file: each line holds a token in base64, and its id, which is its rank."""

import hashlib
import io
import operator
from binascii import a2b_base64
from collections.abc import Mapping

from bytepair import _core
from bytepair._errors import UnusableInputError
from bytepair._tokenizer.model import (
    Marker,
    Model,
    Option,
    Rule,
    check_lengths,
    checked_id,
    marker_text,
    name_clash,
)
from bytepair._tokenizer.patterns import named_rule
from bytepair._vocabulary.byte_level import token_named
from bytepair._vocabulary.file import MAX_TOKENS

_CL100K_SPECIAL = {
    "<|endoftext|>": 100257,
    "<|fim_prefix|>": 100258,
    "<|fim_middle|>": 100259,
    "<|fim_suffix|>": 100260,
    "<|endofprompt|>": 100276,
}
_O200K_SPECIAL = {"<|endoftext|>": 199999, "<|endofprompt|>": 200018}
_GPT2_SPECIAL = {"<|endoftext|>": 50256}
# The split and the special tokens of o200k_base, cl100k_base, r50k_base and p50k_base, by SHA-256.
_PUBLISHED = {
    "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d": ("gpt4o", _O200K_SPECIAL),
    "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7": ("gpt4", _CL100K_SPECIAL),
    "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930": ("gpt2", _GPT2_SPECIAL),
    "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069": ("gpt2", _GPT2_SPECIAL),
}


class UnknownSplitError(UnusableInputError):
    """The caller must say how the file's text is split."""


def _malformed(fault: str) -> UnusableInputError:
    return UnusableInputError(f"invalid .tiktoken file: {fault}")


def read_tiktoken(content: bytes, split: str | None, special: Mapping[str, int] | None) -> Model:
    # Git on Windows, or an editor, may have changed how its lines end.
    content = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip() + b"\n"
    digest = hashlib.sha256(content).hexdigest()
    ids = _read_ids(content)
    by_id = {token_id: token for token, token_id in ids.items()}
    tokens = tuple(by_id.get(token_id, b"") for token_id in range(max(by_id) + 1))
    check_lengths(tokens)
    usual_split, usual_special = _PUBLISHED.get(digest, (None, {}))
    if (split := usual_split if split is None else split) is None:
        raise UnknownSplitError(
            "this .tiktoken file is not a known one: give split='gpt4o', 'gpt4' or 'gpt2'"
        )
    rule = named_rule(split, gpt4=Rule.GPT4_TIKTOKEN)
    markers = _special_markers(usual_special if special is None else special, ids)
    merges, empty = _core.implied_merges(tokens), ((ids[b""], b""),) if b"" in ids else ()
    return Model(tokens, merges, markers, (rule, Rule.NONE), whole_words=True, unreachable=empty)


def _read_ids(content: bytes) -> dict[bytes, int]:
    ids: dict[bytes, int] = {}
    is_taken = bytearray(MAX_TOKENS)
    for number, line in enumerate(io.BytesIO(content), 1):
        if line == b"\n":
            continue
        try:
            encoded, rank = line.split(maxsplit=1)
            # Whisper's file has an empty token, and spells it so.
            token = b"" if encoded == b"=" else a2b_base64(encoded, strict_mode=True)
            token_id = int(rank)
        except ValueError:
            fault = f"line {number} is not a token in base64 and its rank"
            if not ids:
                raise UnusableInputError(
                    f"not a tokenizer.json or a .tiktoken file: {fault}"
                ) from None
            raise _malformed(fault) from None
        if not 0 <= token_id < MAX_TOKENS:
            raise _malformed(f"the rank on line {number} is not from 0 to {MAX_TOKENS - 1}")
        if is_taken[token_id] or token in ids:
            raise _malformed(f"line {number} repeats a {'token' if token in ids else 'rank'}")
        ids[token], is_taken[token_id] = token_id, True
    if not ids:
        raise UnusableInputError("not a tokenizer.json or a .tiktoken file: it is empty")
    if missing := set(b"".join(ids)).difference(token[0] for token in ids if len(token) == 1):
        raise _malformed(f"the byte {min(missing):#04x} is in a token, but is not one itself")
    return ids


def _special_markers(special: Mapping[str, int], ids: dict[bytes, int]) -> tuple[Marker, ...]:
    markers, taken = [], set(ids.values())
    for content, given_id in special.items():
        text, token_id = marker_text(content), checked_id(operator.index(given_id), content)
        if token_id in taken:
            raise UnusableInputError(f"the id of {content!r}, {token_id}, is another token's")
        if (namesake := token_named(content)) and namesake in ids:
            raise name_clash(content)
        taken.add(token_id)
        markers.append(Marker(text, token_id, Option.SPECIAL))
    return tuple(markers)
