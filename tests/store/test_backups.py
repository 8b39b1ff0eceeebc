import pytest

from guardian_rte.errors import Failure
from guardian_rte.stages.editions import pending_days
from guardian_rte.stages.ingest import ingest_news
from guardian_rte.store import scans
from guardian_rte.store.backups import backup, restore
from tests.conftest import dataset, stored_ids
from tests.fiction import DAY, START, name, result, week


@pytest.fixture
def archive(store, settings, api, tmp_path):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    dataset(store, settings)
    backup(store, tmp_path / "backup.dump")
    return tmp_path / "backup.dump"


def test_a_restored_store_carries_on_where_the_backup_stopped(store, settings, archive, elsewhere, load):
    other, other_settings = elsewhere()
    restore(other, archive, replace=False)
    assert scans.watermark(other) == scans.watermark(store)
    assert pending_days(other, other_settings) == []
    assert dataset(other, other_settings) == dataset(store, settings)
    load([result(99)], into=other)
    assert pending_days(other, other_settings) == [START.date()]


def test_a_store_in_use_is_replaced_only_on_request(store, archive, load):
    load([result(99)])
    with pytest.raises(Failure, match="--replace"):
        restore(store, archive, replace=False)
    assert name(99) in stored_ids(store)
    restore(store, archive, replace=True)
    assert name(99) not in stored_ids(store)


@pytest.mark.parametrize("share", [0, 0.1, 0.8, 0.99])
def test_a_backup_that_was_cut_short_changes_nothing(store, archive, load, share):
    load([result(99)])
    archive.write_bytes(archive.read_bytes()[: int(archive.stat().st_size * share)])
    with pytest.raises(Failure, match="database is unchanged"):
        restore(store, archive, replace=True)
    assert len(stored_ids(store)) == 19


def test_a_backup_from_newer_code_changes_nothing(store, archive, elsewhere, load):
    store.rows("UPDATE schema_version SET version_num = '9999'")
    backup(store, archive)
    other, _ = elsewhere()
    load([result(99)], into=other)
    with pytest.raises(Failure, match="newer guardian-rte"):
        restore(other, archive, replace=True)
    assert stored_ids(other) == {name(99)}
