"""`pcacli guide` asks questions at a terminal. It only sets options, and holds no analysis of its own."""

from pathlib import Path

from pcacli.errors import Error
from pcacli.guide import phrases as phrases
from pcacli.guide import prompts
from pcacli.guide.component_questions import ask_components, ask_names
from pcacli.guide.interview import Console, Interview, Settings
from pcacli.guide.job_questions import ask_job
from pcacli.guide.report_questions import ask_files, ask_subject
from pcacli.guide.table_questions import ask_table
from pcacli.i18n import phrase
from pcacli.options import Options


def ask_questions(path: str, options: Options, console: Console) -> tuple[Settings, Path]:
    """Return the options for `report`, and where to save them. The given options are the first defaults."""
    interview = Interview(path, options, console)
    last_problem = ""
    while True:
        ask_table(interview)
        before_the_job = dict(interview.settings)
        try:
            ask_job(interview)
            if ask_components(interview):
                break
        except Error as error:
            interview.show_problem(error)
            choices = {"back": phrase("choice.back"), "stop": phrase("choice.stop")}
            # Enter alone must not go round for ever.
            if (
                prompts.select(phrase("ask.what-now"), choices, "stop" if str(error) == last_problem else "back")
                == "stop"
            ):
                raise
            interview.settings, last_problem = before_the_job, str(error)
        if interview.options.fitting.keep.isdecimal():  # Other columns may not allow this many components.
            interview.update(keep=None)
    ask_names(interview)
    ask_subject(interview)
    config_path = ask_files(interview)
    return interview.settings, config_path
