"""POSIX's globs, as GNU grep uses them: * and ? match a slash and a leading dot too.

Python's fnmatch has no [^a], no [[:digit:]] and no backslash.
"""

import re
from collections.abc import Callable

_NOTHING = "(?!)"
_LAST_CASED_CHARACTER = 0x1F189
_CLASSES = {
    "alnum": r"[^\W_]",
    "alpha": r"[^\W_0-9]",
    "blank": r"[ \t]",
    "cntrl": r"[\0-\x1f\x7f-\x9f]",
    "digit": r"[0-9]",
    "graph": r"[^\s\0-\x1f\x7f-\x9f]",
    "print": r"[^\0-\x1f\x7f-\x9f]",
    "punct": r"_|[^\w\s\0-\x1f\x7f-\x9f]",
    "space": r"[^\S\x1c-\x1f]",
    "xdigit": r"[0-9A-Fa-f]",
}
_CASES: dict[str, Callable[[str], bool]] = {"lower": str.islower, "upper": str.isupper}
# One character in brackets: [.a.], [=a=], \a or a.
_CHARACTER = r"(?>\[\..\.\]|\[=.=\]|\\.|[^\\])"
_MEMBER = rf"(?>\[:([a-z]*):\]|({_CHARACTER})(?:-(?!\])({_CHARACTER}))?)"
# A ] that comes first is a member.
_TOKEN = rf"(?s)\[(?P<not>[!^]?+)(?P<members>{_MEMBER}(?:(?!\]){_MEMBER})*+)\]|\\.|."


def glob_matcher(glob: str) -> Callable[[str], object]:
    """A test of whole names."""
    runs = [""]  # what lies between the stars
    for token in re.finditer(_TOKEN, glob):
        if token[0] == "*":
            runs.append("")
        elif token["members"]:
            runs[-1] += _bracket(token["members"], is_negated=bool(token["not"]))
        else:
            runs[-1] += "." if token[0] == "?" else re.escape(token[0][-1])
    # A run between two stars may as well match at its first chance, so nothing is tried twice.
    middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    last = f".*{runs[-1]}" if runs[1:] else ""
    return re.compile(runs[0] + middle + last, re.DOTALL).fullmatch


def _bracket(members: str, is_negated: bool) -> str:
    choices = []
    for member in re.finditer(_MEMBER, members, re.DOTALL):
        name, first, last = member.groups()
        if name is None:
            low, high = (text[len(text) // 2] for text in (first, last or first))
            choices.append(f"[{re.escape(low)}-{re.escape(high)}]" if low <= high else _NOTHING)
        elif name in _CASES:
            letters = filter(_CASES[name], map(chr, range(_LAST_CASED_CHARACTER + 1)))
            choices.append(f"[{''.join(letters)}]")
        elif name in _CLASSES:
            choices.append(_CLASSES[name])
        else:
            return _NOTHING
    return f"(?{'!' if is_negated else '='}{'|'.join(choices)})."
