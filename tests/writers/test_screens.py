"""Each format, read back by another program."""

import openpyxl
import pandas as pd
from helpers import USARRESTS, close, run

import pcacli

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


def test_text_stays_text_in_excel(hostile):
    run(*hostile, "-o", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert [cell.value for cell in book["scores"]["A"][1:9]] == HOSTILE
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_the_workbook_holds_real_numbers_charts_and_the_original_rows():
    run("report", USARRESTS, "-o", "r.xlsx")
    book, expected = openpyxl.load_workbook("r.xlsx"), pcacli.fit(USARRESTS)
    close(pd.read_excel("r.xlsx", "loadings", index_col=0, engine="calamine"), expected["loadings"], 1e-15)
    assert book["variance"]["C2"].number_format == "0.00%" and book["variance"].freeze_panes
    assert book["loadings"].conditional_formatting and len(book["Charts"]._charts) >= 4
    beside = pd.read_excel("r.xlsx", "appended", index_col=0, engine="openpyxl")
    close(beside, pd.read_csv(USARRESTS, index_col=0).join(expected["scores"]))
