import csv
import json
import re
from collections import Counter

import datasets
import pytest
import spacy
from spacy.tokens import DocBin

from guardian_rte import api
from guardian_rte.api import Entity, Example, Label, Utterance
from guardian_rte.formats.catalogue import FORMATS
from guardian_rte.stages.publish import publish
from tests.conftest import cli
from tests.fiction import week

PAIR_FORMATS = [name for name, form in FORMATS.items() if form.of_pairs and form.writer]
SENTENCE_FORMATS = [name for name, form in FORMATS.items() if not form.of_pairs]
CAMPUS = "## intent:where\n- [Stanford University](ORG) located at [California](LOC)\n"
TABLE = 'premise,hypothesis,label\n"Café “Sun”, shut",It is open,contradiction\nIt rains,It is wet,entailment\n'


@pytest.fixture
def file(tmp_path):
    def file(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return file


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("rte/rte1_dev.xml", {"entailment": 283, "not_entailment": 284}),
        ("rte/rte2_dev.xml", {"entailment": 210, "not_entailment": 190}),
        ("rte/rte3_dev.xml", {"entailment": 412, "not_entailment": 388}),
        ("rte/guardian-2012-sample.xml", {"entailment": 10, "not_entailment": 10}),
        ("sick/SICK_train.txt", {"contradiction": 665, "entailment": 1299, "neutral": 2536}),
        ("sick/SICK_trial.txt", {"contradiction": 74, "entailment": 144, "neutral": 282}),
        ("mrpc/msr-para-train.tsv", {"entailment": 2407, "not_entailment": 1169}),
        ("mrpc/msr-para-val.tsv", {"entailment": 346, "not_entailment": 154}),
    ],
)
def test_real_pairs_convert_intact(real_data, tmp_path, name, labels):
    def sides(path):
        # A few have line breaks or control characters, which TSV and XML turn into spaces.
        return [
            (p.id, p.label, *(re.sub("[\0-\x1f]", " ", s) for s in (p.text, p.hypothesis)))
            for p in api.read_pairs(path)
        ]

    for form in PAIR_FORMATS:
        assert api.convert(real_data / name, tmp_path / "out", form).labels == labels
        assert sides(tmp_path / "out") == sides(real_data / name)


@pytest.mark.parametrize(
    ("name", "sentences", "entities"),
    [("AskUbuntuCorpus.json", 162, 129), ("ChatbotCorpus.json", 206, 500), ("askubuntu.tsv", 162, 129)],
)
def test_real_sentences_convert_intact(real_data, tmp_path, name, sentences, entities):
    original = list(api.read_utterances(real_data / "nlu" / name))
    assert (len(original), sum(len(s.entities) for s in original)) == (sentences, entities)
    for form in SENTENCE_FORMATS:
        api.convert(real_data / "nlu" / name, tmp_path / "out", form)
        for before, after in zip(original, api.read_utterances(tmp_path / "out"), strict=True):
            assert Counter(e.label for e in after.entities) == Counter(e.label for e in before.entities)
            assert after.intent == (before.intent if "intent" in FORMATS[form].holds else None)
            assert after.training == (before.training if "training flag" in FORMATS[form].holds else None)


def test_offsets_in_nlu_json_are_inclusive_token_positions(real_data, tmp_path):
    api.convert(real_data / "nlu/ChatbotCorpus.json", tmp_path / "out.yml")
    api.convert(tmp_path / "out.yml", tmp_path / "out.json")
    files = real_data / "nlu/ChatbotCorpus.json", tmp_path / "out.json"
    before, after = ([sorted(s["entities"], key=str) for s in json.loads(f.read_bytes())["sentences"]] for f in files)
    assert before == after


@pytest.mark.parametrize(
    ("form", "tags"),
    [
        ("bio2", "B-ORG I-ORG O O B-LOC"),
        ("bioes", "B-ORG E-ORG O O S-LOC"),
        ("bmewo", "B_ORG E_ORG O O W_LOC"),
        ("bmewo+", "B_ORG E_ORG ORG_O O_LOC W_LOC"),
    ],
)
def test_each_scheme_has_its_own_tags(file, tmp_path, form, tags):
    api.convert(file("in.md", CAMPUS), tmp_path / "out", form)
    assert (tmp_path / "out").read_text().split()[1::2] == tags.split()


