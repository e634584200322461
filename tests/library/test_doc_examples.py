"""Each page's Python blocks run in order, as one program, in an empty folder.

Those that use Hugging Face datasets run only where it is installed, as scripts/release.sh sees to.
"""

import re
from importlib.util import find_spec

import pytest
from doubles import run_python
from support import ROOT

# datasets must keep its cache here, tell no server of what it loads, and draw nothing.
SETTINGS = """import os
os.environ.update(HF_HOME="cache", HF_UPDATE_DOWNLOAD_COUNTS="0")
os.environ.update(HF_DATASETS_DISABLE_PROGRESS_BARS="1")
"""


def can_run(block):
    return "import datasets" not in block or find_spec("datasets") is not None


BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROGRAMS = {
    page.name: "\n".join(filter(can_run, blocks))
    for page in sorted((ROOT / "docs").glob("*.md"))
    if (blocks := BLOCK.findall(page.read_text(encoding="utf-8")))
}


def test_the_examples_are_found():
    assert {"library.md", "large-data.md", "data-tools.md"} <= PROGRAMS.keys()


@pytest.mark.parametrize("page", PROGRAMS)
def test_a_page_s_examples_run_to_their_end(page, tmp_path):
    program = SETTINGS + PROGRAMS[page] + "\nprint('the end')"
    assert run_python(program, tmp_path).endswith("the end\n")
