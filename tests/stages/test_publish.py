import shutil
import subprocess
from collections import Counter

import nltk
import pytest
from nltk.corpus.reader import RTECorpusReader

from guardian_rte.errors import Failure, Outage
from guardian_rte.formats import rte_xml
from guardian_rte.snapshot import files, gate
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.stages.publish import publish
from tests.conftest import with_settings
from tests.fiction import DAY, START, result, week


def test_nltk_and_sha256sum_read_a_snapshot(store, settings, load, monkeypatch):
    load(week())
    path = publish(store, settings).path
    monkeypatch.setattr(nltk.data, "path", [str(path)])
    pairs = RTECorpusReader(str(path), ["classic.xml"]).pairs("classic.xml")
    assert Counter(pair.value for pair in pairs) == {1: 18, 0: 18}
    assert [pair.id for pair in pairs] == [str(n + 1) for n in range(36)]
    assert all(p.text.startswith("An imaginary") and p.hyp.startswith("Ferry") for p in pairs if p.value)
    assert all(p.text.startswith("The first") and p.hyp.startswith("Nobody") for p in pairs if not p.value)
    check = ["sha256sum"] if shutil.which("sha256sum") else ["shasum", "-a", "256"]
    assert (
        b"classic.xml: OK"
        in subprocess.run([*check, "-c", "SHA256SUMS"], cwd=path, capture_output=True, check=True).stdout
    )
    manifest = files.read_manifest(path)
    assert manifest["date_range"] == {"first": "2025-03-03", "last": "2025-03-05"}
    assert manifest["settings"]["min_characters"] == 30
    assert (settings.snapshots / "LATEST").read_text().strip() == manifest["version"] == path.name


def test_a_repeat_on_a_later_day_takes_a_pair_of_the_other_label_with_it(store, settings, load):
    repeat = result(1, START + DAY) | {"id": "fictional/repeat"}
    repeat["fields"]["body"] = repeat["fields"]["body"].replace("volunteers", "pupils")
    repeat["fields"]["headline"] += "!"
    load([result(1), repeat])
    path = publish(store, settings).path
    assert sorted(files.sources(path, "classic")) == [("FALSE", ["fictional/boats-1"]), ("TRUE", ["fictional/boats-1"])]


def test_an_empty_snapshot_takes_no_version_unless_forced(store, settings):
    with pytest.raises(Failure, match=r"classic edition is empty.*--force"):
        publish(store, settings)
    assert Shelf(settings.snapshots).versions() == []
    assert files.read_manifest(publish(store, settings, force=True).path)["overridden"] == [
        "the classic edition is empty"
    ]


def test_a_much_smaller_snapshot_takes_no_version_unless_forced(store, settings, load):
    load(week())
    first = publish(store, settings).path
    stricter = with_settings(settings, min_characters=43)
    with pytest.raises(Failure, match=rf"where {first.name} has 36"):
        publish(store, stricter)
    assert Shelf(settings.snapshots).latest() == first.name
    assert publish(store, stricter, force=True).is_new


def test_an_emptier_database_does_not_pass_for_a_purge(store, settings, load, elsewhere):
    load(week())
    publish(store, settings)
    other, _ = elsewhere()
    load(week(days=1), into=other)
    with pytest.raises(Failure, match="explain only 0"):
        publish(other, settings)


def test_a_lopsided_edition_is_objected_to():
    assert "lopsided" in gate.objection("classic", Counter(TRUE=103, FALSE=100), None, set, 0.1)
    assert gate.objection("classic", Counter(TRUE=101, FALSE=100), None, set, 0.1) is None


def test_a_file_that_does_not_read_back_is_never_published(store, settings, load, monkeypatch):
    load(week())
    write = rte_xml.write
    monkeypatch.setattr(rte_xml, "write", lambda path, pairs: write(path, list(pairs)[2:]))
    with pytest.raises(Outage, match="reads back"):
        publish(store, settings, force=True)
    assert Shelf(settings.snapshots).versions() == []


def test_retention_keeps_the_newest_and_the_pinned(store, settings, load):
    settings, shelf, versions = with_settings(settings, keep_snapshots=2), Shelf(settings.snapshots), []
    for n in range(5):
        load([result(n)])
        versions.append(publish(store, settings).path.name)
        if n == 1:
            shelf.pin("latest")
    assert versions == sorted(versions)
    assert shelf.versions() == [versions[1], *versions[3:]]
    shelf.pin(versions[1], pinned=False)
    publish(store, with_settings(settings, keep_snapshots=1))
    assert shelf.versions() == [shelf.latest()] == versions[-1:]
    with pytest.raises(Failure, match="There is no snapshot"):
        shelf.pin("../home")


def test_a_version_that_latest_missed_is_adopted(store, settings, load):
    load(week())
    path = publish(store, settings).path
    (settings.snapshots / "LATEST").unlink()
    assert not publish(store, settings).is_new
    assert Shelf(settings.snapshots).latest() == path.name


def test_a_full_disk_leaves_no_version_and_no_litter(store, settings, load):
    load(week(per_day=60))
    settings.snapshots.mkdir(parents=True)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32k", "tmpfs", settings.snapshots]).returncode:
        pytest.skip("this user cannot mount a small file system")
    try:
        with pytest.raises(Outage, match="No space left"):
            publish(store, settings)
        assert [path.name for path in settings.snapshots.iterdir() if path.name != ".lock"] == []
        subprocess.run(["mount", "-o", "remount,size=1m", settings.snapshots], check=True)
        assert publish(store, settings).is_new
    finally:
        subprocess.run(["umount", settings.snapshots], check=True)
