import pytest

from pcacli.detect.vocabulary import are_numbered_classes, na_is_a_name


@pytest.mark.parametrize("texts", [["1 North", "2 East", "3 South"], ["0 no", "1 yes"], ["1北区", "2东区", "4西区"]])
def test_numbers_with_a_word_each_are_classes(texts):
    assert are_numbered_classes(texts)


@pytest.mark.parametrize(
    "texts", [["1 kg", "2 kg", "3 g"], ["1 kg", "500 g"], ["1 North"], ["1 North", "2"], ["1.5 kg", "2 g"], []]
)
def test_amounts_are_no_classes(texts):
    assert not are_numbered_classes(texts)


@pytest.mark.parametrize("others", [["AS", "EU"], ["EMEA", "APAC", "LATAM"], ["ZA"]])
def test_na_among_codes_is_a_name(others):
    assert na_is_a_name(others)


@pytest.mark.parametrize("others", [["M", "F"], ["Asia", "Europe"], ["YES", "NO"], ["T1", "T2"], []])
def test_na_among_other_words_is_a_gap(others):
    assert not na_is_a_name(others)
