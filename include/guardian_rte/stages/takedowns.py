"""Finding articles that the Guardian has taken down.

The API has no feed of deletions, and an article that a search no longer finds may only have moved. So it
is withdrawn only after a lookup by id lacks it while returning a control article known to be live.
"""

import logging
from collections.abc import Sequence
from datetime import datetime
from itertools import islice

from guardian_rte.source.client import PAGE_SIZE, Page, id_batches
from guardian_rte.source.quota import Purpose
from guardian_rte.stages.api import Api, read_page
from guardian_rte.stages.report import Report
from guardian_rte.store import articles, removals
from guardian_rte.store.scans import Scan

log = logging.getLogger(__name__)

# So few can vanish together by chance.
A_FEW = 3


def recheck(api: Api, suspects: Sequence[str], news: Scan, report: Report) -> None:
    """Look up the articles that have gone longest unchecked, then confirm those missing and the suspects."""
    database, budget = api.database, api.settings.recheck_calls
    due = removals.longest_unchecked(database, news.started_at, budget * PAGE_SIZE)
    client, missing = api.client(Purpose.CHECKS), set(suspects)
    for batch in islice(id_batches(due), budget):
        page = client.look_up(batch)
        absent = _store(api, page, batch)
        live = removals.live(database, absent)
        missing.update(live)
        removals.mark_missing(database, set(absent) - set(live), page.asked_at)
    checked = removals.count_checked(database, news.started_at) + len(missing)
    confirm(api, Purpose.CHECKS, sorted(missing), checked, report)


def confirm(api: Api, purpose: Purpose, suspects: Sequence[str], checked: int, report: Report) -> None:
    """Withdraw those of the suspects that are really gone. `checked` is how many articles they are out of."""
    if not suspects:
        return
    client = api.client(purpose)
    newest = client.outline({"order-by": "newest", "page-size": 10})
    control = next((r["id"] for r in newest.results if "," not in r["id"] and r["id"] not in suspects), None)
    gone: list[tuple[list[str], datetime]] = []
    doubt = None if control else "the API lists no live article to compare them with"
    for batch in id_batches(suspects) if control else ():
        # The control goes last, so that it is the first to vanish if the API cuts the list short.
        page = client.look_up([*batch, str(control)])
        absent = _store(api, page, batch)
        gone.append((absent, page.asked_at))
        count = sum(len(ids) for ids, _ in gone)
        if all(result.get("id") != control for result in page.results):
            doubt = "the API also lacks an article that it has just listed"
        elif count > api.settings.max_withdrawals:
            doubt = f"that is more than GUARDIAN_RTE_MAX_WITHDRAWALS ({api.settings.max_withdrawals}) in one run"
        elif count > max(A_FEW, checked / 2):
            doubt = "that is most of those checked"
        if doubt:
            break
    if doubt:
        # They go to the back of the queue, or they would hold up every later check.
        removals.mark_missing(api.database, suspects, newest.asked_at)
        remark = f"{len(suspects):,} stored articles look missing. None was withdrawn: {doubt}."
        log.warning(remark)
        report.remarks.append(remark)
        return
    for ids, asked_at in gone:
        if ids:
            api.counts["withdrawn"] += removals.withdraw(api.database, ids, asked_at)


def _store(api: Api, page: Page, asked: Sequence[str]) -> list[str]:
    """Store what the page has of the ids asked for, and give the ids that it lacks."""
    found = {result.get("id") for result in page.results}
    arrivals = [a for a, result in zip(read_page(page), page.results, strict=True) if result.get("id") in asked]
    with api.database.lock(articles.ARTICLES_LOCK), api.database.transaction():
        api.counts.update(articles.save(api.database, arrivals, page.asked_at))
    return [name for name in asked if name not in found]
