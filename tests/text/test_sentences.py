import pytest
from hypothesis import given
from hypothesis import strategies as st

from guardian_rte.text.characters import clean
from guardian_rte.text.sentences import has_stray_mark, split


@pytest.mark.parametrize(
    "sentence",
    [
        "The ferry was named by Mr. Quill and Dr. Oram of St. Averil.",
        "She has a Ph.D. in tides from Tarnwick.",
        "She showed her Ph.D. Thesis Prize to the mayor.",
        "The author J. R. Quill met Ada B. Oram on the quay.",
        "A van drew up at No. 10 on Monday.",
        "The U.S. Navy sent a tug to Tarnwick.",
        "Testers at Which? said the kettle leaked.",
        "Testers at Which? Travel disliked the ferry.",
        "She left Yahoo! Finance for a farm.",
        "The cast of Hoist Away! Tarnwick Edition took a bow.",
        "“Who moved the buoy?” Oram asked.",
        "“Who moved the buoy?” she asked.",
        "The slogan “Stop. Look. Row” was withdrawn.",
        "The slogan “Stop. Look. Row.” was withdrawn.",
        "Oram (who sails. Badly) came last.",
        "She told him: ‘Row. Do not stop.’",
        "It was … Tarnwick at its worst.",
        "Fares rose by 3.5% to £2.40 at 9 a.m. on Monday.",
        "Tarnwick vs. Averil was called off.",
    ],
)
def test_a_sentence_is_never_cut(sentence):
    assert split(f"{sentence} The tide turned.") == [sentence, "The tide turned."]


@pytest.mark.parametrize(
    "expected",
    [
        ["Oram said: “The pier is shut.”", "Tarnwick council agreed."],
        ['Oram said: "The pier is shut."', "Tarnwick council agreed."],
        ["Nobody told me.", "Oram knew."],
        ["The pier shut in May.", "Oram reopened it."],
        ["The council said no.", "Oram appealed."],
        ["They moved to plan B.", "Oram resigned."],
        ["She posted it on X.", "Oram replied."],
        ["She moved to the U.S.", "The farm was sold."],
        ["The kettle was tested by Which?", "It leaked."],
        ["Who runs Tarnwick?", "Oram thinks she does."],
        ["The pier shut.", "“We are sorry,” Oram said."],
        ["“The pier is shut.", "It is unsafe.", "We are sorry,” Oram said."],
        ["The pier shut.", "(It was rotten.)", "Oram left."],
        ["The “pier shut.", "Oram left.", "Nobody closed the quotation."],
        ["The pier shut.", "eFerry lost its berth."],
    ],
)
def test_sentences_are_never_left_joined(expected):
    assert split(" ".join(expected)) == expected


def test_a_missing_space_does_not_hide_a_break():
    assert split("The pier shut.It was rotten.") == ["The pier shut.", "It was rotten."]


@pytest.mark.parametrize(
    ("sentence", "stray"),
    [
        ("We lost,” Oram said, adding: “It hurts.", True),
        ('We lost," Oram said, adding: "It hurts.', True),
        ("(The pier is shut.", True),
        ("The pier is shut.)", True),
        ("It is a) shut and b) rotten.", False),
        ("“We lost,” Oram said, “and it hurts.”", False),
    ],
)
def test_marks_that_do_not_pair_up_are_spotted(sentence, stray):
    assert has_stray_mark(sentence) is stray


@given(st.lists(st.sampled_from([*".?!…“”‘’\"'()[] ", ". ", "Mr", "The ", "pier", "A", "1"])).map("".join))
def test_splitting_loses_no_text(text):
    pieces = split(clean(text))
    assert all(pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