def test_iob1_is_read_and_its_other_columns_are_kept(file, tmp_path):
    lines = [
        "-DOCSTART- -X- -X- O",
        "",
        "U.N. NNP I-NP I-ORG",
        "Chad NNP I-NP I-LOC",
        "Mali NNP I-NP B-LOC",
        "met VBD I-VP O",
    ]
    assert api.convert(file("eng.train", "\n".join(lines)), tmp_path / "out.conll").notes == {}
    assert (tmp_path / "out.conll").read_text().strip() == "\n".join(lines).replace("I-ORG", "B-ORG").replace(
        "I-LOC", "B-LOC"
    )


def test_spacy_and_datasets_read_what_is_written_for_them(file, tmp_path):
    api.convert(file("in.md", f"{CAMPUS}## intent:greet\n- hi\n"), tmp_path / "out.spacy")
    doc, _ = DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("en").vocab)
    assert [(name.text, name.label_) for name in doc.ents] == [("Stanford University", "ORG"), ("California", "LOC")]
    assert doc.cats == {"where": 1, "greet": 0}
    api.convert(file("in.csv", TABLE), tmp_path / "out.parquet")
    table = datasets.Dataset.from_parquet(str(tmp_path / "out.parquet"), cache_dir=str(tmp_path / "cache"))
    assert table.features["label"].int2str(table["label"][:]) == ["contradiction", "entailment"]


def test_snli_names_are_read_and_a_pair_with_no_consensus_is_kept(file):
    row = {"pairID": "7a", "sentence1": "A.", "sentence2": "B.", "gold_label": "-", "annotator_labels": ["neutral"]}
    assert list(api.read_pairs(file("snli.jsonl", json.dumps(row)))) == [
        Example("7a", Label.UNLABELLED, "A.", "B.", extras={"annotator_labels": ["neutral"]})
    ]


def test_no_csv_cell_starts_a_formula(tmp_path):
    api.write(
        [Example("=1", Label.ENTAILMENT, "+44 is ours", "@SUM(A1)", "-x", extras={"=c": "\t=1"})], tmp_path / "o.csv"
    )
    cells = [cell for row in csv.reader((tmp_path / "o.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert len(cells) == 14
    assert not any(cell.startswith(tuple("=+-@\t")) for cell in cells)


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r"),
        f"My pairs\n\n{TABLE},,\n\n".replace("\n", "\r\n"),
        "sep=;\nPremise ; Hypothesis ; Label\nCafé “Sun”, shut;It is open;CONTRADICTION\nIt rains; It is wet;TRUE",
        'premise\thypothesis\tlabel\n"Café “Sun”, shut"\tIt is open\tcontradiction\nIt rains\tIt is wet\tentailment\n',
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(file, saved):
    assert list(api.read_pairs(file("saved.csv", saved))) == list(api.read_pairs(file("clean.csv", TABLE)))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"{TABLE}only,two\n", "a.csv:4: this row has 2 cells"),
        ("a.csv", f"{TABLE}a,b,maybe\n", "a.csv:4: the label 'maybe'"),
        ("a.csv", f"{TABLE}a,b,1\n", "a.csv:4: the label 1 is ambiguous"),
        ("a.csv", f'{TABLE}"a,b,neutral\n', "a.csv:4: a quoted cell"),
        ("a.jsonl", '{"premise": "a", "hypothesis": "b"}\n{"premise": ', "a.jsonl:2: not valid JSON"),
        ("a.jsonl", '\n{"premise": "a"}', "a.jsonl:2: this row lacks a side"),
        ("a.parquet", "PAR1 no", "cannot be read as Parquet"),
        ("a.xml", "<other/>", "has no pairs"),
        ("a.md", f"{CAMPUS}stray\n", "a.md:3: expected '## intent:NAME'"),
        ("a.yml", "nlu:\n- intent: a\n  examples: |\n    - b\n    c\n", "a.yml:5: each example"),
        ("a.yml", "nlu:\n- intent: [a\n", "a.yml:3: not valid YAML"),
        (
            "a.json",
            '{"sentences": [\n{"text": "a", "entities": [{"entity": "X", "start": 0, "stop": 1}]}]}',
            "a.json:2",
        ),
        ("a.bio", "a O\nb X-LOC\n", "a.bio:2: expected a token and then its tag"),
        ("a.spacy", "no", "cannot be read as a spaCy DocBin"),
    ],
)
def test_bad_input_is_placed_and_leaves_the_old_output(file, tmp_path, name, content, message):
    target = file("out", "as before")
    with pytest.raises(api.Failure, match=message):
        api.convert(
            file(name, content), target, "csv" if name.endswith(("csv", "jsonl", "parquet", "xml")) else "rasa-md"
        )
    assert target.read_text() == "as before"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out"}


