"""Building each pending day's classic pairs from its stored articles."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.metadata import version

import orjson
from tqdm import tqdm

from guardian_rte.days import DayRange
from guardian_rte.pairs import classic
from guardian_rte.pairs.pair import Couple, Reason, label_name
from guardian_rte.pairs.story import Story, read_story
from guardian_rte.settings import Rules, Settings
from guardian_rte.snapshot.funnel import count_key
from guardian_rte.stages.report import Report
from guardian_rte.store import articles, builds
from guardian_rte.store.database import Database
from guardian_rte.text import model

EDITION = "classic"


@dataclass(frozen=True, slots=True)
class BuiltDay:
    fingerprint: int
    stories: dict[str, Story | Reason]
    couples: list[Couple]
    candidates: list[classic.Candidate]

    def counts(self) -> dict[str, int]:
        fates = Counter((label_name(c.pair.label), c.reason) for c in self.candidates)
        fates.update(("articles", story if isinstance(story, Reason) else None) for story in self.stories.values())
        return {count_key(*fate): count for fate, count in fates.items()}


@cache
def models() -> dict[str, str]:
    """Everything outside this code that decides where sentences end and what is a name."""
    return {model.NAME: model.VERSION} | {name: version(name) for name in ("spacy", "sentencex")}


def recipe(rules: Rules) -> str:
    return hashlib.sha256(orjson.dumps([classic.VERSION, rules.model_dump(), models()])).hexdigest()[:16]


def pending_days(database: Database, settings: Settings) -> list[date]:
    return builds.pending(database, EDITION, recipe(settings.rules))


def rebuild(database: Database, days: DayRange) -> Report:
    """Have these days built again from stored articles."""
    window = "every day" if days.first == date.min else days
    return Report(f"Rebuilding {window} from stored articles", Counter(unchanged=builds.make_pending(database, days)))


def extract(database: Database, settings: Settings, days: Sequence[date] | None = None) -> int:
    """Build those of `days` that are pending, or else every pending day. Gives how many were built."""
    rules, built = settings.rules, 0
    current = recipe(rules)
    days = pending_days(database, settings) if days is None else days
    for day in tqdm(days, desc="Extracting", unit=" days", disable=None if days else True, leave=False):
        while builds.is_pending(database, EDITION, current, day):
            result = build_day(database, rules, day)
            built += builds.save(
                database,
                EDITION,
                day,
                fingerprint=result.fingerprint,
                recipe=current,
                couples=result.couples,
                counts=result.counts(),
            )
    return built


def build_day(database: Database, rules: Rules, day: date) -> BuiltDay:
    stored, fingerprint = articles.of_day(database, day)
    stories = {a.id: Reason.WITHDRAWN if a.withdrawn else read_story(orjson.loads(a.result), rules) for a in stored}
    usable = [story for story in stories.values() if isinstance(story, Story)]
    return BuiltDay(fingerprint, stories, *classic.build_day(usable, rules))
