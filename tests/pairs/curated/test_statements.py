import pytest

from guardian_rte.pairs.curated.statements import have_verbs, is_news, statement_in
from guardian_rte.pairs.curated.wording import even_typography, mentions, specifics
from guardian_rte.pairs.story import Story

PLAIN = "Council closes Tarnwick pier after storm"


@pytest.mark.parametrize(
    "headline",
    [
        PLAIN,
        f"{PLAIN}.",
        f"{PLAIN} – report",
        f"{PLAIN} – as it happened",
        "Revealed: council closes Tarnwick pier after storm",
        "‘We had no choice’: council closes Tarnwick pier after storm",
        f"{PLAIN}: ‘We had no choice’",
    ],
)
def test_labels_quotations_and_endings_are_taken_off(headline):
    assert statement_in(headline) == PLAIN


@pytest.mark.parametrize(
    "headline",
    [
        "Will the council close Tarnwick pier?",
        "Tarnwick pier: how a storm closed a landmark",
        "I walked Tarnwick pier on its last day",
        "‘The pier was the heart of this town’",
        "First the pier. Now the lighthouse is closing",
        "Pier closes",
    ],
)
def test_other_headlines_hold_no_statement(headline):
    assert statement_in(headline) is None


def test_a_statement_needs_a_verb_but_may_leave_out_is_or_will():
    lines = [PLAIN, "Council to close the pier", "Pier closed by storm", "The best piers in the north of England"]
    assert have_verbs(lines) == [True, True, True, False]


@pytest.mark.parametrize(
    "signs",
    [
        {"title": f"{PLAIN} | A Columnist"},
        {"title": "Low Water review – a pier falls"},
        {"title": "Friday briefing: pier closes, ferry sinks"},
        {"section": "commentisfree"},
        {"tags": frozenset({"tone/letters"})},
    ],
)
def test_opinion_reviews_and_digests_are_not_news(signs):
    assert is_news(Story("id", PLAIN, [], "", title=PLAIN))
    assert not is_news(Story("id", PLAIN, [], "", **{"title": PLAIN} | signs))


def test_headlines_and_prose_end_up_in_the_same_typography():
    expected = "Mayor's \"bold\" plan – the fans' view"
    assert even_typography("Mayor's 'bold' plan - the fans' view") == expected
    assert even_typography("Mayor’s “bold” plan — the fans’ view") == expected


def test_names_and_numbers_match_across_their_spellings():
    wanted = specifics("Divers find three French boats worth £1,200 off UK", "The divers said so.")
    assert wanted <= mentions("In Britain, 3 boats from France, worth £1200, were found.")
    assert not wanted <= mentions("In Britain, four boats from France, worth £1200, were found.")
