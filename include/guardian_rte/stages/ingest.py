"""Fetching from the API into the store: the nightly run, and ranges of days."""

import logging
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from tqdm import tqdm

from guardian_rte.article import Article, Refused
from guardian_rte.days import DAY, SECOND, DayRange, midnight, now, timestamp
from guardian_rte.errors import BadRequest, Outage, OutOfQuota
from guardian_rte.settings import Settings
from guardian_rte.source import paging, quota
from guardian_rte.source.client import Client
from guardian_rte.source.page import Page, Query
from guardian_rte.source.paging import Clock, Position
from guardian_rte.source.quota import Purpose
from guardian_rte.stages import takedowns
from guardian_rte.stages.api import Api, open_api, read_page
from guardian_rte.stages.report import Report
from guardian_rte.store import articles, calls, removals, scans
from guardian_rte.store.database import Database
from guardian_rte.store.scans import EDITS, NEWS, Scan

log = logging.getLogger(__name__)

# The API indexes late, by an unknown time, so each pass goes back over the end of the last.
NEWS_OVERLAP = DAY
EDITS_OVERLAP = timedelta(hours=3)
_A_RETRY = timedelta(hours=1)


def ingest_news(database: Database, settings: Settings, present: datetime | None = None) -> Report:
    """Fetch from the watermark up to the present, then the edits, then recheck some stored ids."""
    with open_api(database, settings) as api, database.lock(NEWS):
        present = present or now()
        news = _news_scan(database, settings, present)
        report = Report(f"Articles published {timestamp(news.since)} to {timestamp(news.until)}", api.counts)
        with report.on_failure():
            _read(api, news, Purpose.NEWS)
            # The news is in. What follows can wait a night, so a spent quota does not fail the run.
            try:
                _read(api, _edits_scan(database, present), Purpose.EDITS)
            except OutOfQuota:
                report.remarks.append("The quota for edits is spent. The next run carries on with them.")
            try:
                takedowns.recheck(api, news, report)
            except OutOfQuota:
                report.remarks.append("The quota is spent, so stored articles were not all rechecked.")
    return report


def ingest_days(database: Database, settings: Settings, days: DayRange, present: datetime | None = None) -> Report:
    """Fetch these publication days again, carrying on from where the same request last stopped."""
    present = present or now()
    since, until = days.bounds(present)
    with open_api(database, settings) as api, database.lock(f"range {days}"):
        scans.start_edits(database, present)
        scan = scans.find(database, str(days)) or scans.begin(database, str(days), since, until)
        api.counts.update(scan.counts)
        report = Report(f"Articles published {days}", api.counts)
        with report.on_failure():
            _read(api, replace(scan, until=until), Purpose.RANGES)
            suspects, stored = removals.unseen(database, since, until, scan.started_at)
            takedowns.confirm(api, Purpose.RANGES, suspects, stored, report)
        scans.forget(database, scan.name)
    return report


def estimate(database: Database, settings: Settings, days: DayRange | None) -> str:
    """What a request would cost. It takes one call, and stores nothing."""
    present = now()
    if days:
        since, until = days.bounds(present)
        scan = scans.find(database, str(days))
        since = scan.position.instant if scan else since
    else:
        watermark = scans.watermark(database)
        since, until = watermark - NEWS_OVERLAP if watermark else _origin(settings, present), present
    with open_api(database, settings) as api:
        total = api.client(Purpose.CHECKS).outline(paging.span(Clock.PUBLISHED, since, until) | {"page-size": 1}).total
    needed = quota.calls_for(total)
    quota_days = 1 + quota.days_to_wait(needed, settings.calls_per_day, calls.used_today(database))
    return (
        f"Dry run for {days or 'the news'}: {total:,} articles to fetch, in about {needed:,} calls and "
        f"{quota_days:,} {'day' if quota_days == 1 else 'days'} of quota. Nothing was stored."
    )


def _origin(settings: Settings, present: datetime) -> datetime:
    origin = midnight(settings.start_date or present.date() - DAY)
    if origin > present:
        raise BadRequest(f"GUARDIAN_RTE_START_DATE is in the future ({origin.date()}). Set it to today or earlier.")
    return origin


