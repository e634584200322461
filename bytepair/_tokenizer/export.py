"""Writing a model as a tokenizer.json."""

import json

from bytepair._tokenizer.model import MERGE, Marker, Model, Rule
from bytepair._tokenizer.patterns import WRITTEN
from bytepair._vocabulary.export import byte_level_step, plain_document


def _pre_tokenizer(rule: Rule) -> dict[str, object]:
    if rule in (Rule.NONE, Rule.GPT2):
        return byte_level_step(use_regex=rule is Rule.GPT2)
    pattern = {"Regex": WRITTEN[rule]}
    split = {"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": False}
    return {"type": "Sequence", "pretokenizers": [split, byte_level_step(use_regex=False)]}


def _special_token(marker: Marker) -> dict[str, object]:
    options = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": marker.id, "content": marker.text.decode(), **options, "special": True}


def model_json(model: Model) -> bytes:
    """The model must have one rule and plain markers, as a trained or a .tiktoken one has."""
    document = plain_document(model.tokens, (merge[:2] for merge in model.each_merge()))
    ids, markers = document["model"]["vocab"], sorted(model.markers, key=lambda marker: marker.id)
    # Hugging Face numbers added tokens in order after the vocab, unless they are in it.
    if [marker.id for marker in markers] != list(range(len(ids), len(ids) + len(markers))):
        ids.update((marker.text.decode(), marker.id) for marker in markers)
    # Looking words up whole changes nothing if every token has the merge that ends in it.
    lacks_merges = len(model.merges) // MERGE.size < sum(len(token) > 1 for token in model.tokens)
    document["model"]["ignore_merges"] = model.whole_words and lacks_merges
    document["added_tokens"] = list(map(_special_token, markers))
    document["pre_tokenizer"] = _pre_tokenizer(model.rules[0])
    return json.dumps(document, ensure_ascii=False).encode()
