import json
import random
import re
import shlex
from math import log
from pathlib import Path

import pytest

from guardian_rte import api
from guardian_rte.api import Example, Label, Options
from guardian_rte.classifiers.options import MODELS
from guardian_rte.stages.publish import publish
from guardian_rte.words.analysis import analyse
from guardian_rte.words.associations import associations, summed
from guardian_rte.words.phrases import PhraseTable, entries
from tests.conftest import cli
from tests.fiction import DAY, START, result

WHO = "baker pilot farmer nurse sailor tailor dancer judge".split()
WHAT = "boat lamp piano kettle ladder bicycle carpet mirror".split()


def toy(seed, count):
    rng = random.Random(seed)
    for number in range(count):
        (who, other), what = rng.sample(WHO, 2), rng.choice(WHAT)
        hypotheses = {
            Label.ENTAILMENT: f"The {who} purchased a {what}",
            Label.CONTRADICTION: f"The {who} never got any {what}",
            Label.NEUTRAL: f"Some {other} sings loudly at night",
        }
        label = rng.choice(sorted(hypotheses))
        yield Example(str(number), label, f"The {who} bought a {what} for {number} pounds.", hypotheses[label])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    api.write(toy(0, 150), folder / "train.jsonl")
    api.write(toy(1, 60), folder / "test.csv")
    return folder


@pytest.mark.parametrize("name", MODELS)
def test_each_model_learns_and_is_the_same_once_saved(data, tmp_path, name):
    options = Options(epochs=1, rate=2e-4, batch_size=8) if name == "transformer" else Options()
    trained = api.train(name, data / "train.jsonl", tmp_path / "model", options)
    assert api.evaluate(tmp_path / "model", data / "test.csv").accuracy > 0.9
    pairs = [(pair.text, pair.hypothesis) for pair in toy(2, 5)] + [("…", "Zzyxq")]
    for before, after in zip(
        *(m.probabilities(pairs) for m in (trained, api.load_model(tmp_path / "model"))), strict=True
    ):
        assert after == pytest.approx(before, abs=1e-5)
    assert {path.suffix for path in (tmp_path / "model").rglob("*.*")} <= {".json", ".safetensors", ".txt"}


def test_the_seed_decides_the_model(data, tmp_path):
    def weights(seed):
        api.train("sum", data / "train.jsonl", tmp_path / "model", Options(seed, epochs=2))
        return (tmp_path / "model/weights.safetensors").read_bytes()

    assert weights(1) == weights(1) != weights(2)


def test_training_stops_early_and_keeps_the_best_epoch(data, tmp_path, caplog):
    rng = random.Random(0)
    api.write(
        (Example(p.id, Label.of(rng.random() < 0.5), p.text, p.hypothesis) for p in toy(0, 150)), tmp_path / "noise.csv"
    )
    with caplog.at_level("INFO"):
        model = api.train("sum", tmp_path / "noise.csv", options=Options(epochs=200))
    losses = [record.args[1] / 10 - record.args[2] / 100 for record in caplog.records if record.msg.startswith("Epoch")]
    assert model.training["best_epoch"] == losses.index(min(losses)) + 1 == len(losses) - model.classifier.patience


def test_a_model_carries_the_users_glove_vectors(data, tmp_path):
    rng, glove = random.Random(0), tmp_path / "glove.txt"
    words = [*WHO, *WHAT, "purchased", "never", "sings", ". . ."]
    glove.write_text("".join(f"{word} {' '.join(str(rng.gauss(0, 1)) for _ in range(20))}\n" for word in words))
    api.train("sum", data / "train.jsonl", tmp_path / "model", Options(vectors=str(glove)))
    glove.write_text("boat 1 2\nlamp 1 x\n")
    assert api.evaluate(tmp_path / "model", data / "test.csv").accuracy > 0.9
    with pytest.raises(api.Failure, match=r"glove\.txt:2: expected a word and then 2 numbers"):
        api.train("sum", data / "train.jsonl", options=Options(vectors=str(glove)))


