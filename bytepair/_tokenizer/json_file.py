"""Reading the tokenizer.json of Hugging Face's tokenizers library, in versions 1.0 and 2.0."""

from array import array
from typing import Any

from bytepair._tokenizer.json_fields import Fields, malformed, unsupported
from bytepair._tokenizer.json_steps import has_nfc, read_steps
from bytepair._tokenizer.model import (
    MAX_MERGES,
    Marker,
    Model,
    Option,
    check_lengths,
    checked_id,
    marker_text,
    quoted,
)
from bytepair._tokenizer.nfc import normalized
from bytepair._vocabulary.byte_level import token_named

# Padding and the post-processor only add tokens that are not in the text, truncation only drops
# the last or first ones, and the decoder and the roles have no part in encoding.
_FILE_FIELDS = {
    *("version", "added_tokens", "normalizer", "piece_normalizer", "pre_tokenizer", "model"),
    *("padding", "truncation", "post_processor", "decoder", "role_to_token"),
}
# The last three apply only to a byte that has no token, which is an error here.
_MODEL_FIELDS = {
    *("type", "vocab", "merges", "ignore_merges", "byte_level"),
    *("unk_token", "fuse_unk", "byte_fallback"),
}
_MARKER_OPTIONS = {
    "special": Option.SPECIAL,
    "single_word": Option.SINGLE_WORD,
    "lstrip": Option.STRIPS_LEFT,
    "rstrip": Option.STRIPS_RIGHT,
    "normalized": Option.SECOND_PASS,
}


def read_json(content: bytes) -> Model:
    document = Fields.parse(content)
    if (version := document.get("version", str, "1.0")) not in ("1.0", "2.0"):
        raise unsupported(f"the version {quoted(version)}")
    model = Fields(document.get("model", dict), "the model")
    if (kind := _model_type(model)) != "BPE":
        raise unsupported(f"the model {quoted(kind)}, not BPE")
    normalizes = has_nfc(document)
    rules, adds_space = read_steps(document, model.get("byte_level", bool, False))
    document.refuse_others(_FILE_FIELDS)
    model.refuse_others(_MODEL_FIELDS)
    ids = model.get("vocab", dict)
    tokens, unreachable = _read_tokens(ids)
    merges = _read_merges(model.get("merges", list), ids, tokens)
    markers = _read_markers(document.get("added_tokens", list, []), ids)
    if normalizes:
        markers = _in_nfc(markers)
    whole_words = model.get("ignore_merges", bool, False)
    return Model(tokens, merges, markers, rules, adds_space, whole_words, unreachable, normalizes)


def _model_type(model: Fields) -> str:
    """The model's type, which for an early file must be inferred from its fields."""
    if model.raw("merges") is not None:
        implied = "BPE"
    elif model.raw("max_input_chars_per_word") is not None:
        implied = "WordPiece"
    else:
        implied = "Unigram" if isinstance(model.raw("vocab"), list) else "WordLevel"
    return model.get("type", str, implied)


def _read_tokens(ids: dict[str, Any]) -> tuple[tuple[bytes, ...], tuple[tuple[int, bytes], ...]]:
    """The tokens by id; and (id, text) for each whose name is not in the byte-level alphabet."""
    names: dict[int, str] = {}
    for name, token_id in ids.items():
        if names.setdefault(checked_id(token_id, name), name) != name:
            raise malformed(
                f"{quoted(names[token_id])} and {quoted(name)} both have the id {token_id}"
            )
    if not names:
        raise malformed("its vocab is empty")
    tokens = tuple(token_named(names.get(token_id, "")) for token_id in range(max(names) + 1))
    check_lengths(tokens)
    plain = ((token_id, name) for token_id, name in names.items() if not tokens[token_id])
    return tokens, tuple((token_id, name.encode(errors="replace")) for token_id, name in plain)


def _read_merges(merges: list[Any], ids: dict[str, int], tokens: tuple[bytes, ...]) -> bytes:
    if len(merges) > MAX_MERGES:
        raise malformed(f"it has {len(merges)} merges; the limit is {MAX_MERGES}")
    packed = array("I")
    for number, merge in enumerate(merges):
        match merge.split(" ") if isinstance(merge, str) else merge:
            case [str(left), str(right)] if left and right:
                try:
                    merge_ids = ids[left], ids[right], ids[left + right]
                except KeyError as error:
                    raise malformed(
                        f"merge {number} needs {quoted(error.args[0])}, which is not in the vocab"
                    ) from None
                # No word holds a token whose name is plain text.
                if tokens[merge_ids[2]]:
                    packed.extend(merge_ids)
            case _:
                raise malformed(f"merge {number} is {quoted(merge)}, not two tokens")
    return packed.tobytes()


def _read_markers(added_tokens: list[Any], ids: dict[str, int]) -> tuple[Marker, ...]:
    """Like Hugging Face, this ignores the listed ids, and numbers new tokens after the vocab."""
    markers: dict[str, Marker] = {}
    next_id, taken = len(ids), set(ids.values())
    for number, entry in enumerate(added_tokens):
        fields = Fields(entry, f"added token {number}")
        fields.refuse_others({"id", "content", "control", *_MARKER_OPTIONS})
        if not (content := fields.get("content", str)):
            continue
        checked_id(fields.raw("id"), content)
        defaults = {"normalized": not fields.get("special", bool, False)}
        options = Option(0)
        for key, option in _MARKER_OPTIONS.items():
            if fields.get(key, bool, defaults.get(key, False)):
                options |= option
        token_id = markers[content].id if content in markers else ids.get(content)
        if token_id is None:
            token_id, next_id = checked_id(next_id, content), next_id + 1
            if token_id in taken:
                raise malformed(f"the added token {quoted(content)} gets {token_id}, an id in use")
        markers[content] = Marker(marker_text(content), token_id, options)
    return tuple(markers.values())


def _in_nfc(markers: tuple[Marker, ...]) -> tuple[Marker, ...]:
    """The markers that are sought in normalized text are normalized themselves."""
    first_pass = [marker for marker in markers if Option.SECOND_PASS not in marker.options]
    second_pass: dict[str, Marker] = {}
    for marker in markers:
        if Option.SECOND_PASS in marker.options:
            if (content := normalized(marker.text.decode())) in second_pass:
                raise unsupported(f"two added tokens that both normalize to {quoted(content)}")
            second_pass[content] = marker._replace(text=marker_text(content))
    return *first_pass, *second_pass.values()
