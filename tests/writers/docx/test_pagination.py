"""A figure or table that does not fit leaves no large gap. The text of an A4 page is 9.7 inches high."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from writers.papers import chart, report, table

from pcacli.blocks import Text
from pcacli.writers.document import lay_out
from pcacli.writers.docx.pagination import fill_pages
from pcacli.writers.docx.skeleton import default_skeleton
from pcacli.writers.elements import Figure, Heading, Note, TextTable
from pcacli.writers.figures import Picture
from pcacli.writers.print_layout import PRINT

SHORT, LONG = Text("Short."), Text("Long. " * 300)


def paginate(*blocks, **heights):
    """Return a name for each element after the summary, and the heights of the pictures in inches."""
    pictures = {key: Picture(b"", 5, height) for key, height in heights.items()}
    elements = fill_pages(lay_out(report(*blocks), PRINT), default_skeleton(), pictures)
    names = [
        each.caption.title if isinstance(each, Figure | TextTable) else each.text.split(".")[0] for each in elements
    ]
    return names[3:], {key: picture.height for key, picture in pictures.items()}


def test_text_fills_the_page_before_a_figure_and_its_note():
    names, _ = paginate(SHORT, chart("a"), chart("b", note="Noted."), LONG, SHORT, a=3, b=8)
    assert names == ["Short", "A", "Long", "B", "Noted", "Short"]


def test_a_figure_that_nearly_fits_is_reduced():
    names, heights = paginate(SHORT, chart("a"), chart("b"), LONG, a=3, b=4)
    assert names == ["Short", "A", "B", "Long"] and heights["a"] == 3 and 3.2 <= heights["b"] < 4


@pytest.mark.parametrize(("first", "second"), [(3, 2), (6.5, 8)], ids=["it fits", "the gap is small"])
def test_other_figures_are_left_alone(first, second):
    expected = (["Short", "A", "B", "Long"], {"a": first, "b": second})
    assert paginate(SHORT, chart("a"), chart("b"), LONG, a=first, b=second) == expected


def test_a_small_table_moves_whole_but_not_into_the_appendix():
    names, _ = paginate(SHORT, chart("a"), table("small", 25), SHORT, table("long", 99), a=3)
    assert names == ["Short", "A", "Short", "Small", "Appendix", "Long"]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["text", "table", "figure"]), st.integers(1, 30)), max_size=12))
def test_nothing_is_lost_and_each_kind_keeps_its_order(plan):
    makers = {
        "text": lambda key, size: Text(f"{key}. " * 9 * size),
        "table": lambda key, size: table(key, size, note=key),
        "figure": lambda key, size: chart(key, note=key),
    }
    blocks = [makers[kind](f"k{index}", size) for index, (kind, size) in enumerate(plan)]
    pictures = {f"k{index}": Picture(b"", 5, size / 4) for index, (_, size) in enumerate(plan)}
    before = list(lay_out(report(*blocks), PRINT))
    after = fill_pages(before, default_skeleton(), pictures)
    assert sorted(map(id, after)) == sorted(map(id, before))
    for kind in (Figure, TextTable, Heading):
        assert [id(each) for each in after if isinstance(each, kind)] == [id(e) for e in before if isinstance(e, kind)]
    for previous, element in pairwise(after):
        if isinstance(element, Note):
            assert previous.caption.title.lower() == element.text
