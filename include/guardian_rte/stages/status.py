"""The state of the store, the quota and the snapshots."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import pairwise
from typing import Any

from guardian_rte.days import DAY, SECOND, age, now, stretches, timestamp
from guardian_rte.errors import Failure
from guardian_rte.settings import Settings
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.source import quota
from guardian_rte.stages.editions import pending_days
from guardian_rte.store import articles, builds, calls, removals, scans
from guardian_rte.store.database import Database

_MOST_SHOWN = 8


def status(database: Database, settings: Settings) -> dict[str, Any]:
    shelf = open_shelf(settings)
    with database.transaction(frozen=True):
        live, withdrawn = articles.totals(database)
        watermark, edits = scans.watermark(database), scans.find(database, scans.EDITS)
        complete = list(stretches(scans.complete_days(database)))
        published = builds.last_publishing(database)
        used, ranges = calls.used_today(database), scans.ranges(database)
        edges = [*builds.day_span(database), watermark and watermark.date()]
        edges += [day for scan in ranges for day in (scan.since.date(), scan.until.date() - DAY)]
        return {
            "articles": live,
            "withdrawn": withdrawn,
            "missing": removals.count_missing(database),
            "refused": articles.refusals(database),
            "watermark": watermark and timestamp(watermark),
            "edits_read_to": edits and timestamp(edits.position.instant),
            "complete_days": _spans(complete),
            "gaps": _spans(_gaps(complete, [day for day in edges if day])),
            "pending_days": len(days_to_build(database, settings)),
            "calls_today": sum(used.values()),
            "calls_per_day": settings.calls_per_day,
            "ranges": list(_progress(ranges, settings, used)),
            "latest_snapshot": shelf.latest(),
            "pinned": shelf.pinned(),
            "published_at": published and timestamp(published),
            "stale": list(_stale(watermark, published, settings.stale_hours)),
        }


def describe(state: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Articles", f"{state['articles']:,} stored, {state['withdrawn']:,} withdrawn"
    if state["missing"]:
        yield "Missing", f"{state['missing']:,} not found by the API, and not withdrawn (see the runbook)"
    yield "Refused", ", ".join(f"{count:,} {reason}" for reason, count in state["refused"].items()) or "none"
    yield "Watermark", state["watermark"] or "none yet"
    yield "Edits read to", state["edits_read_to"] or "none yet"
    yield "Complete days", _span_list(state["complete_days"])
    yield "Gaps", _span_list(state["gaps"])
    yield "Pending days", f"{state['pending_days']:,}"
    yield "Calls today", f"{state['calls_today']:,} of {state['calls_per_day']:,}"
    for scan in state["ranges"]:
        left = f", about {scan['calls_left']:,} calls left, to finish on {scan['finishes']}" if scan["finishes"] else ""
        yield "Unfinished range", f"{scan['days']}: read to {scan['read_to']}{left}"
    yield "Latest snapshot", state["latest_snapshot"] or "none yet"
    if state["pinned"]:
        yield "Pinned", ", ".join(state["pinned"])
    if state["stale"]:
        yield "Stale", " ".join(state["stale"])


def days_to_build(database: Database, settings: Settings) -> list[date]:
    try:
        return pending_days(database, settings, download=False)
    except Failure:  # A model that is not here yet has built nothing.
        return list(articles.per_day(database))


def _stale(watermark: datetime | None, published: datetime | None, hours: float) -> Iterator[str]:
    for instant, never, late in (
        (watermark, "No night has been fetched yet.", "The watermark is {} old."),
        (published, "No publish has finished yet.", "The last publish finished {} ago."),
    ):
        if instant is None:
            yield never
        elif (now() - instant).total_seconds() > hours * 3600:
            yield late.format(age(instant))


def _gaps(complete: list[tuple[date, date]], edges: list[date]) -> list[tuple[date, date]]:
    """The incomplete days between the earliest and latest that the store knows of. Today is not one yet."""
    edges = edges + [day for stretch in complete for day in stretch]
    if not edges:
        return []
    before, after = min(edges) - DAY, min(max(edges) + DAY, now().date())
    walls = [(before, before), *complete, (after, after)]
    return [(end + DAY, start - DAY) for (_, end), (start, _) in pairwise(walls) if start - end > DAY]


def _progress(ranges: list[scans.Scan], settings: Settings, used: dict[str, int]) -> Iterator[dict[str, Any]]:
    ahead = 0  # Ranges share one quota, so each also waits for those before it.
    for scan in ranges:
        left = finishes = None
        if scan.remaining is not None:
            left = quota.calls_for(scan.remaining)
            ahead += left
            finishes = str(now().date() + quota.days_to_wait(ahead, settings.calls_per_day, used) * DAY)
        yield {
            "days": scan.name,
            "read_to": timestamp(scan.position.instant),
            "done": round((scan.position.instant - scan.since) / max(scan.until - scan.since, SECOND), 4),
            "calls_left": left,
            "finishes": finishes,
        }


def _spans(spans: list[tuple[date, date]]) -> list[dict[str, str]]:
    return [{"from": str(first), "to": str(last)} for first, last in spans]


def _span_list(spans: list[dict[str, str]]) -> str:
    shown = [s["from"] if s["from"] == s["to"] else f"{s['from']} to {s['to']}" for s in spans[:_MOST_SHOWN]]
    more = f", and {len(spans) - _MOST_SHOWN} more (see --json)" if len(spans) > _MOST_SHOWN else ""
    return ", ".join(shown) + more or "none"
