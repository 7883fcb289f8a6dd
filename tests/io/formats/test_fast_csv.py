"""A large file is read in pieces by polars, and must give what the careful reader gives."""

import gzip
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import UNTIDY, close, made_up, refusal, run, tables, written
from hypothesis import given, settings
from hypothesis import strategies as st

import pcacli
from pcacli.io import source
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.formats import delimited, fast_csv
from pcacli.io.formats.delimited import parse_slowly
from pcacli.io.formats.fast_csv import LineShape
from pcacli.options import ReadOptions

NUMBERS = ["1", "-2.5", "12", "0"]
SPELLED = ["3,5", "1,234", "1.234", "1.234,5", "1,234.5", "1e3", " 4 ", " 4", "+5", "$6", "7%", "(8)", "1.", ".5", "５"]
ZERO_LED = ["007", "07", " 07", "-07", "07.0", "07e1", "00"]
NO_NUMBERS = ["inf", "nan", "-nan", "NA", "-", "", "", " ", "<1", "TRUE", "1e999", "1e200", "2020-01-02", "USD 5"]
WORDS = ["x", "北京", "a,b", "a;b", 'say "hi"', "two\nlines", "None", "Nome", "ＮＡ", "3a", "2:10:05", "2:75:05"]
CELLS = NUMBERS + SPELLED + ZERO_LED + NO_NUMBERS + WORDS


