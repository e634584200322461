"""Writing tokens and merges as the tokenizer.json of Hugging Face's tokenizers library."""

import json
from collections.abc import Iterable
from typing import Any

from bytepair._vocabulary.byte_level import name_of
from bytepair._vocabulary.tokens import spell_tokens


def byte_level_step(use_regex: bool) -> dict[str, object]:
    return {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": False,
        "use_regex": use_regex,
    }


def plain_document(tokens: Iterable[bytes], merges: Iterable[tuple[int, int]]) -> dict[str, Any]:
    """A tokenizer.json that does not split text, and has no added tokens."""
    names = list(map(name_of, tokens))
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [],
        "normalizer": None,
        "pre_tokenizer": byte_level_step(use_regex=False),
        "post_processor": None,
        "decoder": byte_level_step(use_regex=False),
        "model": {
            "type": "BPE",
            "dropout": None,
            "unk_token": None,
            "continuing_subword_prefix": None,
            "end_of_word_suffix": None,
            "fuse_unk": False,
            "byte_fallback": False,
            "ignore_merges": False,
            "vocab": {name: token_id for token_id, name in enumerate(names) if name},
            "merges": [[names[left], names[right]] for left, right in merges],
        },
    }


def tokenizer_json(merges: list[tuple[int, int]]) -> bytes:
    return json.dumps(plain_document(spell_tokens(merges), merges), ensure_ascii=False).encode()
