"""Every format gives back what it was given, or says what it changed."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian_rte import api
from guardian_rte.api import Entity, Example, Label, Utterance

AWKWARD = [
    "<t>",
    "&amp;",
    "]]>",
    "<!--",
    "-->",
    '"',
    "'",
    "=1+1",
    "-",
    "@",
    ",",
    ";",
    "\\",
    "[",
    "]",
    "(x)",
    "{}",
    "#",
    ": ",
]
PIECE = st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=4) | st.sampled_from([*AWKWARD, " ", "é"])
LINE = st.lists(PIECE, max_size=6).map("".join)
WORDS = LINE.map(str.strip).filter(bool)
TEXT = st.lists(LINE | st.sampled_from("\t\n\r"), max_size=3).map("".join).map(str.strip)
NAME = st.sampled_from(["LOC", "org_name", "Station Start", "a:b", "Größe", "E_MAIL"])
PAIRS = st.lists(
    st.builds(
        Example,
        WORDS,
        st.sampled_from(Label),
        TEXT,
        TEXT,
        st.none() | WORDS,
        st.booleans(),
        st.dictionaries(st.sampled_from(["task", "genre"]), WORDS),
    ),
    min_size=1,
    max_size=4,
)


@st.composite
def utterances(draw):
    text, entities = draw(WORDS), []
    for surface, label, value, after in draw(
        st.lists(st.tuples(WORDS, NAME, st.none() | WORDS, st.just("") | WORDS), max_size=3)
    ):
        text += " "
        entities.append(Entity(len(text), len(text) + len(surface), label, None if value == surface else value))
        text += surface + after
    return Utterance(text, draw(NAME), tuple(entities), draw(st.none() | st.booleans()))


UTTERANCES = st.lists(utterances(), min_size=1, max_size=3)
often = settings(deadline=None, max_examples=60)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("round-trip") / "file"


@pytest.mark.parametrize("name", ["rte-xml", "jsonl", "csv", "parquet"])
@given(pairs=PAIRS)
@often
def test_pairs_survive_whole(path, name, pairs):
    assert api.write(pairs, path, name).notes == {}
    assert list(api.read_pairs(path, name)) == pairs


@given(pairs=PAIRS)
@often
def test_pairs_survive_glue_but_for_breaks_and_extra_columns(path, pairs):
    def spaced(text):
        return text.translate(dict.fromkeys(map(ord, "\t\n\r"), " "))

    notes = api.write(pairs, path, "glue-tsv").notes
    expected = [Example(p.id, p.label, spaced(p.text), spaced(p.hypothesis)) for p in pairs]
    assert list(api.read_pairs(path, "glue-tsv")) == expected
    assert bool(notes) is (expected != pairs)


@pytest.mark.parametrize("name", ["rasa-md", "rasa-yaml", "nlu-tsv", "docbin"])
@given(sentences=UTTERANCES)
@often
def test_sentences_survive_with_their_brackets(path, name, sentences):
    notes = api.write(sentences, path, name).notes
    expected = [replace(s, training=None) for s in sentences] if name == "rasa-md" else sentences
    assert [replace(s, tokens=()) for s in api.read_utterances(path, name)] == expected
    assert bool(notes) is (expected != sentences)


@given(sentences=UTTERANCES)
@often
def test_sentences_survive_nlu_json_but_for_entities_inside_a_token(path, sentences):
    def named(s):
        return s.text, s.intent, s.training, [(e.label, e.value or s.text[e.start : e.end]) for e in s.entities]

    notes = api.write(sentences, path, "nlu-json").notes
    back = list(api.read_utterances(path, "nlu-json"))
    assert list(map(named, back)) == list(map(named, sentences))
    assert bool(notes) is (back != sentences)


@pytest.mark.parametrize("name", ["bio2", "bioes", "bmewo", "bmewo+", "conll2003"])
@given(sentences=UTTERANCES)
@often
def test_entities_survive_as_tags(path, name, sentences):
    def unspaced(s):
        spans = [("".join(s.text[e.start : e.end].split()), e.label.replace(" ", "_")) for e in s.entities]
        return "".join(s.text.split()), spans

    assert any("intent" in note for note in api.write(sentences, path, name).notes)
    back, written = list(api.read_utterances(path, name)), path.read_bytes()
    assert list(map(unspaced, back)) == list(map(unspaced, sentences))
    assert api.write(back, path, name).notes == {}
    assert path.read_bytes() == written
