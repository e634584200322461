"""Every link between the manual's pages leads to a page, and to a heading on it."""

import re

import manual
import pytest
from support import ROOT

PAGES = [*manual.PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
LINK = re.compile(r"\]\(([\w./-]*\.md)?(?:#([^)]*))?\)")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return set(map(manual.anchor, headings))


def links(page):
    found = LINK.findall(page.read_text(encoding="utf-8"))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target in PAGES
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_leads_to_every_page():
    assert {target for target, _ in links(PAGES[0])} >= set(PAGES[1:])
