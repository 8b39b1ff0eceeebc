"""Loading API results that the user has saved."""

import logging
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from guardian_rte.article import Article, Refusal, Refused, read_result
from guardian_rte.errors import Failure
from guardian_rte.source.dumps import Skipped, read_dumps
from guardian_rte.stages.report import Report
from guardian_rte.store import articles
from guardian_rte.store.database import Database

log = logging.getLogger(__name__)

_BATCH_BYTES = 8_000_000
_BATCH_ROWS = 2_000
_MOST_WARNINGS = 50


def import_dumps(database: Database, paths: Sequence[Path]) -> Report:
    """Store every result that can be read. If any part cannot be, fail after storing the rest."""
    report = Report("Imported")
    batch: list[Article | Refused] = []
    size = warnings = 0
    damaged: list[Skipped] = []

    def flush() -> None:
        with database.lock(articles.ARTICLES_LOCK), database.transaction():
            report.counts.update(articles.save(database, batch, None))
        batch.clear()

    for item in tqdm(read_dumps(paths), desc="Importing", unit=" results", disable=None, leave=False):
        if isinstance(item, Skipped):
            warning = f"skipped: {item.cause}"
            if item.damaged and not damaged:
                damaged.append(item)
        else:
            batch.append(arrival := read_result(item.result, item.place))
            unusable = isinstance(arrival, Refused) and arrival.reason is not Refusal.NOT_AN_ARTICLE
            warning = f"refused: {arrival.reason}" if isinstance(arrival, Refused) and unusable else ""
            size += len(arrival.result) if isinstance(arrival, Article) else 0
        if warning and (warnings := warnings + 1) <= _MOST_WARNINGS:
            log.warning("%s: %s", item.place, warning)
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_ROWS:
            flush()
            size = 0
    flush()
    if warnings > _MOST_WARNINGS:
        log.warning("%d more were skipped or refused", warnings - _MOST_WARNINGS)
    if damaged:
        raise Failure(
            f"{damaged[0].place}: {damaged[0].cause}. All that could be read is stored: mend the file "
            f"and import it again. {report}"
        )
    if not report.counts.total():
        raise Failure(
            f"No API results were found in {', '.join(map(str, paths))}. See docs/import.md for the forms read."
        )
    return report
