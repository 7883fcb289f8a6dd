"""The table of evidence in docs/reading.md."""

import pytest

from pcacli.detect.policy import Guess, Role, decide


@pytest.mark.parametrize(
    ("signs", "role", "doubt"),
    [
        ({"is_certain": True}, Role.CODE, None),
        ({"by_name": True, "by_values": True}, Role.CODE, None),
        ({"by_name": True}, Role.NUMBER, Role.CODE),
        ({"by_values": True}, Role.NUMBER, Role.CODE),
        ({}, Role.NUMBER, None),
    ],
)
def test_it_takes_certainty_or_two_signs(signs, role, doubt):
    decision = decide([None, Guess(Role.CODE, **signs)])
    assert (decision.role, decision.doubt) == (role, doubt)


def test_signs_of_different_roles_do_not_add_up():
    decision = decide([Guess(Role.CODE, by_name=True), Guess(Role.PERIOD, by_values=True)])
    assert (decision.role, decision.doubt) == (Role.NUMBER, Role.CODE)


def test_a_later_decisive_guess_beats_an_earlier_doubt():
    assert decide([Guess(Role.CODE, by_name=True), Guess(Role.CLASS, is_certain=True)]).role == Role.CLASS
