"""The man page and the completion scripts follow the help."""

import re
import subprocess

import pytest
from harness import refusal, run

COMMANDS = re.findall(r"^  ([a-z]+) ", run("--help").stdout.split("Commands:")[1], re.MULTILINE)


def complete(*words):
    script = run("completion", "bash").stdout
    script += 'COMP_WORDS=(grundy "$@"); COMP_CWORD=$#; _grundy; echo "${COMPREPLY[@]}"'
    return subprocess.run(
        ["bash", "-c", script, "bash", *words], capture_output=True, text=True
    ).stdout.split()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_manual_and_is_completed(command):
    flags = set(re.findall(r"^  (?:-\w,)?(--[a-z-]+)", run(command, "--help").stdout, re.MULTILINE))
    manual = run("manual").stdout.replace("\\-", "-")
    assert f".SS grundy {command}" in manual
    assert [flag for flag in flags - {"--help"} if flag not in manual] == []
    assert set(complete(command, "--")) == flags


def test_completion_of_commands_games_and_choices():
    assert complete("") == COMMANDS
    assert complete("solve", "nim", "3", "+", "subt") == ["subtract:"]
    assert complete("values", "nim", "--format", "b") == ["bfile"]
    assert complete("values", "nim", "--checkpoint", "") == []
    assert "bash|zsh" in refusal("completion", "csh")
