"""The guide as a process, on a real pseudo-terminal. The other files here cover Windows."""

import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import docx
import pytest
from helpers import PCACLI, USARRESTS, process, refusal, run

DOWN = "\x1b[B"
pytestmark = pytest.mark.slow
needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def start(*args):
    import pexpect

    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = [*PCACLI[1:], "guide", *map(str, args)]
    return pexpect.spawn(PCACLI[0], arguments, env=env, encoding="utf-8", timeout=120, dimensions=(40, 160))


def answer(child, question, keys=""):
    child.expect_exact(question)
    child.send(keys + "\r")


def exit_status(child):
    child.read()
    child.close()
    return child.exitstatus


@needs_pty
def test_a_ranking_from_the_first_question_to_the_report():
    child = start(USARRESTS)
    answer(child, "Which columns")
    answer(child, "What do you want", DOWN)
    answer(child, "less better", f" {DOWN} {DOWN}{DOWN} ")
    answer(child, "Go on with 2 components")
    answer(child, "A name for PC1", "安全")
    answer(child, "A name for PC2")
    answer(child, "What are the rows", "states")
    answer(child, "measure together", "safety")
    answer(child, "Which format")
    child.expect_exact("pcacli report --config usarrests.toml")
    assert exit_status(child) == 0
    answers = tomllib.loads(Path("usarrests.toml").read_text("utf-8"))
    assert (answers["negative"], answers["names"]) == (["Murder", "Assault", "Rape"], "安全")
    assert "50 states by safety" in docx.Document("usarrests.docx").paragraphs[0].text
    run("report", "--config", "usarrests.toml", "-o", "again.docx")
    assert Path("again.docx").read_bytes() == Path("usarrests.docx").read_bytes()


@needs_pty
@pytest.mark.parametrize("stop", ["ctrl-c", "ctrl-d", "kill"])
def test_stopping_leaves_no_file_and_restores_the_terminal(stop):
    child = start(USARRESTS)
    for question in ("Which columns", "What do you want", "Go on with"):
        answer(child, question)
    child.expect_exact("A name for PC1")
    if stop == "kill":
        child.kill(signal.SIGTERM)
    else:
        child.sendcontrol(stop[-1])
    child.expect_exact("Stopped.")
    assert child.getecho()
    assert exit_status(child) == 130
    assert not list(Path().iterdir())


@needs_pty
@pytest.mark.parametrize("data", [[], ["-"], [USARRESTS, USARRESTS.with_name("towns.csv")]])
def test_it_takes_one_saved_file(data):
    child = start(*data)
    child.expect_exact("one saved data file")
    assert exit_status(child) == 2


def test_without_a_terminal_it_exits_with_2():
    done = process("guide", USARRESTS, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "terminal" in done.stderr


def test_it_cannot_be_forced_to_replace_a_file():
    assert "--force" in refusal("guide", USARRESTS, "--force", status=2)


def test_newcomers_are_pointed_to_it():
    assert "pcacli guide DATA" in " ".join(run(status=2).stderr.split())
    assert "pcacli guide DATA" in " ".join(run("--help").stdout.split())


def test_other_commands_do_not_load_the_prompts():
    done = process("fit", USARRESTS, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "numpy" in done.stderr and "prompt_toolkit" not in done.stderr
