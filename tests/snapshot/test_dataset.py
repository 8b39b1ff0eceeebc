import json
import re
import shutil
from collections import Counter
from datetime import date

import datasets
import mlcroissant
import nltk
import pandas as pd
import pytest
from lxml import html
from nltk.corpus.reader import RTECorpusReader

from guardian_rte.snapshot import files
from guardian_rte.snapshot.verify import faults
from guardian_rte.stages.explain import explain
from guardian_rte.stages.publish import publish
from tests.conftest import cli, real_results, with_settings
from tests.fiction import DAY, START, edited, result, week

VALIDATION, TEST = START + 4 * DAY, START + 5 * DAY


@pytest.fixture
def load_dataset(tmp_path):
    return lambda folder, *name: datasets.load_dataset(str(folder), *name, cache_dir=str(tmp_path / "cache"))


def test_a_real_snapshot_loads_everywhere(store, settings, load, real_data, load_dataset, monkeypatch):
    results = [r for r in real_results(real_data, "2024-10") if r.get("sectionId") in ("world", "business", "us-news")]
    load(results)
    path = publish(store, settings).path
    splits = load_dataset(path, "classic")
    assert list(splits) == ["train", "validation", "test"]
    assert splits["test"].features["label"].names == ["entailment", "not_entailment"]
    rows = [row | {"split": name} for name, split in splits.items() for row in split]
    assert len({row["uid"] for row in rows}) == len(rows) > 500

    monkeypatch.setattr(nltk.data, "path", [str(path)])
    in_xml = RTECorpusReader(str(path), ["classic.xml"]).pairs("classic.xml")
    assert Counter((p.text, p.hyp, 1 - p.value) for p in in_xml) == Counter(
        (row["premise"], row["hypothesis"], row["label"]) for row in rows
    )
    articles = {r["id"]: (r.get("webUrl"), r["sectionId"], r["webPublicationDate"][:10]) for r in results}
    for row in rows:
        assert articles[row["premise_article_id"]] == (
            row["premise_url"],
            row["premise_section"],
            str(row["premise_date"]),
        )

    sentences = {name: [] for name in splits}
    for row in rows:
        sentences[row["split"]] += [set(re.findall(r"\w+", row[side].lower())) for side in ("premise", "hypothesis")]
    for one, other in (("train", "validation"), ("train", "test"), ("validation", "test")):
        assert max(len(a & b) / len(a | b) for a in sentences[one] for b in sentences[other]) < 0.8

    assert sum(len(pd.read_parquet(file)) for file in path.glob("classic-*.parquet")) == len(rows)
    described = mlcroissant.Dataset(path / "croissant.json")
    assert not described.metadata.issues.warnings
    assert [r["classic_test/premise"].decode() for r in described.records("classic_test")] == splits["test"]["premise"][
        :
    ]
    assert faults(path) == []


def test_a_second_snapshot_at_the_same_path_gives_its_own_rows(store, settings, load, load_dataset, tmp_path):
    seen = []
    for results in (week(days=1), week(days=2)):
        load(results)
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        shutil.copytree(publish(store, settings).path, tmp_path / "copy")
        splits = load_dataset(tmp_path / "copy")
        assert list(splits) == ["train"]
        seen.append({row["uid"]: row["premise"] for row in splits["train"]})
    assert [len(rows) for rows in seen] == [12, 24]
    assert seen[0].items() < seen[1].items()


def test_a_near_duplicate_in_another_split_is_left_out_and_explained(store, settings, load):
    # Seven apart, two articles differ in one number alone.
    load([result(1), result(8, START + DAY), result(15, TEST), result(2, TEST), result(3, VALIDATION)])
    path = publish(store, settings).path
    assert {(p.extras["article"], p.extras["split"]) for p in files.pairs(path, "classic")} == {
        ("fictional/boats-1", "train"),
        ("fictional/boats-8", "train"),
        ("fictional/boats-3", "validation"),
        ("fictional/boats-2", "test"),
    }
    funnel = files.read_manifest(path)["funnel"]["classic"]
    assert funnel["TRUE"]["dropped"] == funnel["FALSE"]["dropped"] == {"in_another_split": 1}
    assert "in_another_split" in {
        c.reason for c in explain(store, settings, "fictional/boats-15").candidates["classic"]
    }
    assert date.fromisoformat(next(files.pairs(path, "classic")).extras["date"]) == START.date()


