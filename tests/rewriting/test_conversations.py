import json

import pytest

from benchmarks import rewriting as benchmark
from guardian_rte import api
from tests.conftest import cli

TALK = """1_1\tTell me about paper boats.\tSE
1_2\tDo they float?\tFT
1_3\tWhat is the Harwick ferry?\tSE
1_4\tWhat is its route?\tPT
1_5\tWhat are the main stops?\tPT
1_6\tHow are they folded?\tFT
"""


@pytest.fixture
def talk(tmp_path):
    (tmp_path / "talk.tsv").write_text(TALK)
    return tmp_path / "talk.tsv"


@pytest.mark.parametrize(
    ("strategy", "fifth", "sixth"),
    [
        ("antecedent", "What are the main stops of the Harwick ferry?", "How are paper boats folded?"),
        ("standard", "What are the main stops? its route", "How are paper boats folded?"),
        ("enriched", "What are the main stops? the Harwick ferry route", "How are paper boats folded?"),
        ("last-se", "What are the main stops? the Harwick ferry", "How are the Harwick ferry folded?"),
        ("first-or-last-se", "What are the main stops? the Harwick ferry", "How are paper boats folded?"),
        (
            "first-and-last-se",
            "What are the main stops? the Harwick ferry paper boats",
            "How are the Harwick ferry folded? paper boats",
        ),
    ],
)
def test_each_strategy_has_its_own_source(talk, strategy, fifth, sixth):
    assert api.rewrite(talk, strategy)[4:] == [("1_5", fifth), ("1_6", sixth)]


def test_the_default_keeps_possessives_and_the_order_of_the_file(talk):
    talk.write_text("\r\n".join(reversed(TALK.splitlines())), encoding="utf-16")
    assert cli("rewrite", talk).stdout.splitlines()[2] == "1_4\tWhat is the Harwick ferry's route?"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1_7\tWhy?", "has no label"),
        ("1_7\tWhy?\tXX", "none of SE"),
        ("seven\tWhy?\tSE", "an id such"),
        ("1_1\tA\tSE", "line 1 too"),
    ],
)
def test_a_bad_line_is_placed(talk, line, message):
    talk.write_text(TALK + line)
    with pytest.raises(api.Failure, match=f"talk.tsv:7: .*{message}"):
        api.rewrite(talk)


def test_a_trained_classifier_labels_the_lines_that_have_none(talk, tmp_path):
    talk.write_text("".join(TALK.replace("1_", f"{n}_") for n in range(20)))
    assert "120 utterances" in cli("train", "utterances", "--train", talk, "--out", tmp_path / "model").stdout
    assert json.loads(cli("evaluate", tmp_path / "model", talk, "--json").stdout)["accuracy"] == 1
    labelled = api.rewrite(talk)
    talk.write_text("".join(line.rpartition("\t")[0] + "\n" for line in talk.read_text().splitlines()))
    assert api.rewrite(talk, classifier=tmp_path / "model") == labelled


def test_real_conversations_come_out_as_published(real_data):
    figures = benchmark.measure(real_data / "cast")
    assert min(figures[name] for name in benchmark.PUBLISHED) >= 0.98
    assert figures["antecedent"] >= 0.94
    assert figures["classifier"] > 0.7
