import tomllib
from pathlib import Path

import pytest
import questionary
from helpers import run
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from pcacli import pipeline
from pcacli.cli import commands
from pcacli.report import outline

MAX_QUESTIONS = 40


class Guide:
    """Run the real prompts on prompt_toolkit's pipe input, which works on every system."""

    def __init__(self, pipe):
        self.pipe, self.script, self.questions, self.choices = pipe, [], [], {}

    def __call__(self, *args, keys=(), status=0, config="data.toml"):
        """Return the saved answers. `keys` pairs words of a question with what is typed. Others get only Enter."""
        self.script, self.questions, self.choices = list(keys), [], {}
        self.result = run("guide", *args, status=status)
        assert not self.script, f"never asked, among {self.questions}"
        return tomllib.loads(Path(config).read_text("utf-8")) if status == 0 else None

    def answering(self, make_prompt):
        def make(question, choices, **settings):
            self.questions.append(question)
            self.choices[question] = [each.title for each in choices] if isinstance(choices, list) else choices
            assert len(self.questions) < MAX_QUESTIONS, self.questions
            keys = self.script.pop(0)[1] if self.script and self.script[0][0] in question else ""
            self.pipe.send_text(keys + "\r")
            return make_prompt(question, choices, **settings)

        return make

    def offered(self, words):
        (choices,) = [choices for question, choices in self.choices.items() if words in question]
        return choices


@pytest.fixture
def writes_reports():
    """Most tests are about the answers, and spare the time that figures take. They still build the report."""
    return False


@pytest.fixture
def guide(monkeypatch, writes_reports):
    def build_report(options, paths):
        outline.full_report(pipeline.analyse(pipeline.open_sources(paths), options, None, for_report=True))

    if not writes_reports:
        monkeypatch.setattr(commands, "report", build_report)
    monkeypatch.setattr(commands, "has_terminal", lambda: True)
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        driver = Guide(pipe)
        for kind in ("select", "checkbox", "text"):
            monkeypatch.setattr(questionary, kind, driver.answering(getattr(questionary, kind)))
        yield driver
