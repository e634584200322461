"""Each page's Python blocks run in order, as one program, in an empty folder."""

import re

import pytest
from doubles import run_python
from support import ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROGRAMS = {
    page.name: "\n".join(blocks)
    for page in sorted((ROOT / "docs").glob("*.md"))
    if (blocks := BLOCK.findall(page.read_text(encoding="utf-8")))
}


def test_the_examples_are_found():
    assert {"library.md", "large-data.md"} <= PROGRAMS.keys()


@pytest.mark.parametrize("page", PROGRAMS)
def test_a_page_s_examples_run_to_their_end(page, tmp_path):
    assert run_python(PROGRAMS[page] + "\nprint('the end')", tmp_path).endswith("the end\n")
