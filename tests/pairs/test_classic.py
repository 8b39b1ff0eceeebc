from collections import Counter

from guardian_rte import sample
from guardian_rte.formats import rte_xml
from guardian_rte.pairs import classic
from guardian_rte.pairs.story import Story
from guardian_rte.settings import Rules
from guardian_rte.stages.importing import import_dumps
from guardian_rte.stages.publish import publish
from tests.conftest import dataset, digest, real_results, with_settings
from tests.fiction import result


def story(name, *passages):
    passages = [[f"Boat number {n} of the fleet reached France in good time." for n in p] for p in passages]
    return Story(name, f"France welcomes the {name} fleet of boats", passages, "")


def numbers(candidates):
    return [
        tuple(int(side.split()[2]) for side in (c.pair.text, c.pair.hypothesis)) for c in candidates if not c.pair.label
    ]


def test_false_pairs_are_adjacent_later_sentences_in_order():
    _, candidates = classic.build_day([story("first", [1, 2, 3, 4], [5, 6])], Rules())
    assert numbers(candidates) == [(2, 3), (3, 4), (5, 6)]


def test_a_long_story_makes_up_for_short_ones():
    couples, _ = classic.build_day([story("long", range(9)), story("short", [20]), story("brief", [21])], Rules())
    assert len(couples) == 3
    assert {couple.false.article for couple in couples} == {"long"}


def test_spare_true_pairs_are_left_out_to_keep_the_labels_level():
    couples, candidates = classic.build_day([story("long", [1, 2, 3]), story("short", [20])], Rules())
    assert len(couples) == 1
    assert Counter(c.reason for c in candidates) == {None: 2, "not_needed": 1}


def test_legally_sensitive_articles_are_in_only_on_request(store, settings, load):
    load([result(1), result(2, legallySensitive="true")])
    assert b"Japan" not in dataset(store, settings)
    assert b"Japan" in dataset(store, with_settings(settings, include_legally_sensitive=True))


def test_a_change_of_rules_comes_with_a_new_version(store, settings):
    """When this fails, raise classic.VERSION so that users' days are rebuilt, then update both values."""
    import_dumps(store, [sample.ARTICLES])
    assert (classic.VERSION, digest(dataset(store, settings))) == (1, "7e8bb47c2ea1")


def test_real_days_give_enough_sound_pairs(store, settings, load, real_data):
    load(results := real_results(real_data, "2024-10")[:900])
    pairs = list(rte_xml.read(publish(store, settings).path / "classic.xml"))
    assert len(pairs) >= 0.85 * len(results)
    assert len({(pair.text, pair.hypothesis) for pair in pairs}) == len(pairs) == 2 * sum(p.entails for p in pairs)
    for side in (side for pair in pairs for side in (pair.text, pair.hypothesis)):
        assert 30 <= len(side) <= 500
        assert side == side.strip()
        assert sum(map(side.count, '"“”')) % 2 == 0
