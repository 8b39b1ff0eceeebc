"""Answers against what plain Python finds in the fictional corpus."""

import json
from collections import Counter
from datetime import date, timedelta
from functools import partial

import psycopg2
import pytest

from benchmarks.ranker import corpus
from guardian_rte import api
from guardian_rte.days import DayRange
from guardian_rte.errors import Failure
from guardian_rte.questions import answering, mentions
from guardian_rte.questions.learning import train_ranker
from guardian_rte.stages.publish import publish
from guardian_rte.stages.purge import purge
from guardian_rte.store import queries
from guardian_rte.store.removals import Selection
from tests.conftest import cli, everything_in

ARTICLES = sorted(corpus.articles(120), key=lambda article: article["webPublicationDate"])


def matching(*names, section=None, author=None, days=("", "9")):
    return [
        article
        for article in ARTICLES
        if all(name in article["fields"]["body"] for name in names)
        and section in (None, article["sectionId"])
        and author in (None, article["fields"]["byline"])
        and days[0] <= article["webPublicationDate"][:10] <= days[1]
    ]


@pytest.fixture
def ask(store, settings, load):
    load(ARTICLES)
    return partial(answering.ask, store, settings)


def test_questions_get_the_answers_that_the_articles_give(ask):
    [(busiest, _)] = Counter(article["fields"]["byline"] for article in matching("Japan")).most_common(1)
    for question, wanted in {
        "How many politics articles mentioned Helen Marwick in November 2024?": [
            len(matching("Helen Marwick", section="politics", days=("2024-11", "2024-12")))
        ],
        "How many articles did Tessa Marlbrook write?": [len(matching(author="Tessa Marlbrook"))],
        "How many articles mention Tessa Marlbrook?": [len(matching("Tessa Marlbrook"))],
        "count stories naming marwick but not germany": [
            len(matching("Marwick")) - len(matching("Marwick", "Germany"))
        ],
        "Who wrote about Japan most often?": [busiest],
        "List the articles by Quillfeather after 1 February 2025": [
            article["id"] for article in matching(author="Owen Quillfeather", days=("2025-02-02", "9"))
        ],
        "When was Kenya first mentioned?": [matching("Kenya")[0]["webPublicationDate"][:10]],
        "Show the 2 latest world news pieces": [article["id"] for article in matching(section="world")[:-3:-1]],
        "How many sections are there?": [len({article["sectionId"] for article in ARTICLES})],
        "Which place is mentioned most?": [max(corpus.PLACES, key=lambda place: len(matching(place)))],
        "How many articles mention Zebulon Quarrington?": [0],
        "How many articles did Nadia Hurlock write?": [0],
        "How many articles are in the politics section?": [len(matching(section="politics"))],
    }.items():
        assert ask(question).described()["answer"] == wanted, question


@pytest.mark.parametrize(
    "question",
    [
        "What is the average length of a politics article?",
        "How many articles criticise Helen Marwick?",
        "How many articles are about climate change?",
        "How many articles are not in the politics section?",
        "How many headlines mention Helen Marwick?",
        "How many articles are there'; drop table articles; --",
    ],
)
def test_it_says_so_when_no_reading_fits(ask, question):
    found = ask(question)
    assert (found.query, found.rows) == (None, [])
    assert found.notes[0].startswith("No reading fits")


def test_a_name_that_two_people_share_is_pointed_out(ask, load):
    other = ARTICLES[0] | {"id": "fictional/other"}
    body = "<p>The minister Peter Marwick said that he would sail.</p>"
    load([other | {"fields": {"headline": "Boats", "byline": "Ruth Marlbrook Boats editor", "body": body}}])
    assert "Ruth Marlbrook" in ask("How many articles did Marlbrook write?").notes[0]
    assert "Helen Marwick, Peter Marwick" in ask("How many articles mention Marwick?").notes[0]


