"""The pages of the manual, and the blocks of code in them."""

import re
from typing import NamedTuple

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHELL_LANGUAGES = ("sh", "console")
_HEADING_OR_BLOCK = re.compile(r"^#+ ([^\n]*)|^( *)```(\w*)\n(.*?)^\2```$", re.M | re.S)


class Block(NamedTuple):
    page: str
    section: str  # the anchor of the heading above it
    language: str
    text: str

    def is_in(self, place):
        """A place is a page, or a section of one, as a link spells it."""
        return place in (self.page, f"{self.page}#{self.section}")

    def commands(self):
        """Each line without its comment. In a transcript, only those after a prompt."""
        lines = self.text.splitlines() if self.language in SHELL_LANGUAGES else []
        if self.language == "console":
            lines = [line[2:] for line in lines if line.startswith("$ ")]
        return [Command(*re.fullmatch(r"(.*?)(?:  +# (.*))?", line).groups("")) for line in lines]


class Command(NamedTuple):
    line: str
    comment: str


def anchor(heading):
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def blocks_of(page, text):
    section = ""
    for heading, _, language, body in _HEADING_OR_BLOCK.findall(text):
        if heading:
            section = anchor(heading)
        else:
            yield Block(page, section, language, body)


BLOCKS = [block for page in PAGES for block in blocks_of(page.name, page.read_text("utf-8"))]


def code(place, language):
    """The one block of that language."""
    [text] = [block.text for block in BLOCKS if block.is_in(place) and block.language == language]
    return text


def commands(place):
    return [command.line for block in BLOCKS if block.is_in(place) for command in block.commands()]
