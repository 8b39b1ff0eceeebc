import json
import os
import re
import shutil
from collections import Counter

import pytest

from guardian_rte import sample
from guardian_rte.errors import Failure
from guardian_rte.formats import rte_xml
from guardian_rte.models import entailment, hub
from guardian_rte.pairs.curated import edition, lexicon
from guardian_rte.pairs.story import Story, read_story
from guardian_rte.snapshot import files
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.stages.curate import curate, curated_edition
from guardian_rte.stages.editions import pending_days
from guardian_rte.stages.explain import explain
from guardian_rte.stages.publish import publish
from guardian_rte.stages.purge import purge
from guardian_rte.stages.status import status
from guardian_rte.store.removals import Selection
from tests.conftest import cli, digest, everything_in, with_settings

RESULTS = [json.loads(line) for line in sample.ARTICLES.read_bytes().splitlines()]
FIRST_DAY = [result for result in RESULTS if result["webPublicationDate"] < "2025-03-04"]


@pytest.fixture
def environment(environment):
    environment.delenv("GUARDIAN_RTE_EDITIONS")
    return environment


def curated(store, settings):
    return publish(store, settings).path / "curated.xml"


def test_the_sample_gives_a_level_checked_and_marked_edition(store, settings, load):
    load(RESULTS)
    path = curated(store, settings)
    pairs, manifest = list(rte_xml.read(path)), files.read_manifest(path.parent)
    assert Counter(pair.entails for pair in pairs) == {True: len(pairs) / 2, False: len(pairs) / 2}
    assert len({pair.kind for pair in pairs if not pair.entails}) >= 3
    assert not any(pair.hypothesis.endswith(".") or set("‘’“”") & set(pair.text + pair.hypothesis) for pair in pairs)
    published = json.dumps(RESULTS, ensure_ascii=False).lower().replace("’", "'")
    for pair, line in zip(pairs, path.with_suffix(".sources.jsonl").read_text().splitlines(), strict=True):
        score = json.loads(line)["score"]
        assert score >= settings.true_above if pair.entails else score <= settings.edited_below
        assert pair.kind
        assert pair.edited or '"' in pair.hypothesis or pair.hypothesis.lower() in published
        assert pair.edited or pair.kind in ("headline", "standfirst", "unsupported_detail") or "sentence" in pair.kind
        assert not (pair.edited and lexicon.HARM.search(pair.text))
    assert manifest["models"]["entailment"] == settings.model
    assert manifest["audit"]["curated"]["shortcuts"]["hypothesis_only"]["value"] < 0.7
    assert manifest["audit"]["classic"]["shortcuts"]["hypothesis_only"]["value"] > 0.8
    for step in manifest["funnel"]["curated"].values():
        assert step["in"] - sum(step["dropped"].values()) == step["out"]
    assert "made-up statements about real people" in (path.parent / "README.md").read_text()


def test_a_change_of_rules_comes_with_a_new_version(settings):
    """When this fails, raise edition.VERSION so that users' days are rebuilt, then update both values."""
    stories = [story for r in RESULTS if isinstance(story := read_story(r, settings.rules), Story)]
    # Real scores differ a little between processors, so every label is taken on trust.
    couples, _ = edition.build_day(stories, settings.rules, settings.curation, lambda pairs: [p.label for p in pairs])
    assert (edition.VERSION, digest(repr([(c.true, c.false) for c in couples]).encode())) == (2, "7688978203c6")


def test_reruns_and_new_thresholds_ask_the_model_nothing(store, settings, load, monkeypatch):
    load(FIRST_DAY)
    first = curated(store, settings).read_bytes()
    monkeypatch.setattr(entailment, "load", None)
    store.rows("DELETE FROM builds")
    assert curated(store, settings).read_bytes() == first
    stricter = with_settings(settings, true_above=1.0)
    assert len(pending_days(store, stricter)) == 1
    assert pending_days(store, with_settings(stricter, editions=("classic",))) == []
    curate(store, stricter)
    assert store.value("SELECT count(*) FROM pairs WHERE edition = 'curated'") == 0
    assert store.value("SELECT (counts->>'TRUE.undecided')::int FROM builds WHERE edition = 'curated'") > 3


def test_a_run_with_nothing_to_do_loads_no_model(settings, api):
    api.add(*FIRST_DAY)
    runs = [cli("run", PYTHONPROFILEIMPORTTIME=1, GUARDIAN_RTE_START_DATE="2025-03-01") for _ in range(2)]
    heavy = {"spacy", "torch", "pyarrow"}  # The last is there only if a snapshot is written.
    assert [heavy & set(re.findall(r"\| +(\w+)", run.stderr)) for run in runs] == [heavy, set()]


def test_arrival_order_and_threads_change_no_byte(store, settings, load, elsewhere):
    load(FIRST_DAY)
    curated_edition(store, settings, threads=2).build(store)
    other, other_settings = elsewhere()
    load(FIRST_DAY[:4:-1], into=other)
    curate(other, other_settings)
    load(FIRST_DAY[:5], into=other)
    paths = curated(store, settings), curated(other, other_settings)
    assert len({(path.read_bytes(), path.with_suffix(".sources.jsonl").read_bytes()) for path in paths}) == 1


@pytest.mark.parametrize(("day", "reason"), [("03", "near_duplicate"), ("04", "repeated")])
def test_a_retold_story_is_left_out(store, settings, load, day, reason):
    load(FIRST_DAY)
    curate(store, settings)
    told = store.value("SELECT min(article) FROM pairs WHERE edition = 'curated' AND kind = 'headline'")
    original = next(result for result in FIRST_DAY if result["id"] == told)
    retold = original | {"id": "fictional/retold", "webPublicationDate": f"2025-03-{day}T23:00:00Z"}
    retold["fields"] = original["fields"] | {
        "body": original["fields"]["body"].replace(".</p>", ", officials said.</p>", 1)
    }
    load([retold])
    assert len({told, "fictional/retold"} & set(files.articles_of(curated(store, settings)))) == 1
    assert reason in {
        c.reason for name in (told, "fictional/retold") for c in explain(store, settings, name).candidates["curated"]
    }


def test_a_purge_leaves_no_edited_text_either(store, settings, load):
    load(FIRST_DAY)
    curate(store, settings)
    [(article, hypothesis)] = store.rows("SELECT article, hypothesis FROM pairs WHERE edited ORDER BY key LIMIT 1")
    assert hypothesis in everything_in(settings.database_url.get_secret_value())
    purge(store, settings, Selection(ids=(article,)))
    assert hypothesis not in everything_in(settings.database_url.get_secret_value())


@pytest.mark.parametrize("damage", ["absent", "empty", "cut", "no entailment label"])
def test_nothing_is_published_when_the_model_cannot_be_loaded(store, settings, load, tmp_path, damage):
    load(FIRST_DAY)
    folder = tmp_path / "model"
    if damage == "empty":
        folder.mkdir()
    elif damage != "absent":
        shutil.copytree(hub.model_folder(settings.model), folder, copy_function=os.symlink)
        config = (folder / "config.json").read_text().replace("entailment", "positive")
        (broken := folder / ("model.safetensors" if damage == "cut" else "config.json")).unlink()
        broken.write_text(config)
    settings = with_settings(settings, model=str(folder))
    with pytest.raises(Failure, match="GUARDIAN_RTE_MODEL"):
        publish(store, settings)
    assert Shelf(settings.snapshots).versions() == []
    assert status(store, settings)["pending_days"] == 1
