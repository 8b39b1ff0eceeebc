from guardian_rte.days import DayRange, now
from guardian_rte.stages import extract
from guardian_rte.stages.building import Edition
from guardian_rte.stages.ingest import ingest_days, ingest_news
from guardian_rte.stages.publish import publish
from guardian_rte.stages.purge import purge
from guardian_rte.store import scans
from guardian_rte.store.removals import Selection
from tests.conftest import dataset, everything_in, stored_ids
from tests.fiction import DAY, START, edited, name, week

FIRST_TWO = DayRange(START.date(), (START + DAY).date())


def test_purging_by_id_removes_all_its_text_and_keeps_it_out(store, settings, api, load):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    first = publish(store, settings).path.name
    load([edited(api.results[name(11)], START + 9 * DAY, published=START + 8 * DAY)])  # Its old pairs remain.
    assert " 11 " in everything_in(settings.database_url.get_secret_value())
    purged = purge(store, settings, Selection(ids=(name(11),)))
    assert (purged.articles, purged.snapshots) == (1, {settings.snapshots / first: 2})
    assert " 11 " not in everything_in(settings.database_url.get_secret_value())
    load(week())
    ingest_days(store, settings, FIRST_TWO)
    assert name(11) not in stored_ids(store)
    assert b" 11 " not in dataset(store, settings)


def test_purged_days_pass_the_gate_become_gaps_and_can_be_fetched_again(store, settings, api):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    whole = dataset(store, settings)
    assert purge(store, settings, Selection(days=FIRST_TWO)).articles == 12
    assert scans.complete_days(store) == [(START + 2 * DAY).date()]
    assert publish(store, settings).pairs == {"classic": 12}
    ingest_days(store, settings, FIRST_TWO)
    assert dataset(store, settings) == whole


def test_purging_by_age_goes_by_the_last_fetch(store, settings, api):
    api.add(*week())
    ingest_news(store, settings, START + 3 * DAY)
    store.rows("UPDATE articles SET fetched_at = now() - interval '2 days'")
    ingest_days(store, settings, FIRST_TWO)
    old = Selection(fetched_before=now() - DAY)
    assert purge(store, settings, old, dry_run=True).articles == 6
    assert len(stored_ids(store)) == 18
    purge(store, settings, old)
    assert stored_ids(store) == {name(n) for n in range(12)}


def test_a_purge_during_extraction_leaves_no_text_behind(store, settings, load, monkeypatch):
    load(week())
    build = Edition.work_out

    def build_then_purge(*arguments):
        built = build(*arguments)
        purge(store, settings, Selection(ids=(name(3),)))
        return built

    monkeypatch.setattr(Edition, "work_out", build_then_purge)
    extract.extract(store, settings)
    assert store.value("SELECT count(*) FROM pairs") == 34
