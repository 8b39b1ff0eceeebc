"""What building a day is like for every edition: read its articles, make pairs, commit with a fingerprint."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.metadata import version
from typing import Any

import orjson
from tqdm import tqdm

from guardian_rte.days import DayRange
from guardian_rte.pairs.pair import Candidate, Couple, Reason, label_name
from guardian_rte.pairs.story import Story, read_story
from guardian_rte.settings import Rules
from guardian_rte.snapshot.funnel import count_key
from guardian_rte.stages.report import Report
from guardian_rte.store import articles, builds
from guardian_rte.store.database import Database
from guardian_rte.text import model


@dataclass(frozen=True, slots=True)
class BuiltDay:
    fingerprint: int
    stories: dict[str, Story | Reason]
    couples: list[Couple]
    candidates: list[Candidate]

    def counts(self) -> dict[str, int]:
        fates = Counter((label_name(c.pair.label), c.reason) for c in self.candidates)
        fates.update(("articles", story if isinstance(story, Reason) else None) for story in self.stories.values())
        return {count_key(*fate): count for fate, count in fates.items()}


@dataclass(frozen=True)
class Edition:
    """`version`, `settings` and `models` are everything but the articles that decides what `pairs` gives."""

    name: str
    version: int
    rules: Rules
    settings: dict[str, Any]
    models: dict[str, str]
    pairs: Callable[[Sequence[Story]], tuple[list[Couple], list[Candidate]]]

    @property
    def recipe(self) -> str:
        return hashlib.sha256(orjson.dumps([self.version, self.settings, self.models])).hexdigest()[:16]

    def pending(self, database: Database) -> list[date]:
        return builds.pending(database, self.name, self.recipe)

    def build(self, database: Database, days: Sequence[date] | None = None, *, quiet: bool = False) -> int:
        """Build those of `days` that are pending, or else every pending day. Gives how many were built."""
        built, days = 0, self.pending(database) if days is None else days
        for day in (
            days if quiet or not days else tqdm(days, f"Building {self.name}", unit=" days", disable=None, leave=False)
        ):
            while builds.is_pending(database, self.name, self.recipe, day):
                result = self.work_out(database, day)
                built += builds.save(
                    database,
                    self.name,
                    day,
                    fingerprint=result.fingerprint,
                    recipe=self.recipe,
                    couples=result.couples,
                    counts=result.counts(),
                )
        return built

    def work_out(self, database: Database, day: date) -> BuiltDay:
        stored, fingerprint = articles.of_day(database, day)
        stories = {
            a.id: Reason.WITHDRAWN if a.withdrawn else read_story(orjson.loads(a.result), self.rules) for a in stored
        }
        return BuiltDay(fingerprint, stories, *self.pairs([s for s in stories.values() if isinstance(s, Story)]))


@cache
def text_models() -> dict[str, str]:
    """Everything outside this code that decides where sentences end and what is a name."""
    return {model.NAME: model.VERSION} | {name: version(name) for name in ("spacy", "sentencex")}


def rebuild(database: Database, days: DayRange) -> Report:
    """Have these days built again from stored articles."""
    window = "every day" if days.first == date.min else days
    return Report(f"Rebuilding {window} from stored articles", Counter(unchanged=builds.make_pending(database, days)))
