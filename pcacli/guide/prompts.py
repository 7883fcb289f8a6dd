"""The three kinds of question: one choice, a checklist and a line of text."""

from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import islice
from typing import Any, TypeVar

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from questionary.prompts.common import InquirerControl

from pcacli.i18n import Listing, Message, phrase, printable

T = TypeVar("T", bound=Hashable)

MAX_CHECKLIST_LENGTH = 2000  # questionary takes too long to draw a longer list.
MAX_ECHOED_NAMES = 6
_STYLE = questionary.Style([("selected", "noreverse"), ("highlighted", "bold"), ("pointer", "bold")])
# questionary would sum up an answer in English, so each question is erased, and `_echo` sums it up.
_SETTINGS: dict[str, Any] = {"style": _STYLE, "erase_when_done": True}
_LIST_SETTINGS: dict[str, Any] = {**_SETTINGS, "pointer": ">", "use_search_filter": True, "use_jk_keys": False}


def select(question: Message, choices: Mapping[T, Message], default: T | None = None) -> T:
    """Ask for one of the keys. The default is the first, unless another of them is given."""
    keys = list(choices)
    prompt = questionary.select(
        _plain(question),
        [questionary.Choice(_plain(choices[key]), index) for index, key in enumerate(keys)],
        default=keys.index(default) if default in keys else 0,  # type: ignore[arg-type]
        instruction=_plain(phrase("keys.select")),
        **_LIST_SETTINGS,
    )
    _extend_filter(prompt)
    key: T = keys[_run(prompt)]
    _echo(question, choices[key])
    return key


def checklist(question: Message, choices: Mapping[T, Message], ticked: Collection[T] = (), minimum: int = 0) -> list[T]:
    """Ask for some of the keys. In a list that is too long to show, the last ones stay as they are."""
    keys, ticked = list(islice(choices, MAX_CHECKLIST_LENGTH)), set(ticked)
    unlisted = [key for key in islice(choices, len(keys), None) if key in ticked]
    instruction = phrase("keys.checklist")
    if len(keys) < len(choices):
        instruction = phrase("keys.long-checklist", keys=instruction, count=len(keys))
    prompt = questionary.checkbox(
        _plain(question),
        [questionary.Choice(_plain(choices[key]), index, checked=key in ticked) for index, key in enumerate(keys)],
        validate=lambda chosen: len(chosen) + len(unlisted) >= minimum or _plain(phrase("tick-more", count=minimum)),
        instruction="\n  " + _plain(instruction),
        **_LIST_SETTINGS,
    )
    _extend_filter(prompt, is_checklist=True)
    chosen = [keys[index] for index in _run(prompt)] + unlisted
    _echo(question, Listing([choices[key] for key in chosen], MAX_ECHOED_NAMES) if chosen else phrase("answer.none"))
    return chosen


def text(question: Message, default: str = "", find_fault: Callable[[str], Message] = lambda answer: "") -> str:
    """Ask for a line of text, until `find_fault` has nothing to say against it."""

    def tidy(answer: str) -> str:
        return " ".join(printable(answer).split())

    prompt = questionary.text(
        _plain(question),
        default,
        validate=lambda answer: _plain(find_fault(tidy(answer))) or True,
        validate_while_typing=False,
        **_SETTINGS,
    )
    answer = tidy(_run(prompt))
    _echo(question, answer or phrase("answer.none"))
    return answer


def _extend_filter(prompt: questionary.Question, is_checklist: bool = False) -> None:
    """questionary filters only by ASCII characters, and its Ctrl-A also ticks what the filter hides."""
    bindings = prompt.application.key_bindings
    assert isinstance(bindings, KeyBindings)
    control = next(each for each in prompt.application.layout.find_all_controls() if isinstance(each, InquirerControl))

    @bindings.add(Keys.Any)
    def add_to_filter(event: KeyPressEvent) -> None:
        if event.data.isprintable():
            control.add_search_character(event.data)  # type: ignore[arg-type]

    @bindings.add(Keys.ControlA, eager=True, filter=is_checklist)
    def toggle_shown(event: KeyPressEvent) -> None:
        shown, ticked = {choice.value for choice in control.filtered_choices}, set(control.selected_options)
        control.selected_options = list(ticked - shown if shown <= ticked else ticked | shown)


def _run(prompt: questionary.Question) -> Any:
    try:
        # A signal that comes while a prompt is starting could otherwise leave the terminal without its echo.
        with prompt.application.input.raw_mode():
            return prompt.unsafe_ask()
    except EOFError:  # This is Ctrl-D, or a closed terminal.
        raise KeyboardInterrupt from None


def _echo(question: Message, answer: Message) -> None:
    print(f"? {_plain(question)} {_plain(answer)}", flush=True)


def _plain(message: Message) -> str:
    return printable(str(message))
