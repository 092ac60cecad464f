"""Every console block of the docs, and every transcript, prints what it shows. Every link resolves."""

import os
import re
import subprocess

import pytest
from harness import BUILD, ROOT

BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
TRANSCRIPTS = sorted(ROOT.glob("tests/cli/transcripts/*.txt"))


def name_of(page):
    return str(page.relative_to(ROOT))


def console_blocks(page):
    """A transcript is one block, in which a line that starts with # is a note."""
    if page in TRANSCRIPTS:
        return [re.sub(r"^#.*\n", "", page.read_text(), flags=re.MULTILINE)]
    return BLOCK.findall(page.read_text())


def is_complete(command):
    if command.endswith("\\"):
        return False
    checked = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
    return checked.stderr == ""


def examples(page):
    """Each command, which may run over several lines, with the lines shown below it."""
    for block in console_blocks(page):
        for chunk in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *lines = chunk.rstrip("\n").split("\n")
            while lines and not is_complete(command):
                command += "\n" + lines.pop(0)
            yield command, lines


def matches(shown, printed):
    """A line of three dots stands for any lines, and blanks at the end of a line do not count."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r"\n" for line in shown
    )
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in printed.rstrip("\n").splitlines()))


@pytest.mark.parametrize("page", list(filter(console_blocks, PAGES + TRANSCRIPTS)), ids=name_of)
def test_console_blocks(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
    wrong = []
    for command, shown in examples(page):
        printed = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout
        if not matches(shown, printed):
            wrong.append(f"$ {command}\n{printed[:2000]}")
    assert not wrong, "these print something else:\n" + "\n".join(wrong)


def without_blocks(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The headings, as GitHub names them."""
    headings = re.findall(r"^#+ (.*)", without_blocks(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", without_blocks(page))
    links = re.findall(r"\]\((?!https?:)([^)\s]+)", prose)
    assert [link for link in links if not resolves(link, page)] == []


def test_pages_that_the_code_names_exist():
    folders = ["apps", "bench", "cmake", "examples", "include", "python", "scripts", "src", "web"]
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file()]
    named = {name for file in files for name in re.findall(rb"docs/[\w/-]+\.md", file.read_bytes())}
    assert named
    assert [name for name in named if not (ROOT / name.decode()).exists()] == []
