"""The rules around the model, with one that agrees to everything."""

import pytest

from guardian_rte.pairs.curated.edition import build_day
from guardian_rte.pairs.story import read_story
from guardian_rte.settings import Curation, Rules

OTHER = ("Maria Lopez wins prize for first novel", "Maria Lopez has won a prize for a first novel about bees.")


def pairs_of(*stories):
    results = [
        {
            "id": str(number),
            "sectionId": "uk-news",
            "fields": {
                "headline": headline,
                "standfirst": "".join(standfirst),
                "body": f"<p>{body}</p><p>On Monday, {headline.split()[1]} said that was all there was to say.</p>",
            },
        }
        for number, (headline, body, *standfirst) in enumerate(stories)
    ]
    day = [read_story(result, Rules()) for result in results]
    couples, _ = build_day(day, Rules(), Curation(), lambda pairs: [float(pair.label) for pair in pairs])
    return [pair for couple in couples for pair in (couple.true, couple.false)]


def renamed(headline, body):
    return [p for p in pairs_of((f"John Carter {headline}", f"John Carter {body}"), OTHER) if p.kind == "new_name"]


def test_a_harmless_statement_gets_another_persons_name():
    made = renamed("opens new bakery in old town", "has opened a new bakery in the old town.")
    assert "Maria Lopez opens new bakery in old town" in [pair.hypothesis for pair in made]


@pytest.mark.parametrize(
    ("headline", "body"),
    [
        ("strangled his neighbour in old town", "strangled a neighbour in the old town."),
        ("took kickbacks from old town bakery", "took kickbacks from a bakery in the old town."),
        ("is laid to rest in old town", "has been laid to rest in the old town."),
        ("took £400 from old town bakery", "took £400 from a bakery in the old town. A jury heard that on Monday."),
    ],
)
def test_no_crime_or_death_is_moved_onto_another_person(headline, body):
    assert renamed(headline, body) == []


def test_an_accusation_never_loses_its_speaker():
    story = (
        "Maria Lopez: John Carter stole £400 from bakery",
        "Maria Lopez has said John Carter stole £400 from a bakery.",
    )
    assert not [pair for pair in pairs_of(story) if pair.hypothesis.startswith("John Carter stole")]


def test_no_pair_is_made_twice():
    pairs = pairs_of(
        (
            "Tarnco buys 40 in-store cafes in Scotland",
            "Tarnco has purchased 40 in-store cafes in Scotland.",
            "Tarnco buys 40 instore cafes in Scotland",
        )
    )
    assert len({pair.key for pair in pairs}) == len(pairs) > 0


@pytest.mark.parametrize("number", ["9" * 320, "0." + "1" * 330, "sıx"], ids=range(3))
def test_an_odd_number_does_not_fail_the_day(number):
    pairs = pairs_of((f"Tarnco sells {number} boats to Norway", f"Tarnco has sold {number} paper boats to Norway."))
    assert "changed_number" not in {pair.kind for pair in pairs}