def test_the_command_gives_json_and_exports_the_published_pairs(ask, store, settings, tmp_path):
    published = [
        p for p in api.read_pairs(publish(store, settings).path) if p.extras["section"] == "world" and p.entails
    ]
    found = json.loads(
        cli("ask", "How many TRUE pairs come from world articles?", "--json", "--export", tmp_path / "o.xml").stdout
    )
    assert found["answer"] == [len(published)] != [0]
    assert found["reading"] == "number of classic TRUE pairs from articles in the world section"
    assert "world" in found["parameters"]
    assert "world" not in found["sql"]
    assert [(p.id, p.text) for p in api.read_pairs(tmp_path / "o.xml")] == [
        (p.extras["uid"], p.text) for p in published
    ]
    assert "No reading fits" in cli("ask", "Why is the sky blue?", status=1).stderr

    for question, wanted in (
        ("Which section has the most articles?", "australia-news"),
        ("What is the first article?", None),
    ):
        answering.export(store, ask(question).query, tmp_path / "o.csv")
        articles = {pair.extras["article"] for pair in api.read_pairs(tmp_path / "o.csv")}
        assert articles <= ({a["id"] for a in matching(section=wanted)} if wanted else {ARTICLES[0]["id"]})
        assert articles


def test_the_index_follows_withdrawals_and_purges(ask, store, settings):
    assert ask("How many articles are there?").rows == [(120,)]
    store.rows("UPDATE articles SET withdrawn_at = now() WHERE id = %s", ARTICLES[0]["id"])
    assert ask("How many articles are there?").rows == [(119,)]
    purge(store, settings, Selection(tuple(article["id"] for article in matching("Nadia Hurlock")), None, None))
    assert "Hurlock" not in everything_in(settings.database_url.get_secret_value())


def test_a_purge_forgets_no_name_that_is_left_and_a_reload_is_indexed(ask, store, settings, load):
    question, last = "How many articles did Marlbrook write?", matching(author="Tessa Marlbrook")[-1]
    [(before,)] = ask(question).rows
    day = date.fromisoformat(last["webPublicationDate"][:10])
    purge(store, settings, Selection((), DayRange(day, day), None))
    assert ask(question).rows == [(before - len(matching(author="Tessa Marlbrook", days=(str(day), str(day)))),)]
    purge(store, settings, Selection((), DayRange(day - timedelta(30), day), None))
    load(ARTICLES)
    assert ask(question).rows == [(before,)]


def test_an_export_of_nothing_leaves_the_file_alone(ask, store, tmp_path):
    (target := tmp_path / "kept.jsonl").write_text("kept")
    with pytest.raises(Failure, match="No pairs match"):
        answering.export(store, ask("How many articles mention Zebulon Quarrington?").query, target)
    assert target.read_text() == "kept"


def test_names_are_told_from_the_words_around_them():
    text = "Yesterday Helen Marwick left Northern Ireland for Ireland, where Marwick stayed."
    assert list(mentions.names_in(text)) == ["Helen Marwick", "Northern Ireland", "Ireland"]


def test_a_query_can_neither_write_nor_run_on(store, monkeypatch):
    monkeypatch.setattr(queries, "SECONDS", 0.05)
    monkeypatch.setattr(queries, "sql", lambda text: (text, []))
    with pytest.raises(psycopg2.errors.ReadOnlySqlTransaction):
        queries.run(store, "DELETE FROM articles")
    with pytest.raises(Failure, match="took over"):
        queries.run(store, "SELECT pg_sleep(5)")


def test_new_wording_is_learned_from_answers_alone(ask, store, settings, tmp_path):
    given = {
        f"{start} headcount of {rest}": [len(matching(**known))]
        for start in ("Yarn", "The yarn", "Give me the yarn", "What is the yarn", "Show the yarn", "Find the yarn")
        for rest, known in (("Tessa Marlbrook", {"author": "Tessa Marlbrook"}), ("politics", {"section": "politics"}))
    }
    (tmp_path / "asked.jsonl").write_text("\n".join(json.dumps({"question": q, "answer": a}) for q, a in given.items()))
    assert ask("Get the yarn headcount of football").query is None
    train_ranker(store, settings, [tmp_path / "asked.jsonl"], tmp_path / "ranker")
    assert ask("Get the yarn headcount of football", tmp_path / "ranker").rows == [(len(matching(section="football")),)]


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("Nora Vexley in New York and Ruth O’Pell Political editor", ["Nora Vexley", "Ruth O'Pell"]),
        ("Interviews by Simon Aldergate, Alice van der Beck and agencies", ["Alice van der Beck", "Simon Aldergate"]),
        ("Letters", []),
    ],
)
def test_a_byline_gives_its_authors(byline, authors):
    assert mentions.authors_of({"fields": {"byline": byline}}) == authors
