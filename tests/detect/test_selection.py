"""Hidden columns, excepted ones and contact details reach no output, unless an option names them singly."""

from pathlib import Path

import openpyxl
import pytest
from helpers import run, transformed
from sheets import CLEAN, NAMES, gives, new_rows, saved, seen

from pcacli.detect import column_stats
from pcacli.detect.request import Request

BARE = CLEAN.reset_index(drop=True)
SECRETS = {
    "text": [f"111-{n}" for n in range(12)],
    "class": ["ill", "well"] * 6,
    "period": [f"1980-01-{n + 1:02}" for n in range(12)],
    "code": [f"{n * 37 % 101:05}" for n in range(12)],
}


def hidden(frame, columns, rows=()):
    book = openpyxl.load_workbook(path := saved([list(frame), *frame.to_numpy().tolist()], "hidden.csv"))
    book.active.column_dimensions.group(*columns, hidden=True)
    for row in rows:
        book.active.row_dimensions[row].hidden = True
    book.save(path)
    return path


@pytest.mark.parametrize("kind", SECRETS)
def test_it_is_no_label_class_or_period(kind):
    frame = BARE.assign(secret=SECRETS[kind])
    request = new_rows(frame, except_="secret")
    for found in (
        seen(frame, except_="secret"),
        seen(
            BARE.assign(secret=0)[:0].to_csv(index=False) + frame.to_csv(index=False, header=False), frame, except_="E"
        ),
        seen(hidden(frame, "EE")),
        seen(frame, request=request),
        seen(frame, request=new_rows(hidden(frame, "EE"))),
        seen(hidden(frame, "EE"), request=new_rows(frame)),
    ):
        assert not found.label_names and not found.side


def test_it_is_used_if_named_singly():
    frame = BARE.assign(secret=SECRETS["class"])
    assert seen(frame, except_="secret", label="secret").labels[0] == "ill"
    assert seen(hidden(frame, "EE"), request=Request({"group": ("secret",)})).side["group"][0] == "ill"
    assert seen(hidden(frame.assign(name=SECRETS["text"]), "EE"), label="E:F").label_names == ("name",)


def test_hidden_numbers_are_skipped_by_a_range_and_hidden_rows_are_counted():
    path = hidden(BARE.assign(Salary=BARE.Output * 3 % 7, Bonus=BARE.Income % 5), "EF", rows=(3, 4))
    found = gives(BARE, path)
    assert "E (Salary), F (Bonus) (hidden)" in found.notices["left-out"]
    assert "2 hidden rows" in found.notices["hidden-rows"]
    gives(BARE, path, cols="1:")
    assert seen(path, cols="1:,Salary").names == (*NAMES, "Salary")


def test_a_total_s_name_is_not_quoted_from_it():
    total = BARE.sum().round(2).to_frame().T.assign(secret="Smith")
    content = BARE.assign(secret=SECRETS["text"]).to_csv(index=False) + total.to_csv(index=False, header=False)
    assert "Smith" in seen(content).notices["totals"]
    assert "Smith" not in seen(content, except_="secret").notices["totals"]


def test_append_gives_every_column_but_the_hidden_ones():
    path = hidden(BARE.assign(secret=SECRETS["text"], other=SECRETS["code"]), "EE")
    run("fit", path, "--except", "other", "-k", "1", "--save", "m.json")
    assert list(transformed("m.json", path, "--append")) == [*NAMES, "other", "PC1"]


def test_a_model_knows_a_withheld_column_only_by_a_digest():
    path = hidden(BARE.assign(Diagnosis=SECRETS["class"], Passport=SECRETS["text"]), "EE")
    run("fit", path, "--except", "Passport", "--save", "m.json")
    assert not [name for name in ("Diagnosis", "Passport") if name in Path("m.json").read_text("utf-8")]
    retyped = saved(BARE.assign(**{"PASS PORT": SECRETS["text"]}), "new.csv")
    assert "111-" not in run("transform", "m.json", retyped).stdout


CONTACTS = {
    "Username": [f"user{n}@example.com" for n in range(12)],
    "Who": ["Ann", "ann@example.org"] * 6,
    "Origin": [f"192.0.2.{n}(北京-北京)" for n in range(12)],
    "Host": [f"2001:db8:0:1::{n}" for n in range(12)],
    "Reach": [f"+1 202 555 01{n:02}" for n in range(12)],
    "联系电话": [f"0571-555501{n:02}" for n in range(12)],
    "Phone": [12_025_550_100 + n * n for n in range(12)],
    "What is your phone number?": [f"07700 9000{n:02}" for n in range(12)],
    "Home address": [f"{n} Example Road" for n in range(12)],
}


@pytest.mark.parametrize("name", CONTACTS)
def test_contact_details_are_withheld_unless_they_are_named(name):
    frame = BARE.assign(**{name: CONTACTS[name]})
    for result in (seen(frame), seen(frame, as_="plain", cols="1:4"), seen(frame, request=new_rows(BARE))):
        assert not result.label_names and not result.side
    assert seen(frame, request=new_rows(frame, label=name)).labels == list(map(str, CONTACTS[name]))


def test_the_fit_s_label_is_withheld_if_it_holds_contact_details_in_new_rows():
    request = new_rows(BARE.assign(Name=CLEAN.index))
    assert not seen(BARE.assign(Name=CONTACTS["Username"]), request=request).label_names


def test_an_address_is_withheld_however_far_down_it_stands(monkeypatch):
    monkeypatch.setattr(column_stats, "MAX_TEXTS", 5)
    users = [f"user {letter}" for letter in "abcdefghijk"]
    assert not seen(BARE.assign(User=[*users, "ann@example.org"])).label_names
    assert seen(BARE.assign(User=[*users, "Au@SiO2"])).label_names == ("User",)


def test_append_leaves_contact_details_out_and_says_so():
    run("fit", saved(BARE), "-k", "1", "--save", "m.json")
    path = saved(BARE.assign(Username=CONTACTS["Username"]), "new.csv")
    result = run("transform", "m.json", path, "--append")
    assert "example.com" not in result.stdout and "Username" in result.stderr
    assert "example.com" in run("transform", "m.json", path, "--append", "--label", "Username").stdout


@pytest.mark.parametrize(
    ("name", "labels"),
    [("Phone", "Model {} Pro"), ("Enzyme", "2.7.11.{}"), ("Catalyst", "Au{}@SiO2"), ("Version", "10.2.{}")],
)
def test_look_alikes_still_label_the_rows(name, labels):
    assert seen(BARE.assign(**{name: list(map(labels.format, range(12)))})).label_names == (name,)