def test_splits_and_folds_are_seeded_and_stratified(tmp_path):
    api.write([Example(str(n), Label.of(n < 80), "a", "b") for n in range(100)], source := tmp_path / "in.jsonl")

    def parts(name, **options):
        written = api.convert(source, tmp_path / name, "jsonl", **options).files
        return [{pair.id: pair.label for pair in api.read_pairs(path)} for path in written]

    split = parts("a", split=(80, 10, 10))
    assert [Counter(part.values())["not_entailment"] for part in split] == [16, 2, 2]
    assert len(split[0] | split[1] | split[2]) == sum(map(len, split)) == 100
    assert split == parts("b", split=(0.8, 0.1, 0.1)) != parts("c", split=(80, 10, 10), seed=1)
    folds = parts("d", folds=5)
    assert sorted(int(name) for test in folds[1::2] for name in test) == list(range(100))
    assert all(
        len(train) == 80 and len(train | test) == 100 for train, test in zip(folds[::2], folds[1::2], strict=True)
    )
    with pytest.raises(api.Failure, match="not empty"):
        parts("d", folds=2)


def test_lower_casing_keeps_entities_in_place(file, tmp_path):
    api.convert(file("in.md", "## intent:Go\n- İzmir to [Leeds](LOC) NOW"), tmp_path / "out.md", lowercase=True)
    assert (tmp_path / "out.md").read_text() == "## intent:Go\n- i̇zmir to [leeds](LOC) now\n"


def test_what_a_format_cannot_hold_is_reported(file, tmp_path, environment):
    nested = Utterance("Bank of Chad", "name", (Entity(0, 12, "ORG"), Entity(8, 12, "LOC")), True)
    api.write([nested], tmp_path / "in.json")
    done = cli("convert", tmp_path / "in.json", tmp_path / "out", "--to", "bio2")
    assert all(lost in done.stderr for lost in ("intent", "training flag", "overlapping"))
    assert "but pairs are needed" in cli("convert", tmp_path / "in.json", tmp_path / "o.csv", status=2).stderr


def test_a_snapshot_gives_its_pairs_or_its_model_labelled_sentences(store, settings, load, tmp_path):
    load(week(days=1))
    path = publish(store, settings).path
    assert api.convert("latest", tmp_path / "o.jsonl").labels == {"entailment": 6, "not_entailment": 6}
    assert api.convert(path, tmp_path / "o.md").labels == {"fictional": 24}
    assert (tmp_path / "o.md").read_text().startswith("<!-- model-labelled")
    assert "Nobody in [Japan](GPE)" in (tmp_path / "o.md").read_text()
    with pytest.raises(api.Failure, match="inside a snapshot"):
        api.convert(path, path / "more.csv")


@pytest.mark.parametrize(
    "content",
    ["# newdoc id = x\n1\tIn\tO\n2\tLeeds\tB-LOC\n", "1\tIn\tO\tO\n2\tLeeds\tB-LOC\tO\n", "In _ _ O\nLeeds _ _ B-LOC"],
)
def test_token_numbers_and_comments_are_not_words(file, content):
    [sentence] = api.read_utterances(file("a.conll", content))
    assert (sentence.text, sentence.entities) == ("In Leeds", (Entity(3, 8, "LOC"),))


def test_numbered_labels_mean_what_the_user_says(file):
    path = file("a.jsonl", '{"premise": "a", "hypothesis": "b", "labels": 1}')
    assert [pair.label for pair in api.read_pairs(path, labels=["false", "true"])] == ["entailment"]


def test_quotes_in_a_tsv_survive_whoever_wrote_it(file, tmp_path):
    api.write(pairs := [Example("1", Label.ENTAILMENT, '"Yes, we can"', "b")], tmp_path / "ours.tsv")
    assert list(api.read_pairs(tmp_path / "ours.tsv")) == pairs
    for cell, text in (('"a\nb"', "a\nb"), ('"a" he said', '"a" he said'), ('"a', '"a')):
        [first, _] = api.read_pairs(file("a.tsv", f"premise\thypothesis\tlabel\n{cell}\tb\tTRUE\nc\td\tTRUE\n"))
        assert first.text == text


def test_an_undefined_xml_entity_is_placed(file):
    with pytest.raises(api.Failure, match=r"a\.xml:3: .*nbsp"):
        list(api.read_pairs(file("a.xml", '<c>\n<pair value="TRUE">\n<t>&nbsp;</t><h>b</h></pair>\n</c>')))
