"""Finding articles that the Guardian has taken down.

The API has no feed of deletions, and an article that a search no longer finds may only have moved. So it
is withdrawn only after a lookup by id lacks it while returning a control article known to be live.
"""

from collections.abc import Sequence

from guardian_rte.source.client import Client, id_batches
from guardian_rte.source.page import PAGE_SIZE, Page
from guardian_rte.source.quota import Purpose
from guardian_rte.stages.api import Api, read_page
from guardian_rte.stages.report import Report
from guardian_rte.store import articles, removals
from guardian_rte.store.scans import Scan

# So few can vanish together by chance.
A_FEW = 3


class _Doubt(Exception):
    """Why the API is not to be believed."""


def recheck(api: Api, news: Scan, report: Report) -> None:
    """Look up the articles that have gone longest unchecked, then confirm those that this or the news lacked."""
    database, client = api.database, api.client(Purpose.CHECKS)
    absent = set(removals.unseen(database, news.since, news.until, news.started_at)[0])
    last_call = api.counts["calls"] + api.settings.recheck_calls
    for batch in id_batches(
        removals.longest_unchecked(database, news.started_at, api.settings.recheck_calls * PAGE_SIZE)
    ):
        if api.counts["calls"] >= last_call:
            break
        page = client.look_up(batch)
        lacking = _store(api, page, batch)
        absent.update(lacking)
        removals.mark_missing(database, set(lacking) - set(removals.live(database, lacking)), page.asked_at)
    suspects = removals.live(database, absent)
    checked = removals.count_checked(database, news.started_at) + len(suspects)
    # Apart, or a mass of articles that is being held back would hold back every later takedown too.
    for held in (False, True):
        confirm(api, Purpose.CHECKS, sorted(name for name in suspects if suspects[name] is held), checked, report)


def confirm(api: Api, purpose: Purpose, suspects: Sequence[str], checked: int, report: Report) -> None:
    """Withdraw those of the suspects that are really gone. `checked` is how many articles they are out of."""
    if not suspects:
        return
    client = api.client(purpose)
    newest = client.outline({"order-by": "newest", "page-size": 10})
    controls = [
        name for result in newest.results if "," not in (name := result.get("id", ",")) and name not in suspects
    ]
    gone: list[str] = []
    try:
        if not controls:
            raise _Doubt("the API lists no live article to compare them with")
        for batch in id_batches(suspects):
            gone += _gone(api, client, batch, controls[0])
            if len(gone) > api.settings.max_withdrawals:
                raise _Doubt(f"that is more than GUARDIAN_RTE_MAX_WITHDRAWALS ({api.settings.max_withdrawals}) at once")
            if len(gone) > max(A_FEW, checked / 2):
                raise _Doubt("that is most of those checked")
    except _Doubt as doubt:
        # They go to the back of the queue, or they would hold up every later check.
        removals.mark_missing(api.database, suspects, newest.asked_at)
        report.remarks.append(f"{len(suspects):,} stored articles look missing. None was withdrawn: {doubt}.")
        return
    if gone:
        api.counts["withdrawn"] += removals.withdraw(api.database, gone, newest.asked_at)


def _gone(api: Api, client: Client, ids: list[str], control: str) -> list[str]:
    # The control goes last, so that it is the first to vanish if the API cuts the list short.
    page = client.look_up([*ids, control])
    found = {result.get("id") for result in page.results}
    if found - {*ids, control}:
        raise _Doubt("the API answers with articles that were not asked for")
    absent = _store(api, page, ids)
    if control in found or not absent:
        return absent
    if len(ids) == 1:
        raise _Doubt("the API also lacks an article that it has just listed")
    halves = (absent[: len(ids) // 2], absent[len(ids) // 2 :])
    return [name for half in halves if half for name in _gone(api, client, half, control)]


def _store(api: Api, page: Page, asked: Sequence[str]) -> list[str]:
    """Store what the page has of the ids asked for, and give the ids that it lacks."""
    found = {result.get("id") for result in page.results}
    arrivals = [a for a, result in zip(read_page(page), page.results, strict=True) if result.get("id") in asked]
    with api.database.lock(articles.ARTICLES_LOCK), api.database.transaction():
        api.counts.update(api.save(arrivals, page.asked_at))
    return [name for name in asked if name not in found]
