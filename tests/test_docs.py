"""Every command and snippet that the manual shows is run, and its output must be as shown."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

from pcacli.analyses import registry
from pcacli.cli import cli
from pcacli.i18n import translate

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


@pytest.fixture(autouse=True)
def among_the_samples():
    shutil.copytree(ROOT / "sample_data", ".", dirs_exist_ok=True)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command], capture_output=True, encoding="utf-8", env=os.environ | {"PATH": path}
    )


@pytest.mark.slow
@needs_bash
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands_give_the_output_shown(page):
    for session in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = session.partition("\n")
        done = shell(command)
        assert done.returncode == 0, done.stderr
        printed = iter((done.stdout + done.stderr).splitlines())
        for line in shown.splitlines():
            assert line == "…" or line in printed, f"{command} no longer prints: {line}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_snippets_hold_their_own_assertions(page):
    for snippet in blocks(page, "python"):
        assert "assert " in snippet
        exec(snippet, {})


@pytest.mark.slow
@needs_bash
def test_the_examples_in_help_run():
    for command in [name for name in cli.commands if name != "guide"]:  # The guide needs a terminal.
        for example in translate(f"examples.{command}").splitlines():
            done = shell(example)
            assert done.returncode == (3 if "--check" in example else 0), done.stderr


def test_every_option_and_table_is_documented():
    text = (ROOT / "docs" / "commands.md").read_text("utf-8")
    options = {
        name for command in cli.commands.values() for each in command.params for name in each.opts if name[0] == "-"
    }
    assert not [name for name in options if not re.search(rf"[` ]{name}\b", text)]
    assert not [name for name in registry.table_ids() if f"`{name}`" not in text]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]
