import json
from itertools import permutations

import pytest

from guardian_rte.errors import Failure
from guardian_rte.formats import rte_xml
from guardian_rte.stages.explain import explain
from guardian_rte.stages.importing import import_dumps
from guardian_rte.stages.publish import publish
from guardian_rte.store import articles, scans
from tests.conftest import stored_ids
from tests.fiction import DAY, START, edited, name, result, week


def without(original, *names):
    fields = {key: value for key, value in original["fields"].items() if key not in names}
    return {key: value for key, value in original.items() if key not in names} | {"fields": fields}


def test_imports_move_no_watermark_and_complete_no_day(store, load):
    assert load(week()).counts["new"] == 18
    assert load(week()).counts["unchanged"] == 18
    assert (scans.watermark(store), scans.complete_days(store)) == (None, [])


def test_the_result_is_kept_whole(store, load):
    load(
        [original := result(1, byline="A back\\slash,\ta tab and a\nnewline", trailText="'); DROP TABLE articles; --")]
    )
    assert store.value("SELECT result FROM articles") == original


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        (result(1), without(edited(result(1), START + DAY), "body", "tags")),
        (without(result(1), "lastModified"), without(result(1), "body")),
        (without(result(1, bodyText="Plain text."), "body"), without(result(1), "tags")),
        (without(result(1), "tags"), result(1)),
    ],
)
def test_the_better_copy_wins_in_any_order(store, load, loser, winner):
    for batches in ([[loser], [winner]], [[winner], [loser]], *([copies] for copies in permutations([loser, winner]))):
        store.rows("DELETE FROM articles")
        for batch in batches:
            load(batch)
        assert store.value("SELECT result FROM articles") == winner


def test_unusable_results_are_recorded_with_their_reason_and_the_rest_go_on(store, load):
    load(
        [
            without(result(1), "id"),
            result(2) | {"type": "crossword"},
            without(result(3), "webPublicationDate"),
            result(4, body=["not", "text"]),
            result(5) | {"tags": "news"},
            result(6, body="x" * 2_000_001),
            result(7),
        ]
    )
    assert stored_ids(store) == {name(7)}
    assert articles.refusals(store) == {"malformed": 2, "no_date": 1, "no_id": 1, "not_an_article": 1, "too_large": 1}
    load([result(3)])
    assert "no_date" not in articles.refusals(store)


def test_hostile_characters_break_neither_postgres_nor_the_xml(store, settings, load):
    odd = result(1, headline="Ferry\0 firm\ud800 in France\x0b orders \x1b\uffff<b & ]]> boats")
    odd["fields"]["body"] = odd["fields"]["body"].replace("imaginary", "ima\0gi\udfffna&#1;ry &lt;script&gt; &amp;amp;")
    load([odd | {"id": "fictional/\0odd\t\\name\ud800"}])
    [true] = [pair for pair in rte_xml.read(publish(store, settings).path / "classic.xml") if pair.entails]
    assert true.hypothesis == "Ferry firm in France orders <b & ]]> boats"
    assert true.text.startswith("An imaginary <script> &amp; ferry firm")


def test_html_past_the_depth_limit_is_left_out_with_its_reason(store, settings, load):
    load([result(1, body="<div>" * 5000 + "<p>Deep down in France there is a sentence.</p>")])
    assert explain(store, settings, name(1)).reason == "html_too_deep"


def test_a_dump_with_only_body_text_gives_pairs(store, settings, load):
    text = result(1)["fields"]["body"].replace("<p>", "").replace("</p>", " ")
    load(
        [
            without(result(1, bodyText=text), "body", "headline")
            | {"webTitle": "Boats for France, and why not | A Writer"}
        ]
    )
    true, _ = explain(store, settings, name(1)).candidates["classic"]
    assert (true.pair.hypothesis, true.reason) == ("Boats for France, and why not", "too_short")
    assert true.pair.text.endswith("paper boats this spring.")


def test_damage_fails_the_import_after_the_rest_is_stored(store, tmp_path):
    (path := tmp_path / "dump.jsonl").write_text(f"{json.dumps(result(1))}\n{{oops\n{json.dumps(result(2))}")
    with pytest.raises(Failure, match=r"dump.jsonl:2: not valid JSON"):
        import_dumps(store, [path])
    assert len(stored_ids(store)) == 2


def test_an_import_that_finds_nothing_fails(store, tmp_path):
    with pytest.raises(Failure, match="No API results"):
        import_dumps(store, [tmp_path])
