import subprocess
import sys
from collections import Counter

import pytest

from guardian_rte.formats.records import Example, Label
from guardian_rte.formats.rte_xml import read, write
from guardian_rte.quality.review import Answers, accuracy, draw, stratum

PAIRS = [
    Example(str(n), Label.of(n < 100), f"Text {n}.", f"Hypothesis {n}", "common" if n < 190 else "rare", n >= 190)
    for n in range(200)
]


def review(folder, typed, *options):
    command = [sys.executable, "-m", "guardian_rte", "review", "pairs.xml", "--size", "4", *options]
    return subprocess.run(command, input=typed, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_sample_is_seeded_stratified_and_mixed():
    sample = draw(PAIRS, 40, seed=1).pairs
    assert sample == draw(reversed(PAIRS), 40, seed=1).pairs != draw(PAIRS, 40, seed=2).pairs
    assert Counter(map(stratum, sample)) == {"TRUE common": 20, "FALSE common": 10, "FALSE rare": 10}
    assert len({pair.entails for pair in sample[::2]}) == len({pair.entails for pair in sample[:20]}) == 2


def test_a_rare_kind_counts_for_its_share_of_the_file(tmp_path):
    sample, answers = draw(PAIRS, 40, seed=1), Answers(tmp_path / "answers")
    for pair in sample.pairs:
        answers.save(pair, pair.entails or pair.kind == "rare")
    figures = {name: figure["value"] for name, figure in accuracy(sample, answers).items()}
    assert (figures["FALSE rare"], figures["FALSE common"], figures["All answers"]) == (0, 1, 0.75)
    assert figures["Whole file, weighted"] == pytest.approx(0.95)


def test_a_review_hides_labels_resumes_and_exports_the_persons_answers(tmp_path):
    write(tmp_path / "pairs.xml", PAIRS)
    sample = draw(PAIRS, 4, seed=0).pairs
    asked = review(tmp_path, "what\ny\nS\n").partition("Labels that you agree with")[0]
    assert sample[2].text in asked
    assert not any(word in asked for word in ("TRUE", "FALSE", "common", "rare", "edited"))
    resumed = review(tmp_path, "n\nyes\n")
    assert sample[0].text not in resumed
    assert "0 of 4 still to do" in resumed
    review(tmp_path, "", "--report", "--export", "test.xml")
    exported = [(pair.id, pair.entails) for pair in read(tmp_path / "test.xml")]
    assert exported == [(sample[0].id, True), (sample[2].id, False), (sample[3].id, True)]
