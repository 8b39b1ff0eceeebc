import json
import random

import pytest

from guardian_rte.formats.records import Example, Label
from guardian_rte.formats.rte_xml import write
from guardian_rte.quality.audit import audit
from guardian_rte.quality.intervals import share
from guardian_rte.settings import DEFAULT_MODEL
from tests.conftest import cli


def noise(leak=None, count=400):
    choose = random.Random(1)
    words = lambda n: " ".join("".join(choose.choices("abcdefghij", k=6)) for _ in range(n))  # noqa: E731
    for number in range(count):
        label, text, hypothesis = number % 2 == 0, words(12), words(4)
        if label:
            text += " zzz" * (leak == "text_only")
            hypothesis = text[:27] if leak == "word_overlap" else hypothesis + "." * (leak == "hypothesis_only")
        yield Example(str(number), Label.of(label), text, hypothesis)


@pytest.mark.parametrize("leak", [None, "hypothesis_only", "text_only", "word_overlap"])
def test_each_probe_finds_its_own_leak_and_no_other(leak):
    found, _ = audit(noise(leak))
    assert {name for name, figure in found["shortcuts"].items() if figure["value"] > 0.62} == {leak} - {None}


def test_a_repeated_side_is_never_on_both_sides_of_a_split():
    found, _ = audit([pair for pair in noise(count=100) for _ in range(6)])
    assert found["shortcuts"]["hypothesis_only"]["value"] < 0.65
    assert found["duplicates"]["repeated_pairs"]["value"] == pytest.approx(5 / 6, abs=0.001)


def test_counts_are_whole_while_the_sample_is_bounded_and_keeps_articles_together():
    found, sample = audit(noise(), (f"article {n // 4}" for n in range(400)), size=100)
    assert (found["labels"], found["sample"]) == ({"TRUE": 200, "FALSE": 200}, 100)
    assert len({int(pair.id) // 4 for pair in sample}) == 25


def test_a_file_too_small_to_probe_says_so():
    assert set(audit(noise(count=3))[0]["shortcuts"].values()) == {None}


def test_intervals_are_wilsons():
    assert share(8, 10) == {"value": 0.8, "low": 0.4902, "high": 0.9433, "of": 10}


def test_the_command_measures_a_models_agreement(tmp_path):
    text = "Tarnwick council has closed the pier."
    write(
        tmp_path / "f.xml",
        [
            Example("1", Label.ENTAILMENT, text, "The pier is shut"),
            Example("2", Label.ENTAILMENT, text, "The pier is open"),
        ],
    )
    found = json.loads(cli("audit", tmp_path / "f.xml", "--model", DEFAULT_MODEL, "--json").stdout)
    assert found["agreement"]["TRUE"]["value"] == 0.5


@pytest.mark.parametrize(
    ("content", "words"), [("id,label\n", "f.xml:1"), ("<a/>", "no <pair>"), ("<a>\n<pair/></a>", "f.xml:2")]
)
def test_a_wrong_file_is_named(tmp_path, content, words):
    (tmp_path / "f.xml").write_text(content)
    assert words in cli("audit", tmp_path / "f.xml", status=1).stderr


@pytest.mark.parametrize(("name", "pairs"), [("rte1_dev", 567), ("rte2_dev", 400), ("rte3_dev", 800)])
def test_the_challenges_own_files_are_measured(real_data, name, pairs):
    found = json.loads(cli("audit", real_data / f"rte/{name}.xml", "--json").stdout)
    assert found["pairs"] == pairs
    assert found["shortcuts"]["hypothesis_only"]["value"] < 0.62