def _news_scan(database: Database, settings: Settings, present: datetime) -> Scan:
    origin, watermark = scans.start_watermark(database, _origin(settings, present))
    scans.start_edits(database, present)
    last = scans.find(database, NEWS)
    # Starting afresh could spend every day's quota on the same pages, so a scan that was stopped carries on.
    # The exception is ground that was too recent to be fully indexed, and that the next overlap would miss.
    if last and not last.finished:
        too_recent = last.position.instant > last.until - NEWS_OVERLAP
        if last.position.crowd or not too_recent or present - last.until < _A_RETRY:
            return replace(last, until=present)
    return scans.begin(database, NEWS, max(origin, watermark - NEWS_OVERLAP), present)


def _edits_scan(database: Database, present: datetime) -> Scan:
    last = scans.find(database, EDITS)
    assert last
    if not last.finished:
        return replace(last, until=present)
    return scans.begin(database, EDITS, min(last.until, present) - EDITS_OVERLAP, present)


def _read(api: Api, scan: Scan, purpose: Purpose) -> None:
    """Carry a scan to its end. Each page commits together with the progress that it makes."""
    database = api.database
    clock = Clock.MODIFIED if scan.name == EDITS else Clock.PUBLISHED
    search = partial(_search, database, api.client(purpose), clock)
    with tqdm(desc=f"Fetching {scan.name}", unit=" articles", disable=None, leave=False) as bar:
        while not scan.finished:
            try:
                page, position = paging.step(search, clock, scan.position, scan.until)
            except paging.Unsettled:
                scans.advance(database, scan, replace(scan, position=Position(scan.position.instant)))
                raise
            before, scan = scan, replace(scan, position=position)
            if page and not before.position.crowd:
                scan = replace(scan, remaining=page.total - len(page.results))
            with database.lock(articles.ARTICLES_LOCK), database.transaction():
                counts = api.save(_wanted(database, scan, read_page(page)), page.asked_at) if page else Counter()
                scans.advance(database, before, replace(scan, counts=api.counts + counts))
                _record_ground(database, scan, before.position)
            api.counts.update(counts)
            bar.total = bar.n + counts.total() + (scan.remaining or 0)
            bar.update(counts.total())
            if position.instant.date() != before.position.instant.date() and bar.disable:
                log.info("Fetching %s: read up to %s", scan.name, timestamp(position.instant))


def _search(database: Database, client: Client, clock: Clock, query: Query) -> Page:
    """An empty reply would pass a whole span as read, so it is believed only after a second opinion."""
    page = client.search(query)
    if page.total:
        return page
    since, until = (datetime.fromisoformat(str(query[end])) for end in ("from-date", "to-date"))
    up_to_the_end = {"use-date": clock.value, "order-date": clock.value, "to-date": query["to-date"]}
    newest = client.outline(up_to_the_end | {"order-by": "newest", "page-size": 1}).results
    if any(since <= (clock.read(result) or until) < until for result in newest):
        page = client.search(query)
    elif newest or not removals.has_seen(database, until, takedowns.A_FEW):
        return page
    elif clock is Clock.MODIFIED and client.outline({"page-size": 1}).total:
        return page  # The articles that we know have all been modified again since.
    if page.total:
        return page
    raise Outage(
        f"The API finds no article {clock} since {timestamp(since)}, though its other replies show some. "
        "Nothing was skipped: run again when the API has recovered."
    )


def _record_ground(database: Database, scan: Scan, before: Position) -> None:
    if scan.name == EDITS:
        return
    first_whole_day = (scan.since + DAY - SECOND).date()
    scans.complete(database, max(first_whole_day, before.instant.date()), scan.position.instant.date() - DAY)
    if scan.name == NEWS:
        scans.advance_watermark(database, scan.position.instant - SECOND)


def _wanted(database: Database, scan: Scan, arrivals: list[Article | Refused]) -> list[Article | Refused]:
    if scan.name == NEWS:
        return arrivals
    if scan.name != EDITS:
        # The query's end point is shared with the next day, which the range does not ask for.
        return [a for a in arrivals if isinstance(a, Refused) or a.published < scan.until]
    edited = [arrival for arrival in arrivals if isinstance(arrival, Article)]
    stored = articles.stored_ids(database, [article.id for article in edited])
    days = scans.covered(database, {article.published.date() for article in edited})
    return [article for article in edited if article.id in stored or article.published.date() in days]