def test_each_word_is_in_one_association_and_each_association_counts_once():
    text, hypothesis = (
        "The baker bought a boat, bought a lamp and decided to sing",
        "The baker purchased a boat, purchased a lamp: a decision",
    )
    words = analyse([text, hypothesis])
    pair = words[text], words[hypothesis]
    found = associations(*pair, table := PhraseTable.learn([pair, pair]))
    assert sorted(" ".join(a.text for a in found).split()) == sorted(word.text for word in pair[0])
    assert sorted(" ".join(a.hypothesis for a in found).split()) == sorted(word.text for word in pair[1])
    assert [a.kind for a in found if a.text in ("bought", "decided")] == ["derivation", "phrase", "phrase"]
    assert summed(found)["phrase: buy → purchase"] == 1
    assert "phrase" not in {a.kind for a in associations(*pair, table, entries(*pair))}


@pytest.mark.parametrize("options", [Options(), Options(association=False), Options(vector_space=False)])
def test_the_evidence_adds_up_to_the_prediction(data, options):
    model = api.train("paraphrase", data / "train.jsonl", options=options)
    found = model.predict("The nurse bought a lamp for 9 pounds.", "The nurse purchased a lamp")
    second, first = sorted(found.probabilities.values())[-2:]
    assert sum(each.weight for each in found.evidence) == pytest.approx(log(first / second), abs=1e-3)
    kinds = {each.kind for each in found.evidence}
    assert ("phrase" in kinds, "vector space" in kinds) == (options.association, options.vector_space)


def test_l1_sets_weights_to_zero(data):
    def used(l1):
        options = Options(vector_space=False, l1=l1)
        return int(
            api.train("paraphrase", data / "train.jsonl", options=options).classifier.features.weight.count_nonzero()
        )

    assert 0 < used(0.02) < used(0) / 2


def test_wrong_labels_files_and_options_are_named(data, tmp_path):
    two_way = api.train("overlap", data / "train.jsonl", collapse=True)
    assert api.evaluate(two_way, data / "test.csv", collapse=True).accuracy > 0.9
    api.write([pair for pair in toy(0, 30) if pair.entails], tmp_path / "one.csv")
    api.write([Example("1", Label.NOT_ENTAILMENT, "a", "b")], tmp_path / "two.csv")
    two_way.save(tmp_path / "cut")
    (tmp_path / "cut/weights.safetensors").write_bytes(b"cut")
    for message, attempt in {
        "labels that the model lacks: contradiction, neutral": lambda: api.evaluate(two_way, data / "test.csv"),
        "needs two labels or three": lambda: api.train("overlap", tmp_path / "one.csv"),
        "mix two-way and three-way": lambda: api.train("overlap", [data / "test.csv", tmp_path / "two.csv"]),
        "There is no file": lambda: api.train("overlap", tmp_path / "absent.xml"),
        "There is no model 'svm'": lambda: api.train("svm", data / "test.csv"),
        "has no option 'encoder'": lambda: api.train("sum", data / "test.csv", options=Options(encoder="x")),
        "something other than a model": lambda: api.train("overlap", data / "test.csv", data),
        "is not a model": lambda: api.load_model(data),
        "is damaged": lambda: api.load_model(tmp_path / "cut"),
        "cannot be loaded": lambda: api.train("transformer", data / "test.csv", options=Options(encoder=str(data))),
    }.items():
        with pytest.raises(api.Failure, match=message):
            attempt()


def test_the_tutorial_goes_from_a_snapshot_to_a_prediction(store, settings, load, tmp_path, monkeypatch):
    # A country to each day, so that no split repeats another's sentences.
    load([result(day + 7 * n, START + day * DAY) for day in range(7) for n in range(5)])
    publish(store, settings)
    monkeypatch.chdir(tmp_path)
    tutorial = re.search(r"```sh\n(.*?)```", (Path(__file__).parents[2] / "docs/models.md").read_text(), re.DOTALL)[1]
    _, trained, evaluated, predicted = (cli(*shlex.split(line)[1:]).stdout for line in tutorial.splitlines())
    assert "on 50 pairs" in trained
    assert evaluated.startswith("Accuracy 100.0%")
    assert re.match(r"(not_)?entailment \(\d+\.\d%\)\n  [+-]\d", predicted)
    assert json.loads(cli("evaluate", "my-model", "latest", "--json").stdout)["accuracy"] == 1