@pytest.mark.slow
@settings(max_examples=800)
@given(
    st.lists(st.lists(st.sampled_from(NUMBERS * 8 + CELLS), min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from([3] * 6 + [0, 1, 2, 4]),
    st.sampled_from(",;\t"),
    st.sampled_from(Mark),
    st.sampled_from([None, (), (), (0,), (2,), (0, 1, 2)]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_both_readers_agree_on_every_cell(rows, length, separator, mark, texts, ending):
    readers_agree([["1", "2", "3"], [*rows[0], "9"][:length], *rows[1:]], separator, mark, texts, ending)


@pytest.mark.parametrize(("texts", "last"), [((2,), ["1", "1", "a,b"]), ((0,), ["a,b", "1", "1"])])
def test_a_quoted_separator_does_not_hide_a_short_line(texts, last):
    readers_agree([["1", "2", "3"], ["1", "1"], last], ",", Mark.POINT, texts, "\n")


def readers_agree(rows, separator, mark, texts, ending):
    def quoted(cell):
        return '"' + cell.replace('"', '""') + '"' if {*cell} & {separator, '"', "\n"} else cell

    piece = "".join(separator.join(map(quoted, row)) + ending for row in rows).encode()
    parser = Parser(ReadOptions(), mark)
    careful, spanned = parse_slowly(piece, separator, parser)
    shape = None if texts is None else LineShape(careful.width, frozenset(texts))
    quick, quickly_spanned = fast_csv.parse(piece, separator, parser, shape)
    assert quickly_spanned == spanned
    for name in ("rows", "values", "types"):
        np.testing.assert_array_equal(getattr(quick, name), getattr(careful, name))
    for column in range(careful.width):
        assert quick.column_texts(column).tolist() == careful.column_texts(column).tolist()


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.lists(
        st.lists(st.tuples(st.sampled_from([0, 1, 14, 15, 29]), st.sampled_from(CELLS)), max_size=3),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([0] * 6 + [1, -1]),
    st.sampled_from([(",", Mark.POINT), (";", Mark.COMMA), ("\t", Mark.UNKNOWN)]),
    st.sampled_from([(), (0,), (0, 1), (29,), (0, 29), (14,)]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_both_readers_agree_on_long_lines(changes, shift, marks, words, ending):
    separator, mark = marks
    rows = [[dict(changed).get(column, str(column)) for column in range(30)] for changed in changes]
    # One line may be a cell too long, and another a cell too short.
    rows[0], rows[-1] = rows[0] + ["7"] * abs(shift), rows[-1][: 30 + min(shift, 0)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast_csv, "MAX_TYPED_COLUMNS", 1)
        readers_agree(rows, separator, mark, words, ending)


@pytest.mark.parametrize("spelling", ["${:,.2f}", "{:.1f}%", "({:,.0f})", "{:.2e} kg", "{:.3f} m3"])
def test_many_formatted_numbers_are_read_by_shape(spelling):
    texts = [spelling.format(value) for value in np.random.default_rng(0).uniform(0, 10 ** np.resize(range(7), 3000))]
    parser = Parser(ReadOptions(), Mark.POINT)
    block, _ = fast_csv.parse("\n".join(f"a;{each}" for each in texts).encode(), ";", parser, None)
    values, kinds = parser.read_all(texts)
    np.testing.assert_allclose(block.values[:, 1], values, rtol=1e-15)
    np.testing.assert_array_equal(block.types[:, 1], kinds)


@given(st.text("北京€𠀀乗1,|\n" + "x" * 20, max_size=200))
def test_splicing_equals_decoding(text):
    assert delimited.to_utf8(text.encode("gb18030"), "gb18030") == text.encode()


LATE = {
    "a total": lambda frame, lines: [*lines, "Total," + ",".join(map(str, frame.sum()))],
    "a firm called Total": lambda frame, lines: [*lines[:150], "Total,20,21,19,20,22,18", *lines[150:]],
    "a second table": lambda frame, lines: [*lines, "", "Results", "k,a,b,c,d,e,f", "x,1,2,3,4,5,7"],
    "gaps and a footnote": lambda frame, lines: [*lines, "p,NA,1,2,3,4,5", "q,,,,,,", "NA,1,2,3,4,5,6", "Source: none"],
    "Chinese": lambda frame, lines: [*lines, '"北京, 上海",20,21,19,20,22,18', '"天\n津",21,21,19,20,22,18'],
    "a repeated header": lambda frame, lines: [*lines[:120], lines[0], *lines[120:]],
    "a column that starts late": lambda frame, lines: [
        lines[0] + ",late",
        *(line + ("," if n < 60 else f",{n * n % 17}") for n, line in enumerate(lines[1:])),
    ],
    "codes whose zeros come late": lambda frame, lines: [
        lines[0] + ",stock,mass",
        *(
            f"{line},{(600_000 if n < 100 else 0) + n * n % 97:06},{1080 - n * n // 300}"
            for n, line in enumerate(lines[1:])
        ),
    ],
    "a serial number that stops counting": lambda frame, lines: [
        lines[0] + ",n",
        *(f"{line},{n if n < 100 else n % 7}" for n, line in enumerate(lines[1:])),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("quirk", LATE)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_what_comes_late_changes_nothing(streaming, quirk, ending):
    frame = made_up(0, 200).round(2).rename(lambda n: f"r{n}")
    written("d.csv", ending.join(LATE[quirk](frame, frame.to_csv().splitlines())), "gb18030")
    commands = (
        ["fit", "d.csv", "--encoding", "gb18030", "--save", "m.json"],
        ["transform", "m.json", "d.csv", "--encoding", "gb18030"],
    )
    if quirk == "a second table":  # Among new rows, only the user may end the table.
        run(*commands[0])
        assert "--rows" in refusal(*commands[1])
        commands[1].extend(["--rows", ":201"])
    expected = [tables(*command) for command in commands]
    scored = run(*commands[1]).stdout
    streaming()
    for command, before in zip(commands, expected, strict=True):
        found = tables(*command)
        assert found["notices"] == before["notices"]
        assert found["scores"][["label", "row"]].equals(before["scores"][["label", "row"]])
        np.testing.assert_allclose(found["scores"].PC1.astype(float), before["scores"].PC1.astype(float), atol=1e-9)
    assert run(*commands[1]).stdout.count("\n") == scored.count("\n")


def test_a_late_stray_word_is_named_by_cell_and_nothing_is_written(streaming):
    run("fit", UNTIDY / "late-values.csv", "--save", "m.json")
    streaming(2000)
    assert "C4001" in refusal("fit", UNTIDY / "late-typo.csv")
    assert "C4001" in refusal("transform", "m.json", UNTIDY / "late-typo.csv")


@pytest.mark.slow
def test_memory_does_not_grow_with_rows(streaming):
    import tracemalloc

    def peak(rows):
        made_up(0, rows, 10).round(3).to_csv("d.csv")
        tracemalloc.start()
        run("transform", "m.json", "d.csv", "-o", "out.csv")
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    made_up(0, 50, 10).to_csv("d.csv")
    run("fit", "d.csv", "--save", "m.json")
    streaming(100_000)
    peak(10_000)
    assert peak(100_000) < 1.5 * peak(20_000)


def test_a_late_point_among_whole_numbers_is_a_question_unless_a_later_comma_answers_it(streaming):
    wholes = [n * n % 997 for n in range(300)]
    lines = ["a\tb", *(f"{each}\t{n % 13}" for n, each in enumerate(wholes)), "1.250\t3"]
    streaming()
    assert "--decimal" in refusal("fit", written("d.tsv", "\n".join(lines)))
    found = tables("fit", written("d.tsv", "\n".join([*lines, "12,5\t4"])))
    close(found["describe"]["mean"][0], np.mean([*wholes, 1250, 12.5]))


def test_a_stated_header_may_lie_below_the_head(streaming):
    frame = made_up(0, 30).round(3)
    written("d.csv", "a,b\n" + "1,2\n3,5\n" * 1000 + frame.to_csv(index=False))
    streaming()
    close(tables("fit", "d.csv", "--header", "2002")["describe"]["mean"], frame.mean())
    assert "row 2002" in refusal("fit", "d.csv", "--rows", "2003:", "--cols", "1:2")
    close(tables("fit", "d.csv", "--rows", "1002:2001")["describe"]["mean"], [2, 3.5])


@pytest.fixture
def still_arriving(monkeypatch, streaming):
    """Reading starts while the copy of a pipe or of a gzip file is still short."""
    streaming(2000)
    monkeypatch.setattr(source, "PIECE_BYTES", 50)
    monkeypatch.setattr(source, "FIRST_BYTES", 5000)
    monkeypatch.setattr(delimited, "MAX_OVERRUN", 1000)
    return made_up(0, 3000).round(3)


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "pack"), [("utf-8", bytes), ("utf-8", gzip.compress), ("utf-16", gzip.compress)])
def test_a_pipe_is_read_whole_while_it_arrives(still_arriving, encoding, pack):
    content = pack(still_arriving.to_csv(index=False).encode(encoding))
    printed = run("fit", "-", "-t", "describe", "--format", "csv", stdin=content).stdout
    close(pd.read_csv(io.StringIO(printed))["mean"], still_arriving.mean())


def test_a_gzip_file_that_breaks_off_late_is_refused(still_arriving):
    written("d.gz", gzip.compress(still_arriving.to_csv().encode())[:-500])
    assert "damaged" in refusal("fit", "d.gz")
    assert "damaged" in refusal("inspect", "d.gz")


@pytest.mark.slow
def test_python_can_exit_while_stdin_is_still_open():
    code = "from pcacli.io import source; source.FIRST_BYTES = source.PIECE_BYTES = 4; source.Source('-')"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as child:
        child.stdin.write(b"a,b\n1,2\n3")
        child.stdin.flush()
        assert child.wait(30) == 0


def test_nested_columns_are_text():
    frame = pl.DataFrame(made_up(0).to_dict("list")).with_columns(s=pl.struct("v0"), a=pl.concat_arr("v0", "v1"))
    close(pcacli.fit(frame)["describe"]["mean"], made_up(0).mean())


def test_a_long_frame_reads_its_texts_as_a_short_one_does(streaming):
    frame = made_up(0, 2500).round(2)
    frame["name"] = [None, " x ", "NA", "北京", *(f"r{n}" for n in range(2495)), "Total"]
    frame["price"] = [f"${value:,.2f}" for value in frame.pop("v0") * 100]
    frame["mixed"] = [1.5, "2", None, *frame.pop("v1")[3:]]
    frame.iloc[-1, :4] = frame.iloc[:-1, :4].sum()
    short = pcacli.fit(frame)
    streaming()
    long = pcacli.fit(frame)
    assert long.notices == short.notices
    assert "Total" in "".join(long.notices)
    pd.testing.assert_frame_equal(long["describe"], short["describe"])


def test_parquet_is_read_in_slices_and_late_damage_is_an_error(streaming):
    frame = made_up(0, 9000)
    pl.DataFrame(frame.to_dict("list")).write_parquet("d.parquet", row_group_size=1000)
    streaming()
    close(tables("fit", "d.parquet")["describe"]["mean"], frame.mean())
    content = Path("d.parquet").read_bytes()
    written("d.parquet", content[:200_000] + bytes(100_000) + content[300_000:])
    assert "damaged" in refusal("fit", "d.parquet")