def test_article_text_stays_text_in_the_report(store, settings, load):
    attack = "Ferry firm in France orders &lt;script&gt;alert(1)&lt;/script&gt; boats"
    load([result(1, headline=attack) | {"sectionId": "<img src=x>"}])
    path = publish(store, settings).path
    [headline] = [pair.hypothesis for pair in files.pairs(path, "classic") if pair.entails]
    page = html.parse(path / "report.html").getroot()
    assert "<script>" in headline
    assert {headline, "<img src=x>"} <= {cell.text for cell in page.iter("td")}
    assert page.xpath("//script | //img | //link | //*[@src]") == []
    assert len(page.xpath("//svg[.//rect]")) == 4


def _resummed(path):
    (path / files.SUMS).write_text("".join(f"{value}  {name}\n" for name, value in files.checksums(path).items()))


def _replace(name, old, new):
    def damage(path):
        (path / name).write_text((path / name).read_text().replace(old, new, 1))
        _resummed(path)

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: (path / "report.html").write_text("x"), "report.html does not match its sum"),
        (lambda path: next(path.glob("*.parquet")).unlink(), ".parquet is missing"),
        (lambda path: next(path.glob("*.parquet")).write_text("x"), "cannot be read as Parquet"),
        (lambda path: (path / "more.xml").touch(), "more.xml is not in SHA256SUMS"),
        (_replace("classic.xml", "ferry", "tram"), "is not the same in the train Parquet file"),
        (_replace("classic.xml", '"TRUE"', '"FALSE"'), "another label in its sources"),
        (_replace("manifest.json", '"pairs": 12', '"pairs": 14'), "but the manifest says"),
        (_replace("manifest.json", '"in": 6', '"in": 7'), "funnel does not add up"),
    ],
)
def test_verify_finds_each_kind_of_damage(store, settings, load, damage, message):
    load(week(days=1))
    path = publish(store, settings).path
    assert faults(path) == []
    damage(path)
    assert message in "\n".join(faults(path))


def test_verify_and_diff_take_a_version_latest_or_a_path(store, settings, load, tmp_path):
    load(results := week(days=1))
    first = publish(store, settings).path
    load(
        [result(9, START + DAY), edited(results[0], START + DAY, headline="Ferry firm in Germany wants no paper boats")]
    )
    second = publish(store, with_settings(settings, max_characters=400)).path
    assert cli("verify", "latest").stdout == f"{second.name} is sound: 14 classic pairs.\n"
    shown = cli("diff", first.name, second).stdout
    assert "classic: 3 added, 1 removed, 0 relabelled, 11 unchanged" in shown
    assert "h: Ferry firm in Germany wants no paper boats" in shown
    assert "settings.max_characters: 500 -> 400" in shown
    assert files.read_manifest(second)["changes"]["pairs"]["classic"]["added"] == 3

    other = shutil.copytree(first, tmp_path / "other")
    _replace("classic.xml", '"TRUE"', '"FALSE"')(other)
    _replace("classic.sources.jsonl", '"TRUE"', '"FALSE"')(other)
    changed = json.loads(cli("diff", first, other, "--json").stdout)["editions"]["classic"]
    assert [pair["label"] for pair in changed["examples"]["relabelled"]] == ["not_entailment"]
    assert "is damaged" in cli("verify", other, status=1).stderr
    assert "There is no snapshot 'v9'" in cli("verify", "v9", status=1).stderr
