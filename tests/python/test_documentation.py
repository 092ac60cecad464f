"""The examples in the docs and the docstrings print what they show."""

import doctest
import re
from pathlib import Path

import grundy
import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(?:python|pycon)\n(>>> .*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if BLOCK.search(page.read_text())]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(BLOCK.findall(page.read_text())), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_packages_docstring():
    assert doctest.testmod(grundy) == (0, 3)


def test_the_manual_names_every_call():
    manual = (ROOT / "docs/python.md").read_text()
    assert [name for name in grundy.__all__ if name.islower() and f"`{name}(" not in manual] == []
