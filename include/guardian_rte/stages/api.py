"""A run's use of the API: calls within the quota, and pages into the store."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

import requests

from guardian_rte.article import Article, Refused, read_result
from guardian_rte.settings import Settings
from guardian_rte.source.client import Client, Page, require_key
from guardian_rte.source.quota import Purpose
from guardian_rte.store import calls
from guardian_rte.store.database import Database


@dataclass(frozen=True)
class Api:
    database: Database
    settings: Settings
    session: requests.Session
    counts: Counter[str] = field(default_factory=Counter)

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
