import pytest

from guardian_rte.pairs.curated import edits
from guardian_rte.pairs.curated.cast import Name, Sort, casts
from guardian_rte.pairs.curated.likeness import story_keys
from guardian_rte.pairs.curated.retellings import negated_text, reversed_text
from guardian_rte.pairs.curated.summaries import summarise
from guardian_rte.pairs.curated.wording import stems
from guardian_rte.pairs.story import Story
from guardian_rte.text.model import parser

VARLEY, OKAFOR = Name("Helen Varley", Sort.PERSON), Name("Tom Okafor", Sort.PERSON)
FRENCH, IRISH, WALES, ENGLAND = (
    Name("French", Sort.NATIONALITY),
    Name("Irish", Sort.NATIONALITY),
    Name("Wales", Sort.COUNTRY),
    Name("England", Sort.COUNTRY),
)
BACKED = "Helen Varley has backed Tom Okafor in the pier row."


def made(edit, hypothesis, text=BACKED, cast=(VARLEY, OKAFOR), strangers=()):
    return list(edit(edits.Original(text, hypothesis, cast, strangers)))


def test_roles_swap_and_each_name_keeps_its_form():
    assert made(edits.swapped_roles, "Varley backs Tom Okafor in pier row") == ["Tom Okafor backs Varley in pier row"]


@pytest.mark.parametrize("hypothesis", ["Varley meets Okafor on pier", "Varley and Okafor open pier"])
def test_roles_that_are_the_same_are_not_swapped(hypothesis):
    assert made(edits.swapped_roles, hypothesis) == []


def test_a_name_listed_beside_the_right_one_could_be_right_too():
    assert made(edits.wrong_name, "Varley speaks out") == ["Okafor speaks out"]
    assert made(edits.wrong_name, "Varley opens pier", "Helen Varley and Tom Okafor opened the pier.") == []


def test_a_new_name_fits_its_sentence():
    assert made(edits.new_name, "Pier sold to a French firm", cast=[FRENCH], strangers=[OKAFOR, IRISH]) == [
        "Pier sold to an Irish firm"
    ]


@pytest.mark.parametrize(
    ("hypothesis", "name", "stranger"),
    [
        ("Pier opens in England", ENGLAND, WALES),
        ("Varley opens her pier", VARLEY, OKAFOR),
        ("Varley Street pier opens", VARLEY, OKAFOR),
        ("Tarnwick buys pier", Name("Tarnwick", Sort.CLUB), Name("Tarnwick Rovers", Sort.CLUB)),
    ],
)
def test_a_name_is_not_changed_for_an_alias_or_in_part(hypothesis, name, stranger):
    assert made(edits.new_name, hypothesis, cast=[name], strangers=[stranger]) == []


def test_a_number_changes_and_keeps_its_shape():
    [changed] = made(edits.changed_number, "Pier repairs cost £4,000 a day")
    assert changed in {f"Pier repairs cost £{n},000 a day" for n in (2, 3, 5, 6)}


@pytest.mark.parametrize(
    "hypothesis",
    [
        "Repairs cost up to £40m",
        "Pier must reopen by 2030",
        "Staff at No 10 visit pier",
        "Rovers win 3-0",
        "Pier hosts Six Nations",
    ],
)
def test_a_number_that_is_a_bound_or_a_name_is_left_alone(hypothesis):
    assert made(edits.changed_number, hypothesis) == []


def test_outcomes_reverse_but_idioms_do_not():
    assert made(edits.reversed_outcome, "Varley rejects pier plan") == ["Varley accepts pier plan"]
    assert made(edits.reversed_outcome, "Pier will not float") == ["Pier will float"]
    assert made(edits.reversed_outcome, "Varley raises concerns over pier") == []
    assert made(edits.reversed_outcome, "Varley backs down over pier") == []


@pytest.mark.parametrize(
    "words",
    [
        "was arrested",
        "has died",
        "dies aged 90",
        "is accused of it",
        "faces fraud inquiry",
        "was jailed",
        "was stabbed",
        "the late mayor",
    ],
)
def test_crime_and_death_are_never_edited(words):
    assert edits.is_editable("Varley opens pier", "The diet of a stable")
    assert not edits.is_editable("Varley opens pier", f"Varley, {words}, was there")


def test_only_names_whose_sort_is_sure_are_cast():
    text = "The French minister, Helen Varley, has sold the Bank of Tarnwick to Norway."
    [cast] = casts([text], [Story("id", "", [], f"{text} On Monday, Varley said it was time. ")])
    assert cast == [FRENCH, VARLEY, Name("Norway", Sort.COUNTRY)]


def test_a_main_clause_becomes_a_headline():
    [summary] = summarise(["The mayor, Helen Varley, has rejected a plan to sell the pier, angering traders."])
    assert summary == ("Helen Varley rejects plan to sell pier", "Helen Varley dismisses plan to sell pier")


@pytest.mark.parametrize(
    "sentence",
    [
        "Helen Varley has not rejected the plan to sell the old pier.",
        "Helen Varley will reject the plan to sell the pier if it is dear.",
        "Helen Varley was rejected by the owners of the old pier.",
        "The company rejected this plan to sell the old pier.",
        "Helen Varley jumped into the race for the mayoralty of the town.",
    ],
)
def test_a_denied_hedged_or_figurative_clause_gives_no_summary(sentence):
    assert summarise([sentence]) == [None]


def test_two_tellings_share_a_key_and_two_stories_do_not():
    lead = (
        "Tarnwick council has closed the Victorian pier after engineers found rot in eleven wooden legs during a survey"
    )
    keys = set(story_keys(stems(lead)))
    assert keys & set(story_keys(stems(lead.replace("closed", "shut"))))
    assert not keys & set(story_keys(stems("Tarnwick council has opened a library after readers raised the money")))


def test_a_count_or_a_lower_bound_only_grows():
    for n in range(20):
        for hypothesis in (f"Pier {n}x draws 400 anglers", f"Pier {n}x costs more than £400"):
            [changed] = made(edits.changed_number, hypothesis)
            assert any(f"{larger}00" in changed for larger in "567")


def test_a_text_is_retold_only_where_the_hypothesis_rests_on_its_main_verb():
    doc = parser()("Helen Varley has rejected a plan to sell the pier, which divers say is rotten.")
    assert reversed_text(doc, "Varley dismisses plan to sell pier") == doc.text.replace("rejected", "accepted")
    assert negated_text(doc, "Varley dismisses plan to sell pier") == doc.text.replace("has", "has not")
    assert reversed_text(doc, "Pier is rotten, say divers") is negated_text(doc, "Pier is rotten, say divers") is None


def test_a_text_that_goes_on_to_presume_its_main_clause_is_not_retold():
    doc = parser()("Helen Varley has rejected a plan to sell the pier, calling the rejection overdue.")
    assert negated_text(doc, "Varley dismisses plan to sell pier") is None
