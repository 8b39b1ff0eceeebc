import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from guardian_rte.text.characters import clean


@pytest.mark.parametrize("space", ["  ", "\t", "\r\n", "\xa0", "\u2009", "\u2028", "\u3000", "\x0b", "\x85"])
def test_every_kind_of_white_space_becomes_one_space(space):
    assert clean(f"{space}Port{space}Averil{space}") == "Port Averil"


@pytest.mark.parametrize("character", "\xad\u200b\u200d\u2060\ufeff\u202e\x00\x1b\x7f\x9f\ud800\uffff", ids=ascii)
def test_invisible_characters_leave_no_gap(character):
    assert clean(f"Ave{character}ril {character} docks") == "Averil docks"


def test_accents_quotes_and_dashes_are_kept():
    assert clean("“Zoë’s café” – £5 …") == "“Zoë’s café” – £5 …"


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_comes_out_fit_for_xml_and_stays_as_it_is(text):
    cleaned = clean(text)
    etree.Element("t").text = cleaned
    assert clean(cleaned) == cleaned == " ".join(cleaned.split())


def test_decomposed_accents_read_like_composed_ones():
    assert clean("Zoe\u0308 cafe\u0301") == "Zoë café"
