"""What is asked of the API, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from guardian_rte.article import Result
from guardian_rte.errors import Failure

PAGE_SIZE = 200

Query = Mapping[str, str | int]


@dataclass(frozen=True, slots=True)
class Page:
    results: list[Result]
    total: int
    size: int
    asked_at: datetime


class BadQuery(Failure):
    """The API refused this query, or an item in it."""

    def __init__(self, answer: str, asked_at: datetime) -> None:
        super().__init__(f"The API refused a query ({answer}). Check GUARDIAN_API_URL and the key's tier.")
        self.asked_at = asked_at
