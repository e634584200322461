"""Each page's Python blocks run in order, as one program, in a folder with the guide's log.

Those that use Hugging Face datasets run only where it is installed, as scripts/release.sh sees to.
"""

from importlib.util import find_spec

import pytest
from doubles import run_python
from manual import BLOCKS
from support import LOG

from bytepair import compress

# datasets must keep its cache here, tell no server of what it loads, and draw nothing.
SETTINGS = """import os
os.environ.update(HF_HOME="cache", HF_UPDATE_DOWNLOAD_COUNTS="0")
os.environ.update(HF_DATASETS_DISABLE_PROGRESS_BARS="1")
"""
# architecture.md quotes lines of the source, which are no programs.
EXAMPLES = [b for b in BLOCKS if b.language == "python" and b.page != "architecture.md"]
PAGES = sorted({block.page for block in EXAMPLES})


def can_run(text):
    return "import datasets" not in text or find_spec("datasets") is not None


def test_the_examples_are_found():
    assert {"guide.md", "library.md", "data-tools.md"} <= set(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_s_examples_run_to_their_end(page, tmp_path):
    (tmp_path / "app.log.bpe").write_bytes(compress(LOG))
    texts = filter(can_run, (block.text for block in EXAMPLES if block.page == page))
    program = "\n".join([SETTINGS, *texts, "print('the end')"])
    assert run_python(program, tmp_path).endswith("the end\n")
