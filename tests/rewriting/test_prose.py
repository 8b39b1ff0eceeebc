import pytest

from guardian_rte.pairs.curated import claims
from guardian_rte.pairs.story import Story
from guardian_rte.settings import Rules

OPENING = "The transport minister, Helen Marwick, said on Monday that the ferry would close."


def story(*sentences):
    return Story("fictional/ferry", "Ferry to close", [list(sentences)], " ".join(sentences))


def last_sentence(*sentences):
    found = [s.text for s in claims.sentences_of(story(*sentences), Rules()) if sentences[-1][-15:] in s.text]
    return found[0] if found else None


@pytest.mark.parametrize(
    ("sentences", "rewritten"),
    [
        (["She denied that the decision was rushed."], "Helen Marwick denied that the decision was rushed."),
        (["Her plan would save £3m over four years."], "Helen Marwick's plan would save £3m over four years."),
        (
            ['"It is a sad day," she said.', "But she added that buses would run instead."],
            "But Helen Marwick added that buses would run instead.",
        ),
    ],
)
def test_a_certain_antecedent_takes_the_pronouns_place(sentences, rewritten):
    assert last_sentence(OPENING, *sentences) == rewritten


@pytest.mark.parametrize(
    "sentences",
    [
        ["Helen Marwick told Nadia Hurlock that the ferry would close.", "She denied that the decision was rushed."],
        ["Helen Marwick met the harbour's manager on Monday morning.", "She denied that the decision was rushed."],
        ["Helen Marwick said that her plan would go ahead.", "He denied that the decision was rushed."],
        ["Gareth Pomfrey met the midwife on Monday morning.", "She denied that the decision was rushed."],
        ["Helen Marwick praised Tollinho after the match on Monday.", "He scored twice in the second half."],
        ["NBT said Quillflix would raise its prices in June.", "It added that the decision was not rushed."],
        [OPENING, "She denied that the decision was a fraud."],
        [OPENING, "They denied that the decision was rushed."],
        [OPENING, "It is understood that the decision was rushed."],
        ["The ferry will close on Monday after forty years.", "The decision had not been rushed, she insisted."],
    ],
)
def test_a_sentence_is_left_out_where_it_is_not_certain_or_is_grave(sentences):
    assert last_sentence(*sentences) is None


def test_a_pair_with_a_rewritten_sentence_is_marked_as_edited():
    told = story(OPENING, "She has promised a new bridge over the Norvale estuary.")
    claim = claims.claim(
        told, "standfirst", "Marwick promises Norvale bridge", list(claims.sentences_of(told, Rules()))
    )
    pair = claim.pair(True, claim.support, claim.source)
    assert (pair.text, pair.edited) == ("Helen Marwick has promised a new bridge over the Norvale estuary.", True)
