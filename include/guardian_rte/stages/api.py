"""A run's use of the API: calls within the quota, and pages into the store."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

import requests

from guardian_rte.article import Article, Refused, read_result
from guardian_rte.settings import Settings
from guardian_rte.source.client import Client, require_key
from guardian_rte.source.page import Page
from guardian_rte.source.quota import Purpose
from guardian_rte.store import articles, calls
from guardian_rte.store.database import Database

_MOST_REMEMBERED = 100_000


@dataclass(frozen=True)
class Api:
    database: Database
    settings: Settings
    session: requests.Session
    counts: Counter[str] = field(default_factory=Counter)
    _met: dict[str, None] = field(default_factory=dict)

    def save(self, arrivals: Sequence[Article | Refused], asked_at: datetime) -> Counter[str]:
        """Pages and passes overlap, and an article that the run has met before is not another unchanged one."""
        counts = articles.save(self.database, arrivals, asked_at)
        ids = dict.fromkeys(arrival.id for arrival in arrivals if isinstance(arrival, Article))
        counts["unchanged"] = max(0, counts["unchanged"] - sum(name in self._met for name in ids))
        self._met.update(ids)
        for oldest in list(islice(self._met, max(0, len(self._met) - _MOST_REMEMBERED))):
            del self._met[oldest]
        return counts

    def client(self, purpose: Purpose) -> Client:
        @contextmanager
        def permit() -> Iterator[datetime]:
            with calls.permit(self.database, self.settings, purpose) as asked_at:
                self.counts["calls"] += 1
                yield asked_at

        return Client(self.settings, self.session, permit)


@contextmanager
def open_api(database: Database, settings: Settings) -> Iterator[Api]:
    require_key(settings)
    with requests.Session() as session:
        yield Api(database, settings, session)


def read_page(page: Page) -> list[Article | Refused]:
    return [read_result(result, f"API result of {result.get('webPublicationDate')}") for result in page.results]
