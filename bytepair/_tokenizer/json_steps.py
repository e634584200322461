"""What a tokenizer.json does to text before it merges: its normalizers and pre-tokenizers."""

from collections.abc import Iterator

from bytepair._tokenizer.json_fields import Fields, unsupported
from bytepair._tokenizer.model import Rule, quoted
from bytepair._tokenizer.patterns import rule_of


def _steps(document: Fields, key: str, sequence_key: str) -> Iterator[tuple[str, Fields]]:
    """Each step with its type, in order, however sequences nest."""
    waiting = [] if document.raw(key) is None else [document.raw(key)]
    while waiting:
        step = Fields(waiting.pop(), f"the {key}")
        if (kind := step.get("type", str)) == "Sequence":
            waiting += reversed(step.get(sequence_key, list))
        else:
            yield kind, step


def _pattern_rule(step: Fields) -> Rule:
    step.refuse_others({"type", "pattern", "behavior", "invert"})
    pattern = Fields(step.raw("pattern"), "the pattern of a Split")
    if pattern.raw("Regex") is None:
        raise unsupported(f"a Split on the string {quoted(pattern.get('String', str))}")
    if isinstance(pattern.raw("Regex"), dict):  # as version 2.0 writes it
        regex = Fields(pattern.raw("Regex"), "the pattern of a Split")
        source, syntax = regex.get("pattern", str), regex.get("syntax", str)
    else:
        source, syntax = pattern.get("Regex", str), "oniguruma"
    if syntax not in ("oniguruma", "fancy_regex"):
        raise unsupported(f"a pattern in the syntax {quoted(syntax)}")
    if (rule := rule_of(source, is_oniguruma=syntax == "oniguruma")) is None:
        raise unsupported(
            f"the Split pattern {quoted(source)}, which is not GPT-2's, GPT-4's, GPT-4o's or Qwen's"
        )
    # These patterns match all of any text, so keeping only the matches is isolating them.
    behavior, is_inverted = step.get("behavior", str, "Isolated"), step.get("invert", bool, False)
    if behavior != "Isolated" and (behavior, is_inverted) != ("Removed", True):
        raise unsupported(f"a Split with the behavior {quoted(behavior)}")
    return rule


def has_nfc(document: Fields) -> bool:
    steps = list(_steps(document, "normalizer", "normalizers"))
    for kind, step in steps:
        if kind != "NFC":
            raise unsupported(f"the normalizer {quoted(kind)}")
        step.refuse_others({"type"})
    return bool(steps)


def _has_prefix_space(document: Fields) -> bool:
    kinds = [kind for kind, _ in _steps(document, "piece_normalizer", "piece_normalizers")]
    for kind in kinds:
        if kind != "PrefixSpace":
            raise unsupported(f"the piece_normalizer {quoted(kind)}")
    return bool(kinds)


def read_steps(document: Fields, is_byte_level: bool) -> tuple[tuple[Rule, Rule], bool]:
    """The rules, and whether a space is added. From version 2.0 the model says `is_byte_level`."""
    adds_space = _has_prefix_space(document)
    rules: list[Rule] = []
    has_byte_level = False
    for kind, step in _steps(document, "pre_tokenizer", "pretokenizers"):
        if kind not in ("Digits", "Split", "ByteLevel"):
            raise unsupported(f"the pre_tokenizer {quoted(kind)}")
        if has_byte_level:
            raise unsupported(f"the pre_tokenizer {quoted(kind)} after ByteLevel")
        if kind == "Digits":
            step.refuse_others({"type", "individual_digits"})
            is_each = step.get("individual_digits", bool, False)
            rules.append(Rule.EACH_DIGIT if is_each else Rule.DIGIT_RUNS)
        elif kind == "Split":
            rules.append(_pattern_rule(step))
        else:
            step.refuse_others({"type", "add_prefix_space", "trim_offsets", "use_regex"})
            has_byte_level = True
            if step.get("add_prefix_space", bool, False):
                if rules:
                    raise unsupported("add_prefix_space after another pre_tokenizer")
                adds_space = True
            if step.get("use_regex", bool, True):
                rules.append(Rule.GPT2)
    if not (has_byte_level or is_byte_level):
        raise unsupported("no ByteLevel pre_tokenizer, so its tokens are not of bytes")
    if len(rules) > 2:
        raise unsupported("more than two pre_tokenizers that split")
    first, second, *_ = *rules, Rule.NONE, Rule.NONE
    return (first, second), adds_space
